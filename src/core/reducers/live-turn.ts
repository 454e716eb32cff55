import type { Conversation } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import { type Entry, is, isCall, recordsIn } from '../store/records.js';
import { allParts, holdsWaiting, isFinished, type Message, withSubagents } from '../transcript.js';
import { markSent } from './answer.js';
import { appendStored, isUnderWay } from './restore.js';
import { endRun, startRun } from './run.js';

/** A response that had reached an approval is complete, unless something else was still arriving. */
function isComplete(turn: Message[]): boolean {
  const parts = turn.flatMap(({ parts }) => parts);
  return parts.some(holdsWaiting) && !parts.some(isUnderWay) && !/text|reasoning/.test(parts.at(-1)?.type ?? '');
}

/** Of the messages that a run was writing when the page unloaded, only the last can be incomplete. */
function completeFinished(turn: Message[]): void {
  for (const message of isComplete(turn) ? turn : turn.slice(0, -1)) {
    if (message.status === 'streaming') message.status = 'completed';
  }
}

/** Ends the run that was live when this turn was stored, in a way that a resumed response can undo. */
function endLiveTurn(conversation: Conversation, stored: Message[]): void {
  const { turn } = conversation;
  const records = recordsIn(turn);
  withSubagents(stored).forEach((message, index) => {
    const record = records[index];
    if (!record) return;
    record.wasCut = message.status === 'streaming';
    allParts(message).forEach((part, at) => {
      const entry = record.entries[at];
      if (part.type !== 'tool' && part.type !== 'task') return;
      if (is(entry, part.type) && !isFinished(part.status)) entry.beforeUnload = part;
    });
  });
  if (conversation.waiting.size) return;
  // Its request may not have been answered at all, and Retry needs a message to be shown under.
  if (turn.at(-1)?.head.status !== 'interrupted') startRun(conversation, { type: 'run-start', inPage: true });
  endRun(conversation, { type: 'run-end', status: 'interrupted' });
}

/** Another page is still writing the turn that `endLiveTurn` ended, so nothing in it shows as stopped. */
function showAsLive(conversation: Conversation): void {
  for (const record of recordsIn(conversation.turn)) {
    if (record.head.status === 'interrupted') conversation.updateMessage(record, { status: 'streaming' });
    for (const entry of record.entries) revive(conversation, entry);
  }
}

/** Puts back a call or a task that was canceled because its page unloaded. */
export function revive(conversation: Conversation, entry: Entry): void {
  if (!(isCall(entry) || is(entry, 'task')) || !entry.beforeUnload || entry.part.status !== 'canceled') return;
  conversation.update(Object.assign(entry as Entry, { part: entry.beforeUnload }) as Entry);
  markSent(conversation, entry);
}

/** Adds a transcript's messages, whose last turn may have been live when history stored it. */
export function appendRestored(conversation: Conversation, messages: Message[], event: EventOf<'restore'>): void {
  const liveTurn = event.wasLive && messages.slice(messages.findLastIndex(({ role }) => role === 'user') + 1);
  if (liveTurn) completeFinished(liveTurn);
  appendStored(conversation, messages);
  if (liveTurn) endLiveTurn(conversation, liveTurn);
  if (event.isLiveElsewhere) showAsLive(conversation);
}
