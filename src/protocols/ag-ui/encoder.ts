import { asId, type Json, type JsonObject, pick, toText } from '../../core/json/json.js';
import type { AgentRequest } from '../../core/request.js';
import { textOf } from '../../core/text-of.js';
import { type Message, withSubagents, type Part, type ToolPart } from '../../core/transcript.js';
import {
  chatToolCall,
  errorOf,
  isCall,
  mentionOf,
  NO_PARAMETERS,
  ownerOf,
  partsAsSent,
  resultPartsOf,
  resultTextOf,
} from '../shared/writing.js';
import { INSTRUCTIONS_ID, isReviewed, isUnstreamed, messageWireOf } from './messages.js';
import type { GetWorkflows } from '../ag-ui-workflows/workflows.js';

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
  return status === 'pending' || (status !== 'canceled' && approval?.unsent === true);
}

/** LangGraph keeps its own history and adds what it does not know by id, so only it may settle a reviewed call. */
function isWithheld(call: ToolPart): boolean {
  return (
    Boolean(call.wire?.omitted) ||
    isUnstreamed(call) ||
    (isReviewed(call) && !call.wire?.resultId && !call.approval?.unsent)
  );
}

function encodeResult(call: ToolPart, owner: Message | undefined): JsonObject {
  const { resultId, resultInParts, resultMetadata, resultEncryptedValue, protocolVersion } = call.wire ?? {};
  // A server from before 1.0 states no version, and refuses a result that is not a string.
  const parts = protocolVersion ? resultPartsOf(call)?.flatMap(encodeContent) : undefined;
  return {
    id: asId(resultId) ?? `${owner?.id ?? ''}-${call.id}`,
    role: 'tool',
    toolCallId: call.id,
    content: parts ?? (resultInParts && call.status === 'completed' ? call.output : resultTextOf(call)),
    error: errorOf(call),
    metadata: resultMetadata,
    encryptedValue: resultEncryptedValue,
    subagentRunId: owner?.wire?.subagentRunId,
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
  const calls = parts.filter(isCall).filter((call) => !isWithheld(call));
  const reasoning = textOf(parts, 'reasoning');
  if (!text && !calls.length)
    return reasoning || wire?.encryptedValue ? [{ id, role: 'reasoning', content: reasoning, ...wire }] : [];

  const toolCalls = calls.map((call) => ({
    ...chatToolCall(call),
    ...pick(call.wire ?? {}, 'encryptedValue', 'metadata'),
  }));
  return [
    ...(reasoning
      ? [{ id: `${id}-reasoning`, role: 'reasoning', content: reasoning, subagentRunId: wire?.subagentRunId }]
      : []),
    { id, role, content: text || undefined, toolCalls: calls.length ? toolCalls : undefined, ...wire },
    ...calls.filter((call) => !(isResuming && isLeftToServer(call))).map((call) => encodeResult(call, message)),
  ];
}

/** A subagent's messages go back only where they can say whose they are. */
function withNamedSubagents(message: Message): Message[] {
  const nested = message.parts.flatMap(
    (part) => (part.type === 'tool' && !part.wire?.omitsMessages && part.messages) || [],
  );
  return [message, ...nested.filter(({ wire }) => wire?.subagentRunId).flatMap(withNamedSubagents)];
}

function encodeMessages({ messages, unseen, instructions, trigger }: AgentRequest): JsonObject[] {
  const sent = unseen?.messages ?? messages;
  const isResuming = trigger === 'answer';
  const turnStart = sent.findLastIndex(({ role }) => role === 'user');
  const results = unseen?.results.filter((call) => !(isResuming && isLeftToServer(call))) ?? [];
  const used = new Set<Json | undefined>();
  return [
    ...(instructions ? [{ id: INSTRUCTIONS_ID, role: 'system', content: instructions }] : []),
    ...results.map((call) => encodeResult(call, ownerOf(withSubagents(messages), call))),
    ...sent.flatMap((message, index) =>
      withNamedSubagents(message).flatMap((one) => encodeMessage(one, isResuming && index > turnStart)),
    ),
  ].map((message, index) => {
    // Servers merge by id, so an id that they reused must be made unique.
    if (used.has(message.id)) message.id = `${toText(message.id)}-${index}`;
    used.add(message.id);
    return message;
  });
}

export function encodeRequest(request: AgentRequest, workflows: GetWorkflows): JsonObject {
  const { threadId, runId, state, context, model } = request;
  const body = { model, ...request.body };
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
    ...(request.answers.length ? workflows().encodeResume({ ...request, body }) : { forwardedProps: body }),
  };
}
