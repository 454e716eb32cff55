import { html, type LitElement, nothing } from 'lit';
import { hasFailed, prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import type { Message, ToolPart } from '../../core/transcript.js';
import type { ViewState } from '../../session/view-state.js';
import { onEscape } from '../../ui/element/keys.js';
import type { MarkdownOptions } from '../../ui/element/markdown-context.js';
import type { ThreadSearch } from '../../ui/renderers/message-services.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { loadFailure } from '../../ui/views/when-loaded.js';
import { MAX_WHOLE } from '../../ui/virtual-list/virtual-list.js';
import type { ThreadView } from './thread-view.js';
import { isLongRun, lengthOf, messagesOf, type Thread } from './thread.js';

const holdsLongRun = (message: Message): boolean =>
  isLongRun(message) || message.parts.some((part) => (part as ToolPart).messages?.some(holdsLongRun));

/** Whether the browser's own find would miss some of it. */
const isLong = (thread: Thread): boolean =>
  Boolean(thread.hasEarlier) || lengthOf(thread) > MAX_WHOLE || messagesOf(thread).some(holdsLongRun);

/** Holds the search of a long thread, which it loads when a thread becomes long. */
export class SearchSlot {
  #search?: ThreadSearch;
  /** What the reader has typed since they asked for a search that is still loading. */
  #earlyQuery?: string;
  #viewSignal?: AbortSignal;

  constructor(
    private readonly host: LitElement,
    private readonly view: ThreadView,
  ) {
    view.onScroll = () => this.#search?.paint();
  }

  get isOpen(): boolean {
    return Boolean(this.#search?.isOpen);
  }

  /** Says whether the thread has a search. */
  open(): boolean {
    const loadable = lookup('services', 'search');
    if (!loadable || !(this.isOpen || isLong(this.view.thread))) return false;
    if (this.#search) {
      this.#search.open();
      return true;
    }
    this.#earlyQuery ??= '';
    this.host.requestUpdate();
    void this.host.updateComplete.then(() => this.#focus('.early-query'));
    // The browser's own find is better than none.
    return !hasFailed(loadable);
  }

  render(thread: Thread, options: MarkdownOptions, viewState: ViewState): unknown {
    const { t } = options;
    if (thread.id !== this.view.thread.id || viewState.signal !== this.#viewSignal) {
      this.#search?.dispose();
      this.#search = this.#earlyQuery = undefined;
    }
    this.#viewSignal = viewState.signal;
    const loadable = (this.isOpen || isLong(thread)) && lookup('services', 'search');
    if (!loadable) return nothing;
    const feature = prefetch(loadable);
    if (feature) {
      adoptStyles(this.host, feature.styles);
      this.#search ??= feature.create(this.host, this.view, viewState);
      // The reader may have gone on to something else.
      if (this.#earlyQuery !== undefined && this.host.shadowRoot?.activeElement) this.#search.open(this.#earlyQuery);
      this.#earlyQuery = undefined;
      return this.#search.render(thread, options);
    }
    if (this.#earlyQuery === undefined) return nothing;
    const keep = ({ target }: Event): unknown => (this.#earlyQuery = (target as HTMLInputElement).value);
    const cancel = (): void => {
      this.#earlyQuery = undefined;
      this.#focus('.scroller');
      this.host.requestUpdate();
    };
    return html`<input class="early-query" dir="auto" aria-label=${t('findInThread')} placeholder=${t('findInThread')} @input=${keep} @keydown=${onEscape(cancel)}>${hasFailed(loadable) ? loadFailure(loadable, t) : nothing}`;
  }

  #focus(selector: string): void {
    this.host.renderRoot.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
  }
}
