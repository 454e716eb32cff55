import { Conversation } from '../store/conversation.js';
import type { EventOf } from '../events.js';
import { appendStored } from './restore.js';

export function prependMessages(
  conversation: Conversation,
  { messages, hasEarlier }: EventOf<'earlier-messages'>,
): void {
  // Built apart, so that the current turn is not disturbed.
  const page = Object.assign(new Conversation(conversation.limits), { now: conversation.now });
  conversation.reindex([...appendStored(page, messages), ...conversation.records]);
  conversation.hasEarlier = hasEarlier;
}
