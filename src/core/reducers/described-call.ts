import type { Conversation } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import { canonical } from '../json/json.js';
import type { CallEntry } from '../store/records.js';
import { isFinished, type ToolPart } from '../transcript.js';
import { addCall, closeInput } from './tool.js';

/** The first `count` calls of a list by name and input, so that a long review costs no more than its length. */
const indexes = new WeakMap<readonly CallEntry[], { count: number; queues: Map<string, CallEntry[]> }>();

const descriptionOf = ({ name, input = null }: Pick<ToolPart, 'name' | 'input'>): string => canonical([name, input]);

/** The turn's first open call with this name and input that nobody has asked about, or else a new one. */
export function describedCall(
  conversation: Conversation,
  toolCallId: string,
  described: NonNullable<EventOf<'approval-request'>['call']>,
): CallEntry {
  const isOpen = (call: CallEntry): boolean =>
    !call.part.approval && !isFinished(call.part.status) && conversation.inTurn(call);
  const calls = conversation.entriesOf('tool');
  const index = indexes.get(calls) ?? { count: 0, queues: new Map<string, CallEntry[]>() };
  indexes.set(calls, index);
  for (let call; (call = calls[index.count]); index.count++) {
    if (!isOpen(call)) continue;
    closeInput(conversation, call);
    const key = descriptionOf(call.part);
    if (!index.queues.get(key)?.push(call)) index.queues.set(key, [call]);
  }

  const queue = index.queues.get(descriptionOf(described));
  for (let call; (call = queue?.shift());) if (isOpen(call)) return call;
  const call = addCall(conversation, { toolCallId, name: described.name });
  conversation.update(call, { input: described.input });
  return call;
}
