import { Conversation } from '../conversation.js';
import type { EventOf } from '../events.js';
import type { Limits } from '../limits.js';
import { readTranscript } from '../read-transcript.js';
import type { Entry, MessageRecord } from '../records.js';
import { isFinished, type Message } from '../transcript.js';
import { cancelWork, endRun, startRun } from './run.js';
import { statusOfSteps } from './task.js';

/** Whether it needs a live run to get anywhere. An approval can still be answered, and an unanswered call waits. */
function needsRun({ part, owner }: Entry): boolean {
  if (part.type === 'task') return owner.head.status === 'streaming' && part.status === 'running';
  return part.type === 'tool' && (part.status === 'streaming' || part.status === 'running');
}

/** Adds a message that was kept somewhere. Nothing in it is under way any more. */
export function appendKept(conversation: Conversation, message: Message): MessageRecord {
  const record = conversation.append(message);
  for (const entry of record.entries) {
    const { part } = entry;
    entry.closed =
      (part.type === 'tool' || part.type === 'task') && isFinished(part.status) && part.status !== 'canceled';
    // A transcript does not say who set a task's status. One that agrees with its steps goes on following them.
    entry.derived =
      part.type === 'task' && !entry.closed && [statusOfSteps(part.steps), 'canceled'].includes(part.status);
  }
  cancelWork(conversation, record.entries.filter(needsRun));
  if (message.status === 'streaming') conversation.updateMessage(record, { status: 'interrupted' });
  return record;
}

export function prependMessages(
  conversation: Conversation,
  { messages, hasEarlier }: EventOf<'earlier-messages'>,
): void {
  // Built apart, so that the turn in hand is not disturbed.
  const page = Object.assign(new Conversation(conversation.limits), { now: conversation.now });
  conversation.reindex([...messages.map((message) => appendKept(page, message)), ...conversation.records]);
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
  for (const message of messages) appendKept(conversation, message);
  if (event.wasLive && !conversation.waiting.size) {
    // Its request may not have been answered at all, and Retry needs a message to stand under.
    const isMarked = conversation.turn.at(-1)?.head.status === 'interrupted';
    if (!isMarked) startRun(conversation, { type: 'run-start', inPage: true });
    endRun(conversation, { type: 'run-end', status: 'interrupted' });
  }
  return conversation;
}
