import { type Conversation, mergeWire } from './conversation.js';
import type { AgentEvent, EventOf } from '../events.js';
import { answerRequest, expireAnswer, markSent, withdrawAnswer } from '../reducers/answer.js';
import { askQuestion, requestApproval } from '../reducers/approval.js';
import { leaveArtifact } from '../reducers/artifact-end.js';
import { afterPatches, putData, putInput } from '../reducers/data.js';
import { acceptResults, claimCall, reportProgress } from '../reducers/page-call.js';
import { acceptRun, addMessage, continueRun, endReply, endRun, resetStep, startRun } from '../reducers/run.js';
import { asSubagent } from '../reducers/subagent.js';
import { endText, growText, startText } from '../reducers/text.js';
import { finishCall } from '../reducers/tool-outcome.js';
import { addCallWire, completeInput, growInput, startCall } from '../reducers/tool.js';
import { countUsage } from '../reducers/usage.js';
import {
  MOVED_ON,
  NOTHING,
  rareReducers,
  type RareType,
  type Reducer,
  RESPONDING,
  type Rule,
  type Rules,
} from './rules.js';

const addPart: Reducer<EventOf<'source' | 'file' | 'marker'>> = (conversation, { messageId, ...part }) => {
  conversation.add(conversation.target(messageId), part, { hidden: part.type === 'marker' });
};

export const RULES: Rules<Exclude<AgentEvent['type'], RareType>> = {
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
  'thread-update': [
    NOTHING,
    (conversation, { id = conversation.id, title = conversation.title }) =>
      Object.assign(conversation, { id, title: title || undefined }),
  ],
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
  data: [RESPONDING, putData],
  'data-input': [NOTHING, putInput],
  source: [RESPONDING, addPart],
  file: [RESPONDING, addPart],
  marker: [RESPONDING, addPart],
  'step-reset': [RESPONDING, resetStep],
  'state-snapshot': [NOTHING, (conversation, { state }) => (conversation.state = state)],
  // The store replaces the whole conversation.
  restore: [NOTHING],
  custom: [RESPONDING],
};

/** Applies one event. One of an unknown type is treated as `custom`. */
export function reduce(conversation: Conversation, event: AgentEvent): void {
  const rules = (Object.hasOwn(RULES, event.type) ? RULES : { ...rareReducers()?.rules }) as Rules<AgentEvent['type']>;
  const [shows, reducer] = (Object.hasOwn(rules, event.type) ? rules[event.type] : RULES.custom) as Rule<AgentEvent>;
  if (shows >= RESPONDING) acceptRun(conversation);
  if (shows >= MOVED_ON) leaveArtifact(conversation);
  asSubagent(conversation, event.within, () => reducer?.(conversation, event));
}
