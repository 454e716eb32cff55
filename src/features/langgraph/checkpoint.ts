// Finds the checkpoint that the conversation on show ends at. After an edit, or on another version, it is not the latest.
import { asRecords, type Json, type JsonObject, type Message, toText } from '../../toolkit/core.js';
import { kindOf, messagesIn } from './content.js';
import { checkpointIdOf, interruptsIn, tasksIn, type Thread } from './server.js';
import { holdsAny } from './versions.js';

/** A message that only asks a question, or that was cut short, may be in no checkpoint. */
export const isOnServer = ({ status, parts }: Message): boolean =>
  status === 'completed' && parts.some((part) => part.type === 'text' || (part.type === 'tool' && part.name));

/**
 * It is `head`, with whatever was added elsewhere, unless that belongs to another version. Then it is the latest
 * checkpoint that has the most of `messages` and nothing of `others`. `shared` is how many of them it accounts for.
 */
export async function checkpointAfter(
  messages: Message[],
  others: Set<string>,
  head: JsonObject,
  thread: Thread,
  signal: AbortSignal,
): Promise<{ base: JsonObject; shared?: number }> {
  const counts = new Map(messages.map(({ id }, index) => [id, index + 1]));
  const sharedWith = (state: JsonObject): number =>
    holdsAny(state, others)
      ? 0
      : (messagesIn(state.values)
          .map(({ id }) => counts.get(toText(id)))
          .findLast(Boolean) ?? 0);
  if (!messagesIn(head.values).length) return { base: head, shared: 0 };
  const wanted = messages.findLastIndex(isOnServer) + 1;
  let best = { base: head, shared: sharedWith(head) };
  // A version that broke off before it showed anything is not among the others.
  const isBroken = tasksIn(head).length > 0 && !interruptsIn(head).length;
  const mayBeUnkept = isBroken && counts.has(toText(messagesIn(head.values).at(-1)?.id));
  if (best.shared < wanted && (holdsAny(head, others) || mayBeUnkept))
    for await (const base of thread.history(signal)) {
      const shared = sharedWith(base);
      if (shared > best.shared) best = { base, shared };
      if (shared >= wanted) break;
    }
  // Going back to the very start would lose all that the graph remembers.
  return best.shared > 0 ? best : { base: head };
}

/** What a run was started with, if this is the checkpoint that took it in. */
export const inputOf = ({ tasks }: JsonObject): Json | undefined =>
  asRecords(tasks).find(({ name }) => name === '__start__')?.result;

/** The id of the message that the thread's latest turn began with. The graph may have trimmed it, or added others. */
export async function latestPrompt(thread: Thread, signal: AbortSignal): Promise<string> {
  for await (const state of thread.history(signal)) {
    const input = inputOf(state);
    const last = messagesIn(input).at(-1) ?? {};
    if (input && kindOf(last) !== 'tool') return toText(last.id);
  }
  return '';
}

/**
 * The checkpoint that took in one of these versions of a first message, or else `head`. It need not be the thread's
 * first, since a page may name a thread of which it has nothing.
 */
export async function checkpointBefore(
  ids: string[],
  head: JsonObject,
  thread: Thread,
  signal: AbortSignal,
): Promise<{ base: JsonObject; shared?: number }> {
  if (ids.length && checkpointIdOf(head))
    for await (const base of thread.history(signal))
      if (messagesIn(inputOf(base)).some(({ id }) => ids.includes(toText(id)))) return { base };
  return { base: head };
}
