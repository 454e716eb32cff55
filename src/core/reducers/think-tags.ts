import type { Conversation } from '../store/conversation.js';
import { type Entry, isText, type TextEntry } from '../store/records.js';
import type { TextPart } from '../transcript.js';

const OPEN = '<think>';
const CLOSE = '</think>';

export function appendText(conversation: Conversation, entry: TextEntry, text: string): void {
  const finishedAt = entry.part.type === 'reasoning' ? conversation.now : undefined;
  const deltas = entry.growth?.deltas ?? [entry.part.text];
  entry.growth = { deltas, count: deltas.push(text), text: entry.part.text + text };
  conversation.update(entry, { text: entry.growth.text, finishedAt });
}

/** Adds text to a part that may begin with a `<think>` block, holding back what could be the start of a tag. */
export function appendAroundThinkTags(conversation: Conversation, entry: TextEntry, delta: string): void {
  let text = (entry.held ?? '') + delta;
  entry.held = undefined;

  if (entry.think === 'undecided') {
    const start = text.trimStart();
    const head = start.slice(0, OPEN.length).toLowerCase();
    if (head === OPEN) {
      const reasoning: TextPart = { type: 'reasoning', text: '', tagged: true, startedAt: conversation.now };
      entry.think = conversation.add(entry.owner, reasoning, { open: true }, entry);
      text = start.slice(OPEN.length);
    } else if (OPEN.startsWith(head)) {
      entry.held = text;
      return;
    } else {
      entry.think = undefined;
    }
  }

  const reasoning = entry.think;
  if (reasoning) {
    const end = text.search(/<\/think>/i);
    if (end < 0) {
      const tagAt = text.lastIndexOf('<');
      const heldFrom = tagAt >= 0 && CLOSE.startsWith(text.slice(tagAt).toLowerCase()) ? tagAt : text.length;
      entry.held = text.slice(heldFrom);
      appendText(conversation, reasoning, text.slice(0, heldFrom));
      return;
    }
    reasoning.open = false;
    appendText(conversation, reasoning, text.slice(0, end));
    entry.think = undefined;
    text = text.slice(end + CLOSE.length);
  }
  appendText(conversation, entry, text);
}

/** No more text will come, so what was held back is no tag. */
export function releaseHeldText(conversation: Conversation, entry: TextEntry): void {
  if (!entry.think) return;
  const holder = entry.think === 'undecided' ? entry : entry.think;
  holder.open = false;
  appendText(conversation, holder, entry.held ?? '');
  entry.think = entry.held = undefined;
}

/** The entry that holds back text of this type, because it may be a tag. */
export function holderOf(entries: Entry[], type: TextPart['type']): TextEntry | undefined {
  return entries.filter(isText).find(({ think }) => think && (think === 'undecided') === (type === 'text'));
}

/** The same rule for text that arrived whole. */
export function splitThinkBlock(part: TextPart): TextPart[] {
  const match = part.type === 'text' && /^\s*<think>([^]*?)(?:<\/think>|$)/i.exec(part.text);
  if (!match) return [part];
  return [
    { type: 'reasoning', text: match[1] ?? '', tagged: true },
    { ...part, text: part.text.slice(match[0].length) },
  ];
}
