import { lookup } from '../../core/registry/registry.js';
import { growthOf } from '../../core/store/records.js';
import { growMarkdown } from '../../markdown/markdown.js';
import { sameFields } from '../../ui/element/same-fields.js';
import type { Thread } from './thread.js';

const sameButLast = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index] || index === a.length - 1);

/** In most frames a thread differs from the last one only by more text at its end. Draws that, and says whether it did. */
export function drawGrowth(host: Element, before: Thread, after: Thread): boolean {
  const { history, turn, running, error, hasEarlier, waiting, branches } = after;
  const [was, message] = [before.turn.at(-1), turn.at(-1)];
  const part = message?.parts.at(-1);
  const growth = part && !lookup('partViews', part.type) && growthOf(part);
  return Boolean(
    growth &&
    was &&
    sameFields<Partial<Thread>>({ history, running, error, hasEarlier, waiting, branches }, before) &&
    sameButLast(turn, before.turn) &&
    sameFields({ ...was, ...message, parts: was.parts, hidden: was.hidden }, was) &&
    sameButLast(message?.parts ?? [], was.parts) &&
    growMarkdown(host, growth),
  );
}
