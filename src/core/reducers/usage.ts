import type { EventOf } from '../events.js';
import type { Conversation } from '../store/conversation.js';
import { entriesIn, isCall } from '../store/records.js';
import type { Usage } from '../transcript.js';

function sum(earlier: Usage | undefined, usage: Usage): Usage {
  const total = { ...earlier };
  for (const name of Object.keys(usage) as (keyof Usage)[]) total[name] = (total[name] ?? 0) + (usage[name] ?? 0);
  return total;
}

/** Adds a request's tokens to the message that it wrote last, in place of what it has reported before. */
export function countUsage(conversation: Conversation, { usage, contextTokens, model }: EventOf<'usage'>): void {
  const { counted, parent, current, run, thread, undoLog } = conversation;
  conversation.model = model ?? conversation.model;
  if (!usage) return;
  conversation.usage = usage;
  const last = thread.at(-1);
  const record = current ?? (last?.head.role === 'assistant' ? last : run && conversation.target());
  if (!record) return;
  const earlier = counted.get(parent);
  if (earlier) conversation.updateMessage(earlier[0], { usage: earlier[1] });
  counted.set(parent, [record, record.head.usage]);
  // A response that ran a call itself has asked the model twice, so its total is larger than the context.
  const isSum = (): boolean =>
    entriesIn(parent ? thread : conversation.turn).some(
      (entry) => isCall(entry) && entry.closed && !undoLog.isUntouched(entry),
    );
  conversation.updateMessage(record, {
    usage: sum(record.head.usage, usage),
    contextTokens: (contextTokens ?? (!isSum() && (usage.totalTokens ?? usage.inputTokens))) || undefined,
  });
}
