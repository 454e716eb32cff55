import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** How near the end a reader who scrolls down counts as being there. */
const NEAR_END_PX = 48;

/** Keeps the end of a growing scroller in view, until the reader scrolls up, selects text or opens something. */
export class FollowController implements ReactiveController {
  /** The end is out of view, and the reader is not being taken there. */
  isAway = false;
  /** Content has grown since then. */
  hasNews = false;

  #scroller?: HTMLElement;
  #observer?: ResizeObserver;
  #isFollowing = true;
  #lastTop = 0;
  #lastHeight = 0;

  constructor(private readonly host: ReactiveControllerHost & Element) {
    host.addController(this);
  }

  attach(scroller: HTMLElement): void {
    this.#scroller = scroller;
    scroller.addEventListener('scroll', () => this.#noteScroll(), { passive: true });
    scroller.addEventListener('wheel', ({ deltaY }) => deltaY < 0 && scroller.scrollTop > 0 && this.#release(), {
      passive: true,
    });
    scroller.addEventListener('selectstart', () => this.#pause());
    // Opening a disclosure leaves its head where it was.
    scroller.addEventListener(
      'click',
      (event) => {
        if (event.composedPath().some((node) => (node as Partial<Element>).ariaExpanded === 'false')) this.#pause();
      },
      { capture: true },
    );
    if (this.host.isConnected) this.hostConnected();
  }

  /** Goes to the end and stays there. */
  resume(isSmooth = false): void {
    this.#isFollowing = true;
    const mayMove = isSmooth && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    this.#scroller?.scrollTo({ top: this.#scroller.scrollHeight, behavior: mayMove ? 'smooth' : 'instant' });
    this.#lastTop = this.#scroller?.scrollTop ?? 0;
    this.#report();
  }

  hostConnected(): void {
    const scroller = this.#scroller;
    if (!scroller) return;
    // Moving an element resets its scroll offset, which is not the reader's doing.
    if (!this.#isFollowing) scroller.scrollTop = this.#lastTop;
    this.#lastTop = scroller.scrollTop;
    this.#observer ??= new ResizeObserver(() => this.#noteResize());
    for (const element of [scroller, ...scroller.children]) this.#observer.observe(element);
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
  }

  get #distanceToEnd(): number {
    const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = this.#scroller ?? {};
    return scrollHeight - scrollTop - clientHeight;
  }

  #release(): void {
    this.#isFollowing = false;
  }

  /** Lets go for something that may turn out to be nothing: a click that selects no text, a card that fits in view. */
  #pause(): void {
    if (!this.#isFollowing) return;
    this.#release();
    const review = (): void => {
      requestAnimationFrame(() => {
        if (this.#distanceToEnd <= NEAR_END_PX && !getSelection()?.toString()) this.#isFollowing = true;
        this.#report();
      });
    };
    for (const type of ['click', 'keyup'])
      addEventListener(type, review, { once: true, signal: AbortSignal.timeout(10_000) });
  }

  #noteScroll(): void {
    const top = this.#scroller?.scrollTop ?? 0;
    const distance = this.#distanceToEnd;
    // When content shrinks, the browser moves the offset up but leaves it at the end.
    if (top < this.#lastTop && distance >= 1) this.#release();
    else if (top > this.#lastTop && distance <= NEAR_END_PX) this.#isFollowing = true;
    this.#lastTop = top;
    this.#report();
  }

  #noteResize(): void {
    if (!this.#scroller?.clientHeight) return;
    // A scroll that has happened but not been reported yet must win.
    this.#noteScroll();
    const height = this.#scroller.scrollHeight;
    const hasGrown = height > this.#lastHeight;
    this.#lastHeight = height;
    if (this.#isFollowing) this.resume();
    else this.#report(hasGrown);
  }

  #report(hasGrown = false): void {
    const isAway = !this.#isFollowing && this.#distanceToEnd >= 1;
    const hasNews = isAway && (hasGrown || this.hasNews);
    if (isAway === this.isAway && hasNews === this.hasNews) return;
    Object.assign(this, { isAway, hasNews });
    this.host.requestUpdate();
  }
}
