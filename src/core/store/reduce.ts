import { type Conversation, mergeWire } from './conversation.js';
import type { AgentEvent, EventOf } from '../events.js';
import { answerRequest, expireAnswer, markSent, withdrawAnswer } from '../reducers/answer.js';
import { askQuestion, requestApproval } from '../reducers/approval.js';
import { editArtifact, leaveArtifact, updateArtifact } from '../reducers/artifact.js';
import { changeBranch } from '../reducers/branch.js';
import { afterPatches, patchData, patchState, putData } from '../reducers/data.js';
import { acceptResults, claimCall, reportProgress } from '../reducers/page-call.js';
import { resetReply } from '../reducers/reread.js';
import { prependMessages } from '../reducers/restore.js';
import { setAttemptAside } from '../reducers/retry.js';
import { acceptRun, addMessage, continueRun, endReply, endRun, resetStep, startRun } from '../reducers/run.js';
import { mergeSnapshot } from '../reducers/snapshot.js';
import { giveUpTask, reopenTask, updateTask } from '../reducers/task.js';
import { endText, growText, startText } from '../reducers/text.js';
import { finishCall } from '../reducers/tool-outcome.js';
import { addCallWire, completeInput, growInput, startCall } from '../reducers/tool.js';

type Reducer<E> = (conversation: Conversation, event: E) => void;

const addPart: Reducer<EventOf<'source' | 'file' | 'marker'>> = (conversation, { messageId, ...part }) => {
  conversation.add(conversation.target(messageId), part, { hidden: part.type === 'marker' });
};

const REDUCERS: { [T in Exclude<AgentEvent['type'], 'restore' | 'custom'>]: Reducer<EventOf<T>> } = {
  'run-start': startRun,
  'reply-end': endReply,
  'run-continue': continueRun,
  'run-delay': ({ run }, { delay }) => run && (run.delay = delay),
  'run-end': (conversation, end) => {
    endRun(conversation, afterPatches(end, conversation.refusedPatch));
    conversation.refusedPatch = undefined;
  },
  'error-clear': (conversation) => (conversation.error = undefined),
  usage: (conversation, { usage, model }) => {
    conversation.usage = usage ?? conversation.usage;
    conversation.model = model ?? conversation.model;
  },
  message: addMessage,
  'message-start': (conversation, event) => {
    const record = conversation.target(event.messageId, event.role);
    conversation.updateMessage(record, mergeWire(record.head, event));
  },
  'messages-snapshot': mergeSnapshot,
  'earlier-messages': prependMessages,
  'thread-update': (conversation, { id = conversation.id, title = conversation.title }) =>
    Object.assign(conversation, { id, title: title || undefined }),
  branch: changeBranch,
  retry: setAttemptAside,
  'reply-reset': resetReply,
  'text-start': startText,
  'text-delta': growText,
  'text-end': endText,
  'reasoning-start': startText,
  'reasoning-delta': growText,
  'reasoning-end': endText,
  'tool-start': startCall,
  'tool-input-delta': growInput,
  'tool-input': completeInput,
  'tool-result': finishCall,
  'tool-error': finishCall,
  'tool-denied': finishCall,
  'tool-wire': addCallWire,
  'tool-progress': reportProgress,
  'tool-claim': claimCall,
  'results-accept': acceptResults,
  'approval-request': requestApproval,
  question: askQuestion,
  answer: answerRequest,
  'answer-accept': (conversation, { id }) => markSent(conversation, conversation.findRequest(id)),
  'answer-withdraw': withdrawAnswer,
  'answer-expire': expireAnswer,
  task: (conversation, { task, messageId }) => updateTask(conversation, task, () => conversation.target(messageId)),
  'task-cancel': giveUpTask,
  'task-retry': reopenTask,
  artifact: (conversation, { artifact, messageId }) =>
    updateArtifact(conversation, artifact, () => conversation.target(messageId)),
  'artifact-edit': editArtifact,
  data: putData,
  'data-patch': patchData,
  source: addPart,
  file: addPart,
  marker: addPart,
  'step-reset': resetStep,
  'state-snapshot': (conversation, { state }) => (conversation.state = state),
  'state-patch': patchState,
};

/** Events that come from this side, and so are no sign that the agent has begun to reply. */
const LOCAL =
  /^(run-(continue|delay|end)|answer.*|task-.*|artifact-edit|error-clear|earlier-messages|thread-update|state-snapshot)$/;

const OTHER_OUTPUT = /^(text-delta|tool-(start|input))$/;

/** Applies one event. One of an unknown type changes nothing. */
export function reduce(conversation: Conversation, event: AgentEvent): void {
  if (conversation.run?.phase === 'submitted' && !LOCAL.test(event.type)) acceptRun(conversation);
  if (conversation.inWriting && OTHER_OUTPUT.test(event.type)) leaveArtifact(conversation);
  if (Object.hasOwn(REDUCERS, event.type)) {
    (REDUCERS[event.type as keyof typeof REDUCERS] as Reducer<AgentEvent>)(conversation, event);
  }
}
