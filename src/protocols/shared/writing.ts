import { asRecord, asRecords, type JsonObject, toText } from '../../core/json/json.js';
import { MAY_HAVE_RUN } from '../../core/store/life-cycle.js';
import { allParts, type FilePart, type Marker, type Message, type Part, type ToolPart } from '../../core/transcript.js';

/** All parts as the server sent them: reasoning from a `<think>` block is back in its text. */
export function partsAsSent(message: Message): (Part | Marker)[] {
  const parts: (Part | Marker)[] = [];
  let thought = '';
  const all = allParts(message);
  all.forEach((part, index) => {
    if (part.type === 'reasoning' && part.tagged) {
      thought = `${part.unopened ? '' : '<think>'}${part.text}</think>`;
      if (all[index + 1]?.type === 'text') return;
      parts.push({ type: 'text', text: thought });
    } else {
      parts.push(thought && part.type === 'text' ? { ...part, text: thought + part.text } : part);
    }
    thought = '';
  });
  return parts;
}

/** A result whose call was never announced has no name, and no server would accept it back. */
export function isCall(part: Part | Marker): part is ToolPart {
  return part.type === 'tool' && part.name !== '';
}

/** Always valid JSON, since providers parse it. */
export function argumentsOf(call: ToolPart): string {
  return (!call.cause && call.inputText) || JSON.stringify(call.input ?? {});
}

/** What the model is told about a call that has no result. Most providers reject a call that has none. */
export function errorOf({ status, error, approval, cause }: ToolPart): string | undefined {
  if (status === 'completed') return undefined;
  if (status === 'failed') return error || 'The call failed.';
  if (status === 'denied') return `The user denied this call${approval?.reason ? `: ${approval.reason}` : '.'}`;
  if (approval?.approved || approval?.mayHaveArrived) return MAY_HAVE_RUN;
  if (approval?.expired) return 'The request for approval had expired, so the answer to it had no effect.';
  if (approval?.answeredByUser) return 'The user did not answer.';
  if (approval) return 'The user did not approve this call, so it did not run.';
  if (cause) return cause.message;
  if (status === 'canceled')
    return 'The call was stopped before it gave a result. It may or may not have taken effect.';
  return 'The call got no result.';
}

/** The outcome of a call, for a protocol that only has strings. */
export function resultTextOf(call: ToolPart): string {
  return errorOf(call) ?? call.outputText ?? toText(call.output);
}

/** A result that has images for the model, as its texts and files. */
export function resultPartsOf({ status, output, wire }: ToolPart): Part[] | undefined {
  const parts = asRecords(wire?.resultParts).map(({ text, mediaType, index }): Part => {
    const { data, resource } = asRecords(asRecord(output).content)[index as number] ?? {};
    const base64 = toText(data ?? asRecord(resource).blob).replace(/\s/g, '');
    return base64
      ? { type: 'file', mediaType: toText(mediaType), url: `data:${toText(mediaType)};base64,${base64}` }
      : { type: 'text', text: toText(text) };
  });
  return status === 'completed' && parts.length ? parts : undefined;
}

/** The message that holds the latest call with this id. */
export function ownerOf(messages: Message[], { id }: ToolPart): Message | undefined {
  return messages.findLast(({ parts }) => parts.some((part) => part.type === 'tool' && part.id === id));
}

export const NO_PARAMETERS: JsonObject = { type: 'object', properties: {} };

export function chatToolCall(call: ToolPart): JsonObject {
  return { id: call.id, type: 'function', function: { name: call.name, arguments: argumentsOf(call) } };
}

/** Stands in for a file that the provider would refuse, and with it every later request of the conversation. */
export function mentionOf({ name, mediaType, url }: FilePart): string {
  return `${name ?? 'File'} (${mediaType}): ${/^($|data:|blob:)/i.test(url) ? 'could not be attached' : url}`;
}
