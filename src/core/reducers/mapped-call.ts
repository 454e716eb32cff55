import type { Conversation } from '../store/conversation.js';
import type { ArtifactUpdate, StepUpdate, TaskUpdate } from '../events.js';
import { withoutUndefined, type Json } from '../json/json.js';
import { guessMediaType } from '../files/media-types.js';
import { type ArtifactEntry, type CallEntry, is, type TaskEntry } from '../store/records.js';
import { getOrCreate } from '../util/maps.js';
import { updateIn } from './tool-mapping.js';
import { isFinished, type TaskPart } from '../transcript.js';
import { updateArtifact } from './artifact.js';
import { leaveArtifact } from './artifact-end.js';
import { isCompleteDraft, mappingOf } from './call-mapping.js';
import { updateTask } from './task.js';
import { cancelTask } from './task-status.js';

type Target = TaskEntry | ArtifactEntry;

/** What a call has written so far, so that more input can replace that and a denial can undo it. */
interface Writing {
  input?: Json;
  isPartial?: boolean;
  target?: Target;
  /** The part as the call found it, unless the call made it. */
  before?: Target['part'];
  /** The content of the version before the one that the call writes. */
  previous?: string;
  /** It continues the plan of an earlier turn, so its card is the only sign of that here. */
  isInEarlierTurn?: boolean;
}

const writings = new WeakMap<CallEntry, Writing>();
const lastWriters = new WeakMap<Target, Writing>();

function undoWriting(conversation: Conversation, writing: Writing): void {
  const { target, before } = writing;
  writing.target = writing.before = undefined;
  if (!target || lastWriters.get(target) !== writing) return;
  if (before) {
    if (is(target, 'task')) target.closed = false;
    conversation.update<Target['part']>(target, before);
    return;
  }
  target.owner.entries = target.owner.entries.filter((entry) => entry !== target);
  conversation.updateMessage(target.owner);
  conversation.reindex();
}

function claim(call: CallEntry, writing: Writing, target: Target, before?: Target['part']): void {
  Object.assign(writing, { target, before });
  lastWriters.set(target, writing);
  // Input is parsed when it is read, and other parts may have come since the call.
  const { entries } = call.owner;
  if (!before) entries.splice(entries.lastIndexOf(call) + 1, 0, ...entries.splice(-1));
}

/** A step without an id is known by its title, so that it keeps its calls when the list is rewritten. */
function withIds(steps: StepUpdate[]): StepUpdate[] {
  const counts = new Map<string, number>();
  return steps.flatMap((step) => {
    const id = step.id ?? step.title;
    if (!id) return [];
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    return { ...step, id: count > 1 ? `${id} (${count})` : id };
  });
}

function writeTask(conversation: Conversation, call: CallEntry, writing: Writing, update: TaskUpdate): void {
  const { isPartial } = writing;
  const { id } = update;
  let steps = update.steps && withIds(update.steps);
  if (steps ? !steps.length : isPartial) return;
  const whole = isPartial ? withIds(update.steps?.slice(0, -1) ?? []) : steps;
  const ids = new Set(whole?.map((step) => step.id));

  if (writing.target?.part.id !== id) {
    undoWriting(conversation, writing);
    let task = conversation.find('task', id);
    writing.isInEarlierTurn = task && !conversation.isInHand(task);
    if (task && writing.isInEarlierTurn && id === call.part.name) {
      // In a later turn, a list that shares no step with the open plan takes its place.
      const isOpen = !isFinished(task.part.status);
      if (!isOpen || !task.part.steps.some((step) => ids.has(step.id))) {
        if (isOpen && isPartial) return;
        cancelTask(conversation, task);
        task = writing.isInEarlierTurn = undefined;
      }
    }
    const blank: TaskPart = { type: 'task', id, title: '', status: 'pending', steps: [], tool: call.part.name };
    claim(call, writing, task ?? conversation.add(call.owner, blank, { derived: true }), task?.part);
  }
  const known = (writing.before as TaskPart | undefined)?.steps;
  // While a plan is rewritten, its rows stay until the new list is complete.
  if (isPartial && whole && known?.length) steps = [...whole, ...known.filter((step) => !ids.has(step.id))];
  updateTask(conversation, { ...update, steps, ...(isPartial && { status: undefined }) }, () => call.owner, isPartial);
}

function writeArtifact(conversation: Conversation, call: CallEntry, writing: Writing, update: ArtifactUpdate): void {
  const { id, title, mediaType, language, content } = update;
  if (writing.isPartial && !content) return;
  if (writing.target?.part.id !== id) undoWriting(conversation, writing);
  const target = writing.target as ArtifactEntry | undefined;
  if (target) {
    const guess = target.part.version > 1 ? undefined : guessMediaType(title ?? id, language);
    conversation.update(target, withoutUndefined({ title, language, mediaType: mediaType ?? guess, content }));
    const isRepeat = content === writing.previous && conversation.find('artifact', id) === target;
    if (writing.isPartial || !isRepeat) return;
    undoWriting(conversation, writing);
  }
  const latest = conversation.find('artifact', id);
  const announced = latest?.isEmpty ? latest.part : undefined;
  writing.previous = latest?.part.content;
  updateArtifact(conversation, update, () => call.owner);
  const written = conversation.find('artifact', id);
  if (written && (announced || written !== latest)) claim(call, writing, written, announced);
}

/** Updates the task or artifact that a call is mapped to, from the call's input. */
export function mapCall(conversation: Conversation, call: CallEntry): void {
  const { part, draft = '' } = call;
  const { name, status, input, mapped, approval } = part;
  const mapping = mappingOf(conversation.toolParts, name);
  // A restored call has already been mapped.
  if (!mapping || (mapped && !writings.has(call) && !approval?.edited)) return;
  const writing = getOrCreate(writings, call, () => ({}));
  // Some protocols say that input is complete only when the whole response is.
  const isPartial = status === 'streaming' && (call.shown !== draft.length || !isCompleteDraft(conversation, call));
  let isMapped: boolean;

  if (status === 'failed' || status === 'denied' || (status === 'canceled' && approval && !approval.approved)) {
    undoWriting(conversation, writing);
    writing.input = undefined;
    isMapped = false;
  } else if (status === 'canceled') {
    isMapped = Boolean(writing.target);
  } else if (input !== writing.input || isPartial !== writing.isPartial) {
    Object.assign(writing, { input, isPartial });
    const { task, artifact } = updateIn(mapping, part, isPartial);
    // A subagent's plan is its own, though it is written with the same tool.
    const { parent } = call.owner;
    if (task) writeTask(conversation, call, writing, parent ? { ...task, id: `${parent.part.id} ${task.id}` } : task);
    else if (artifact) writeArtifact(conversation, call, writing, artifact);
    // Here the call's input says when the artifact is complete.
    if (conversation.inWriting === writing.target) leaveArtifact(conversation);
    if (artifact && is(writing.target, 'artifact')) writing.target.open = isPartial;
    isMapped = isPartial || Boolean(task ? writing.target && !writing.isInEarlierTurn : artifact);
  } else {
    return;
  }
  if (isMapped !== Boolean(mapped)) conversation.update(call, { mapped: isMapped || undefined });
}

function withCall(steps: TaskPart['steps'] = [], callId: string): TaskPart['steps'] | undefined {
  const active = steps.find(({ status }) => status === 'running');
  if (!active) return undefined;
  const inner = withCall(active.steps, callId);
  const change = inner ? { steps: inner } : { toolCallIds: [...(active.toolCallIds ?? []), callId] };
  return steps.map((step) => (step === active ? { ...step, ...change } : step));
}

/** Maps a new call, and adds it to the running step of a mapped plan. */
export function adoptCall(conversation: Conversation, call: CallEntry): void {
  const { id, name } = call.part;
  const plan = conversation
    .entriesOf('task')
    .findLast((task) => task.part.tool && task.owner.parent === call.owner.parent && conversation.isInHand(task));
  const steps = plan && plan.part.tool !== name && withCall(plan.part.steps, id);
  if (steps) conversation.update(plan, { steps });
  mapCall(conversation, call);
}
