import { html, type ReactiveControllerHost, type TemplateResult } from 'lit';

const MIN_THREAD_PX = 360;
const MIN_PANEL_PX = 400;
const KEY_STEP = 2;

/** The handle between the conversation and a panel, and the split that it sets. */
export class Divider {
  #wanted = 55;

  /** `getWidth` gives the room that the two share. */
  constructor(
    private readonly host: ReactiveControllerHost & HTMLElement,
    private readonly getWidth: () => number,
  ) {}

  /** The panel's share of the width, in per cent. */
  get share(): number {
    return Math.max(this.#least, Math.min(this.#wanted, this.#most));
  }

  get #least(): number {
    return (100 * MIN_PANEL_PX) / this.getWidth();
  }

  get #most(): number {
    return 100 - (100 * MIN_THREAD_PX) / this.getWidth();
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
    this.#move(
      (100 * (this.host.matches(':dir(rtl)') ? event.clientX - left : right - event.clientX)) / this.getWidth(),
    );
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
