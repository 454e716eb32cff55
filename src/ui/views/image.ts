import { type ChildPart, html, nothing, type TemplateResult } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { onRegistryChange } from '../../core/registry/changes.js';
import { hasFailed, prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import { CHARACTERS_PER_SHAPE, IMAGE_COST } from '../../security/drawing-limits.js';
import type {} from '../../security/svg-guard.js';
import { type ImagePermissions, mayShowImage } from '../../security/image-policy.js';
import { hostOf } from '../../security/url-policy.js';
import { icon } from './icons.js';
import type { Translate } from '../strings/strings.js';
import { inTurn, takeRoom } from './turns.js';

export interface ImageContext extends ImagePermissions {
  t: Translate;
}

const SHAPES_PER_MS = 60;
/** Matches every address that a browser could read as an inline SVG. It ignores white space, as browsers do. */
const MAYBE_SVG = /^[^,]*s\s*v\s*g/i;

type Arguments = [src: string, alt: string, context: ImageContext, title?: string, undrawable?: TemplateResult];

function isGuardMissing(): boolean {
  const guard = lookup('services', 'svgGuard');
  return !guard || hasFailed(guard);
}

class GuardedImage extends AsyncDirective {
  #failedSrc?: string;
  #args?: Arguments;
  /** An SVG waits for the cost guard to load, then for its turn, and then for the reader if the page has no room. */
  #waitsFor?: 'guard' | 'turn' | 'reader';
  #node?: Node;
  #unsubscribe?: () => void;

  override update(part: ChildPart, args: Arguments): unknown {
    const isNew = args[0] !== this.#args?.[0];
    this.#args = args;
    this.#node = part.startNode as Node;
    if (isNew || this.#waitsFor === 'guard') this.#check(args[0]);
    return this.render(...args);
  }

  protected override reconnected(): void {
    queueMicrotask(this.#resume);
  }

  readonly #resume = (): void => {
    this.#unsubscribe?.();
    if (this.#waitsFor !== 'guard' || !this.#args || !this.#node?.isConnected) return;
    this.#check(this.#args[0]);
    this.setValue(this.render(...this.#args));
  };

  #check(src: string): void {
    this.#unsubscribe?.();
    this.#waitsFor = undefined;
    if (!MAYBE_SVG.test(src) || hostOf(src)) return;
    const guard = prefetch(lookup('services', 'svgGuard'));
    if (!guard) {
      this.#waitsFor = 'guard';
      this.#unsubscribe = onRegistryChange(() => queueMicrotask(this.#resume));
      return;
    }
    const svg = guard.svgIn(src);
    if (!svg) return;
    this.#waitsFor = 'turn';
    const measure = (): number => {
      if (this.#args?.[0] !== src) return 0;
      const cost = guard.drawingCost(svg);
      const hasRoom = takeRoom(this.#node as Node, cost - IMAGE_COST - svg.length / CHARACTERS_PER_SHAPE);
      if (cost === Infinity) this.#failedSrc = src;
      this.#waitsFor = hasRoom || cost === Infinity ? undefined : 'reader';
      this.setValue(this.render(...this.#args));
      return hasRoom ? cost / SHAPES_PER_MS : 0;
    };
    // By then, what this image replaces has left the page and released its room.
    queueMicrotask(() => inTurn(measure));
  }

  render(src: string, alt: string, context: ImageContext, title?: string, undrawable?: TemplateResult): TemplateResult {
    const { t, loadedImages } = context;
    const redraw = ({ target }: Event, failedSrc?: string): void => {
      const shown = (target as Element).closest('.image, .image-placeholder');
      const marker = shown?.matches(':focus-within') ? (shown.previousSibling as Comment) : undefined;
      this.#failedSrc = failedSrc;
      this.setValue(this.render(src, alt, context, title, undrawable));
      // The focused element was removed, so its replacement takes focus.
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
    const failed = this.#failedSrc === src || (this.#waitsFor === 'guard' && isGuardMissing());
    if (!failed && !this.#waitsFor && mayShowImage(src, context)) {
      return html`<img class="image" referrerpolicy="no-referrer" src=${src} alt=${alt} title=${title ?? nothing} @error=${(event: Event) => redraw(event, src)} />`;
    }
    // An SVG that was refused for its cost says so.
    if (failed && undrawable && !MAYBE_SVG.test(src)) return undrawable;
    const note = failed ? t('imageFailed') : hostOf(src);
    const button =
      (hostOf(src) || this.#waitsFor === 'reader' || undefined) &&
      html`<button type="button" class="button outlined" @click=${load}>${t('loadImage')}</button>`;
    return html`<span class="image-placeholder">${icon('image')}<bdi>${alt || t('image')}</bdi> <bdi class="muted">${note}</bdi> ${button}</span>`;
  }
}

/**
 * An untrusted image. One that needs a request is a placeholder until its host is allowed or the reader asks.
 * `undrawable` shows in place of one in a format that the browser lacks.
 */
export const guardedImage = directive(GuardedImage);
