import type { Conversation } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import { type ArtifactEntry, entriesIn, type Entry, isCall } from '../store/records.js';
import { type ArtifactPart, requestOf } from '../transcript.js';
import { revive } from './live-turn.js';

/** Undoes what a partial response added and changed, and revives what the page's unloading canceled. */
export function resetReply(conversation: Conversation, event: EventOf<'reply-reset'>): void {
  const { messages, parts, state, revised = [] } = event;
  const { records, turnStart } = conversation;
  const last = messages ? records[turnStart + messages - 1] : undefined;
  // A retry began after a message that had failed or was stopped, and not in it.
  const goesOn = last?.wasCut || last?.head.status === 'completed';
  if (last && goesOn) {
    last.entries = last.entries.slice(0, parts);
    conversation.updateMessage(last, { status: 'completed' });
  }
  // A subagent that an earlier response started has gone on in this one.
  for (const call of entriesIn(conversation.turn).filter(isCall)) {
    if (!call.records) continue;
    call.records = call.records.filter(({ wasCut, entries }) => !wasCut || entries.some(({ part }) => requestOf(part)));
    conversation.update(call);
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
