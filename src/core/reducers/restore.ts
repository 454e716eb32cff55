import { Conversation } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import type { Limits } from '../limits.js';
import { readTranscript } from '../store/read-transcript.js';
import { type Entry, is, isCall, type MessageRecord } from '../store/records.js';
import { isFinished, type Message } from '../transcript.js';
import { reopenStoredAnswers } from './stored-answers.js';
import { completeFinished, endLiveTurn, isUnderWay, showAsLive } from './live-turn.js';
import { cancelWork } from './run.js';
import { statusOfSteps } from './task.js';

/** Whether it needs a live run to get anywhere. An approval can still be answered, and an unanswered call waits. */
function needsRun({ part, owner }: Entry): boolean {
  if (part.type === 'task') return owner.head.status === 'streaming' && part.status === 'running';
  return isUnderWay(part);
}

/** Adds a message, and cancels what was under way in it. */
function appendOne(conversation: Conversation, message: Message): MessageRecord {
  const record = conversation.append(message);
  for (const entry of record.entries) {
    if (!isCall(entry) && !is(entry, 'task')) continue;
    const { status } = entry.part;
    entry.closed = isFinished(status) && status !== 'canceled';
    // A transcript does not say who set a task's status. One that agrees with its steps goes on following them.
    if (is(entry, 'task'))
      entry.derived = !entry.closed && [statusOfSteps(entry.part.steps), 'canceled'].includes(status);
  }
  cancelWork(conversation, record.entries.filter(needsRun));
  if (message.status !== 'streaming') return record;
  const last = record.entries.findLast(({ hidden, part }) => !hidden && part.type !== 'task');
  if (is(last, 'artifact') && last.part.author !== 'user') conversation.update(last, { incomplete: true });
  conversation.updateMessage(record, { status: 'interrupted' });
  return record;
}

/** Adds messages from a transcript or a branch. */
export function appendStored(conversation: Conversation, messages: Message[]): MessageRecord[] {
  const records = messages.map((message) => appendOne(conversation, message));
  reopenStoredAnswers(
    conversation,
    records.flatMap(({ entries }) => entries),
  );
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
