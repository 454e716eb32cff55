import type { Answer } from '../../core/events.js';
import { parseExact } from '../../core/exact-json.js';
import { asId, asRecord, type Json, type JsonObject, pick, toText } from '../../core/json.js';
import type { AgentRequest } from '../../core/request.js';
import type { Message, Part, ToolPart } from '../../core/transcript.js';
import { chatToolCall } from '../shared/chat-messages.js';
import { mentionOf } from '../shared/files.js';
import { errorOf, isCall, NO_PARAMETERS, ownerOf, partsAsSent, resultTextOf, textOf } from '../shared/writing.js';
import { INSTRUCTIONS_ID, messageWireOf } from './messages.js';

function encodeContent(part: Part): Json[] {
  if (part.type === 'text') return [{ type: 'text', text: part.text }];
  if (part.type !== 'file') return [];
  if (!part.url && !part.wire?.content) return [{ type: 'text', text: mentionOf(part) }];
  const data = /^data:[^,]*;base64,/i.exec(part.url)?.[0];
  const mimeType = part.mediaType.endsWith('*') ? undefined : part.mediaType;
  const source = { type: data ? 'data' : 'url', value: part.url.slice(data?.length), mimeType };
  const type = /^(image|audio|video)\//.exec(part.mediaType)?.[1] ?? 'document';
  // The format has no field for a name. The official client puts it here.
  return [part.wire?.content ?? { type, source, metadata: part.name ? { filename: part.name } : undefined }];
}

/** While a run resumes, the server itself settles the calls that its interrupts held up. */
function isLeftToServer({ status, approval }: ToolPart): boolean {
  return status === 'pending' || (status === 'denied' && approval?.unsent === true);
}

function encodeResult(call: ToolPart, messageId: string): JsonObject {
  const { resultId, resultInParts } = call.wire ?? {};
  return {
    id: asId(resultId) ?? `${messageId}-${call.id}`,
    role: 'tool',
    toolCallId: call.id,
    content: resultInParts && call.status === 'completed' ? call.output : resultTextOf(call),
    error: errorOf(call),
  };
}

function encodeMessage(message: Message, isResuming: boolean): JsonObject[] {
  const { id, role } = message;
  const wire = messageWireOf(message.wire ?? {});
  const parts = partsAsSent(message);
  const text = textOf(parts);
  if (role !== 'assistant') {
    const hasFiles = role === 'user' && parts.some(({ type }) => type === 'file');
    return [{ id, role, content: hasFiles ? message.parts.flatMap(encodeContent) : text, ...wire }];
  }
  const calls = parts.filter(isCall);
  const reasoning = textOf(parts, 'reasoning');
  if (!text && !calls.length)
    return reasoning || wire?.encryptedValue ? [{ id, role: 'reasoning', content: reasoning, ...wire }] : [];

  const toolCalls = calls.map((call) => ({
    ...chatToolCall(call),
    ...pick(call.wire ?? {}, 'encryptedValue', 'metadata'),
  }));
  return [
    ...(reasoning ? [{ id: `${id}-reasoning`, role: 'reasoning', content: reasoning }] : []),
    { id, role, content: text || undefined, toolCalls: calls.length ? toolCalls : undefined, ...wire },
    ...calls.filter((call) => !(isResuming && isLeftToServer(call))).map((call) => encodeResult(call, id)),
  ];
}

function encodeMessages({ messages, unseen, instructions, trigger }: AgentRequest): JsonObject[] {
  const sent = unseen?.messages ?? messages;
  const isResuming = trigger === 'answer';
  const turnStart = sent.findLastIndex(({ role }) => role === 'user');
  const results = unseen?.results.filter((call) => !(isResuming && isLeftToServer(call))) ?? [];
  const used = new Set<Json | undefined>();
  return [
    ...(instructions ? [{ id: INSTRUCTIONS_ID, role: 'system', content: instructions }] : []),
    ...results.map((call) => encodeResult(call, ownerOf(messages, call)?.id ?? '')),
    ...sent.flatMap((message, index) => encodeMessage(message, isResuming && index > turnStart)),
  ].map((message, index) => {
    // Servers merge by id, so one that they reused must not stand twice.
    if (used.has(message.id)) message.id = `${toText(message.id)}-${index}`;
    used.add(message.id);
    return message;
  });
}

function payloadOf(answer: Answer): Json | undefined {
  if ('approved' in answer) {
    const { approved, input, inputText, reason } = answer;
    return { approved, editedArgs: inputText ? parseExact(inputText) : input, reason };
  }
  return 'answer' in answer ? answer.answer : undefined;
}

export function encodeRequest(request: AgentRequest): JsonObject {
  const { threadId, runId, state, context, answers, body, messages } = request;
  const legacyIds = new Set(
    messages.flatMap(({ parts }) => parts.map((part) => part.type === 'question' && part.wire?.legacy && part.id)),
  );
  const resume = answers
    .filter(({ id }) => !legacyIds.has(id))
    .map(({ id, answer }) => ({
      interruptId: id,
      status: 'canceled' in answer ? 'cancelled' : 'resolved',
      // The official schema refuses `null` here.
      payload: payloadOf(answer) ?? undefined,
    }));
  const legacy = answers.find(({ id, answer }) => legacyIds.has(id) && !('canceled' in answer));
  return {
    threadId,
    runId,
    protocolVersion: '1.0',
    state: state ?? {},
    messages: encodeMessages(request),
    tools: request.tools.map(({ name, description, parameters = NO_PARAMETERS }) => ({
      name,
      description,
      parameters,
    })),
    context: context.map(({ description, value }) => ({ description, value: toText(value) })),
    forwardedProps: legacy
      ? { ...body, command: { ...asRecord(body.command), resume: payloadOf(legacy.answer) } }
      : body,
    resume: resume.length ? resume : undefined,
  };
}
