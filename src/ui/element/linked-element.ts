import { ContextEvent } from '@lit/context';
import { LitElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { DEFAULT_LIMITS } from '../../core/limits.js';
import { register } from '../../core/registry/registry.js';
import type { AgentStore } from '../../core/store/store.js';
import english from '../strings/english.js';
import type { Strings, Translate } from '../strings/strings.js';
import type { MarkdownOptions } from './markdown-context.js';
import { RegistryController } from '../controllers/registry-controller.js';
import { joinPage } from './join-page.js';
import { LanguageController } from '../strings/language-controller.js';
import { sameFields } from './same-fields.js';
import { type MarkdownSettings, type Session, sessionContext, sessionOf, watchSessions } from './session-context.js';

// English stands in for every other language, so it comes with the first element that draws any text.
register(english, { fallback: true });

/** An element that finds its store, its session and its language. */
export class LinkedElement extends LitElement {
  /** The store to show. It comes before `for` and the nearest session. */
  @property({ attribute: false }) store?: AgentStore;
  /** The id of the session to show, in place of the nearest one above. */
  @property() for = '';
  /** Your own words for strings of the interface, by key. They come before the session's. */
  @property({ attribute: false }) strings?: Partial<Strings>;

  readonly #language = new LanguageController(this, () => this.#session);
  #session?: Session;
  #markdownOptions?: MarkdownOptions;
  #unwatch?: () => void;

  constructor() {
    super();
    new RegistryController(this);
  }

  /** The session that it is in, or is linked to with `for`. */
  protected get session(): Session | undefined {
    return this.#session;
  }

  /** The store that it shows: its own, or else the session's. */
  protected get source(): AgentStore | undefined {
    return this.store ?? this.#session?.store;
  }

  /** Gives a string in the reader's language. */
  protected get t(): Translate {
    return this.#language.t;
  }

  /**
   * The element's own Markdown settings, which override the session's.
   * @internal
   */
  protected get markdownSettings(): Partial<MarkdownSettings> {
    return {};
  }

  /**
   * The same object for as long as nothing in it changes.
   * @internal
   */
  protected get markdownOptions(): MarkdownOptions {
    const { imageHosts, allowHtml, fadeText, fenceRenderers } = this.markdownSettings;
    const next: MarkdownOptions = {
      host: this,
      session: this.#session,
      store: this.source,
      t: this.t,
      imageHosts: imageHosts || (this.#session?.imageHosts ?? ''),
      limits: this.source?.limits ?? DEFAULT_LIMITS,
      allowHtml: allowHtml || this.#session?.allowHtml,
      fadeText: fadeText || this.#session?.fadeText,
      fenceRenderers: fenceRenderers ?? this.#session?.fenceRenderers,
    };
    return sameFields(next, this.#markdownOptions) ? this.#markdownOptions : (this.#markdownOptions = next);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    joinPage(this);
    this.#link();
    this.#unwatch = watchSessions((changed) => {
      this.#link();
      if (changed === this.#session) this.requestUpdate();
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#unwatch?.();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('store') || changed.has('for')) this.#session = this.#findSession();
  }

  /**
   * Renders now if the element never has, since a framework may call `focus` right after mounting it.
   * @internal
   */
  protected drawFirst(): void {
    if (this.isConnected && !this.hasUpdated) this.performUpdate();
  }

  #link(): void {
    const session = this.#findSession();
    if (session === this.#session) return;
    this.#session = session;
    this.requestUpdate();
  }

  #findSession(): Session | undefined {
    if (this.store) return sessionOf(this.store);
    const id = this.for?.trim();
    const named = id && ((this.getRootNode() as Partial<Document>).getElementById?.(id) ?? document.getElementById(id));
    // With `for`, the context request is dispatched on the named session, which answers it for this element.
    const asked = id ? named : this;
    let found: Session | undefined;
    if (asked) asked.dispatchEvent(new ContextEvent(sessionContext, this, (session) => (found = session)));
    return !id || (found as unknown) === named ? found : undefined;
  }
}
