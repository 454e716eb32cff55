import type { Conversation } from '../conversation.js';
import { agentError } from '../errors.js';
import type { EventOf, RunEnd } from '../events.js';
import { type Entry, viewOfMessage } from '../records.js';
import { isFinished, type TaskPart, type ToolPart } from '../transcript.js';
import { cancelWaiting, markSent, unsentAnswers } from './approval.js';
import { cancelTask } from './task.js';
import { closeAllTexts } from './text.js';
import { showDrafts } from './tool-input.js';
import { cancelCall, closeInput } from './tool.js';

function submit(conversation: Conversation): void {
  conversation.run = { phase: 'submitted', answered: new Set(unsentAnswers(conversation)) };
  conversation.beginReply();
}

export function startRun(conversation: Conversation, { inPage }: EventOf<'run-start'>): void {
  if (conversation.run) return;
  conversation.error = undefined;
  if (inPage) conversation.run = { phase: 'streaming', answered: new Set() };
  else submit(conversation);

  // An attempt that produced nothing leaves nothing behind when it is made again.
  const attempt = conversation.turn.at(-1);
  if (attempt && !viewOfMessage(attempt).parts.length && attempt.head.role === 'assistant') {
    conversation.reindex(conversation.records.slice(0, -1));
  }
  const last = conversation.turn.at(-1);
  conversation.current = last?.head.role === 'assistant' && last.head.status === 'completed' ? last : undefined;
}

/** The agent has begun to reply, so it has the answers that the request carried. */
export function acceptRun(conversation: Conversation): void {
  const { run } = conversation;
  if (run?.phase !== 'submitted') return;
  run.phase = 'streaming';
  for (const entry of run.answered) markSent(conversation, entry);
}

/** Cancels whatever in these entries is unfinished, so that nothing spins without a run. */
export function cancelWork(conversation: Conversation, entries: Entry[]): void {
  for (const entry of entries) {
    const { part } = entry;
    if (part.type === 'task') cancelTask(conversation, entry as Entry<TaskPart>);
    if (part.type === 'tool' && !isFinished(part.status)) cancelCall(conversation, entry as Entry<ToolPart>);
  }
}

/** After a complete reply, a call without a result is one that nobody has answered yet. */
function completeReply(conversation: Conversation, entries: Entry[]): void {
  acceptRun(conversation);
  for (const call of entries.filter(({ part }) => part.type === 'tool') as Entry<ToolPart>[]) {
    closeInput(conversation, call);
    if (call.part.status !== 'running') continue;
    const hasOutput = call.part.output !== undefined;
    conversation.update(
      call,
      hasOutput ? { status: 'completed', finishedAt: conversation.now } : { status: 'pending' },
    );
  }
}

export function endReply(conversation: Conversation): void {
  closeAllTexts(conversation);
  completeReply(
    conversation,
    conversation.turn.flatMap((record) => record.entries),
  );
}

export function continueRun(conversation: Conversation): void {
  endReply(conversation);
  submit(conversation);
}

export function endRun(conversation: Conversation, { status, error, cutBy }: RunEnd): void {
  const { run } = conversation;
  closeAllTexts(conversation);
  // Input that nobody has read yet may hold a task, which has to end with the rest.
  showDrafts(conversation, true);
  const written = conversation.records.filter(({ head }) => head.status === 'streaming');
  const entries = [...new Set([...written, ...conversation.turn])].flatMap((record) => record.entries);

  if (status === 'completed') {
    completeReply(conversation, entries);
  } else if (status === 'interrupted' || run?.phase === 'streaming') {
    // A request that never got through changed nothing on the server, so what waited there still does.
    cancelWaiting(conversation);
    cancelWork(conversation, [...entries, ...conversation.reportedTasks]);
  } else {
    // The receipt for an answer starts its call, though no reply may follow.
    cancelWork(
      conversation,
      entries.filter(({ part }) => part.type === 'tool' && part.status === 'running'),
    );
  }

  const last = conversation.turn.at(-1);
  const needsMessage = !last || (status !== 'completed' && run && last.head.status !== 'streaming');
  if (needsMessage) conversation.current = undefined;
  const bearer = needsMessage ? conversation.target() : last;
  for (const record of written) conversation.updateMessage(record, { status: 'completed' });
  const failure = status === 'failed' ? (error ?? agentError(undefined)) : undefined;
  conversation.updateMessage(bearer, { status, error: failure, cutBy });
  // An answer that could not be sent stays an error for as long as its approval waits.
  if (failure || !conversation.waiting.size) conversation.error = failure;
  conversation.run = conversation.current = undefined;
  conversation.reportedTasks.clear();
}

export function addMessage(conversation: Conversation, { message }: EventOf<'message'>): void {
  if (message.role === 'user' && !conversation.run) {
    // Moving on closes what the last turn left open for the user.
    const wasWaiting = conversation.waiting.size > 0;
    const entries = conversation.turn.flatMap((record) => record.entries);
    cancelWaiting(conversation);
    for (const entry of entries) {
      const { part } = entry;
      if (part.type !== 'tool' || part.status !== 'pending' || !part.approval?.unsent) continue;
      // The server never heard that it was approved, so it must not run now.
      conversation.update(entry as Entry<ToolPart>, { approval: { ...part.approval, approved: undefined } });
    }
    cancelWork(
      conversation,
      entries.filter(({ part }) => wasWaiting || (part.type === 'tool' && part.approval)),
    );
  }
  conversation.append({ createdAt: conversation.now, ...message });
}

export function resetStep(conversation: Conversation): void {
  const record = conversation.current;
  if (!record) return;
  closeAllTexts(conversation);
  const start = record.entries.findLastIndex(({ part }) => part.type === 'marker' && part.startsStep) + 1;
  if (start === record.entries.length) return;
  record.entries.length = start;
  conversation.updateMessage(record);
  conversation.reindex();
}
