import { Conversation } from '../conversation.js';
import type { Limits } from '../limits.js';
import { readTranscript } from '../read-transcript.js';
import type { Entry } from '../records.js';
import { isFinished } from '../transcript.js';
import { cancelWork } from './run.js';
import { statusOfSteps } from './task.js';

/** Whether it needs a live run to get anywhere. An approval can still be answered, and an unanswered call waits. */
function needsRun({ part, owner }: Entry): boolean {
  if (part.type === 'task') return owner.head.status === 'streaming' && part.status === 'running';
  return part.type === 'tool' && (part.status === 'streaming' || part.status === 'running');
}

/** A new conversation from a transcript. Throws if that is bad or newer. */
export function restoreConversation(value: unknown, limits: Limits, now: number): Conversation {
  const {
    version: _version,
    id,
    title,
    messages,
    state = {},
    model,
    usage,
    ...unknown
  } = readTranscript(value, limits.jsonDepth);
  const conversation = Object.assign(new Conversation(limits), { id, title, state, model, usage, unknown, now });
  for (const message of messages) {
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
  }
  return conversation;
}
