import { type Row, RowSet } from './row-set.js';
import { ScrollAnchor } from './scroll-anchor.js';
import { eventsOf, pageScroller, scrollBy, scrollersOf, viewAmong, type Viewport, viewportOf } from './scrolling.js';

/** A list of up to this many rows is drawn whole, so that the browser's find works. */
export const MAX_WHOLE = 120;
/** Far below any browser's tallest element, and where offsets are still exact to a fraction of a pixel. */
const MAX_GAPS_PX = 2_000_000;
const OVERSCAN_PX = 800;
/** A scroll that ends this near to a row goes through the rows between. A longer one is a jump. */
const REACH_PX = 3000;
/** What an empty row counts for, so that a run of them ends the filling too. */
const MIN_ROW_PX = 4;

const connected = new Set<VirtualList>();
/** This holds also for a list that is made meanwhile, inside a row. */
let drawsAll = false;

export interface VirtualListOptions {
  tag: string;
  /** The height that a row stands for while it is not drawn. */
  estimate: number;
  /** In place of `MAX_WHOLE`. */
  maxWhole?: number;
  /** Rows that arrive before the first go above the view, even when that is at the very top. */
  growsAtStart?: boolean;
  draw(row: Row): void;
  /** Rows that are drawn wherever the view is, as the first and the last are. */
  pinned?(): number[];
  /** Asked before anything moves. If so, the end is kept in view in place of the reader's row. */
  isAtEnd?(): boolean;
  /** The list has moved rows, or the scroll offset. */
  onArranged?(): void;
  /** The view may be somewhere else. */
  onScroll?(): void;
}

/** A row, and how far below the top of the view it belongs. */
interface Place {
  index: number;
  offset: number;
}

/**
 * Draws the rows near the view, in whatever scrolls. Those are in normal flow and so have their true heights; margins
 * stand for the rest. The margins above take up the error of the estimate, because writing the scroll offset would
 * end a fling.
 */
export class VirtualList {
  readonly rows: RowSet;
  #count = 0;
  #keyAt: (index: number) => unknown = () => undefined;
  #watch?: AbortController;
  #frame = 0;
  readonly #anchor = new ScrollAnchor();
  readonly #observed = new Set<Element>();
  readonly #observer = new ResizeObserver(() => this.#noteResize());

  constructor(
    readonly element: HTMLElement,
    private readonly options: VirtualListOptions,
  ) {
    element.style.display = 'flow-root';
    this.rows = new RowSet(element, options.tag, options.draw);
  }

  /** Draws every row of every list, as for print. Gives what puts the reader back where they were. */
  static drawAll(): () => void {
    const places = [...connected].map((list) => [list, list.#locate()] as const);
    drawsAll = true;
    for (const [list] of places) list.#arrange(undefined);
    return () => {
      drawsAll = false;
      for (const [list, place] of places) list.#arrange(place);
    };
  }

  get isWindowed(): boolean {
    return !drawsAll && this.#count > (this.options.maxWhole ?? MAX_WHOLE);
  }

  /** Takes new items. Rows that stay are not drawn again. */
  setItems(count: number, keyAt: (index: number) => unknown): void {
    const added = count - this.#count;
    this.#keyAt = keyAt;
    if (!added && this.rows.all.every(({ index, key }) => keyAt(index) === key)) return;
    const place = this.#locate();
    const staysAtStart =
      place?.index === 0 && place.offset >= 0 && (!this.options.growsAtStart || place.offset > innerHeight);
    const row = this.rows.all.find(({ index }) => index === place?.index && !staysAtStart);
    this.#count = count;
    this.rows.relocate(count, added, keyAt);
    this.#arrange(place && { ...place, index: Math.min((row ?? place).index, count - 1) });
    if (!place && this.isWindowed && !this.options.isAtEnd?.()) this.refresh();
  }

  /** Draws a row, and unless it was there already, brings it to the top of the view. */
  reach(index: number): Row {
    if (!this.rows.all.some((row) => row.index === index)) this.#arrange({ index, offset: 0 });
    return this.#ensure(index);
  }

  /** Draws what the view needs now. */
  readonly refresh = (): void => {
    if (this.isWindowed) this.#arrange(this.#locate());
    else this.#holdPosition();
    this.options.onScroll?.();
  };

  setConnected(isConnected: boolean): void {
    this.rows.setConnected(isConnected);
    this.#watch?.abort();
    this.#watch = isConnected ? new AbortController() : undefined;
    this.#observer.disconnect();
    this.#observed.clear();
    connected[isConnected ? 'add' : 'delete'](this);
    if (isConnected) this.#observer.observe(this.element);
  }

  get #unit(): number {
    return Math.min(this.options.estimate, MAX_GAPS_PX / this.#count);
  }

  #ensure(index: number): Row {
    return this.rows.ensure(index, this.#keyAt(index));
  }

  /** The view, if the list is laid out. Whatever may change it is watched from here on. */
  #viewport(): Viewport | undefined {
    const signal = this.#watch?.signal;
    if (!signal || !this.element.getClientRects().length) return undefined;
    const scrollers = scrollersOf(this.element);
    for (const box of scrollers) if (!this.#observed.has(box)) this.#observe(box, signal);
    return viewportOf(this.element, viewAmong(scrollers));
  }

  #observe(box: Element, signal: AbortSignal): void {
    this.#observed.add(box);
    eventsOf(box).addEventListener('scroll', this.refresh, { signal, passive: true });
    if (box === pageScroller()) addEventListener('resize', this.refresh, { signal });
    // It waits for a frame, because this may be running inside the observer's own callback.
    else requestAnimationFrame(() => signal.aborted || this.#observer.observe(box));
  }

  /** Changing a size from here would be reported as a loop, so rows wait for the next frame. */
  #noteResize(): void {
    this.#holdPosition();
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => (this.isWindowed ? this.refresh() : this.options.onScroll?.()));
  }

  /** Makes up for what has changed size above the reader's place, and gives the view. At the end there is no such place. */
  #holdPosition(): Viewport | undefined {
    const isAtEnd = this.options.isAtEnd?.();
    if (isAtEnd) this.#anchor.clear();
    // Finding the view is costly, and at the end it only serves to start watching.
    const before = isAtEnd && this.#observed.size ? undefined : this.#viewport();
    if (!before || isAtEnd) return undefined;
    const { scrollTop } = before.scroller;
    this.#anchor.restore(before);
    if (scrollTop !== before.scroller.scrollTop) this.options.onArranged?.();
    return this.#setAnchor(before);
  }

  #setAnchor({ scroller }: Viewport): Viewport {
    const view = viewportOf(this.element, scroller);
    const row = this.rows.all.find(({ element }) => view.spanOf(element)[1] > view.top)?.element;
    this.#anchor.set(row && view.spanOf(row)[0] < view.bottom ? row : undefined, view);
    return view;
  }

  /** The row that the reader is at, or has jumped to. */
  #locate(): Place | undefined {
    const view = this.#holdPosition();
    if (!view) return undefined;
    const { top, bottom, spanOf } = view;
    const at = this.rows.all.findLastIndex(({ element }) => spanOf(element)[1] <= top);
    const [above, below] = [this.rows.all[at], this.rows.all[at + 1]];
    const placeOf = ({ index, element }: Row): Place => ({ index, offset: spanOf(element)[0] - top });
    if (!above || !below) return below && placeOf(below);
    const [from, to] = [spanOf(above.element)[1], spanOf(below.element)[0]];
    if (Math.min(top - from, to - bottom) < REACH_PX) return placeOf(top - from < to - bottom ? above : below);
    const skipped = Math.floor(((top - from) / (to - from)) * (below.index - above.index - 1));
    return { index: above.index + 1 + skipped, offset: 0 };
  }

  /** The rows that cover the view and some way around it, given the place of one. */
  #fill({ index, offset }: Place, height: number): number[] {
    const filled: number[] = [];
    const add = (at: number): number => (filled.push(at), Math.max(MIN_ROW_PX, this.#ensure(at).element.offsetHeight));
    let y = offset + add(index);
    for (let at = index + 1; at < this.#count && y < height + OVERSCAN_PX; at++) y += add(at);
    // Near the end the view cannot stay where it was asked to be, and shows more of what is above.
    y = offset + Math.max(0, height - y);
    for (let at = index - 1; at >= 0 && y > -OVERSCAN_PX; at--) y -= add(at);
    return filled;
  }

  #arrange(wanted: Place | undefined): void {
    const { rows, options, isWindowed } = this;
    const count = this.#count;
    const isAtEnd = options.isAtEnd?.();
    const needed = isWindowed
      ? [0, count - 1, ...rows.inUse(), ...(options.pinned?.() ?? [])].filter((at) => at >= 0 && at < count)
      : Array(count).keys();
    const kept = new Set(needed);
    for (const at of kept) this.#ensure(at);
    // Without its height, a list cannot tell which box will scroll it.
    if (!isWindowed || !wanted) this.#setGaps(0, 0);

    const view = count ? this.#viewport() : undefined;
    const place = view && (isAtEnd ? { index: count - 1, offset: view.bottom - view.top } : wanted);
    if (place && isWindowed) {
      const { index, offset } = place;
      for (const at of this.#fill(place, view.bottom - view.top)) kept.add(at);
      const above = rows.all.filter((row) => row.index < index && kept.has(row.index));
      const drawn = above.reduce((sum, { element }) => sum + element.getBoundingClientRect().height, 0);
      const unit = (view.top + offset - drawn) / (index - above.length);
      rows.keep((row) => kept.has(row.index));
      this.#setGaps(index, !isAtEnd && unit > this.#unit / 2 && unit < this.#unit * 2 ? unit : this.#unit);
    }
    if (place && !isAtEnd) {
      const { scroller, spanOf, top } = viewportOf(this.element);
      scrollBy(scroller, spanOf(this.#ensure(place.index).element)[0] - top - place.offset);
    }
    options.onArranged?.();
    if (view && !isAtEnd) this.#setAnchor(view);
  }

  /** Gives the rows that are not drawn their room: `unitAbove` each up to an index, and the estimate after it. */
  #setGaps(upTo: number, unitAbove: number): void {
    let next = 0;
    for (const { index, element } of this.rows.all) {
      element.style.marginTop = index > next ? `${(index - next) * (index > upTo ? this.#unit : unitAbove)}px` : '';
      next = index + 1;
    }
  }
}
