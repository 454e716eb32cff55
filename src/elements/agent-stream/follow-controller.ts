import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { eventsOf, overflows, pageScroller, roomBelow, scrollersOf, viewOf } from '../../ui/virtual-list/scrolling.js';

/** How near the end a reader who scrolls down counts as being there. */
const NEAR_END_PX = 48;
/** On a page that goes on below the conversation, this much of the view shows what follows, such as a composer. */
const PAGE_SHARE = 1 / 3;

const ABOVE_CARD_PX = 8;
/** Room for the field's label and its card's head. */
const ABOVE_FIELD_PX = 96;

const isField = (target: unknown): boolean =>
  target instanceof HTMLElement && (target.isContentEditable || target.matches('input,textarea,select'));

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
  #heard?: Element;
  #isFollowing = true;
  #mayMovePage = false;
  /** Following stops short of the end to keep this in view: the first card that waits, or its field that has focus. */
  #findAnchor?: () => Element | null | undefined;
  #lastTop = 0;
  #lastHeight = 0;
  #touchY = 0;
  #observer?: ResizeObserver;
  /**
   * WebKit lays out a container without the nodes that have just replaced others, which pulls the offset up, and it
   * has no scroll anchoring to put it back. This box holds the room open until the content has really shrunk.
   */
  #strut?: HTMLElement;

  constructor(
    private readonly host: ReactiveControllerHost & Element,
    private readonly onHome: () => void,
  ) {
    host.addController(this);
  }

  /** Whether the region has a height of its own, and so does its own scrolling. */
  get isBounded(): boolean {
    const region = this.#region;
    return Boolean(region && Math.abs(region.clientHeight - (region.firstElementChild?.clientHeight ?? 0)) > 1);
  }

  attach(region: HTMLElement): void {
    this.#region = this.#scroller = region;
    if (!CSS.supports('overflow-anchor', 'auto')) {
      this.#strut = region.appendChild(document.createElement('div'));
      this.#strut.className = 'strut';
    }
    const passive = { passive: true };
    const noteUpward = (isUpward: boolean): unknown => isUpward && this.#scroller?.scrollTop && this.release();
    // The wish counts before the scroll does, which the next token could undo unseen.
    region.addEventListener('wheel', ({ deltaY, ctrlKey }) => noteUpward(deltaY < 0 && !ctrlKey), passive);
    region.addEventListener('touchstart', ({ touches }) => (this.#touchY = touches[0]?.clientY ?? 0), passive);
    region.addEventListener(
      'touchmove',
      ({ touches }) => noteUpward(Number(touches[0]?.clientY) > this.#touchY),
      passive,
    );
    region.addEventListener('keydown', (event) => {
      const { key, shiftKey, target } = event;
      if (event.defaultPrevented || isField(event.composedPath()[0])) return;
      noteUpward(/Up$/.test(key) || (key === ' ' && shiftKey && target === region));
      if (shiftKey || !/^(Home|End)$/.test(key)) return;
      // The browser would aim at where the end was estimated to be.
      event.preventDefault();
      if (key === 'End') this.resume();
      else this.onHome();
    });
    region.addEventListener('selectstart', () => this.#pause());
    region.addEventListener('focusin', (event) => {
      const [target] = event.composedPath() as Element[];
      if (isField(target) && target?.closest('.asking')) this.#findAnchor = () => (target.isConnected ? target : null);
    });
    // Opening a disclosure leaves its head where it was.
    region.addEventListener(
      'click',
      (event) => {
        if (event.composedPath().some((node) => (node as Partial<Element>).ariaExpanded === 'false')) this.#pause();
      },
      { capture: true },
    );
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

  /** What waits for the reader has changed. */
  noteRequests(areAny: boolean, areFewer: boolean): void {
    // Like sending, an answer takes the reader on to what comes next.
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
    this.#fitStrut();
    this.#noteScroll();
    return this.#holdsEnd;
  }

  /** Takes the present offset for the stream's own doing and not the reader's, and follows from there. */
  settle(isSmooth = false): void {
    this.#fitStrut();
    const scroller = this.#findScroller();
    if (!scroller) return;
    if (this.#holdsEnd)
      scroller.scrollBy({ top: Math.ceil(this.#distanceToGoal), behavior: isSmooth ? 'smooth' : 'instant' });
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
    this.#heard = undefined;
    this.#observer ??= new ResizeObserver(() => this.check() && this.settle());
    for (const element of [region, ...region.children]) if (element !== this.#strut) this.#observer.observe(element);
  }

  hostDisconnected(): void {
    this.#watch?.abort();
    this.#observer?.disconnect();
  }

  get #holdsEnd(): boolean {
    return this.#isFollowing && (this.#mayMovePage || this.#scroller === this.#region);
  }

  /** It is negative once the page has gone past the end. */
  get #distanceToEnd(): number {
    const [region, scroller] = [this.#region, this.#scroller];
    if (!region || !scroller) return 0;
    if (scroller === region) return roomBelow(region);
    const below = region.offsetHeight - viewOf(region, scroller).bottom;
    return Math.min(roomBelow(scroller), below + scroller.clientHeight * PAGE_SHARE);
  }

  get #distanceToGoal(): number {
    const [region, scroller] = [this.#region, this.#scroller];
    const anchor = this.#findAnchor?.();
    if (!anchor || !region) return this.#distanceToEnd;
    const { top, spanOf } = viewOf(region, scroller);
    return Math.min(this.#distanceToEnd, spanOf(anchor)[0] - top - (isField(anchor) ? ABOVE_FIELD_PX : ABOVE_CARD_PX));
  }

  /** In a region that grows with its content, a strut would overflow and make it pass for the scroller. */
  #fitStrut(): void {
    this.#strut?.style.setProperty('height', `${this.isBounded ? this.#region?.firstElementChild?.clientHeight : 0}px`);
  }

  #findScroller(): Element | undefined {
    const region = this.#region;
    if (!region?.clientHeight) return undefined;
    const scroller = this.isBounded ? region : (scrollersOf(region).find(overflows) ?? pageScroller());
    if (scroller !== this.#scroller) this.#lastTop = scroller.scrollTop;
    if (scroller !== this.#heard)
      eventsOf(scroller).addEventListener('scroll', this.#noteScroll, { signal: this.#watch?.signal, passive: true });
    this.#heard = scroller;
    return (this.#scroller = scroller);
  }

  /** Lets go for something that may turn out to be nothing: a click that selects no text, a card that fits in view. */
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
      addEventListener(type, review, { once: true, signal: AbortSignal.timeout(10_000) });
  }

  readonly #noteScroll = (): void => {
    const scroller = this.#findScroller();
    if (!scroller) return;
    const top = scroller.scrollTop;
    const distance = this.#distanceToEnd;
    // When content shrinks, the browser moves the offset up but leaves it at the end.
    // Without scroll anchoring, it stays up there if the content then grows in the same frame.
    const mayBeClamped = this.#strut && scroller.scrollHeight !== this.#lastHeight;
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
