import { copyButton, download, LoadRequest, type ShownFence, svgImageUrl } from '../../toolkit/content.js';
import { html, iconButton, nothing, type View, type ViewContext } from '../../toolkit/ui.js';
import { styles } from './diagram.styles.js';
import type { Drawing } from './draw.js';
import './strings.js';

const ZOOMS = [0.5, 0.75, 1, 1.5, 2, 3, 4];

/** In a block that is narrower than this, as on a phone, a picture is never shrunk to fit its height. */
const MIN_FITTED_WIDTH = 480;
/** The part of a block's height that its head and padding take. */
const FRAME_HEIGHT = 60;

/** Whether a picture fills the room that its block has now, at half its size or more. Then nothing need move. */
function fillsRoom({ height }: Drawing, block: Element | null): boolean {
  const room = (block?.clientHeight ?? 0) - FRAME_HEIGHT;
  return (block?.clientWidth ?? 0) >= MIN_FITTED_WIDTH && height >= room && height <= 2 * room;
}

const loadMermaid = (): Promise<typeof import('./draw.js')> => import('./draw.js');

/** A diagram in a code block. It is an image, so whatever is in it can run nothing and load nothing. */
class Diagram {
  readonly #request = new LoadRequest();
  readonly #image = document.createElement('img');
  /** The source that is drawn, or is being drawn. */
  #source?: string;
  #drawing?: Drawing;
  #isFitted = false;
  #hasFailed = false;
  #showsSource = false;
  #zoom = ZOOMS.indexOf(1);
  #redraw?: () => void;

  render({ language, code, complete, source }: ShownFence, { t, redraw }: ViewContext): unknown {
    this.#redraw = redraw;
    const mermaid = this.#request.get(complete && code ? loadMermaid : undefined);
    this.#draw(mermaid && code, mermaid?.drawDiagram);
    const shown = this.#showsSource ? undefined : this.#drawing;
    const save = (): void => (shown ? download(shown.svg, 'diagram.svg') : download(`${code}\n`, 'code.mmd'));
    const remark =
      this.#hasFailed || this.#request.hasFailed
        ? html`<span class="remark truncate">${t('diagramFailed')}</span>`
        : nothing;
    const buttons = complete
      ? html`${this.#renderControls(t)}${copyButton(t, () => code)}${iconButton(t('download'), 'download', save)}`
      : nothing;
    if (this.#image.alt !== t('diagram')) this.#image.alt = t('diagram');
    return html`<div class="code-block has-diagram ${shown ? (this.#isFitted ? 'drawn fitted' : 'drawn') : ''}"><div class="code-head" data-language=${language}>${remark}${buttons}</div>${source}<div class="diagram" tabindex="0" role="group" aria-label=${t('diagram')}>${this.#image}</div></div>`;
  }

  #draw(source: string | undefined, drawDiagram?: (source: string) => Promise<Drawing>): void {
    if (source === this.#source) return;
    [this.#source, this.#drawing, this.#hasFailed] = [source, undefined, false];
    const settle = (drawing?: Drawing): void => {
      if (source !== this.#source) return;
      if (drawing) {
        Object.assign(this.#image, { src: svgImageUrl(drawing.svg), width: drawing.width, height: drawing.height });
        this.#image.style.setProperty('--_natural', `${drawing.width}px`);
        this.#isFitted = fillsRoom(drawing, this.#image.closest('.has-diagram'));
      }
      [this.#drawing, this.#hasFailed] = [drawing, !drawing];
      this.#redraw?.();
    };
    if (source) drawDiagram?.(source).then(settle, () => settle());
  }

  #renderControls(t: ViewContext['t']): unknown {
    if (!this.#drawing) return nothing;
    const zoomBy = (step: number): (() => void) | undefined =>
      this.#showsSource || !ZOOMS[this.#zoom + step] ? undefined : () => this.#setZoom(this.#zoom + step);
    const toggleSource = (): void => {
      this.#showsSource = !this.#showsSource;
      this.#redraw?.();
    };
    return html`${iconButton(t('zoomOut'), 'dash', zoomBy(-1))}${iconButton(t('zoomIn'), 'plus', zoomBy(1))}${iconButton(t('source'), 'code', toggleSource, this.#showsSource)}`;
  }

  #setZoom(zoom: number): void {
    // A tall picture is narrower than its box.
    const { width = 1, height = 1 } = this.#drawing ?? {};
    const shown = Math.min(this.#image.width, (this.#image.height * width) / height);
    const fitted = shown / (ZOOMS[this.#zoom] ?? 1);
    const factor = ZOOMS[(this.#zoom = zoom)] ?? 1;
    this.#image.classList.toggle('zoomed', factor !== 1);
    this.#image.style.inlineSize = factor === 1 ? '' : `${fitted * factor}px`;
    this.#redraw?.();
  }
}

/** By the block's `pre`, which lasts as long as the block does, also while it is off the page. */
const diagrams = new WeakMap<Element, Diagram>();

export default {
  styles,
  render(fence, context) {
    const diagram = diagrams.get(fence.source) ?? new Diagram();
    diagrams.set(fence.source, diagram);
    return diagram.render(fence, context);
  },
} satisfies View<ShownFence>;
