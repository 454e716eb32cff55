import { html, nothing } from 'lit';
import { iconButton } from '../../ui/views/icon-button.js';
import { download } from '../../security/download.js';
import { svgImageUrl } from '../../security/inert-frame.js';
import { type Drawing, extras, loadFor } from '../extras.js';
import { create } from './dom.js';
import type { Surface } from './surface.js';

const ZOOMS = [0.5, 0.75, 1, 1.5, 2, 3, 4];

/** A picture in a code block. It is an image, so whatever is in it can run nothing and load nothing. */
export class Diagram {
  hasFailed = false;
  #source?: string;
  #drawing?: Drawing;
  #showsSource = false;
  #zoom = ZOOMS.indexOf(1);
  readonly #frame = Object.assign(create('div', 'diagram'), { tabIndex: 0, role: 'group' });
  readonly #image = this.#frame.appendChild(create('img'));

  constructor(
    private readonly block: HTMLElement,
    private readonly surface: Surface,
    private readonly onChange: () => void,
  ) {
    block.classList.add('has-diagram');
    block.append(this.#frame);
    surface.keepCurrent(this.#frame, () => (this.#frame.ariaLabel = this.#image.alt = surface.context.t('diagram')));
  }

  /** Saves the picture, while that is what shows. */
  get save(): (() => void) | undefined {
    const drawing = this.#showsSource ? undefined : this.#drawing;
    return drawing && (() => download(drawing.svg, 'diagram.svg'));
  }

  /** Draws a complete source, or with none goes back to showing code. */
  show(source: string | undefined): void {
    if (source === this.#source) return;
    this.#source = source;
    this.#settle(undefined, false);
    if (source !== undefined) void this.#draw(source);
  }

  renderTools(): unknown {
    if (!this.#drawing) return nothing;
    const { t } = this.surface.context;
    const zoomBy = (step: number): (() => void) | undefined =>
      this.#showsSource || !ZOOMS[this.#zoom + step] ? undefined : () => this.#setZoom(this.#zoom + step);
    const flip = (): void => {
      this.#showsSource = !this.#showsSource;
      this.#refresh();
    };
    return html`${iconButton(t('zoomOut'), 'dash', zoomBy(-1))}${iconButton(t('zoomIn'), 'plus', zoomBy(1))}${iconButton(t('source'), 'code', flip, this.#showsSource)}`;
  }

  async #draw(source: string): Promise<void> {
    const retry = (): void => void (source === this.#source && this.#draw(source));
    const drawing = await (extras.mermaid &&
      loadFor(extras.mermaid, this.block, retry)
        .then((draw) => draw(source))
        .catch(() => undefined));
    if (source !== this.#source) return;
    if (drawing) {
      Object.assign(this.#image, { src: svgImageUrl(drawing.svg), width: drawing.width, height: drawing.height });
    }
    this.#settle(drawing, !drawing);
  }

  #settle(drawing: Drawing | undefined, hasFailed: boolean): void {
    this.#drawing = drawing;
    this.hasFailed = hasFailed;
    this.#refresh();
  }

  #setZoom(zoom: number): void {
    // A tall picture is narrower than its box.
    const { width = 1, height = 1 } = this.#drawing ?? {};
    const shown = Math.min(this.#image.width, (this.#image.height * width) / height);
    const fitted = shown / (ZOOMS[this.#zoom] ?? 1);
    const factor = ZOOMS[(this.#zoom = zoom)] ?? 1;
    this.#image.classList.toggle('zoomed', factor !== 1);
    this.#image.style.inlineSize = factor === 1 ? '' : `${fitted * factor}px`;
    this.onChange();
  }

  #refresh(): void {
    this.block.classList.toggle('drawn', Boolean(this.#drawing) && !this.#showsSource);
    this.onChange();
  }
}
