import type { Conversation } from '../store/conversation.js';
import { type AgentError, agentError, ownError } from '../errors.js';
import type { EventOf, RunEnd } from '../events.js';
import { advance, isHeld } from '../store/life-cycle.js';
import {
  type CallEntry,
  entriesIn,
  type Entry,
  is,
  isCall,
  type MessageRecord,
  nextKey,
  recordsIn,
  viewOfMessage,
} from '../store/records.js';
import { UndoLog } from '../store/undo-log.js';
import { isFinished, type ToolPart } from '../transcript.js';
import { cancelWaiting, markSent, unsentAnswers } from './answer.js';
import { closeArtifacts } from './artifact-end.js';
import { cancelTask } from './task-status.js';
import { closeAllTexts } from './text.js';
import { showDrafts } from './tool-input.js';
import { cancelCall } from './tool-outcome.js';
import { closeInput } from './tool.js';

const callsIn = (entries: Entry[], test: (call: ToolPart) => unknown = () => true): CallEntry[] =>
  entries.filter(isCall).filter(({ part }) => test(part));

function beginRequest(conversation: Conversation): void {
  if (conversation.run) conversation.run.answered = new Set(unsentAnswers(conversation));
  conversation.undoLog = new UndoLog(nextKey());
}

export function startRun(conversation: Conversation, { inPage }: EventOf<'run-start'>): void {
  // A response that holds several runs reports the tokens of each by itself.
  conversation.counted.clear();
  if (!advance(conversation, inPage ? 'start-in-page' : 'start')) return;
  conversation.error = undefined;
  if (!inPage) beginRequest(conversation);

  // An attempt that produced nothing leaves nothing behind when it is made again.
  const attempt = conversation.turn.at(-1);
  if (attempt && !viewOfMessage(attempt).parts.length && attempt.head.role === 'assistant') {
    conversation.reindex(conversation.records.slice(0, -1));
  }
  const last = conversation.turn.at(-1);
  conversation.current = last?.head.role === 'assistant' && last.head.status === 'completed' ? last : undefined;
}

/** The agent has begun to respond, so it has the answers that the request carried. */
export function acceptRun(conversation: Conversation): void {
  if (!advance(conversation, 'accept')) return;
  for (const entry of conversation.run?.answered ?? []) markSent(conversation, entry);
}

/** Cancels whatever in these entries is unfinished, so that nothing spins without a run. */
export function cancelWork(conversation: Conversation, entries: Entry[], cause?: AgentError): void {
  for (const entry of entries) {
    if (is(entry, 'task')) cancelTask(conversation, entry);
    if (isCall(entry) && !isFinished(entry.part.status)) cancelCall(conversation, entry, cause);
  }
}

/** After a complete response, a call without a result is one that nobody has answered yet. */
function completeReply(conversation: Conversation, entries: Entry[]): void {
  acceptRun(conversation);
  for (const call of callsIn(entries).flatMap((call) => [call, closeInput(conversation, call)])) {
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
  completeReply(conversation, entriesIn(conversation.turn));
  closeArtifacts(conversation, true);
  advance(conversation, 'reply-end');
}

export function continueRun(conversation: Conversation): void {
  endReply(conversation);
  conversation.counted.clear();
  if (advance(conversation, 'continue')) beginRequest(conversation);
}

/** Gives each unfinished call, request and task of a run the outcome that follows from how the run ended. */
function settleWork(conversation: Conversation, entries: Entry[], { status, cutBy }: RunEnd): void {
  const { phase, delay, answered = [] } = conversation.run ?? {};
  if (status === 'completed' && cutBy) {
    acceptRun(conversation);
    cancelWaiting(conversation);
    cancelWork(
      conversation,
      callsIn(entries, ({ approval }) => !approval?.approved),
      ownError('reply_cut'),
    );
    cancelWork(conversation, callsIn(entries));
  } else if (status === 'completed') {
    completeReply(conversation, entries);
    // While something waits, the server may be holding an approved call back until that is answered.
    if (!conversation.waiting.size)
      cancelWork(
        conversation,
        callsIn(entries, (call) => call.approval?.approved && !isHeld(call)),
      );
  } else if (status === 'interrupted' || (phase && phase !== 'submitted')) {
    // A request that was aborted may have arrived, unless it was still being held back.
    if (delay?.reason !== 'held' && callsIn([...answered], isHeld).length)
      for (const entry of answered) markSent(conversation, entry);
    cancelWaiting(conversation);
    cancelWork(conversation, [...entries, ...conversation.reportedTasks]);
  } else {
    // The request never got through, so what waited on the server still does. Only calls that were started are canceled.
    cancelWork(
      conversation,
      callsIn(entries, (call) => call.status === 'running'),
    );
    // With its approval gone, a task has nothing to wait for.
    const isStuck = ({ part }: Entry): boolean => part.type === 'task' && part.status === 'waiting_confirmation';
    if (!conversation.waiting.size) cancelWork(conversation, entries.filter(isStuck));
  }
}

export function endRun(conversation: Conversation, end: RunEnd): void {
  const { status, error, cutBy } = end;
  const { run } = conversation;
  closeAllTexts(conversation);
  // Input that nobody has read yet may hold a task, which has to end with the rest.
  showDrafts(conversation, true);
  const isWritten = ({ head }: MessageRecord): boolean => head.status === 'streaming';
  const touched = recordsIn([...new Set([...conversation.records.filter(isWritten), ...conversation.turn])]);
  const written = touched.filter(isWritten);
  const entries = touched.flatMap((record) => record.entries);
  closeArtifacts(conversation, status === 'completed' && !cutBy);
  settleWork(conversation, entries, end);

  const last = conversation.turn.at(-1);
  const needsMessage = !last || (status !== 'completed' && run && last.head.status !== 'streaming');
  if (needsMessage) conversation.current = undefined;
  const outcomeHolder = needsMessage ? conversation.target() : last;
  for (const record of written) conversation.updateMessage(record, { status: 'completed' });
  const failure = status === 'failed' ? (error ?? agentError(undefined)) : undefined;
  conversation.updateMessage(outcomeHolder, { status, error: failure, cutBy });
  // An answer that could not be sent stays an error for as long as its approval waits.
  if (failure || !conversation.waiting.size) conversation.error = failure;
  advance(conversation, 'end');
  conversation.current = undefined;
  conversation.reportedTasks.clear();
}

export function addMessage(conversation: Conversation, { message }: EventOf<'message'>): void {
  if (message.role === 'user' && !conversation.run && !conversation.parent) {
    // A new user message cancels what the last turn left waiting.
    const wasWaiting = conversation.waiting.size > 0;
    const entries = entriesIn(conversation.turn);
    cancelWaiting(conversation);
    cancelWork(
      conversation,
      entries.filter(({ part }) => wasWaiting || (part.type === 'tool' && part.approval)),
    );
  }
  // A subagent that has failed runs nothing more.
  if (conversation.parent && message.error) cancelWork(conversation, entriesIn(conversation.thread));
  conversation.append({ createdAt: conversation.now, ...message });
}

export function resetStep(conversation: Conversation): void {
  const record = conversation.current;
  if (!record) return;
  closeAllTexts(conversation, conversation.parent);
  const start = record.entries.findLastIndex(({ part }) => part.type === 'marker' && part.startsStep) + 1;
  if (start === record.entries.length) return;
  record.entries.length = start;
  conversation.updateMessage(record);
  conversation.reindex();
}
