import { html, type ReactiveController, type ReactiveControllerHost, type TemplateResult } from 'lit';

/** From this width on, an artifact sits beside the thread. */
const WIDE_PX = 880;
const MIN_THREAD_PX = 360;
const MIN_PANEL_PX = 400;
const KEY_STEP = 2;

/** The split between thread and panel: whether there is room for one, and the divider that moves it. */
export class DividerController implements ReactiveController {
  /** The host's width, and the part of it that the list of conversations takes. */
  hostWidth = 0;
  inset = 0;
  #wanted = 55;
  #observer?: ResizeObserver;

  constructor(private readonly host: ReactiveControllerHost & HTMLElement) {
    host.addController(this);
  }

  get isWide(): boolean {
    return this.#width >= WIDE_PX;
  }

  /** The panel's share of the width, in per cent. */
  get share(): number {
    return Math.max(this.#least, Math.min(this.#wanted, this.#most));
  }

  get #width(): number {
    return this.hostWidth - this.inset;
  }

  get #least(): number {
    return (100 * MIN_PANEL_PX) / this.#width;
  }

  get #most(): number {
    return 100 - (100 * MIN_THREAD_PX) / this.#width;
  }

  hostConnected(): void {
    // A first layout for no width would count as a layout shift of the page. On a later move, WebKit would keep
    // the place that this layout gives a launcher while it is out of the top layer.
    if (!this.#observer) this.hostWidth = this.host.clientWidth;
    this.#observer ??= new ResizeObserver(([entry]) => {
      const width = entry?.contentRect.width;
      if (!width || width === this.hostWidth) return;
      this.hostWidth = width;
      this.host.requestUpdate();
    });
    this.#observer.observe(this.host);
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
  }

  render(label: string): TemplateResult {
    return html`<div part="divider" class="divider" role="separator" tabindex="0" aria-orientation="vertical" aria-label=${label}
      aria-valuenow=${Math.round(this.share)} aria-valuemin=${Math.round(this.#least)} aria-valuemax=${Math.round(this.#most)}
      @pointerdown=${this.#grab} @pointermove=${this.#drag} @keydown=${this.#step}></div>`;
  }

  readonly #grab = (event: PointerEvent): void => {
    event.preventDefault();
    (event.target as Element).setPointerCapture(event.pointerId);
  };

  readonly #drag = (event: PointerEvent): void => {
    if (!(event.target as Element).hasPointerCapture(event.pointerId)) return;
    const { left, right } = this.host.getBoundingClientRect();
    this.#move((100 * (this.host.matches(':dir(rtl)') ? event.clientX - left : right - event.clientX)) / this.#width);
  };

  readonly #step = (event: KeyboardEvent): void => {
    const leftwards = this.host.matches(':dir(rtl)') ? -KEY_STEP : KEY_STEP;
    const change = { ArrowLeft: leftwards, ArrowRight: -leftwards, Home: -100, End: 100 }[event.key];
    if (!change) return;
    event.preventDefault();
    this.#move(this.share + change);
  };

  #move(share: number): void {
    this.#wanted = share;
    this.host.requestUpdate();
  }
}
