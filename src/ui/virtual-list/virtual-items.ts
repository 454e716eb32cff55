import { type ChildPart, noChange } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import type { Row } from './row-set.js';
import { VirtualList } from './virtual-list.js';

const ESTIMATE_PX = 48;

type Arguments<T> = [
  items: readonly T[],
  keyOf: (item: T, index: number) => unknown,
  view: (item: T, index: number) => unknown,
  part?: string,
  pinned?: number[],
];

class VirtualItems extends AsyncDirective {
  #list?: VirtualList;
  #draw?: (row: Row) => void;
  #pinned: number[] = [];

  render(..._: Arguments<unknown>): unknown {
    return noChange;
  }

  override update({ parentNode }: ChildPart, [items, keyOf, view, part, pinned = []]: Arguments<unknown>): unknown {
    const isNew = !this.#list;
    const list = (this.#list ??= new VirtualList(parentNode as HTMLElement, {
      tag: 'li',
      estimate: ESTIMATE_PX,
      draw: (row) => this.#draw?.(row),
      pinned: () => this.#pinned,
    }));
    this.#pinned = pinned;
    const known = new Set(list.rows.all);
    this.#draw = (row) => {
      const { element, index } = row;
      if (part) element.setAttribute('part', part);
      Object.assign(element, { ariaPosInSet: index + 1, ariaSetSize: items.length });
      list.rows.render(row, view(items[index], index));
    };
    if (isNew) list.setConnected(this.isConnected);
    list.setItems(items.length, (index) => keyOf(items[index], index));
    for (const row of list.rows.all) if (known.has(row)) this.#draw(row);
    if (pinned.some((at) => at >= 0 && !list.rows.all.some(({ index }) => index === at))) list.refresh();
    // A new template is not in the page yet.
    if (isNew) queueMicrotask(list.refresh);
    return noChange;
  }

  protected override disconnected(): void {
    this.#list?.setConnected(false);
  }

  protected override reconnected(): void {
    this.#list?.setConnected(true);
  }
}

/**
 * Like `repeat`, for a list of any length: `<ul>${virtualItems(items, keyOf, view)}</ul>`. It makes each `li`, with
 * `part` as its CSS part, and `view` gives what is inside. Space the items with padding, since their margins are taken.
 * The items at the `pinned` indexes are drawn wherever the view is.
 */
export const virtualItems = directive(VirtualItems) as <T>(...values: Arguments<T>) => unknown;
