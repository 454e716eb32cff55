import { boxesAtTop, roomBelow, scrollBy, type Viewport } from './scrolling.js';

/** Keeps what the reader is looking at in place while content above it changes size, as not every browser does. */
export class ScrollAnchor {
  /** The innermost first. The others stand in if it goes away. */
  #boxes: [box: Element, top: number][] = [];
  #scrollTop = 0;

  /** Remembers the place of what is at the top of the view, in this row. */
  set(row: Element | undefined, view: Viewport): void {
    this.#boxes = boxesAtTop(row, view)
      .reverse()
      .map((box) => [box, view.spanOf(box)[0]]);
    this.#scrollTop = view.scroller.scrollTop;
  }

  clear(): void {
    this.#boxes = [];
  }

  /** Scrolls by as much as that has moved since. */
  restore({ scroller, spanOf }: Viewport): void {
    const [box, top = 0] = this.#boxes.find(([box]) => box.getClientRects().length) ?? [];
    const moved = box ? spanOf(box)[0] - top : 0;
    if (Math.abs(moved) < 0.5) return;
    // Content that shrank near the end has pulled the offset along already.
    const pulled = roomBelow(scroller) < 1 ? Math.max(0, this.#scrollTop - scroller.scrollTop) : 0;
    scrollBy(scroller, moved + pulled);
  }
}
