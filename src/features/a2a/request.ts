// What the user says, as the parameters of an A2A request.
import { asRecord, type Json, type JsonObject, type Part } from '../../toolkit/core.js';
import { type AgentRequest, base64Of } from '../../toolkit/protocols.js';
import type { Dialect, Version } from './endpoint.js';

function writePart(part: Part, version: Version): JsonObject[] {
  const isOld = version === '0.3';
  const withKind = (fields: JsonObject): JsonObject[] => [isOld ? { kind: part.type, ...fields } : fields];
  if (part.type === 'text') return part.text ? withKind({ text: part.text }) : [];
  if (part.type === 'data') return withKind({ data: part.data });
  if (part.type !== 'file') return [];
  const { name, mediaType } = part;
  const raw = base64Of(part);
  const url = raw === undefined ? part.url : undefined;
  return withKind(
    isOld ? { file: { bytes: raw, uri: url, name, mimeType: mediaType } } : { raw, url, filename: name, mediaType },
  );
}

const partOf = (answer: Json): Part =>
  typeof answer === 'string' ? { type: 'text', text: answer } : { type: 'data', name: 'answer', data: answer };

/** The answer to a question, or else the user's latest message. The agent keeps all that came before. */
export function partsToSend({ trigger, answers, messages }: AgentRequest): Part[] {
  if (trigger === 'answer') return answers.flatMap(({ answer }) => ('answer' in answer ? partOf(answer.answer) : []));
  const { parts = [] } = messages.findLast(({ role }) => role === 'user') ?? {};
  // Many agents read only the first part, and expect text there.
  return [...parts.filter(({ type }) => type === 'text'), ...parts.filter(({ type }) => type !== 'text')];
}

/** The action of an A2UI surface goes beside the user's text, as a message of that protocol. */
function writeAction(a2uiAction: Json | undefined, version: Version): JsonObject[] {
  if (!a2uiAction) return [];
  const data = { version: 'v0.9', action: asRecord(a2uiAction).userAction };
  const parts = writePart({ type: 'data', name: 'a2ui', data }, version);
  return parts.map((part) => ({ ...part, metadata: { mimeType: 'application/json+a2ui' } }));
}

export function sendParams(
  request: AgentRequest,
  ids: { contextId?: string; taskId?: string },
  { version, extensions }: Dialect,
): JsonObject {
  const { runId: messageId, model } = request;
  const { a2uiAction, a2uiClientDataModel, ...body } = request.body;
  const parts = [
    ...partsToSend(request).flatMap((part) => writePart(part, version)),
    ...writeAction(a2uiAction, version),
  ];
  const isOld = version === '0.3';
  const sender = isOld ? { kind: 'message', role: 'user' } : { role: 'ROLE_USER' };
  const message = { extensions, ...asRecord(body.message) } as JsonObject;
  if (a2uiClientDataModel) message.metadata = { ...asRecord(message.metadata), a2uiClientDataModel };
  return {
    ...body,
    ...(model && { metadata: { model, ...asRecord(body.metadata) } }),
    message: { ...message, messageId, ...ids, ...sender, parts },
    configuration: { ...(isOld && { blocking: true }), ...asRecord(body.configuration) },
  };
}
