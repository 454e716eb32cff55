import type { JsonObject } from '../../toolkit/core.js';
import { maxHeight, surroundingsOf } from './host-context.js';

const FIRST_HEIGHT = 240;
const MIN_HEIGHT = 48;

const element = (className: string): HTMLElement => Object.assign(document.createElement('div'), { className });

/** The room that an app's frame has: in the thread, or over the whole page. */
export class Stage {
  readonly element = element('app-stage');
  /** It has the page's colours, and a transition that tells when they change. */
  readonly #probe = this.element.appendChild(element('app-probe'));
  #isFull = false;

  constructor(signal: AbortSignal, onChange: () => void) {
    const observer = new ResizeObserver(onChange);
    observer.observe(this.element);
    this.#probe.addEventListener('transitionend', onChange);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  get isFull(): boolean {
    return this.#isFull;
  }

  /** A frame loads anew when it is moved, so its box goes to the top layer as a popover, from where it is. */
  set isFull(isFull: boolean) {
    const box = this.element.parentElement;
    const room = box?.parentElement;
    if (!box?.isConnected || !room || isFull === this.#isFull) return;
    this.#isFull = isFull;
    // The thread behind it keeps its length.
    room.style.minHeight = isFull ? `${room.offsetHeight}px` : '';
    box.popover = isFull ? 'manual' : null;
    if (isFull) box.showPopover();
  }

  fit(height = FIRST_HEIGHT): void {
    this.element.style.height = `${Math.max(MIN_HEIGHT, Math.min(Math.ceil(height), maxHeight()))}px`;
  }

  /** Resolves once it is in view or near it. */
  whenSeen(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const observer = new IntersectionObserver((entries) => {
        if (entries.some(({ isIntersecting }) => isIntersecting)) resolve(observer.disconnect());
      });
      observer.observe(this.element);
      signal.addEventListener('abort', () => observer.disconnect());
    });
  }

  /** The part of an app's host context that can change. */
  describe(locale: string): JsonObject {
    const { clientWidth: width, clientHeight: height } = this.element;
    return {
      ...surroundingsOf(this.#probe, locale),
      displayMode: this.#isFull ? 'fullscreen' : 'inline',
      containerDimensions: this.#isFull ? { width, height } : { width, maxHeight: maxHeight() },
    };
  }
}
