import type { Conversation } from '../store/conversation.js';
import { share } from '../json/drafts.js';
import { withoutUndefined } from '../json/json.js';
import { type Entry, isCall, isText, viewOfMessage } from '../store/records.js';
import { type Branch, type PartIn, UNRATED, versionsOf } from '../transcript.js';
import { entryAt, swap } from './branch.js';

/** The parts that a retry replaces: those after the last call or question, except for plans and what the calls produced. */
function entriesToDrop(conversation: Conversation, entries: Entry[]): Entry[] {
  const end = entries.findLastIndex(({ part }) => part.type === 'tool' || part.type === 'question') + 1;
  let followsCall = end > 0;
  return entries.slice(end).filter((entry) => {
    const { part } = entry;
    followsCall &&= !isText(entry) && part.type !== 'marker';
    if (part.type !== 'artifact') return part.type !== 'task' && !(part.type === 'source' && end);
    const isEdited = conversation.find('artifact', part.id)?.part.author === 'user';
    return !isEdited && (part.incomplete || !followsCall);
  });
}

/** Keeps a failed or stopped attempt as a branch, and leaves in the turn what the next attempt goes on from. */
export function keepAttemptAsBranch(conversation: Conversation): void {
  const { turn, turnStart, records, branches, state } = conversation;
  const userMessage = records[turnStart - 1]?.head;
  if (!userMessage || conversation.run) return;
  const entries = turn.flatMap((record) => record.entries);
  const dropped = new Set(entriesToDrop(conversation, entries));
  const hasCalls = entries.some(isCall);

  // What the attempt appended to earlier artifacts would otherwise be there twice.
  let isWorthKeeping = [...dropped].some(({ hidden, part }) => !hidden && !('text' in part && !part.text));
  const changed = userMessage.changes?.flatMap((change): PartIn[] => {
    const part = entryAt(conversation, change)?.part;
    const isUndone =
      part?.type === 'artifact' &&
      part.content !== (change.part as typeof part).content &&
      (part.incomplete || !hasCalls);
    if (isUndone) isWorthKeeping = swap(conversation, change).length > 0;
    return part ? [{ ...change, part }] : [];
  });
  if (isWorthKeeping) {
    const { position } = versionsOf(branches, userMessage.id, 'answer');
    const messages = turn.map(viewOfMessage);
    const attempt: Branch = {
      messageId: userMessage.id,
      kind: 'answer',
      position,
      messages,
      changed,
      state: share(state),
    };
    conversation.branches = [...branches, withoutUndefined(attempt)];
  }
  for (const record of turn) {
    record.entries = record.entries.filter((entry) => !dropped.has(entry));
    conversation.updateMessage(record, { status: 'completed', error: undefined, cutBy: undefined, ...UNRATED });
  }
  conversation.reindex(records.filter(({ index, entries }) => index < turnStart || entries.length));
}
