import type { JsonObject } from '../../core/json.js';
import type { Message, ToolPart } from '../../core/transcript.js';
import { argumentsOf, isCall, partsAsSent, resultTextOf } from './writing.js';

export function chatToolCall(call: ToolPart): JsonObject {
  return { id: call.id, type: 'function', function: { name: call.name, arguments: argumentsOf(call) } };
}

/** An answer as the model calls that made it: text, then the calls that followed that text. */
function stepsOf(message: Message): { text: string; calls: ToolPart[] }[] {
  const steps: { text: string; calls: ToolPart[] }[] = [];
  for (const part of partsAsSent(message)) {
    if (part.type !== 'text' && !isCall(part)) continue;
    let step = steps.at(-1);
    if (!step || step.calls.some(({ id }) => part.type !== 'tool' || id === part.id)) {
      steps.push((step = { text: '', calls: [] }));
    }
    if (part.type === 'tool') step.calls.push(part);
    else step.text += part.text;
  }
  return steps;
}

/** A conversation in OpenAI's chat form. */
export function toChatMessages(messages: Message[]): JsonObject[] {
  return messages.flatMap((message) =>
    stepsOf(message).flatMap(({ text, calls }) => [
      { role: message.role, content: text || null, tool_calls: calls.length ? calls.map(chatToolCall) : undefined },
      ...calls.map((call) => ({ role: 'tool', tool_call_id: call.id, content: resultTextOf(call) })),
    ]),
  );
}
