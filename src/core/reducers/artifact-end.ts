import type { Conversation } from '../store/conversation.js';

/** No protocol says when an artifact is complete. The sign is that the agent goes on to something else. */
export function leaveArtifact(conversation: Conversation): void {
  if (conversation.inWriting) conversation.inWriting.open = false;
  conversation.inWriting = undefined;
}

export function closeArtifacts(conversation: Conversation, areComplete: boolean): void {
  for (const entry of conversation.entriesOf('artifact')) {
    if (entry.open && !areComplete) conversation.update(entry, { incomplete: true });
    entry.open = undefined;
  }
  conversation.inWriting = undefined;
}
