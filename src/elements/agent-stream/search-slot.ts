import { type LitElement, nothing } from 'lit';
import { prefetch } from '../../core/registry/loadable.js';
import { lookup } from '../../core/registry/registry.js';
import type { Message, ToolPart } from '../../core/transcript.js';
import type { ViewState } from '../../session/view-state.js';
import type { MarkdownOptions } from '../../ui/element/markdown-context.js';
import type { ThreadSearch } from '../../ui/renderers/message-services.js';
import { adoptStyles } from '../../ui/styles/adopt-styles.js';
import { MAX_WHOLE } from '../../ui/virtual-list/virtual-list.js';
import type { ThreadView } from './thread-view.js';
import { isLongRun, lengthOf, messagesOf, type Thread } from './thread.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    /** What stands in for `search` while that loads. Only the lazy entry needs it. */
    lazySearch: Pick<Services['search'], 'styles' | 'create'>;
  }
}

const holdsLongRun = (message: Message): boolean =>
  isLongRun(message) || message.parts.some((part) => (part as ToolPart).messages?.some(holdsLongRun));

/** Whether the browser's own find would miss some of it. */
const isLong = (thread: Thread): boolean =>
  Boolean(thread.hasEarlier) || lengthOf(thread) > MAX_WHOLE || messagesOf(thread).some(holdsLongRun);

/** Holds the search of a long thread, which it makes when a thread becomes long. */
export class SearchSlot {
  #search?: ThreadSearch;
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
    return (this.isOpen || isLong(this.view.thread)) && Boolean(this.#search?.open());
  }

  render(thread: Thread, options: MarkdownOptions, viewState: ViewState): unknown {
    if (thread.id !== this.view.thread.id || viewState.signal !== this.#viewSignal) {
      this.#search?.dispose();
      this.#search = undefined;
    }
    this.#viewSignal = viewState.signal;
    const loadable = (this.isOpen || isLong(thread)) && lookup('services', 'search');
    const feature = loadable && prefetch(lookup('services', 'lazySearch') ?? loadable);
    if (!feature) return nothing;
    adoptStyles(this.host, feature.styles);
    return (this.#search ??= feature.create(this.host, this.view, viewState)).render(thread, options);
  }
}
