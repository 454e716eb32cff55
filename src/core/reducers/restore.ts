import { Conversation } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import type { Limits } from '../limits.js';
import { readTranscript } from '../store/read-transcript.js';
import { entriesIn, type Entry, is, isCall, type MessageRecord, recordsIn, viewOfPart } from '../store/records.js';
import { isFinished, type Message } from '../transcript.js';
import { reopenStoredAnswers } from './stored-answers.js';
import { completeFinished, endLiveTurn, isUnderWay, showAsLive } from './live-turn.js';
import { cancelWork } from './run.js';
import { statusOfSteps } from './task.js';

/** Whether it needs a live run to get anywhere. An approval can still be answered, and an unanswered call waits. */
function needsRun(entry: Entry): boolean {
  const { part, owner } = entry;
  if (part.type === 'task') return owner.head.status === 'streaming' && part.status === 'running';
  return isCall(entry) && !entry.closed && isUnderWay(viewOfPart(entry));
}

/** Cancels what was under way in a stored message. */
function settle(conversation: Conversation, record: MessageRecord): void {
  for (const entry of record.entries) {
    // The connection that asked is gone.
    if (is(entry, 'question') && entry.part.local && !isFinished(entry.part.status))
      conversation.update(entry, { status: 'canceled', expired: true });
    if (!isCall(entry) && !is(entry, 'task')) continue;
    const { status } = entry.part;
    entry.closed = isFinished(status) && status !== 'canceled';
    // A transcript does not say who set a task's status. One that agrees with its steps goes on following them.
    if (is(entry, 'task'))
      entry.derived = !entry.closed && [statusOfSteps(entry.part.steps), 'canceled'].includes(status);
  }
  cancelWork(conversation, record.entries.filter(needsRun));
  if (record.head.status !== 'streaming') return;
  const last = record.entries.findLast(({ hidden, part }) => !hidden && part.type !== 'task');
  if (is(last, 'artifact') && last.part.author !== 'user') conversation.update(last, { incomplete: true });
  conversation.updateMessage(record, { status: 'interrupted' });
}

/** Adds messages from a transcript or a branch. */
export function appendStored(conversation: Conversation, messages: Message[]): MessageRecord[] {
  const records = messages.map((message) => conversation.append(message));
  for (const record of recordsIn(records)) settle(conversation, record);
  reopenStoredAnswers(conversation, entriesIn(records));
  return records;
}

export function prependMessages(
  conversation: Conversation,
  { messages, hasEarlier }: EventOf<'earlier-messages'>,
): void {
  // Built apart, so that the current turn is not disturbed.
  const page = Object.assign(new Conversation(conversation.limits), { now: conversation.now });
  conversation.reindex([...appendStored(page, messages), ...conversation.records]);
  conversation.hasEarlier = hasEarlier;
}

/** A new conversation from a transcript. Throws if that is bad or newer. */
export function restoreConversation(event: EventOf<'restore'>, limits: Limits, now: number): Conversation {
  const {
    version: _version,
    id,
    title,
    messages,
    branches = [],
    state = {},
    model,
    usage,
    ...unknown
  } = readTranscript(event.transcript, limits.jsonDepth);
  const fields = { id, title, branches, state, model, usage, unknown, now, hasEarlier: Boolean(event.hasEarlier) };
  const conversation = Object.assign(new Conversation(limits), fields);
  const liveTurn = event.wasLive && messages.slice(messages.findLastIndex(({ role }) => role === 'user') + 1);
  if (liveTurn) completeFinished(liveTurn);
  appendStored(conversation, messages);
  if (liveTurn) endLiveTurn(conversation, liveTurn);
  if (event.isLiveElsewhere) showAsLive(conversation);
  return conversation;
}
