import type { Conversation } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import { canonical } from '../json/json.js';
import type { CallEntry } from '../store/records.js';
import { isFinished, type ToolPart } from '../transcript.js';
import { newId } from '../util/ids.js';
import { addToList, getOrCreate } from '../util/maps.js';
import { addCall, closeInput } from './tool.js';

/** The first `count` calls of a list by name and input, so that a long review costs no more than its length. */
const indexes = new WeakMap<readonly CallEntry[], { count: number; queues: Map<string, CallEntry[]> }>();

const descriptionOf = ({ name, input = null }: Pick<ToolPart, 'name' | 'input'>): string => canonical([name, input]);

/**
 * The open call with this name and input that nobody has asked about: the one with this id, or else the turn's first,
 * or else a new one. An id of another tool's call means that this one was made by that call's subagent.
 */
export function describedCall(
  conversation: Conversation,
  toolCallId: string,
  described: NonNullable<EventOf<'approval-request'>['call']>,
): CallEntry {
  const isOpen = (call: CallEntry): boolean =>
    !call.part.approval && !isFinished(call.part.status) && conversation.inTurn(call);
  const named = conversation.find('tool', toolCallId);
  const description = descriptionOf(described);
  if (named && isOpen(named) && descriptionOf(closeInput(conversation, named).part) === description) return named;
  const calls = conversation.entriesOf('tool');
  const index = getOrCreate(indexes, calls, () => ({ count: 0, queues: new Map() }));
  for (let call; (call = calls[index.count]); index.count++) {
    if (!isOpen(call)) continue;
    closeInput(conversation, call);
    addToList(index.queues, descriptionOf(call.part), call);
  }

  const queue = index.queues.get(description);
  for (let call; (call = queue?.shift());) if (isOpen(call)) return call;
  const add = (toolCallId: string): CallEntry => addCall(conversation, { toolCallId, name: described.name });
  const isHolder = named && named.part.name !== described.name && !isFinished(named.part.status);
  const call = isHolder ? conversation.inside(named, () => add(newId())) : add(toolCallId);
  conversation.update(call, { input: described.input });
  return call;
}
