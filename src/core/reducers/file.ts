import type { EventOf } from '../events.js';
import type { Conversation } from '../store/conversation.js';

export function removeFile(conversation: Conversation, { messageId, url, note }: EventOf<'file-remove'>): void {
  const record = conversation.findMessage(messageId);
  if (!record) return;
  record.entries = record.entries.filter(({ part }) => part.type !== 'file' || part.url !== url);
  // Providers refuse an empty message.
  if (!record.entries.length) conversation.add(record, { type: 'text', text: note });
  conversation.updateMessage(record);
  conversation.reindex();
}
