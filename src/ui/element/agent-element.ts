import { type ViewState, viewStateOf } from '../../session/view-state.js';
import { LinkedElement } from './linked-element.js';
import type { MarkdownContext } from './markdown-context.js';
import { keepKeysFromPage } from './page-keys.js';
import { sameFields } from './same-fields.js';
import { tabStopsIn } from './tab-stops.js';

/** The base of every element that shows a conversation: it finds the store, the session and the language. */
export class AgentElement extends LinkedElement {
  #markdownContext?: MarkdownContext;

  /** @internal */
  protected get viewState(): ViewState {
    // A card with no store uses its list's state, so that the state survives when the card is recycled.
    const { host } = this.getRootNode() as Partial<ShadowRoot>;
    return !this.source && host instanceof AgentElement ? host.viewState : viewStateOf(this.source ?? this);
  }

  /**
   * The same object for as long as nothing in it changes.
   * @internal
   */
  protected get markdownContext(): MarkdownContext {
    const next = { ...this.markdownOptions, loadedImages: this.viewState.loadedImages };
    return sameFields(next, this.#markdownContext) ? this.#markdownContext : (this.#markdownContext = next);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    keepKeysFromPage(this);
  }

  /** Moves focus to the first control inside, unless the element has a `tabindex` of its own. */
  override focus(options?: FocusOptions): void {
    if (this.hasAttribute('tabindex')) super.focus(options);
    else tabStopsIn(this)[0]?.focus(options);
  }
}
