import { toText } from '../../core/json.js';
import { allParts, type Marker, type Message, type Part, type ToolPart } from '../../core/transcript.js';

/** All parts as the server sent them: reasoning from a `<think>` block is back in its text. */
export function partsAsSent(message: Message): (Part | Marker)[] {
  const parts: (Part | Marker)[] = [];
  let thought = '';
  const all = allParts(message);
  all.forEach((part, index) => {
    if (part.type === 'reasoning' && part.tagged) {
      thought = `<think>${part.text}</think>`;
      if (all[index + 1]?.type === 'text') return;
      parts.push({ type: 'text', text: thought });
    } else {
      parts.push(thought && part.type === 'text' ? { ...part, text: thought + part.text } : part);
    }
    thought = '';
  });
  return parts;
}

export function textOf(parts: (Part | Marker)[], type: 'text' | 'reasoning' = 'text'): string {
  return parts.map((part) => (part.type === type ? part.text : '')).join('');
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
export function errorOf({ status, error, approval }: ToolPart): string | undefined {
  if (status === 'completed') return undefined;
  if (status === 'failed') return error || 'The call failed.';
  if (status === 'denied') return `The user denied this call${approval?.reason ? `: ${approval.reason}` : '.'}`;
  if (approval && !approval.approved) return 'The user did not approve this call, so it did not run.';
  if (status === 'canceled')
    return 'The call was stopped before it gave a result. It may or may not have taken effect.';
  return 'The call got no result.';
}

/** The outcome of a call for a protocol that only has strings. */
export function resultTextOf(call: ToolPart): string {
  return errorOf(call) ?? call.outputText ?? toText(call.output);
}
