// The store's messages as a graph's.
import { type JsonObject, type Message, partsIn, type ToolPart } from '../../toolkit/core.js';
import { type AgentRequest, resultTextOf } from '../../toolkit/protocols.js';
import { humanMessage, openCallsIn, textIn } from './content.js';

const HELD_BACK = 'The call did not run, because another call of the same step was denied.';

function toolMessage(call: ToolPart): JsonObject {
  const status = call.status === 'completed' ? 'success' : 'error';
  return { type: 'tool', tool_call_id: call.id, name: call.name, content: resultTextOf(call), status };
}

export function writeMessage(message: Message): JsonObject[] {
  const { id, role, parts, agent } = message;
  if (role === 'user') return [humanMessage(message)];
  const calls = parts.filter((part) => part.type === 'tool').filter(({ name }) => name);
  const content = textIn(parts);
  if (role === 'system') return [{ type: role, id, content }];
  if (!content && !calls.length) return [];
  const toolCalls = calls.map(({ id, name, input = {} }) => ({ type: 'tool_call', id, name, args: input }));
  return [{ type: 'ai', id, content, tool_calls: toolCalls, ...(agent && { name: agent }) }, ...calls.map(toolMessage)];
}

/** Providers refuse a call that has no result, so each that was left open gets the outcome that its card shows. */
export function missingResults(stored: JsonObject[], { messages }: AgentRequest): JsonObject[] {
  const cards = partsIn(messages).filter((part) => part.type === 'tool');
  return openCallsIn(stored).map((call) => {
    const card = cards.findLast(({ id }) => id === call.id) ?? call;
    const isHeldBack = card.status === 'pending' && card.approval?.wire?.breakpoint;
    return toolMessage(isHeldBack ? { ...card, status: 'failed', error: HELD_BACK } : card);
  });
}
