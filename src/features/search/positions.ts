import type { Message } from '../../toolkit/core.js';
import { type SearchTarget, viewportOf } from '../../toolkit/messages.js';

export type Thread = SearchTarget['thread'];

export const lengthOf = ({ history, turn }: Thread): number => history.length + turn.length;
export const messageAt = ({ history, turn }: Thread, index: number): Message | undefined =>
  history[index] ?? turn[index - history.length];

/** The index of the first message in view. */
export function topIndexOf({ list }: SearchTarget): number {
  const { top, spanOf } = viewportOf(list.element);
  return list.rows.all.find((row) => spanOf(row.element)[1] > top)?.index ?? 0;
}

/** Scrolls a box to the middle of the view, unless it is in view already. */
export function bringIntoView(target: SearchTarget, box: Element | Range): void {
  const { top, bottom, spanOf } = viewportOf(target.list.element);
  const [from, to] = spanOf(box);
  const margin = (bottom - top) / 6;
  const isOutside = from < top + margin || to > bottom - margin;
  target.scrollBy(isOutside ? from - top - Math.max(margin, (bottom - top - to + from) / 2) : 0);
}
