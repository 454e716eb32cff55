// Data that is patched, or that stands for a task or an artifact.
import type { Conversation } from '../store/conversation.js';
import { describeThrown, Failure, sizeError } from '../errors.js';
import type { EventOf } from '../events.js';
import { share } from '../json/drafts.js';
import { asRecord, type Json, sameJson } from '../json/json.js';
import { applyPatch, type PatchBounds, sizeOf } from '../json/json-patch.js';
import type { MessageRecord, Slot } from '../store/records.js';
import type { DataPart } from '../transcript.js';
import { readArtifactUpdate, updateArtifact } from './artifact.js';
import { readTaskUpdate, updateTask } from './task.js';

/** Applies data that is a task or artifact update, and says whether it was one. */
export function applyAsUpdate(
  conversation: Conversation,
  part: DataPart,
  getOwner: () => MessageRecord,
  before?: Json,
): boolean {
  const name = part.name.toLowerCase();
  // The update takes values from it, and the next one is compared with it.
  if (name === 'task' || name === 'artifact') share(part.data);
  const task = name === 'task' && readTaskUpdate(part.data, part.id);
  if (task) updateTask(conversation, task, getOwner);
  const artifact = name === 'artifact' && readArtifactUpdate(part.data, part.id);
  if (artifact) {
    // A value that was revised, not sent anew, still holds the content and delta that were already applied.
    const { content, delta } = asRecord(before);
    if (artifact.content === content) artifact.content = undefined;
    if (artifact.delta === delta) artifact.delta = undefined;
    updateArtifact(conversation, artifact, getOwner);
  }
  return Boolean(task || artifact);
}

/** Changes a data part in place. */
export function reviseData(conversation: Conversation, entry: Slot<DataPart>, data: Json): void {
  const before = entry.part.data;
  if (entry.hidden && sameJson(before, data)) return;
  conversation.update(entry, { data });
  entry.hidden = applyAsUpdate(conversation, entry.part, () => entry.owner, before);
}

/** Copies cost the agent next to nothing, so they may not take the state and the data parts past `copySize` in all. */
function boundsFor(conversation: Conversation): PatchBounds {
  const { jsonDepth: maxDepth, copySize } = conversation.limits;
  let copied = 0;
  const onCopy = (size: number): void => {
    copied += size;
    if ((conversation.copied += size) <= copySize) return;
    // Earlier copies may be gone by now.
    conversation.copied = copied + sizeOf([conversation.state, ...conversation.entriesOf('data').map(dataOf)]);
    if (conversation.copied > copySize) throw new Failure(sizeError('copy_too_large', copySize));
  };
  return { maxDepth, onCopy };
}

const dataOf = ({ part }: Slot<DataPart>): Json => part.data;

/** A patch that does not fit is skipped whole, since the next snapshot sets things right. One past a limit is reported. */
function patched(conversation: Conversation, document: Json, patch: Json): Json {
  try {
    return applyPatch(document, patch, boundsFor(conversation));
  } catch (thrown) {
    if (!(thrown instanceof Failure))
      console.warn('agent-ui-elements: a JSON patch was skipped.', describeThrown(thrown));
    else if (conversation.run) conversation.refusedPatch ??= thrown.error;
    else conversation.error = thrown.error;
    return document;
  }
}

export function patchData(conversation: Conversation, { id, name, patch }: EventOf<'data-patch'>): void {
  const entry = conversation.find('data', id, name);
  if (!entry) return;
  if (conversation.undoLog.isUntouched(entry)) share(entry.part.data);
  reviseData(conversation, entry, patched(conversation, entry.part.data, patch));
}

export function patchState(conversation: Conversation, { patch }: EventOf<'state-patch'>): void {
  if (conversation.undoLog.state === undefined) conversation.undoLog.state = share(conversation.state);
  conversation.state = patched(conversation, conversation.state, patch);
}
