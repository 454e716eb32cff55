import type { Conversation } from '../store/conversation.js';
import type { EventOf, StepUpdate, TaskUpdate } from '../events.js';
import { asId, asString, withoutUndefined, isRecord, type Json } from '../json/json.js';
import type { MessageRecord } from '../store/records.js';
import { isFinished, type Status, type Step, type TaskPart } from '../transcript.js';
import { cancelTask, endSteps, statusOfSteps } from './task-status.js';

const SPELLINGS: [Status, RegExp][] = [
  ['pending', /^(pending|todo|queued|created|planned|notstarted|submitted)$/],
  ['running', /^(running|inprogress|active|started|working|doing|processing|executing)$/],
  ['waiting_confirmation', /^((a?waiting|needs)(for)?(confirmation|approval|input)?|inputrequired|paused|blocked)$/],
  ['completed', /^(completed?|done|finished|success(ful)?|succeeded|ok)$/],
  ['failed', /^(fail(ed|ure)?|error(ed)?|timeout|timedout)$/],
  ['canceled', /^(cancell?ed|aborted|stopped|skipped|rejected|denied)$/],
];

export function readStatus(spelling: string | undefined): Status | undefined {
  const letters = spelling?.toLowerCase().replace(/[^a-z]/g, '') ?? '';
  return SPELLINGS.find(([, pattern]) => pattern.test(letters))?.[0];
}

function readStep(value: Json): StepUpdate {
  if (!isRecord(value)) return { title: asString(value) };
  const { id, title, name, content, status, done, error, toolCallIds, steps } = value;
  return {
    id: asId(id),
    title: asString(title ?? name ?? content ?? value.step ?? value.text ?? value.description),
    status: asString(status) ?? (done === true ? 'completed' : undefined),
    error: asString(isRecord(error) ? error.message : error),
    toolCallIds: Array.isArray(toolCallIds) ? toolCallIds.flatMap((callId) => asId(callId) ?? []) : undefined,
    steps: Array.isArray(steps) ? steps.map(readStep) : undefined,
  };
}

/** Reads wire data as a task update, if it is one. */
export function readTaskUpdate(value: Json | undefined, carrierId?: string): TaskUpdate | undefined {
  if (!isRecord(value) || (value.steps != null && !Array.isArray(value.steps))) return undefined;
  const update = { ...readStep(value), title: asString(value.title) };
  if (update.title === undefined && !update.steps && !readStatus(update.status)) return undefined;
  return { ...update, id: update.id ?? carrierId ?? update.title ?? 'task' };
}

function mergeStep(step: Step, update: StepUpdate): Step {
  const { title, error, toolCallIds } = update;
  const steps = update.steps && mergeSteps(step.steps ?? [], update.steps);
  return {
    ...step,
    ...withoutUndefined({ title, status: readStatus(update.status), error, toolCallIds, steps }),
  } as Step;
}

/** A list in which every step has its title is the whole plan. Any other changes only the steps that it names. */
function mergeSteps(steps: Step[], updates: StepUpdate[]): Step[] {
  const known = new Map(steps.map((step) => [step.id, step]));
  const merged = updates.map((update, index) => {
    const id = update.id ?? String(index + 1);
    const step = known.get(id);
    const isSame = step && (update.id !== undefined || (update.title ?? step.title) === step.title);
    return mergeStep(isSame ? step : { id, title: id, status: 'pending' }, update);
  });
  if (updates.every(({ title }) => title !== undefined)) return merged;
  for (const step of merged) known.set(step.id, step);
  return [...known.values()];
}

/** Whether a step is announced, or reported as not finished. */
function isUnfinished({ title, status }: StepUpdate): boolean {
  const stated = readStatus(status);
  return stated ? !isFinished(stated) : title !== undefined;
}

/** A step as it is before another attempt: what was done stays done. */
function reopened<S extends Step>(step: S): S {
  if (step.status === 'completed') return step;
  return { ...step, status: 'pending', error: undefined, ...(step.steps && { steps: step.steps.map(reopened) }) };
}

/** With `isPartial` more steps may follow, so those so far do not finish the task. */
export function updateTask(
  conversation: Conversation,
  update: TaskUpdate,
  getOwner: () => MessageRecord,
  isPartial?: boolean,
): void {
  const stated = readStatus(update.status);
  let entry = conversation.find('task', update.id);
  if (entry?.closed && stated && stated !== entry.part.status) {
    // Within its turn this is a stray event. In a later turn, the server is using the id again.
    if (conversation.inTurn(entry) || isFinished(stated)) return;
    entry = undefined;
  }
  if (entry?.closed && !stated && !conversation.inTurn(entry) && update.steps?.some(isUnfinished)) entry = undefined;
  const blank: TaskPart = { type: 'task', id: update.id, title: '', status: 'pending', steps: [] };
  entry ??= conversation.add(getOwner(), blank, { derived: true });
  if (stated) entry.derived = false;
  conversation.reportedTasks.add(entry);

  const known = entry.retried ? { ...reopened(entry.part), startedAt: undefined, finishedAt: undefined } : entry.part;
  entry.retried = false;
  const task = mergeStep(known, update) as TaskPart;
  let status = entry.derived ? statusOfSteps(task.steps) : task.status;
  if (isPartial && entry.derived && isFinished(status)) status = isFinished(known.status) ? known.status : 'running';
  const finished = isFinished(status);
  if (finished && stated) entry.closed = true;
  conversation.update(entry, {
    ...task,
    status,
    steps: finished ? endSteps(task.steps, status) : task.steps,
    startedAt: task.startedAt ?? (status === 'pending' ? undefined : conversation.now),
    finishedAt: finished ? (task.finishedAt ?? conversation.now) : undefined,
  });
}

/** Unlike a stopped run, this is final: no late event revives the task. */
export function cancelTaskForGood(conversation: Conversation, { id }: EventOf<'task-cancel'>): void {
  const entry = conversation.find('task', id);
  if (!entry || isFinished(entry.part.status)) return;
  cancelTask(conversation, entry);
  Object.assign(entry, { closed: true, derived: false });
}

/** The task stays as it ended until the agent reports on it again. */
export function reopenTask(conversation: Conversation, { id }: EventOf<'task-retry'>): void {
  const entry = conversation.find('task', id);
  if (entry) Object.assign(entry, { closed: false, derived: true, retried: true });
}
