import type { Conversation } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import type { Entry } from '../store/records.js';
import type { ArtifactPart } from '../transcript.js';
import { markSent } from './answer.js';

/** Takes back what a half reply added and changed, and what its page's going away cut short. */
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
  conversation.reindex(records.slice(0, turnStart + messages));
  conversation.current = goesOn ? last : undefined;

  const putBack = (entry: Entry | undefined, part: Entry['part']): void =>
    entry && conversation.update(Object.assign(entry, { part }));
  for (const part of revised) {
    // The user may have added a version since.
    const isSame = (entry: Entry<ArtifactPart>): boolean =>
      entry.part.id === part.id && entry.part.version === (part as ArtifactPart).version;
    putBack(
      part.type === 'data'
        ? conversation.find('data', part.id ?? '', part.name)
        : conversation.entriesOf('artifact').findLast(isSame),
      part,
    );
  }
  if (state !== undefined) conversation.state = conversation.overwritten.state = state;
  for (const entry of conversation.turn.flatMap(({ entries }) => entries)) {
    if (!entry.uncut || (entry.part as { status?: string }).status !== 'canceled') continue;
    putBack(entry, entry.uncut);
    markSent(conversation, entry);
  }
}
