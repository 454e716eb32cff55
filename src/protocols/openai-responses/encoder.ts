import { dataUrl } from '../../core/files/data-urls.js';
import { asRecord, asRecords, type Json, type JsonObject, pick, toText } from '../../core/json/json.js';
import { isHeld } from '../../core/store/life-cycle.js';
import type { AgentRequest } from '../../core/request.js';
import { textOf } from '../../core/text-of.js';
import type { Marker, Message, Part, ToolPart } from '../../core/transcript.js';
import { base64Of, inlineTextOf, isImage } from '../shared/files.js';
import { resultPlacesIn, resultOf, stepsOf, toolsOf } from '../shared/model-input.js';
import { argumentsOf, errorOf, isCall, mentionOf, NO_PARAMETERS, resultPartsOf } from '../shared/writing.js';
import { isHosted } from './items.js';

function encodeContent(part: Part): Json[] {
  if (part.type === 'text' && part.text) return [{ type: 'input_text', text: part.text }];
  if (part.type !== 'file') return [];
  if (part.wire?.responses) return [part.wire.responses];
  if (isImage(part)) return [{ type: 'input_image', image_url: part.url, detail: 'auto' }];
  const [text, data] = [inlineTextOf(part), base64Of(part)];
  if (text || !part.url) return [{ type: 'input_text', text: text ?? mentionOf(part) }];
  const file = data
    ? { filename: part.name ?? 'file', file_data: dataUrl(part.mediaType, data) }
    : { file_url: part.url };
  return [{ type: 'input_file', ...file }];
}

/** This side's answer to a call, if its type has a way to say what happened. A computer's takes only a screenshot. */
function answerTo(call: ToolPart, item: JsonObject): JsonObject | undefined {
  const output = resultOf(call, 'responses');
  const error = errorOf(call);
  const answer = { type: `${toText(item.type)}_output`, call_id: call.id, ...pick(item, 'caller', 'execution') };
  switch (item.type) {
    case 'function_call':
    case 'custom_tool_call':
      return { ...answer, output: resultPartsOf(call)?.flatMap(encodeContent) ?? output };
    case 'apply_patch_call':
      return { ...answer, output, status: error ? 'failed' : 'completed' };
    case 'shell_call': {
      const outcome = { type: 'exit', exit_code: error ? 1 : 0 };
      const pieces = [{ stdout: error ? '' : output, stderr: error ?? '', outcome }];
      return { ...answer, output: Array.isArray(output) ? output : pieces };
    }
    case 'tool_search_call':
      return { ...answer, type: 'tool_search_output', tools: asRecords(call.output) };
  }
  return undefined;
}

/** Whether a call came as an item that has no output and can be given none. */
function isUnanswerable(call: ToolPart): boolean {
  const item = asRecord(call.wire?.responses);
  return !isHosted(item) && !call.wire?.result && !answerTo(call, item);
}

/** The item that a call came as. One that is unanswerable, cut short or from another protocol is a function's. */
function itemOf(call: ToolPart): JsonObject {
  return asRecord((!isUnanswerable(call) && call.wire?.responses) || { type: 'function_call' });
}

/** The output item that came for a call, if any did. */
const receivedOutputOf = (call?: ToolPart): JsonObject =>
  asRecord(asRecord(call?.wire?.responses).call_id && call?.wire?.result);

function encodeOutput(part: Part | Marker): JsonObject[] {
  if (part.type === 'marker') return part.value.responseId ? [part.value] : [asRecord(part.value.responses)];
  if (isCall(part)) {
    const item = itemOf(part);
    const shown = { ...item, name: part.name, arguments: argumentsOf(part) };
    if (item.type === 'mcp_approval_request') return [{ ...shown, id: part.id }];
    return [item.type === 'function_call' ? { ...shown, call_id: part.id } : item];
  }
  if (part.type !== 'text' || !part.text) return [];
  const kept = asRecord(part.wire?.responses);
  const content = kept.id ? [{ type: 'output_text', text: part.text, annotations: [] }] : part.text;
  return [{ type: 'message', role: 'assistant', status: kept.id && 'completed', content, ...kept }];
}

function encodeOutcome(call: ToolPart): JsonObject[] {
  const item = itemOf(call);
  if (!isHosted(item)) return receivedOutputOf(call).type ? [] : [asRecord(answerTo(call, item))];
  if (item.type !== 'mcp_approval_request') return [];
  const { status, approval, wire } = call;
  const result = asRecord(wire?.result);
  // The provider runs a call whose approval has no result after it, so that may be sent only once.
  const approve = result.type === 'mcp_call' ? result.approval_request_id === call.id : isHeld(call);
  const reason = approve ? undefined : status === 'denied' ? approval?.reason : errorOf(call);
  return [{ type: 'mcp_approval_response', approval_request_id: call.id, approve, reason }, result];
}

function encodeMessage(message: Message): JsonObject[] {
  const { role, parts, wire } = message;
  if (role !== 'assistant') {
    const content = parts.some(({ type }) => type === 'file') ? parts.flatMap(encodeContent) : textOf(parts);
    return content.length ? [{ role, content, ...asRecord(wire?.responses) }] : [];
  }
  const places = resultPlacesIn(message);
  return stepsOf(message, 'responses').flatMap((step) => {
    const calls = step.filter(isCall);
    // No request can go on from a stored response that waits for an output which it will never get.
    const isDeadEnd = calls.some(isUnanswerable);
    const output = step
      .flatMap((part) => [...encodeOutput(part), receivedOutputOf(places.get(part))])
      .filter((item) => (item.responseId ? !isDeadEnd : item.type && !item.approve));
    // Reasoning is refused without the item that it led to.
    const isOrphan = (index: number): boolean => !output.slice(index).find(({ type }) => type !== 'reasoning')?.id;
    return [
      ...output.filter(({ type }, index) => type !== 'reasoning' || !isOrphan(index)),
      ...calls.flatMap(encodeOutcome).filter(({ type }) => type),
    ];
  });
}

export function encodeRequest(request: AgentRequest): JsonObject {
  const { model, instructions, maxTokens, messages, unseen, body } = request;
  const all = messages.flatMap(encodeMessage);
  const isStored = body.store !== false;
  const seen = unseen && isStored ? all.findLastIndex(({ responseId }) => responseId) : -1;
  const isSent = (item: JsonObject, index: number): boolean => {
    if (index <= seen) return false;
    // An approved call is also sent after its decision, in case a retry has removed it from its own place.
    if (item.type === 'mcp_call' && item.approval_request_id)
      return all.findLastIndex(({ id }) => id === item.id) === index;
    // A server that stores nothing cannot look the item up by its id.
    if (item.type === 'reasoning') return isStored || Boolean(item.encrypted_content ?? item.content);
    return !item.responseId;
  };
  return {
    model,
    instructions,
    max_output_tokens: maxTokens,
    stream: true,
    ...body,
    // A `conversation` keeps the history itself, and the two exclude each other.
    ...(seen >= 0 && !body.conversation && { previous_response_id: all[seen]?.responseId }),
    tools: toolsOf(request, ({ name, description, parameters = NO_PARAMETERS }) => ({
      type: 'function',
      name,
      description: description || undefined,
      parameters,
      // Strict mode, the default, refuses most ordinary schemas.
      strict: false,
    })),
    input: all.filter(isSent),
  };
}
