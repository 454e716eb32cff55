import { html, type TemplateResult } from 'lit';
import { property } from 'lit/decorators.js';
import type { Part } from '../../core/transcript.js';
import { sourceView } from '../../features/sources/source-views.js';
import { sourceStyles } from '../../features/sources/source.styles.js';
import { type Source, sourcesIn, withoutDuplicates } from '../../features/sources/sources.js';
import { StoreController } from '../../ui/controllers/store-controller.js';
import { AgentElement } from '../../ui/element/agent-element.js';
import { holdsSources } from '../../ui/renderers/tool-renderer.js';
import { baseStyles } from '../../ui/styles/base.styles.js';
import { virtualItems } from '../../ui/virtual-list/virtual-items.js';
import { styles } from './agent-sources.styles.js';
import '../../features/sources/strings.js';

/**
 * What the answers cite: the source parts and search results of a conversation, each once.
 * @tag agent-sources
 * @csspart list - The list.
 * @csspart source - One source.
 * @csspart empty - The line that shows while there are no sources.
 */
export class AgentSources extends AgentElement {
  static override styles = [baseStyles, sourceStyles, styles];

  /** The sources to show, each `{ url?, title?, snippet? }`. With them, the element needs no store. */
  @property({ attribute: false }) sources?: readonly Source[];

  /** A token of text leaves the calls as they were, so it need not visit them. */
  #filtered?: { calls: readonly Part[]; renderers: unknown; searches: Part[] };
  readonly #holds = (part: Part): boolean => holdsSources(part, this.session?.renderers);
  readonly #stored = new StoreController(
    this,
    () => (this.sources ? undefined : this.source),
    (store) => {
      // Counted, because the list of calls changes with every piece of any call's input.
      const calls = store.getParts('tool');
      const renderers = this.session?.renderers;
      if (calls !== this.#filtered?.calls || renderers !== this.#filtered.renderers)
        this.#filtered = { calls, renderers, searches: calls.filter(this.#holds) };
      const { searches } = this.#filtered;
      return { store, parts: store.getParts('source'), count: searches.length, latest: searches.at(-1) };
    },
  );

  protected override render(): TemplateResult {
    const messages = this.#stored.value?.store.getSnapshot().messages ?? [];
    const found = messages.flatMap(({ parts }) => parts.filter(this.#holds).flatMap(sourcesIn));
    const sources = withoutDuplicates(this.sources ?? found);
    if (!sources.length) return html`<p part="empty" class="empty">${this.t('noSources')}</p>`;
    return html`<ul part="list" class="sources" role="list" aria-label=${this.t('sourcesTitle')}>
      ${virtualItems(
        sources,
        (_, index) => index,
        (source) => sourceView(source),
        'source',
      )}
    </ul>`;
  }
}
