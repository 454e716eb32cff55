import type { LitElement } from 'lit';
import { type AgentStore, isResponding } from '../../core/store/store.js';
import { Session, type SessionOptions } from '../../session/session.js';
import { hasUnsentInput } from '../../session/unsent-input.js';
import { fireEvent } from '../../ui/element/events.js';
import type { SessionSettings } from './session-settings.js';

const links = new WeakMap<AgentStore, PageLink>();

/** Ties a store's session to the page: it reads the settings from an element, fires events on it, and saves on unload. */
export class PageLink {
  readonly session: Session;
  #connection?: AbortController;

  /**
   * A store may outlive its element, as when a framework remounts. The next element then gets the same session, so that
   * a live run goes on and the conversation is stored once.
   */
  static for(element: SessionSettings, store: AgentStore): PageLink {
    let link = links.get(store);
    const isInUse = link && link.element !== element && link.#connection && link.element.isConnected;
    if (!link || isInUse) links.set(store, (link = new PageLink(element, store)));
    if (link.element !== element) link.session.threads.isPinned = false;
    link.element = element;
    return link;
  }

  private constructor(
    public element: SessionSettings,
    store: AgentStore,
  ) {
    // V8 keeps the shape of a literal, with its first getters, and that would keep the first element alive.
    const settings = Object.create(null) as SessionOptions;
    settings.onPermissionsChange = (permissions) =>
      fireEvent(this.element, 'agent-permissions-change', { permissions });
    for (const name of ['baseURI', ...(element.constructor as typeof LitElement).elementProperties.keys()])
      Object.defineProperty(settings, name, { enumerable: true, get: () => Reflect.get(this.element, name) });
    this.session = new Session(settings, {
      store,
      onRunEnd: (result) => fireEvent(this.element, 'agent-run-end', result),
    });
  }

  /** The element is in a page. */
  start(): void {
    if (this.#connection) return;
    const { signal } = (this.#connection = new AbortController());
    const save = (): unknown => this.session.threads.save();
    addEventListener('pagehide', save, { signal });
    document.addEventListener('visibilitychange', save, { signal });
    for (const unsubscribe of [
      this.#reportStatus(),
      this.#reportThreads(),
      this.session.viewState.subscribe(this.#watchUnload),
    ])
      signal.addEventListener('abort', unsubscribe);
    addEventListener('input', this.#watchUnload, { signal });
    this.session.start();
    this.#watchUnload();
  }

  /** The element has left the page for good. Nothing happens if another has taken its place. */
  stop(element: SessionSettings): void {
    if (element !== this.element) return;
    this.session.close();
    this.#connection?.abort();
    this.#connection = undefined;
  }

  /** The page holds something that is not stored. A write that is merely under way does not count. */
  get #wouldLose(): boolean {
    const { store, threads } = this.session;
    return hasUnsentInput(store) || threads.items.some(({ problem }) => problem === 'unsaved');
  }

  readonly #handleUnload = (event: Event): void => {
    this.session.expectUnload();
    // The browser then asks whether to leave.
    if (this.#wouldLose) event.preventDefault();
  };

  /** It listens only while there is something to lose, since a listener can keep a page out of the back-forward cache. */
  readonly #watchUnload = (): void => {
    if (/idle|error/.test(this.session.store.status) && !this.#wouldLose)
      removeEventListener('beforeunload', this.#handleUnload);
    else addEventListener('beforeunload', this.#handleUnload, { signal: this.#connection?.signal });
  };

  #reportStatus(): () => void {
    const { store } = this.session;
    let { status } = store;
    return store.subscribe(() => {
      const previous = status;
      status = store.status;
      // While a response arrives the listener is there already.
      if (status !== previous || !isResponding(status)) this.#watchUnload();
      if (status !== previous) fireEvent(this.element, 'agent-status-change', { status, previous });
    });
  }

  #reportThreads(): () => void {
    const { threads } = this.session;
    let { currentId: id, error } = threads;
    return threads.subscribe(() => {
      if (error !== threads.error && (error = threads.error)) fireEvent(this.element, 'agent-storage-error', { error });
      if (id !== threads.currentId && !threads.opening)
        fireEvent(this.element, 'agent-thread-change', { id: (id = threads.currentId) });
    });
  }
}
