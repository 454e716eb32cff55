import { type ReactiveController, render } from 'lit';
import { fireEvent } from '../../../toolkit/content.js';
import { drawView } from '../../../toolkit/messages.js';
import { css, html, type View } from '../../../toolkit/ui.js';
import { type Composer, keepFocus } from '../composer.js';
import { quoteIcon } from '../icons.js';
import { unsentOf } from '../unsent.js';
import { type Selected, selectedIn, takeText } from './selected-text.js';
import '../strings.js';

const GAP = 8;
/** Under a finger, the selection has handles. */
const TOUCH_GAP = 28;

const button: View<() => void> = {
  styles: css`
    .quote-offer {
      inset: auto;
      margin: 0;
      padding: 0;
      border: 0;
      overflow: visible;
      background: none;
      -webkit-user-select: none;
      user-select: none;
    }
    .quote-offer > .button {
      display: flex;
      box-shadow: var(--_shadow);
      white-space: nowrap;
    }
  `,
  render: (quote, { t }) =>
    html`<button type="button" class="button outlined" @mousedown=${keepFocus} @click=${quote}>${quoteIcon}${t('quote')}</button>`,
};

/**
 * The Quote button beside selected text. It is drawn in the element that has the selection, since the composer is inert
 * while an artifact covers it.
 */
export class QuoteButton implements ReactiveController {
  readonly #popover = Object.assign(document.createElement('div'), { className: 'quote-offer', popover: 'manual' });
  #selected?: Selected;
  #shown?: AbortController;
  /** The view's key. With another, it brings its styles to the element that it is in by then. */
  #moves = 0;

  constructor(private readonly composer: Composer) {
    composer.host.addController(this);
    composer.listen(document, ['selectionchange', 'pointerup', 'pointercancel'], (event) => this.#follow(event));
  }

  hostConnected(): void {
    // The selection that this code was loaded for.
    queueMicrotask(() => this.#follow());
  }

  hostDisconnected(): void {
    this.#show(undefined);
  }

  #follow(event?: Event): void {
    const { host, context } = this.composer;
    const { session } = context;
    if (event?.composedPath().includes(this.#popover) || !host.isConnected) return;
    const selected = selectedIn(session.store, host, session as unknown as Node);
    // The button would get in the way of a drag.
    const isDragging =
      !event?.type.startsWith('pointer') && selected?.element.matches(':active') && matchMedia('(hover)').matches;
    this.#show(isDragging ? undefined : selected);
  }

  #show(selected: Selected | undefined): void {
    const popover = this.#popover;
    this.#shown?.abort();
    this.#selected = selected;
    const root = selected?.element.shadowRoot;
    if (!root) return popover.remove();
    const options = { capture: true, signal: (this.#shown = new AbortController()).signal };
    // A scroll in a shadow root does not leave it, and Escape is offered there before a dialog around it gets it.
    for (const target of [root, window]) {
      for (const type of ['scroll', 'resize']) target.addEventListener(type, this.#place, options);
      target.addEventListener('keydown', (event) => this.#handleKeydown(event as KeyboardEvent), options);
    }
    if (popover.parentNode !== root) {
      root.append(popover);
      this.#moves++;
    }
    const { element: host } = selected;
    render(drawView(button, this.#quote, { host, t: this.composer.context.t, key: `${this.#moves}` }), popover);
    popover.togglePopover(true);
    this.#place();
  }

  /** Under the selection's last line, within the element that shows it. */
  readonly #place = (): void => {
    if (!this.#selected) return;
    const { element, range } = this.#selected;
    const { style, offsetWidth, offsetHeight } = this.#popover;
    const frame = element.getBoundingClientRect();
    const whole = range.getBoundingClientRect();
    const last = [...range.getClientRects()].findLast(({ width }) => width) ?? whole;
    const clamp = (least: number, value: number, most: number): string => `${Math.max(least, Math.min(value, most))}px`;
    const top = last.bottom + (matchMedia('(pointer: coarse)').matches ? TOUCH_GAP : GAP);
    style.visibility = whole.bottom < frame.top || whole.top > frame.bottom ? 'hidden' : '';
    style.left = clamp(frame.left + GAP, (last.left + last.right - offsetWidth) / 2, frame.right - offsetWidth - GAP);
    style.top = clamp(0, top, Math.min(frame.bottom, innerHeight - GAP - offsetHeight));
  };

  /** Tab goes from a selection to its button. */
  #handleKeydown(event: KeyboardEvent): void {
    const popover = this.#popover;
    if (event.defaultPrevented) return;
    if (event.key === 'Escape') {
      if (popover.matches(':focus-within')) this.composer.host.focus();
      this.#show(undefined);
      event.preventDefault();
    } else if (event.key === 'Tab') {
      if (event.shiftKey || popover.matches(':focus-within')) return void setTimeout(() => this.#show(undefined));
      popover.querySelector('button')?.focus();
      event.preventDefault();
    }
  }

  readonly #quote = (): void => {
    const { host, context } = this.composer;
    const { quotes } = unsentOf(context);
    if (!this.#selected) return;
    const { element, range } = this.#selected;
    quotes.set([...new Set([...quotes.items, takeText(range)])]);
    this.#show(undefined);
    context.viewState.notify();
    if (host.closest('[inert]')) fireEvent(element, 'agent-artifact-close', null);
    // After the panel has closed, and given focus back.
    requestAnimationFrame(() => host.focus());
    host.focus();
  };
}
