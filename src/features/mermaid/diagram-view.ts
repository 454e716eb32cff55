import {
  copyButton,
  download,
  LoadRequest,
  type Look,
  lookProbe,
  type ShownFence,
  svgImageUrl,
} from '../../toolkit/content.js';
import { sameJson } from '../../toolkit/core.js';
import { html, iconButton, nothing, type View, type ViewContext } from '../../toolkit/ui.js';
import { styles } from './diagram.styles.js';
import type { Drawing } from './draw.js';
import './strings.js';

const ZOOMS = [0.5, 0.75, 1, 1.5, 2, 3, 4];

/** In a block that is narrower than this, as on a phone, a picture is never shrunk to fit its height. */
const MIN_FITTED_WIDTH = 480;
/** The part of a block's height that its head and padding take. */
const FRAME_HEIGHT = 60;
/** Labels of 14 px shrink to 12 px at most. */
const MIN_SCALE = 12 / 14;

/** Whether a picture fills the room that its block has now, and can be read there. Then nothing need move. */
function fillsRoom({ height }: Drawing, block: Element | null): boolean {
  const room = (block?.clientHeight ?? 0) - FRAME_HEIGHT;
  return (block?.clientWidth ?? 0) >= MIN_FITTED_WIDTH && height >= room && height * MIN_SCALE <= room;
}

type Mermaid = typeof import('./draw.js');
const loadMermaid = (): Promise<Mermaid> => import('./draw.js');

/** A diagram in a code block. It is an image, so whatever is in it can run nothing and load nothing. */
class Diagram {
  readonly #request = new LoadRequest();
  readonly #image = document.createElement('img');
  /** By the signal of each stay in the page. */
  readonly #probes = new WeakMap<AbortSignal, HTMLElement>();
  #look?: Look;
  /** What is drawn, or is being drawn. */
  #job?: { source: string; look: Look };
  #drawing?: Drawing;
  #isFitted = false;
  #hasFailed = false;
  #showsSource = false;
  #zoom = ZOOMS.indexOf(1);
  #redraw?: () => void;

  render({ language, code, complete, source }: ShownFence, { t, redraw, signal }: ViewContext): unknown {
    this.#redraw = redraw;
    const mermaid = this.#request.get(complete && code ? loadMermaid : undefined);
    this.#draw(code, mermaid);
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
    return html`<div class="code-block has-diagram ${shown ? (this.#isFitted ? 'drawn fitted' : 'drawn') : ''}"><div class="code-head" data-language=${language}>${remark}${buttons}</div>${source}<div class="diagram" tabindex="0" role="group" aria-label=${t('diagram')}>${this.#image}</div>${this.#probeFor(signal)}</div>`;
  }

  #probeFor(signal: AbortSignal): HTMLElement {
    const probe = this.#probes.get(signal) ?? lookProbe((look) => this.#setLook(look), signal);
    this.#probes.set(signal, probe);
    return probe;
  }

  #setLook(look: Look): void {
    if (sameJson(look, this.#look)) return;
    this.#look = look;
    this.#redraw?.();
  }

  #draw(source: string, mermaid?: Mermaid): void {
    const look = this.#look;
    // In a new look, the last picture stays until the next is ready.
    if (source !== this.#job?.source) [this.#job, this.#drawing, this.#hasFailed] = [undefined, undefined, false];
    if (!mermaid || !look || look === this.#job?.look) return;
    const job = (this.#job = { source, look });
    const settle = (drawing?: Drawing): void => {
      if (job !== this.#job) return;
      if (drawing) {
        Object.assign(this.#image, { src: svgImageUrl(drawing.svg), width: drawing.width, height: drawing.height });
        this.#image.style.setProperty('--_natural', `${drawing.width}px`);
        if (!this.#drawing) this.#isFitted = fillsRoom(drawing, this.#image.closest('.has-diagram'));
      }
      [this.#drawing, this.#hasFailed] = [drawing, !drawing];
      this.#redraw?.();
    };
    mermaid.drawDiagram(source, look).then(settle, () => settle());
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
