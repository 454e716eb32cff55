import type { Conversation } from '../store/conversation.js';
import { type Entry, is, isText, type TextEntry } from '../store/records.js';
import type { TextPart } from '../transcript.js';

const OPEN = '<think>';
const CLOSE = '</think>';
/** The closing tag on a line of its own or right after a line's last sentence, and what may yet become one at the end of a text. */
const LONE_CLOSE = /<(?<=[\r\n] {0,3}<|[.!?。！？]<)\/think>(?=[ \t]{0,9}(?:[\r\n]|$))/i;
const HALF_LONE_CLOSE = /<(?<=[\r\n] {0,3}<|[.!?。！？]<)(?:\/[think>]{0,6}[ \t]{0,9})?$/i;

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
      entry.unopened = { end: '\n', startedAt: conversation.now };
    }
  }

  const { unopened } = entry;
  if (unopened) {
    entry.held = text.includes('<') ? HALF_LONE_CLOSE.exec(unopened.end + text)?.[0] : undefined;
    if (entry.held) text = text.slice(0, -entry.held.length);
    const recent = unopened.end + text;
    unopened.end = recent.slice(-4);
    appendText(conversation, entry, text);
    if (text.includes('<') && LONE_CLOSE.test(recent)) closeUnopened(conversation, entry);
    return;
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

/** Moves the text before a lone closing tag into reasoning. Only the first such tag can do that. */
function closeUnopened(conversation: Conversation, entry: TextEntry): void {
  const { owner, held = '', unopened } = entry;
  entry.unopened = entry.held = undefined;
  if (held) appendText(conversation, entry, held);
  const [reasoning, answer] = splitThinkBlock(entry.part);
  if (!reasoning || !answer) return;
  // A snapshot may have brought it already.
  if (reasoningBefore(entry) !== reasoning.text)
    conversation.add(owner, { ...reasoning, startedAt: unopened?.startedAt, finishedAt: conversation.now }, {}, entry);
  conversation.update(entry, { text: answer.text });
}

/** The reasoning that a lone closing tag has split off this text. */
export function reasoningBefore(entry: TextEntry): string | undefined {
  const { entries } = entry.owner;
  const previous = entries[entries.indexOf(entry) - 1];
  return is(previous, 'reasoning') && previous.part.unopened ? previous.part.text : undefined;
}

/** No more text will come, so what was held back is no tag, unless it is a whole one. */
export function releaseHeldText(conversation: Conversation, entry: TextEntry): void {
  if (entry.unopened) closeUnopened(conversation, entry);
  if (!entry.think) return;
  const holder = entry.think === 'undecided' ? entry : entry.think;
  holder.open = false;
  appendText(conversation, holder, entry.held ?? '');
  entry.think = entry.held = undefined;
}

/** The entry that holds back text of this type, because it may be a tag. */
export function holderOf(entries: Entry[], type: TextPart['type']): TextEntry | undefined {
  return entries
    .filter(isText)
    .find(({ think, unopened }) => (type === 'text' ? unopened || think === 'undecided' : typeof think === 'object'));
}

/** The same rule for text that arrived whole. */
export function splitThinkBlock(part: TextPart): TextPart[] {
  if (part.type !== 'text') return [part];
  const { text } = part;
  const split = (reasoning: Pick<TextPart, 'text' | 'unopened'>, end: number): TextPart[] => [
    { type: 'reasoning', tagged: true, ...reasoning },
    { ...part, text: text.slice(end) },
  ];
  const [block, inside = ''] = /^\s*<think>([^]*?)(?:<\/think>|$)/i.exec(text) ?? [];
  if (block) return split({ text: inside }, block.length);

  const end = `\n${text}`.search(LONE_CLOSE) - 1;
  if (end < 0) return [part];
  const before = text.slice(0, end);
  // After an opening tag, or in a fence, it is part of an example.
  const isExample = /(?<!`)<think>/i.test(before) || before.split(/^ *(?:```|~~~)/m).length % 2 === 0;
  return isExample ? [part] : split({ text: before, unopened: true }, end + CLOSE.length);
}
