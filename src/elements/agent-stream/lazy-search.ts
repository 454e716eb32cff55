import { css, html, type LitElement, nothing } from 'lit';
import { hasFailed, prefetch } from '../../core/registry/loadable.js';
import { type Feature, lookup } from '../../core/registry/registry.js';
import type { ViewState } from '../../session/view-state.js';
import { onEscape } from '../../ui/element/keys.js';
import type { SearchTarget, ThreadSearch } from '../../ui/renderers/message-services.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { loadFailure } from '../../ui/views/when-loaded.js';

const styles = css`
  /* It stands where the search bar will be. */
  .early-query {
    flex: none;
    align-self: end;
    inline-size: min(400px, 100% - 2 * var(--_space-4));
    block-size: calc(var(--_target) + 10px);
    margin: var(--_space-2) var(--_space-4) var(--_space-1);
    font: inherit;
  }
`;

/** Loads the search, and meanwhile gives a reader who asks for it a field to type in. */
class LazySearch implements ThreadSearch {
  #search?: ThreadSearch;
  /** What the reader has typed since they asked for the search. */
  #query?: string;

  constructor(
    private readonly host: LitElement,
    private readonly target: SearchTarget,
    private readonly viewState: ViewState,
  ) {}

  get isOpen(): boolean {
    return Boolean(this.#search?.isOpen);
  }

  open(): boolean {
    if (this.#search) return this.#search.open();
    this.#query ??= '';
    this.host.requestUpdate();
    void this.host.updateComplete.then(() => this.#focus('.early-query'));
    // The browser's own find is better than none.
    return !hasFailed(lookup('services', 'search'));
  }

  readonly render: ThreadSearch['render'] = (thread, settings) => {
    const { t } = settings;
    const loadable = lookup('services', 'search');
    const feature = prefetch(loadable);
    if (feature) {
      adoptStyles(this.host, feature.styles);
      this.#search ??= feature.create(this.host, this.target, this.viewState);
      // The reader may have gone on to something else.
      if (this.#query !== undefined && this.host.shadowRoot?.activeElement) this.#search.open(this.#query);
      this.#query = undefined;
      return this.#search.render(thread, settings);
    }
    if (this.#query === undefined) return nothing;
    const keep = ({ target }: Event): unknown => (this.#query = (target as HTMLInputElement).value);
    const cancel = (): void => {
      this.#query = undefined;
      this.#focus('.scroller');
      this.host.requestUpdate();
    };
    return html`<input class="early-query" dir="auto" aria-label=${t('findInThread')} placeholder=${t('findInThread')} @input=${keep} @keydown=${onEscape(cancel)}>${hasFailed(loadable) ? loadFailure(loadable, t) : nothing}`;
  };

  paint(): void {
    this.#search?.paint();
  }

  dispose(): void {
    this.#search?.dispose();
  }

  #focus(selector: string): void {
    this.host.renderRoot.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
  }
}

/** Register it wherever `search` is a loader. */
export default {
  services: { lazySearch: { styles, create: (...given) => new LazySearch(...given) } },
} satisfies Feature;
