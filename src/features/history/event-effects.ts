import type { AgentEvent } from '../../toolkit/core.js';

/** What an event means for storage. */
export interface Effect {
  /** `minor` changes may be dropped if another tab wrote first. `work` must not be lost. */
  change: 'none' | 'minor' | 'work';
  /** It is written at once, without waiting for further events. */
  isUrgent?: boolean;
}

const NONE: Effect = { change: 'none' };
const MINOR: Effect = { change: 'minor' };
const URGENT_MINOR: Effect = { change: 'minor', isUrgent: true };
const URGENT_WORK: Effect = { change: 'work', isUrgent: true };
const WORK: Effect = { change: 'work' };

/** The events that are plain work. They are listed so that a new type of event has to be sorted here. */
type WorkEvent =
  | 'usage'
  | 'message-start'
  | 'messages-snapshot'
  | 'reply-reset'
  | 'text-start'
  | 'text-delta'
  | 'text-end'
  | 'reasoning-start'
  | 'reasoning-delta'
  | 'reasoning-end'
  | 'tool-start'
  | 'tool-input-delta'
  | 'tool-input'
  | 'tool-error'
  | 'tool-denied'
  | 'tool-wire'
  | 'results-accept'
  | 'task'
  | 'task-cancel'
  | 'task-retry'
  | 'artifact'
  | 'artifact-edit'
  | 'data'
  | 'data-patch'
  | 'source'
  | 'file'
  | 'marker'
  | 'step-reset'
  | 'state-patch';

type OtherEvent = Exclude<AgentEvent['type'], WorkEvent>;

const EFFECTS: Record<OtherEvent, Effect> = {
  'run-delay': NONE,
  'error-clear': NONE,
  'earlier-messages': NONE,
  'tool-progress': NONE,
  restore: NONE,
  custom: NONE,
  'reply-end': MINOR,
  'run-continue': MINOR,
  retry: MINOR,
  'tool-claim': MINOR,
  'answer-accept': MINOR,
  'answer-withdraw': MINOR,
  'answer-expire': MINOR,
  'state-snapshot': MINOR,
  'data-input': MINOR,
  'run-start': URGENT_MINOR,
  answer: URGENT_MINOR,
  'run-end': URGENT_WORK,
  message: URGENT_WORK,
  'thread-update': URGENT_WORK,
  branch: URGENT_WORK,
  rate: URGENT_WORK,
  'file-remove': URGENT_WORK,
  'tool-result': URGENT_WORK,
  'approval-request': URGENT_WORK,
  question: URGENT_WORK,
};

/** An event of an unknown type counts as work. So does a result in a message that is costly to write. */
export const effectOf = (type: AgentEvent['type'], isCostly?: boolean): Effect =>
  Object.hasOwn(EFFECTS, type) && !(isCostly && type === 'tool-result') ? EFFECTS[type as OtherEvent] : WORK;
