import { asString, type Json, type JsonObject, pick, toText } from '../../core/json/json.js';
import { isHeld } from '../../core/store/life-cycle.js';
import type { AgentRequest } from '../../core/request.js';
import { type Marker, type Message, type Part, partsIn, type ToolPart } from '../../core/transcript.js';
import { resultPlacesIn, outputOf, wholeMessagesOf } from '../shared/model-input.js';
import { STEP_START } from '../shared/model-output.js';
import { errorOf, isCall, mentionOf, partsAsSent } from '../shared/writing.js';
import { APPROVAL_FIELDS, EARLIER } from './tool-chunks.js';

/** The transcript may have been made under another protocol, whose `wire` means nothing here. */
const own = (wire: JsonObject = {}, ...names: string[]): JsonObject | undefined =>
  pick(wire, 'providerMetadata', ...names);

/** The server validates which fields go with which state. */
function stateOf(call: ToolPart, isInAssistantMessage: boolean, isHosted: unknown): JsonObject {
  const { status, approval } = call;
  const decision = (approved: boolean, reason = approval?.reason): JsonObject | undefined =>
    approval && { id: approval.id, ...own(approval.wire, ...APPROVAL_FIELDS), approved, reason };

  if (
    isInAssistantMessage &&
    approval?.unsent &&
    (status === 'pending' || status === 'denied' || status === 'canceled')
  ) {
    return { state: 'approval-responded', approval: decision(isHeld(call)) };
  }
  if (status === 'completed') return { state: 'output-available', output: outputOf(call), approval: decision(true) };
  // The provider runs a call whose approval has no result after it, so that may be sent only once.
  if (approval && (!approval.approved || isHosted) && status !== 'failed') {
    return { state: 'output-denied', approval: decision(false, status === 'denied' ? approval.reason : errorOf(call)) };
  }
  // Only the provider can give its call a result. The server keeps a streaming part from the model.
  if (isHosted && status !== 'failed') return { state: status === 'canceled' ? 'input-streaming' : 'input-available' };
  return { state: 'output-error', errorText: errorOf(call), approval: decision(true) };
}

function encodeCall(call: ToolPart, isInAssistantMessage: boolean): JsonObject {
  const { dynamic, anthropic, responses } = call.wire ?? {};
  const wire =
    anthropic || responses
      ? undefined
      : own(call.wire, 'callProviderMetadata', 'resultProviderMetadata', 'providerExecuted', 'toolMetadata');
  const kind = dynamic ? { type: 'dynamic-tool', toolName: call.name } : { type: `tool-${call.name}` };
  // The format has no place for a subagent's call, so the decision on one goes on the call that started the subagent.
  const decided =
    isInAssistantMessage &&
    partsIn(call.messages)
      .filter(isCall)
      .find(({ approval }) => approval?.unsent);
  return {
    ...kind,
    toolCallId: call.id,
    title: call.title,
    input: call.input ?? {},
    ...wire,
    ...stateOf(decided || call, isInAssistantMessage, wire?.providerExecuted),
  };
}

function encodePart(part: Part | Marker, isAssistant: boolean, isInAssistantMessage: boolean): JsonObject | undefined {
  switch (part.type) {
    case 'text':
    case 'reasoning':
      return {
        type: part.type,
        text: part.text,
        state: isAssistant ? 'done' : undefined,
        ...own(part.wire, 'citations'),
      };
    case 'tool':
      return isCall(part) ? encodeCall(part, isInAssistantMessage) : undefined;
    case 'source': {
      // A citation goes back on its text.
      if (part.wire?.cited) return undefined;
      const { id: sourceId, url, title, wire } = part;
      if (url) return { sourceId, url, title, ...wire, type: 'source-url' };
      return { sourceId, mediaType: 'text/plain', title: title ?? '', ...wire, type: 'source-document' };
    }
    case 'file':
      if (!part.url && !part.wire?.providerReference) return { type: 'text', text: mentionOf(part) };
      return {
        type: 'file',
        mediaType: part.mediaType,
        url: part.url,
        filename: part.name,
        ...own(part.wire, 'type', 'providerReference'),
      };
    case 'data':
      return { type: `data-${part.name}`, id: part.id, data: part.data };
    case 'marker':
      // An approval comes only from a call that the user was shown.
      return part.value.type && !part.value.approval ? part.value : undefined;
    default:
      return undefined;
  }
}

/** A call that the provider ran under another id is two parts for the server: the approval, and later the call. */
function encodeParts(message: Message, isInAssistantMessage: boolean): JsonObject[] {
  const ranAs = (call?: ToolPart): string | undefined =>
    call?.status === 'canceled' ? undefined : asString(call?.wire?.ranAs);
  const places = resultPlacesIn(message);
  return partsAsSent(message).flatMap((part) => {
    const encoded = encodePart(part, message.role === 'assistant', isInAssistantMessage);
    const parts = encoded ? [encoded] : [];
    if (isCall(part) && ranAs(part)) {
      const { output: _output, errorText: _error, resultProviderMetadata: _metadata, ...asked } = parts[0] ?? {};
      parts[0] = { ...asked, state: 'approval-responded' };
    }
    const call = places.get(part);
    const id = ranAs(call);
    if (!call || !id) return parts;
    // The server gives a step's approvals to the model after its calls, so the call needs a later step.
    if (call === part) parts.push(STEP_START.value);
    return [...parts, encodeCall({ ...call, id, approval: undefined }, false)];
  });
}

/** The server finds an approved call by its id, and would run the last of several that share one. */
function withOwnIds(parts: JsonObject[]): JsonObject[] {
  const counts = new Map<Json | undefined, number>();
  for (const part of [...parts].reverse()) {
    const back = counts.get(part.toolCallId) ?? 0;
    counts.set(part.toolCallId, back + 1);
    if (back && part.state === 'approval-responded') part.toolCallId = `${toText(part.toolCallId)}${EARLIER}${back}`;
  }
  return parts;
}

export function encodeRequest(request: AgentRequest): JsonObject {
  const { threadId, trigger, retriedId, model, body } = request;
  const encoded = wholeMessagesOf(request)
    .filter((message) => message.parts.length)
    .map((message) => ({
      id: message.id,
      role: message.role,
      metadata: message.wire?.metadata,
      parts: withOwnIds(encodeParts(message, trigger === 'answer')),
    }))
    .filter(({ parts }) => parts.length);
  const last = encoded.at(-1);
  const fields = { model, ...body, id: threadId, messages: encoded };
  if (last?.role === 'assistant') return { ...fields, trigger: 'submit-message', messageId: last.id };
  if (trigger === 'retry') return { ...fields, trigger: 'regenerate-message', messageId: retriedId ?? last?.id };
  return { ...fields, trigger: 'submit-message' };
}
