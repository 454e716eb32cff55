import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { eventsOf, roomBelow, scrollersOf, viewAmong } from '../../ui/virtual-list/scrolling.js';
import { addSpacer, distanceToEnd, distanceToGoal, fitSpacer, hasOwnHeight, PAGE_SHARE } from './follow-geometry.js';
import { watchReader } from './watch-reader.js';

/** How near the end a reader who scrolls down counts as being there. */
const NEAR_END_PX = 48;

/**
 * Keeps the end of a growing thread in view, until the reader scrolls up, selects text or opens something.
 * Where the page scrolls in the region's place, it is left alone until the reader sends or scrolls to the end.
 */
export class FollowController implements ReactiveController {
  /** The end is out of view, and the reader is not being taken there. */
  isAway = false;
  /** The answer has grown since then. */
  hasNews = false;

  #region?: HTMLElement;
  #scroller?: Element;
  #watch?: AbortController;
  /** The last scroller that was listened to. Adding the same listener again is harmless, but not free. */
  #listenedTo?: Element;
  #isFollowing = true;
  #mayMovePage = false;
  /** Following stops short of the end to keep this in view: the first card that waits, or its field that has focus. */
  #findAnchor?: () => Element | null | undefined;
  #lastTop = 0;
  #lastHeight = 0;
  #observer?: ResizeObserver;
  #spacer?: HTMLElement;
  #ownHeight = NaN;

  constructor(
    private readonly host: ReactiveControllerHost & Element,
    private readonly onHome: () => void,
  ) {
    host.addController(this);
  }

  /** Whether the region does its own scrolling. */
  get isBounded(): boolean {
    const region = this.#region;
    if (region && hasOwnHeight(region)) this.#ownHeight = region.clientHeight;
    // The content may happen to be just as tall as the region.
    return this.#ownHeight === region?.clientHeight;
  }

  attach(region: HTMLElement): void {
    this.#region = this.#scroller = region;
    this.#spacer = addSpacer(region);
    watchReader(region, {
      scrollsUp: () => this.#scroller?.scrollTop && this.release(),
      goesToStart: this.onHome,
      goesToEnd: () => this.resume(),
      inspects: () => this.#pause(),
      fillsIn: (field) => (this.#findAnchor = () => (field.isConnected ? field : null)),
    });
    if (this.host.isConnected) this.hostConnected();
  }

  /** Another conversation is on show. It opens at its end, unless that would move the page. */
  reset(): void {
    this.#isFollowing = true;
    this.#mayMovePage = false;
    this.settle();
  }

  /** Goes to the end and stays there. */
  resume(isSmooth = false): void {
    this.#isFollowing = this.#mayMovePage = true;
    this.#findAnchor = undefined;
    this.settle(isSmooth && !matchMedia('(prefers-reduced-motion: reduce)').matches);
  }

  /** The approvals and questions that wait have changed. */
  noteRequests(areAny: boolean, areFewer: boolean): void {
    // Like sending, a decision takes the reader on to what comes next.
    if (areFewer && this.#region?.matches(':focus-within')) this.#isFollowing = true;
    this.#findAnchor = areAny ? () => this.#region?.querySelector('[data-waiting], .asking') : undefined;
  }

  noteNews(): void {
    if (this.isAway) this.hasNews = true;
  }

  release(): void {
    this.#isFollowing = false;
  }

  /** Whether the end is to stay in view. A scroll that has happened but not been reported yet counts. */
  check(): boolean {
    fitSpacer(this.#spacer);
    this.#noteScroll();
    return this.#holdsEnd;
  }

  /** Records the present offset as the stream's own scrolling, not the reader's, and follows from there. */
  settle(isSmooth = false): void {
    fitSpacer(this.#spacer);
    const scroller = this.#findScroller();
    if (!scroller) return;
    if (this.#holdsEnd) {
      const distance = distanceToGoal(this.#region as HTMLElement, scroller, this.#findAnchor?.());
      scroller.scrollBy({ top: Math.ceil(distance), behavior: isSmooth ? 'smooth' : 'instant' });
    }
    this.#lastTop = scroller.scrollTop;
    this.#lastHeight = scroller.scrollHeight;
    this.#report();
  }

  hostConnected(): void {
    const region = this.#region;
    if (!region) return;
    // Moving an element resets its scroll offset, which is not the reader's doing.
    if (!this.#isFollowing && this.#scroller === region) region.scrollTop = this.#lastTop;
    this.#lastTop = this.#scroller?.scrollTop ?? 0;
    this.#watch = new AbortController();
    this.#listenedTo = undefined;
    this.#observer ??= new ResizeObserver(() => this.check() && this.settle());
    for (const element of [region, ...region.children]) if (element !== this.#spacer) this.#observer.observe(element);
  }

  hostDisconnected(): void {
    this.#watch?.abort();
    this.#observer?.disconnect();
  }

  get #holdsEnd(): boolean {
    return this.#isFollowing && (this.#mayMovePage || this.#scroller === this.#region);
  }

  get #distanceToEnd(): number {
    return this.#region && this.#scroller ? distanceToEnd(this.#region, this.#scroller) : 0;
  }

  #findScroller(): Element | undefined {
    const region = this.#region;
    if (!region?.clientHeight) return undefined;
    const scroller = this.isBounded ? region : viewAmong(scrollersOf(region));
    if (scroller !== this.#scroller) this.#lastTop = scroller.scrollTop;
    if (scroller !== this.#listenedTo)
      eventsOf(scroller).addEventListener('scroll', this.#noteScroll, { signal: this.#watch?.signal, passive: true });
    this.#listenedTo = scroller;
    return (this.#scroller = scroller);
  }

  /** Stops following, and resumes if nothing came of it: a click that selects no text, a card that fits in view. */
  #pause(): void {
    if (!this.#isFollowing) return;
    this.release();
    const review = (): void => {
      requestAnimationFrame(() => {
        if (Math.abs(this.#distanceToEnd) <= NEAR_END_PX && !getSelection()?.toString()) this.#isFollowing = true;
        this.#report();
      });
    };
    for (const type of ['click', 'keyup'])
      addEventListener(type, review, { capture: true, once: true, signal: AbortSignal.timeout(10_000) });
  }

  readonly #noteScroll = (): void => {
    const scroller = this.#findScroller();
    if (!scroller) return;
    const top = scroller.scrollTop;
    const distance = this.#distanceToEnd;
    // When content shrinks, the browser moves the offset up but leaves it at the end.
    // Without scroll anchoring, it stays up there if the content then grows in the same frame.
    const mayBeClamped = this.#spacer && scroller.scrollHeight !== this.#lastHeight;
    if (top < this.#lastTop && roomBelow(scroller) >= 1 && !mayBeClamped) this.release();
    else if (top > this.#lastTop && (distance <= NEAR_END_PX || this.#findAnchor)) {
      this.#isFollowing = this.#mayMovePage = Math.abs(distance) <= NEAR_END_PX;
      this.#findAnchor = undefined;
    }
    this.#lastTop = top;
    this.#lastHeight = scroller.scrollHeight;
    this.#report();
  };

  #report(): void {
    const share = this.#scroller === this.#region ? 0 : PAGE_SHARE;
    const isAway =
      (!this.#holdsEnd || Boolean(this.#findAnchor)) &&
      this.#distanceToEnd >= 1 + share * (this.#scroller?.clientHeight ?? 0);
    const hasNews = isAway && this.hasNews;
    if (isAway === this.isAway && hasNews === this.hasNews) return;
    Object.assign(this, { isAway, hasNews });
    this.host.requestUpdate();
  }
}
