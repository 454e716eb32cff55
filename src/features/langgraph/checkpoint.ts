// Finds the checkpoint that the conversation on show ends at. After an edit, or on another version, it is not the latest.
import { type JsonObject, type Message, toText } from '../../toolkit/core.js';
import { isInternal, kindOf, messagesIn } from './content.js';
import type { Thread } from './server.js';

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
      if (kindOf(message) === 'human' && !isInternal(message)) return -1;
    }
    return stored.length ? -1 : 0;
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
  // Going back to the very start would lose all that the graph remembers, so only a first message does that.
  return best.shared < Math.min(wanted, 1) ? { base: head } : best;
}
