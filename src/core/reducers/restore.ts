import { Conversation } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import type { Limits } from '../limits.js';
import { readTranscript } from '../store/read-transcript.js';
import { entriesIn, type Entry, is, isCall, type MessageRecord, recordsIn, viewOfPart } from '../store/records.js';
import { rareReducers } from '../store/rules.js';
import { holdsWaiting, isFinished, type Marker, type Message, type Part } from '../transcript.js';
import { reopenStoredAnswers } from './stored-answers.js';
import { cancelWork } from './run.js';
import { statusOfSteps } from './task-status.js';

export const isUnderWay = (part: Part | Marker): boolean =>
  part.type === 'tool' && (part.status === 'streaming' || part.status === 'running') && !holdsWaiting(part);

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
  (rareReducers()?.appendRestored ?? appendStored)(conversation, messages, event);
  return conversation;
}
