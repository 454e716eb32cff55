import { type Conversation, mergeWire } from './conversation.js';
import type { AgentEvent, EventOf } from '../events.js';
import { answerRequest, expireAnswer, markSent, withdrawAnswer } from '../reducers/answer.js';
import { askQuestion, requestApproval } from '../reducers/approval.js';
import { editArtifact, leaveArtifact, updateArtifact } from '../reducers/artifact.js';
import { changeBranch } from '../reducers/branch.js';
import { afterPatches, patchData, patchState, putData, putInput } from '../reducers/data.js';
import { removeFile } from '../reducers/file.js';
import { acceptResults, claimCall, reportProgress } from '../reducers/page-call.js';
import { resetReply } from '../reducers/reread.js';
import { prependMessages } from '../reducers/restore.js';
import { keepAttemptAsBranch } from '../reducers/retry.js';
import { acceptRun, addMessage, continueRun, endReply, endRun, resetStep, startRun } from '../reducers/run.js';
import { mergeSnapshot } from '../reducers/snapshot.js';
import { asSubagent } from '../reducers/subagent.js';
import { cancelTaskForGood, reopenTask, updateTask } from '../reducers/task.js';
import { endText, growText, startText } from '../reducers/text.js';
import { finishCall } from '../reducers/tool-outcome.js';
import { addCallWire, completeInput, growInput, startCall } from '../reducers/tool.js';
import { countUsage } from '../reducers/usage.js';

type Reducer<E> = (conversation: Conversation, event: E) => void;

const addPart: Reducer<EventOf<'source' | 'file' | 'marker'>> = (conversation, { messageId, ...part }) => {
  conversation.add(conversation.target(messageId), part, { hidden: part.type === 'marker' });
};

// What an event shows about the agent. Each level includes the one before.
/** Nothing: it can come from this side. */
const NOTHING = 0;
/** The agent has begun to respond, so it has the request. */
const RESPONDING = 1;
/** The model has gone on to other output, so the artifact that it was writing is complete. */
const MOVED_ON = 2;

type Rule<E> = [shows: typeof NOTHING | typeof RESPONDING | typeof MOVED_ON, reducer?: Reducer<E>];

const RULES: { [T in AgentEvent['type']]: Rule<EventOf<T>> } = {
  'run-start': [RESPONDING, startRun],
  'reply-end': [RESPONDING, endReply],
  'run-continue': [NOTHING, continueRun],
  'run-delay': [NOTHING, ({ run }, { delay }) => run && (run.delay = delay)],
  'run-end': [
    NOTHING,
    (conversation, end) => {
      endRun(conversation, afterPatches(end, conversation.refusedPatch));
      conversation.refusedPatch = undefined;
    },
  ],
  'error-clear': [NOTHING, (conversation) => (conversation.error = undefined)],
  usage: [RESPONDING, countUsage],
  rate: [
    NOTHING,
    (conversation, { messageId, rating, comment }) => {
      const record = conversation.findMessage(messageId);
      if (record) conversation.updateMessage(record, { rating, ratingComment: comment });
    },
  ],
  message: [RESPONDING, addMessage],
  'message-start': [
    RESPONDING,
    (conversation, event) => {
      const record = conversation.target(event.messageId, event.role);
      conversation.updateMessage(record, { ...mergeWire(record.head, event), agent: event.agent ?? record.head.agent });
    },
  ],
  'messages-snapshot': [RESPONDING, mergeSnapshot],
  'earlier-messages': [NOTHING, prependMessages],
  'thread-update': [
    NOTHING,
    (conversation, { id = conversation.id, title = conversation.title }) =>
      Object.assign(conversation, { id, title: title || undefined }),
  ],
  branch: [RESPONDING, changeBranch],
  retry: [RESPONDING, keepAttemptAsBranch],
  'reply-reset': [RESPONDING, resetReply],
  'text-start': [RESPONDING, startText],
  'text-delta': [MOVED_ON, growText],
  'text-end': [RESPONDING, endText],
  'reasoning-start': [RESPONDING, startText],
  'reasoning-delta': [RESPONDING, growText],
  'reasoning-end': [RESPONDING, endText],
  'tool-start': [MOVED_ON, startCall],
  'tool-input-delta': [RESPONDING, growInput],
  'tool-input': [MOVED_ON, completeInput],
  'tool-result': [RESPONDING, finishCall],
  'tool-error': [RESPONDING, finishCall],
  'tool-denied': [RESPONDING, finishCall],
  'tool-wire': [RESPONDING, addCallWire],
  'tool-progress': [RESPONDING, reportProgress],
  'tool-claim': [RESPONDING, claimCall],
  'results-accept': [RESPONDING, acceptResults],
  'approval-request': [RESPONDING, requestApproval],
  question: [RESPONDING, (conversation, event) => (askQuestion(conversation, event).pauses = event.pauses)],
  answer: [NOTHING, answerRequest],
  'answer-accept': [NOTHING, (conversation, { id }) => markSent(conversation, conversation.findRequest(id))],
  'answer-withdraw': [NOTHING, withdrawAnswer],
  'answer-expire': [NOTHING, expireAnswer],
  task: [
    RESPONDING,
    (conversation, { task, messageId }) => updateTask(conversation, task, () => conversation.target(messageId)),
  ],
  'task-cancel': [NOTHING, cancelTaskForGood],
  'task-retry': [NOTHING, reopenTask],
  artifact: [
    RESPONDING,
    (conversation, { artifact, messageId }) =>
      updateArtifact(conversation, artifact, () => conversation.target(messageId)),
  ],
  'artifact-edit': [NOTHING, editArtifact],
  data: [RESPONDING, putData],
  'data-patch': [RESPONDING, patchData],
  'data-input': [NOTHING, putInput],
  source: [RESPONDING, addPart],
  file: [RESPONDING, addPart],
  'file-remove': [NOTHING, removeFile],
  marker: [RESPONDING, addPart],
  'step-reset': [RESPONDING, resetStep],
  'state-snapshot': [NOTHING, (conversation, { state }) => (conversation.state = state)],
  'state-patch': [RESPONDING, patchState],
  // The store replaces the whole conversation.
  restore: [NOTHING],
  custom: [RESPONDING],
};

/** Applies one event. One of an unknown type is treated as `custom`. */
export function reduce(conversation: Conversation, event: AgentEvent): void {
  const [shows, reducer] = RULES[Object.hasOwn(RULES, event.type) ? event.type : 'custom'] as Rule<AgentEvent>;
  if (shows >= RESPONDING) acceptRun(conversation);
  if (shows >= MOVED_ON) leaveArtifact(conversation);
  asSubagent(conversation, event.within, () => reducer?.(conversation, event));
}
