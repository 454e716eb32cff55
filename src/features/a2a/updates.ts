// Reads the results of A2A 1.0 and 0.3 into one form.
import { asRecord, asRecords, asString, isRecord, type Json, type JsonObject, toText } from '../../toolkit/core.js';

/** One part of a message or an artifact. */
export type Content =
  | { type: 'text'; text: string; mediaType?: string; name?: string }
  | { type: 'data'; data: Json; name?: string }
  | { type: 'file'; url: string; mediaType: string; name?: string };

export interface A2aMessage {
  id?: string;
  isUsers: boolean;
  parts: Content[];
}

export interface Artifact {
  id: string;
  name?: string;
  parts: Content[];
}

export interface TaskStatus {
  /** As 0.3 spells it, such as `input-required`. */
  state: string;
  message?: A2aMessage;
  timestamp?: string;
}

export type Update = { taskId?: string; contextId?: string } & (
  | { type: 'task'; status: TaskStatus; history: A2aMessage[]; artifacts: Artifact[] }
  | { type: 'status'; status: TaskStatus }
  | { type: 'artifact'; artifact: Artifact; append: boolean; isLast: boolean }
  | { type: 'message'; message: A2aMessage }
);

/** Protobuf's JSON may have an empty string for a field that is not set. */
export const given = (value: Json | undefined): string | undefined => asString(value) || undefined;

export const textOf = (parts: Content[] = [], separator = '\n\n'): string =>
  parts.flatMap((part) => (part.type === 'text' && part.text) || []).join(separator);

function readPart(part: JsonObject): Content[] {
  const file = asRecord(part.file);
  const name = given(part.filename ?? file.name);
  const stated = given(part.mediaType ?? file.mimeType);
  // The type goes into a data URL, where a comma would end it.
  const essence = /^[\w.+-]+\/[\w.+-]+/.exec(stated ?? '')?.[0].toLowerCase();
  if (typeof part.text === 'string') return [{ type: 'text', text: part.text, mediaType: essence, name }];
  const isA2ui = /a2ui/i.test(toText([stated ?? '', asRecord(part.metadata).mimeType ?? '']));
  if (part.data !== undefined) return [{ type: 'data', data: part.data, ...(isA2ui && { name: 'a2ui' }) }];
  const mediaType = essence ?? 'application/octet-stream';
  // Protobuf's JSON allows the URL-safe alphabet.
  const base64 = asString(part.raw ?? file.bytes)
    ?.replaceAll('-', '+')
    .replaceAll('_', '/');
  const url = base64 === undefined ? given(part.url ?? file.uri) : `data:${mediaType};base64,${base64}`;
  return url ? [{ type: 'file', url, mediaType, name }] : [];
}

const readMessage = ({ messageId, role, parts }: JsonObject): A2aMessage => ({
  id: given(messageId),
  isUsers: /user/i.test(toText(role)),
  parts: asRecords(parts).flatMap(readPart),
});

const readArtifact = ({ artifactId, name, parts }: JsonObject): Artifact => ({
  id: given(artifactId) ?? given(name) ?? 'artifact',
  name: given(name),
  parts: asRecords(parts).flatMap(readPart),
});

const readStatus = ({ state, message, timestamp }: JsonObject): TaskStatus => ({
  state: toText(state).replace('TASK_STATE_', '').toLowerCase().replace('_', '-').replace('cancelled', 'canceled'),
  message: isRecord(message) ? readMessage(message) : undefined,
  timestamp: given(timestamp),
});

/** Gives nothing for a result of an unknown kind. */
export function readUpdate(result: JsonObject): Update | undefined {
  // 1.0 wraps what it streams, and 0.3 gives it a `kind`. A task that was asked for by its id has neither.
  const body = asRecord(result.task ?? result.statusUpdate ?? result.artifactUpdate ?? result.message ?? result);
  const ids = { taskId: given(body.taskId ?? body.id), contextId: given(body.contextId) };
  if (isRecord(body.artifact)) {
    const artifact = readArtifact(body.artifact);
    return { ...ids, type: 'artifact', artifact, append: body.append === true, isLast: body.lastChunk === true };
  }
  if (body.parts) return { ...ids, type: 'message', message: readMessage(body) };
  if (!isRecord(body.status)) return undefined;
  const status = readStatus(body.status);
  if (!body.id) return { ...ids, type: 'status', status };
  const [history, artifacts] = [asRecords(body.history).map(readMessage), asRecords(body.artifacts).map(readArtifact)];
  return { ...ids, type: 'task', status, history, artifacts };
}
