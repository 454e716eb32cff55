import { dataUrl } from '../../core/files/data-urls.js';
import { asRecord, asString, type Json, type JsonObject, pick } from '../../core/json/json.js';
import type { AgentRequest } from '../../core/request.js';
import { textOf } from '../../core/text-of.js';
import type { Marker, Message, Part, ToolPart } from '../../core/transcript.js';
import { base64Of, inlineTextOf, isImage } from './files.js';
import { resultOf, stepsOf, toolsOf } from './model-input.js';
import { chatToolCall, isCall, mentionOf } from './writing.js';

export function chatToolsOf(request: AgentRequest): Json[] | undefined {
  return toolsOf(request, ({ name, description, parameters }) => ({
    type: 'function',
    function: { name, description: description || undefined, parameters },
  }));
}

function encodeContent(part: Part | Marker): Json[] {
  if (part.type === 'text' && part.text) return [{ type: 'text', text: part.text }];
  if (part.type !== 'file') return [];
  if (part.wire?.chat) return [part.wire.chat];
  if (isImage(part)) return [{ type: 'image_url', image_url: { url: part.url } }];
  const [text, data] = [inlineTextOf(part), base64Of(part)];
  if (text || !data) return [{ type: 'text', text: text ?? mentionOf(part) }];
  if (/^audio\/(mpeg|mp3|(x-)?wav)/.test(part.mediaType))
    return [{ type: 'input_audio', input_audio: { data, format: part.mediaType.includes('wav') ? 'wav' : 'mp3' } }];
  return [{ type: 'file', file: { filename: part.name ?? 'file', file_data: dataUrl(part.mediaType, data) } }];
}

const encodeResult = (call: ToolPart): JsonObject => ({
  role: 'tool',
  tool_call_id: call.id,
  content: resultOf(call, 'chat'),
});

const encodeCall = (call: ToolPart): JsonObject =>
  call.wire?.custom
    ? { id: call.id, type: 'custom', custom: { name: call.name, input: asString(call.input) ?? '' } }
    : chatToolCall(call);

/** Servers that send `reasoning_content` want it in every assistant message, even empty. Others refuse the field. */
function encodeMessage(message: Message, hasReasoningField: boolean): JsonObject[] {
  const { role, parts, wire } = message;
  if (role === 'user' && parts.some(({ type }) => type === 'file'))
    return [{ role, content: parts.flatMap(encodeContent), ...asRecord(wire?.chat) }];
  return stepsOf(message).flatMap((step) => {
    const [text, calls] = [textOf(step), step.filter(isCall)];
    if (!text && !calls.length) return [];
    const kept = (call: ToolPart | undefined, name: string): JsonObject | undefined =>
      pick(asRecord(call?.wire?.chat), name);
    const reasoning = textOf(
      step.filter((part) => part.type === 'reasoning' && part.wire?.chat),
      'reasoning',
    );
    const encoded = {
      role,
      content: text || null,
      reasoning_content: reasoning || (hasReasoningField && role === 'assistant' ? '' : undefined),
      tool_calls: calls.length
        ? calls.map((call) => ({ ...encodeCall(call), ...kept(call, 'extra_content') }))
        : undefined,
      ...kept(calls[0], 'reasoning_details'),
      ...asRecord(wire?.chat),
    };
    return [encoded, ...calls.map(encodeResult)];
  });
}

/** A conversation in OpenAI's chat form. */
export function chatMessagesOf({ instructions, messages, unseen }: AgentRequest): JsonObject[] {
  const hasReasoningField = messages.some(({ wire }) => wire?.hasReasoningField);
  return [
    ...(instructions ? [{ role: 'system', content: instructions }] : []),
    ...(unseen?.results.map(encodeResult) ?? []),
    ...(unseen?.messages ?? messages).flatMap((message) => encodeMessage(message, hasReasoningField)),
  ];
}
