import { type ChildPart, html, nothing, type TemplateResult } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { CHARACTERS_PER_SHAPE, drawingCost, IMAGE_COST } from '../../security/drawing-cost.js';
import { svgIn } from '../../security/svg-source.js';
import { hostOf, type ImagePermissions, mayShowImage } from '../../security/url-policy.js';
import { icon } from './icons.js';
import type { Translate } from '../strings/strings.js';
import { inTurn, takeRoom } from './turns.js';

export interface ImageContext extends ImagePermissions {
  t: Translate;
}

const SHAPES_PER_MS = 60;

type Given = [src: string, alt: string, context: ImageContext, title?: string];

class GuardedImage extends AsyncDirective {
  #failedSrc?: string;
  #given?: Given;
  /** An SVG waits for its turn, and then for the reader if the page has no room for it. */
  #waitsFor?: 'turn' | 'reader';

  override update(part: ChildPart, given: Given): unknown {
    const [src] = given;
    const isNew = src !== this.#given?.[0];
    this.#given = given;
    if (isNew) this.#admit(src, part.startNode as Node);
    return this.render(...given);
  }

  #admit(src: string, place: Node): void {
    const svg = svgIn(src);
    this.#waitsFor = svg ? 'turn' : undefined;
    if (!svg) return;
    const weigh = (): number => {
      if (this.#given?.[0] !== src) return 0;
      const cost = drawingCost(svg);
      const hasRoom = takeRoom(place, cost - IMAGE_COST - svg.length / CHARACTERS_PER_SHAPE);
      if (cost === Infinity) this.#failedSrc = src;
      this.#waitsFor = hasRoom || cost === Infinity ? undefined : 'reader';
      this.setValue(this.render(...this.#given));
      return hasRoom ? cost / SHAPES_PER_MS : 0;
    };
    // By then, what this image replaces has left the page and given up its room.
    queueMicrotask(() => inTurn(weigh));
  }

  render(src: string, alt: string, context: ImageContext, title?: string): TemplateResult {
    const { t, loadedImages } = context;
    const redraw = ({ target }: Event, failedSrc?: string): void => {
      const shown = (target as Element).closest('.image, .image-placeholder');
      const marker = shown?.matches(':focus-within') ? (shown.previousSibling as Comment) : undefined;
      this.#failedSrc = failedSrc;
      this.setValue(this.render(src, alt, context, title));
      // What had focus is gone, so what stands in its place takes it.
      const next = marker?.nextElementSibling as HTMLElement | undefined;
      if (next) (next.querySelector('button') ?? Object.assign(next, { tabIndex: -1 })).focus({ preventScroll: true });
    };
    const load = (event: Event): void => {
      // The image may sit inside a link.
      event.preventDefault();
      loadedImages.add(src);
      this.#waitsFor = undefined;
      redraw(event);
    };
    const failed = this.#failedSrc === src;
    if (!failed && !this.#waitsFor && mayShowImage(src, context)) {
      return html`<img class="image" referrerpolicy="no-referrer" src=${src} alt=${alt} title=${title ?? nothing} @error=${(event: Event) => redraw(event, src)} />`;
    }
    const note = failed ? t('imageFailed') : hostOf(src);
    const button =
      (hostOf(src) || this.#waitsFor === 'reader' || undefined) &&
      html`<button type="button" class="button outlined" @click=${load}>${t('loadImage')}</button>`;
    return html`<span class="image-placeholder">${icon('image')}<bdi>${alt || t('image')}</bdi> <bdi class="muted">${note}</bdi> ${button}</span>`;
  }
}

/** An untrusted image. One that needs a request is a placeholder until its host is allowed or the reader asks. */
export const guardedImage = directive(GuardedImage);
