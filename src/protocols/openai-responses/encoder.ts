import { asRecord, type Json, type JsonObject, toText } from '../../core/json/json.js';
import { isHeld } from '../../core/store/life-cycle.js';
import type { AgentRequest } from '../../core/request.js';
import type { Marker, Message, Part, ToolPart } from '../../core/transcript.js';
import { base64Of, dataUrl, inlineTextOf, isImage } from '../shared/files.js';
import { resultOf, stepsOf, toolsOf } from '../shared/model-input.js';
import { argumentsOf, errorOf, isCall, mentionOf, NO_PARAMETERS, textOf } from '../shared/writing.js';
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

/** The item that a call came as. A call from another protocol, or one that was cut short, is a function's. */
function itemOf(call: ToolPart): JsonObject {
  return asRecord(call.wire?.responses ?? { type: 'function_call', call_id: call.id, name: call.name });
}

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
  if (!isHosted(item))
    return [{ type: `${toText(item.type)}_output`, call_id: call.id, output: resultOf(call, 'responses') }];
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
  return stepsOf(message, 'responses').flatMap((step) => {
    const output = step.flatMap(encodeOutput).filter((item) => isItem(item) && !item.approve);
    // Reasoning is refused without the item that it led to.
    const isOrphan = (index: number): boolean => !output.slice(index).find(({ type }) => type !== 'reasoning')?.id;
    return [
      ...output.filter(({ type }, index) => type !== 'reasoning' || !isOrphan(index)),
      ...step.filter(isCall).flatMap(encodeOutcome).filter(isItem),
    ];
  });
}

/** An item, or the marker of where a stored response ends. */
const isItem = ({ type, responseId }: JsonObject): boolean => Boolean(type ?? responseId);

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
