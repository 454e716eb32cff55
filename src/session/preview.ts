import { withoutMentionIds } from '../core/mentions.js';
import type { Message, TextPart } from '../core/transcript.js';

const PREVIEW_LENGTH = 120;

/** The start of the first user message, or the name of its file, as a list of conversations shows it. */
export function threadPreviewOf(messages: readonly Message[]): string | undefined {
  const parts = messages.find(({ role }) => role === 'user')?.parts ?? [];
  const text =
    parts.find((part): part is TextPart => part.type === 'text')?.text ??
    parts.find((part) => part.type === 'file')?.name;
  const line =
    text &&
    withoutMentionIds(text.slice(0, PREVIEW_LENGTH * 4))
      .trim()
      .replace(/\s+/g, ' ');
  return line && [...line].slice(0, PREVIEW_LENGTH).join('');
}
