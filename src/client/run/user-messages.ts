import { newId } from '../../core/util/ids.js';
import { withoutUndefined } from '../../core/json/json.js';
import type { AgentStore } from '../../core/store/store.js';
import type { Message, Part } from '../../core/transcript.js';
import type { SendOptions } from '../options.js';

/** Gives nothing if there is nothing to send. */
export function userMessage(text: string, files: NonNullable<SendOptions['files']>): Message | undefined {
  const parts = files.map((file): Part => withoutUndefined({ ...file, type: 'file' }));
  if (typeof text === 'string' && text.trim()) parts.push({ type: 'text', text });
  return parts.length ? { id: newId(), role: 'user', status: 'completed', parts, createdAt: Date.now() } : undefined;
}

/** The user message that has this id, or that the message with this id answers. */
export function userMessageOf(store: AgentStore, messageId: string): Message | undefined {
  const { messages } = store.getSnapshot();
  const index = messages.findLastIndex(({ id }) => id === messageId);
  return messages.findLast(({ role }, at) => at <= index && role === 'user');
}
