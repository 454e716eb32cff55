// Anyone can write a transcript, so the only answers in it that are acted on are a denial and a cancellation.
import type { Conversation } from '../store/conversation.js';
import { isHeld } from '../store/life-cycle.js';
import { type Entry, is, isCall, type RequestEntry } from '../store/records.js';
import { isFinished, requestOf } from '../transcript.js';
import { markSent, updateRequest } from './answer.js';
import { withOwnId } from './approval.js';
import { agreeingText } from './tool-input.js';
import { cancelCall } from './tool-outcome.js';

/** With `wasDue`, nothing else was waiting, so this answer may already have been sent. */
function discardAnswer(conversation: Conversation, entry: RequestEntry, wasDue: boolean): void {
  const { part } = entry;
  const { unsent, local } = requestOf(part) ?? {};
  const isLive = unsent || (part.type === 'tool' && isHeld(part));
  if (!isLive) return;
  // A stored denial could name the server's choice that approves.
  if (part.status === 'denied' || part.status === 'canceled')
    return updateRequest(conversation, entry, { option: undefined });

  if (local || !wasDue) {
    updateRequest(conversation, entry, { approved: undefined, unsent: undefined }, { status: 'waiting_confirmation' });
  } else {
    markSent(conversation, entry);
    if (isCall(entry) && !isFinished(part.status)) cancelCall(conversation, entry);
  }
}

/** An answer that was never sent or acted on is asked for again. Each request that waits gets an id of its own. */
export function reopenStoredAnswers(conversation: Conversation, entries: Entry[]): void {
  const wasDue = !conversation.waiting.size;
  const ids = new Set<string>();
  for (const entry of entries) {
    const { part } = entry;
    if (part.type === 'tool' && !isFinished(part.status) && part.inputText !== undefined)
      conversation.update(entry, { inputText: agreeingText(part, conversation.limits.jsonDepth) });
    if (!isCall(entry) && !is(entry, 'question')) continue;
    discardAnswer(conversation, entry, wasDue);
    const request = requestOf(entry.part);
    if (!request || !(request.unsent || conversation.waiting.has(entry))) continue;
    const { id, wireId } = withOwnId(request, (id) => ids.has(id), ids.size);
    ids.add(id);
    if (id !== request.id) updateRequest(conversation, entry, { id, wireId });
  }
  if (ids.size > 1) conversation.reindex();
}
