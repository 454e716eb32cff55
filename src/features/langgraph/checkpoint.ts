// Finds the checkpoint that the conversation on show ends at. After an edit, or on another version, it is not the latest.
import { asRecords, type Json, type JsonObject, type Message, toText } from '../../toolkit/core.js';
import { isInternal, kindOf, messagesIn } from './content.js';
import { checkpointIdOf, type Thread } from './server.js';

/** A message that only asks a question, or that was cut short, may be in no checkpoint. */
const isOnServer = ({ status, parts }: Message): boolean =>
  status === 'completed' && parts.some((part) => part.type === 'text' || (part.type === 'tool' && part.name));

/**
 * The latest checkpoint that has the most of `messages`, and no later turn. `shared` is how many of them it accounts for.
 * It is `head` if none fits, as when a graph keeps no messages or gives them new ids.
 */
export async function checkpointAfter(
  messages: Message[],
  head: JsonObject,
  thread: Thread,
  signal: AbortSignal,
): Promise<{ base: JsonObject; shared?: number }> {
  const counts = new Map(messages.map(({ id }, index) => [id, index + 1]));
  const sharedWith = ({ values }: JsonObject): number => {
    const stored = messagesIn(values);
    for (const message of stored.toReversed()) {
      const count = counts.get(toText(message.id));
      if (count) return count;
      if (kindOf(message) === 'human' && !isInternal(message)) break;
    }
    return 0;
  };
  if (!messagesIn(head.values).length) return { base: head, shared: 0 };
  const wanted = messages.findLastIndex(isOnServer) + 1;
  let best = { base: head, shared: sharedWith(head) };
  if (best.shared < wanted)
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
