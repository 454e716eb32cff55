import type { AgentEvent } from '../../core/events.js';
import { asId, type Json, type JsonObject, pick } from '../../core/json/json.js';
import type { Message, Part, ToolPart } from '../../core/transcript.js';

/**
 * The id of the system message that carries `instructions`. A snapshot repeats it, but it is no part of the history.
 */
export const INSTRUCTIONS_ID = 'page-instructions';

function roleOf(role: Json | undefined): Message['role'] {
  return role === 'user' ? 'user' : role === 'system' || role === 'developer' ? 'system' : 'assistant';
}

/** The fields of a message, or of the event that starts one, that go back unchanged. */
export function messageWireOf(source: JsonObject): JsonObject | undefined {
  const names = ['name', 'encryptedValue', 'subagentRunId', 'metadata'];
  return pick(source, ...names, ...(source.role === 'developer' ? ['role'] : []));
}

/** What a message, or the event that starts one, says about it. */
export function headOf(source: JsonObject): Pick<Message, 'role' | 'agent' | 'wire'> {
  const role = roleOf(source.role);
  return { role, agent: role === 'assistant' ? asId(source.name) : undefined, wire: messageWireOf(source) };
}

/** A result is a message of its own on the wire, and these are its fields. */
export const resultWireOf = ({ content, messageId, metadata, encryptedValue }: JsonObject): JsonObject => ({
  resultId: asId(messageId),
  resultInParts: Array.isArray(content) || undefined,
  resultMetadata: metadata,
  resultEncryptedValue: encryptedValue,
});

/** A result is a string, which may hold JSON, or a list of content parts. */
export function resultEvent(toolCallId: string, source: JsonObject): AgentEvent {
  const { content } = source;
  return {
    type: 'tool-result',
    toolCallId,
    wire: resultWireOf(source),
    ...(typeof content === 'string' ? { text: content } : { output: content }),
  };
}

/** Whether LangChain's middleware asked for a review of a call. */
export const isReviewed = (part: Part): boolean => part.type === 'tool' && !!part.approval?.wire?.review;

/** A reviewed call that the server never streamed has an id that only this side knows. */
export const isUnstreamed = (call: ToolPart): boolean => isReviewed(call) && call.id === call.approval?.id;
