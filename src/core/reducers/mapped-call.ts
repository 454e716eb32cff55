import { Conversation } from '../store/conversation.js';
import type { ArtifactUpdate, StepUpdate, TaskUpdate } from '../events.js';
import { defined, type Json, parseIfJson } from '../json/json.js';
import type { Limits } from '../limits.js';
import { guessMediaType } from '../files/media-types.js';
import { type Entry, viewOfMessage } from '../store/records.js';
import { mappingOf, type ToolParts, updateIn } from '../tool-parts.js';
import { type ArtifactPart, isFinished, type Message, type TaskPart, type ToolPart } from '../transcript.js';
import { leaveArtifact, updateArtifact } from './artifact.js';
import { cancelTask, updateTask } from './task.js';

type Call = Entry<ToolPart>;
type Target = Entry<TaskPart | ArtifactPart>;

/** What a call has written so far, so that more input can replace that and a refusal can take it back. */
interface Writing {
  input?: Json;
  isPartial?: boolean;
  target?: Target;
  /** The part as the call found it, unless the call made it. */
  before?: Target['part'];
  /** The content of the version before the one that the call writes. */
  previous?: string;
  /** It continues the plan of an earlier turn, so its card is the only sign of that here. */
  isRemote?: boolean;
}

const writings = new WeakMap<Call, Writing>();
const lastWriters = new WeakMap<Target, Writing>();

function takeBack(conversation: Conversation, writing: Writing): void {
  const { target, before } = writing;
  writing.target = writing.before = undefined;
  if (!target || lastWriters.get(target) !== writing) return;
  if (before) {
    target.closed = false;
    conversation.update(target, before);
    return;
  }
  target.owner.entries = target.owner.entries.filter((entry) => entry !== target);
  conversation.updateMessage(target.owner);
  conversation.reindex();
}

function hold(call: Call, writing: Writing, target: Target, before?: Target['part']): void {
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

function writeTask(conversation: Conversation, call: Call, writing: Writing, update: TaskUpdate): void {
  const { isPartial } = writing;
  const { id } = update;
  let steps = update.steps && withIds(update.steps);
  if (steps ? !steps.length : isPartial) return;
  const whole = isPartial ? withIds(update.steps?.slice(0, -1) ?? []) : steps;
  const ids = new Set(whole?.map((step) => step.id));

  if (writing.target?.part.id !== id) {
    takeBack(conversation, writing);
    let task = conversation.find('task', id);
    writing.isRemote = task && !conversation.inTurn(task) && !conversation.reportedTasks.has(task);
    if (task && writing.isRemote && id === call.part.name) {
      // In a later turn, a list that shares no step with the open plan takes its place.
      const isOpen = !isFinished(task.part.status);
      if (!isOpen || !task.part.steps.some((step) => ids.has(step.id))) {
        if (isOpen && isPartial) return;
        cancelTask(conversation, task);
        task = writing.isRemote = undefined;
      }
    }
    const blank: TaskPart = { type: 'task', id, title: '', status: 'pending', steps: [], tool: call.part.name };
    hold(call, writing, task ?? conversation.add(call.owner, blank, { derived: true }), task?.part);
  }
  const known = (writing.before as TaskPart | undefined)?.steps;
  // While a plan is rewritten, its rows stay until the new list is whole.
  if (isPartial && whole && known?.length) steps = [...whole, ...known.filter((step) => !ids.has(step.id))];
  updateTask(conversation, { ...update, steps, ...(isPartial && { status: undefined }) }, () => call.owner, isPartial);
}

function writeArtifact(conversation: Conversation, call: Call, writing: Writing, update: ArtifactUpdate): void {
  const { id, title, mediaType, language, content } = update;
  if (writing.isPartial && !content) return;
  if (writing.target?.part.id !== id) takeBack(conversation, writing);
  const target = writing.target as Entry<ArtifactPart> | undefined;
  if (target) {
    const guess = target.part.version > 1 ? undefined : guessMediaType(title ?? id, language);
    conversation.update(target, defined({ title, language, mediaType: mediaType ?? guess, content }));
    const isRepeat = content === writing.previous && conversation.find('artifact', id) === target;
    if (writing.isPartial || !isRepeat) return;
    takeBack(conversation, writing);
  }
  const latest = conversation.find('artifact', id);
  const announced = latest?.derived ? latest.part : undefined;
  writing.previous = latest?.part.content;
  updateArtifact(conversation, update, () => call.owner);
  const written = conversation.find('artifact', id);
  if (written && (announced || written !== latest)) hold(call, writing, written, announced);
}

/** Whether the input that has streamed so far is a whole JSON object. */
export function isWholeDraft({ limits }: Conversation, { draft = '' }: Call): boolean {
  return /}\s*$/.test(draft.slice(-9)) && parseIfJson(draft, limits.jsonDepth) !== draft;
}

/** Brings the task or artifact that a call is mapped to up to the call's input. */
export function mapCall(conversation: Conversation, call: Call): void {
  const { part, draft = '' } = call;
  const { name, status, input, mapped, approval } = part;
  const mapping = mappingOf(conversation.toolParts, name);
  // A call from a transcript has done its writing.
  if (!mapping || (mapped && !writings.has(call) && !approval?.edited)) return;
  const writing = writings.get(call) ?? {};
  writings.set(call, writing);
  // Some protocols say that input is complete only when the whole reply is.
  const isPartial = status === 'streaming' && (call.shown !== draft.length || !isWholeDraft(conversation, call));
  let isMapped: boolean;

  if (status === 'failed' || status === 'denied' || (status === 'canceled' && approval && !approval.approved)) {
    takeBack(conversation, writing);
    writing.input = undefined;
    isMapped = false;
  } else if (status === 'canceled') {
    isMapped = Boolean(writing.target);
  } else if (input !== writing.input || isPartial !== writing.isPartial) {
    Object.assign(writing, { input, isPartial });
    const { task, artifact } = updateIn(mapping, part, isPartial);
    if (task) writeTask(conversation, call, writing, task);
    else if (artifact) writeArtifact(conversation, call, writing, artifact);
    // Here the call's input says when the artifact is whole.
    if (conversation.inWriting === writing.target) leaveArtifact(conversation);
    if (artifact && writing.target) writing.target.open = isPartial;
    isMapped = isPartial || Boolean(task ? writing.target && !writing.isRemote : artifact);
  } else {
    return;
  }
  if (isMapped !== Boolean(mapped)) conversation.update(call, { mapped: isMapped || undefined });
}

/** A history with the tasks and artifacts that its calls are mapped to, and with each step's calls. */
export function withToolParts(
  messages: Message[],
  { limits, toolParts }: { limits: Limits; toolParts?: ToolParts },
): Message[] {
  // When these things happened is not known.
  const conversation = Object.assign(new Conversation(limits), { toolParts, now: undefined as unknown as number });
  for (const message of messages) {
    if (message.role === 'user') conversation.reportedTasks.clear();
    for (const entry of [...conversation.append(message).entries]) {
      if (entry.part.type === 'tool') adoptCall(conversation, entry as Call);
    }
  }
  return conversation.records.map(viewOfMessage);
}

function withCall(steps: TaskPart['steps'] = [], callId: string): TaskPart['steps'] | undefined {
  const active = steps.find(({ status }) => status === 'running');
  if (!active) return undefined;
  const inner = withCall(active.steps, callId);
  const change = inner ? { steps: inner } : { toolCallIds: [...(active.toolCallIds ?? []), callId] };
  return steps.map((step) => (step === active ? { ...step, ...change } : step));
}

/** Takes in a new call: maps it, and gives it to the running step of a mapped plan. */
export function adoptCall(conversation: Conversation, call: Call): void {
  const { id, name } = call.part;
  const plan = conversation
    .entriesOf('task')
    .findLast((task) => task.part.tool && (conversation.inTurn(task) || conversation.reportedTasks.has(task)));
  const steps = plan && plan.part.tool !== name && withCall(plan.part.steps, id);
  if (steps) conversation.update(plan, { steps });
  mapCall(conversation, call);
}
