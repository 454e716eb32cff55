import type { Conversation } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import { type ArtifactEntry, entriesIn, type Entry, recordsIn } from '../store/records.js';
import { type ArtifactPart, requestOf } from '../transcript.js';
import { revive } from './live-turn.js';

/** Undoes what a partial response added and changed, and revives what the page's unloading canceled. */
export function resetReply(conversation: Conversation, event: EventOf<'reply-reset'>): void {
  const { messages, parts, usage, state, revised = [] } = event;
  const { records, turnStart } = conversation;
  const last = messages ? records[turnStart + messages - 1] : undefined;
  // A retry began after a message that had failed or was stopped, and not in it.
  const goesOn = last?.wasCut || last?.head.status === 'completed';
  if (last && goesOn) {
    last.entries = last.entries.slice(0, parts);
    conversation.updateMessage(last, { status: 'completed', usage });
  }
  // A subagent that waited in an earlier response has gone on in this one, from its last request.
  for (const record of recordsIn(conversation.turn)) {
    if (!record.parent || !record.wasCut) continue;
    record.entries = record.entries.slice(0, record.entries.findLastIndex(({ part }) => requestOf(part)) + 1);
    conversation.updateMessage(record);
  }
  conversation.reindex(records.slice(0, turnStart + messages));
  conversation.current = goesOn ? last : undefined;

  const putBack = (entry: Entry | undefined, part: Entry['part']): void =>
    entry && conversation.update(Object.assign(entry, { part }));
  for (const part of revised) {
    // The user may have added a version since.
    const isSame = (entry: ArtifactEntry): boolean =>
      entry.part.id === part.id && entry.part.version === (part as ArtifactPart).version;
    putBack(
      part.type === 'data'
        ? conversation.find('data', part.id ?? '', part.name)
        : conversation.entriesOf('artifact').findLast(isSame),
      part,
    );
  }
  if (state !== undefined) conversation.state = conversation.undoLog.state = state;
  for (const entry of entriesIn(conversation.turn)) revive(conversation, entry);
}
