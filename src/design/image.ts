import { html, nothing, type TemplateResult } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { isTooCostly } from '../security/drawing-cost.js';
import { hostOf, type ImagePermissions, mayShowImage } from '../security/url-policy.js';
import { icon } from './icons.js';
import type { Translate } from './strings.js';

export interface ImageContext extends ImagePermissions {
  t: Translate;
}

class GuardedImage extends AsyncDirective {
  #failedSrc?: string;
  #weighedSrc?: string;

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
      redraw(event);
    };
    if (src !== this.#weighedSrc && isTooCostly((this.#weighedSrc = src), 'url')) this.#failedSrc = src;
    const failed = this.#failedSrc === src;
    if (!failed && mayShowImage(src, context)) {
      return html`<img class="image" referrerpolicy="no-referrer" src=${src} alt=${alt} title=${title ?? nothing} @error=${(event: Event) => redraw(event, src)} />`;
    }
    const note = failed ? t('imageFailed') : hostOf(src);
    const button =
      hostOf(src) && html`<button type="button" class="button outlined" @click=${load}>${t('loadImage')}</button>`;
    return html`<span class="image-placeholder">${icon('image')}<bdi>${alt || t('image')}</bdi> <bdi class="muted">${note}</bdi> ${button}</span>`;
  }
}

/** An untrusted image. One that needs a request is a placeholder until its host is allowed or the reader asks. */
export const guardedImage = directive(GuardedImage);
