import type { MarkdownContext } from '../element/markdown-context.js';
import type { ViewPlace } from './draw-view.js';
import { hostView } from './host-view.js';
import type { FenceRenderers } from '../element/session-context.js';

/** Puts a host's fence renderers into the form that Markdown takes. */
export class FenceViews {
  #renderers?: FenceRenderers;
  #viewFor: MarkdownContext['fenceViewFor'];

  constructor(private readonly getPlace: () => ViewPlace) {}

  /** The same function for as long as the renderers are the same. */
  of(renderers: FenceRenderers | undefined): MarkdownContext['fenceViewFor'] {
    if (renderers === this.#renderers) return this.#viewFor;
    this.#renderers = renderers;
    const byLanguage = new Map(Object.entries(renderers ?? {}).map(([name, draw]) => [name.toLowerCase(), draw]));
    return (this.#viewFor = (language) => {
      const renderer = byLanguage.get(language);
      return renderer ? (fence, fallback) => hostView(renderer, fence, { ...this.getPlace(), fallback }) : undefined;
    });
  }
}
