// ACP's content blocks, read and written.
import {
  asRecord,
  asString,
  Failure,
  type JsonObject,
  type Message,
  type Part,
  partsIn,
  toText,
  withoutUndefined,
} from '../../toolkit/core.js';
import { base64Of, inlineTextOf } from '../../toolkit/protocols.js';
import { acpError } from './strings.js';

type FilePart = Extract<Part, { type: 'file' }>;

const UNKNOWN_TYPE = 'application/octet-stream';

/** The text of a block, or of the resource in it. */
export const textOf = ({ text, resource }: JsonObject): string => asString(text ?? asRecord(resource).text) ?? '';

/** The picture, sound or other file that a block holds or names. */
export function fileOf(block: JsonObject): FilePart | undefined {
  const { mimeType, data, blob, uri, name } = { ...block, ...asRecord(block.resource) };
  const mediaType = asString(mimeType) || UNKNOWN_TYPE;
  const bytes = asString(data ?? blob);
  const url = bytes ? `data:${mediaType};base64,${bytes}` : block.type === 'resource_link' && asString(uri);
  if (!url) return undefined;
  return withoutUndefined({
    type: 'file' as const,
    mediaType,
    url,
    name: asString(name) ?? asString(uri)?.split('/').pop(),
  });
}

function blockOf(file: FilePart, takes: JsonObject): JsonObject {
  const { mediaType: mimeType, url, name = 'file' } = file;
  const data = base64Of(file);
  if (data === undefined) return { type: 'resource_link', uri: url, name, mimeType };
  const text = inlineTextOf(file);
  if (text !== undefined) return { type: 'text', text };
  const type = /^(image|audio)\//.exec(mimeType)?.[1];
  if (type && takes[type]) return { type, mimeType, data };
  if (type || !takes.embeddedContext) throw new Failure(acpError('acp_file', { name }));
  return { type: 'resource', resource: { uri: `attachment:///${encodeURIComponent(name)}`, mimeType, blob: data } };
}

/** A user message as a prompt. Throws for a file that the agent's `promptCapabilities` leave out. */
export const promptOf = ({ parts }: Message, takes: JsonObject): JsonObject[] =>
  parts.flatMap((part): JsonObject[] => {
    if (part.type === 'file') return [blockOf(part, takes)];
    return part.type === 'text' ? [{ type: 'text', text: part.text }] : [];
  });

/** What was said so far, for a session that has not heard it. */
export function recapOf(messages: readonly Message[]): JsonObject[] {
  // A message that was stopped before any answer must not be acted on now.
  const end = messages.findLastIndex(({ role, parts }) => role === 'assistant' && parts.length);
  const lines = messages.slice(0, end + 1).flatMap(({ role, parts }) => {
    const text = parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
    return text ? `${role}: ${text}` : [];
  });
  const text = `The conversation so far:\n\n${lines.join('\n\n')}\n\nThe user's new message:\n\n`;
  return lines.length ? [{ type: 'text', text }] : [];
}

/** An answer to a request for permission has no place for a reason, so those of the last turn go with the next prompt. */
export function reasonsIn(messages: readonly Message[]): JsonObject[] {
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user') + 1);
  return partsIn(turn).flatMap((part): JsonObject[] => {
    if (part.type !== 'tool' || part.status !== 'denied' || !part.approval?.reason) return [];
    return [{ type: 'text', text: `I denied "${part.title ?? part.name}". My reason: ${part.approval.reason}\n\n` }];
  });
}

/** The agent's session that a message belongs to, and its folder. */
export function sessionOf({ wire }: Message): { sessionId: string; cwd: string } | undefined {
  const { sessionId, cwd } = asRecord(wire?.acp);
  return typeof sessionId === 'string' ? { sessionId, cwd: toText(cwd) } : undefined;
}
