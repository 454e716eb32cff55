import { ContextProvider } from '@lit/context';
import { asId, type Json, sameJson } from '../../core/json/json.js';
import type { Limits } from '../../core/limits.js';
import type { AgentStore } from '../../core/store/store.js';
import { sessionParts } from '../../session/session-parts.js';
import { replays } from '../../core/store/tap.js';
import type { ToolParts } from '../../core/tool-parts.js';
import type { Session } from '../../session/session.js';
import { announceSession, type Session as SessionApi, sessionContext } from '../../ui/element/session-context.js';
import { PageLink } from './page-link.js';
import type { SessionSettings } from './session-settings.js';

declare module '../../core/registry/registry.js' {
  interface Services {
    session: { bind(element: SessionElement): SessionBinding };
  }
}

export type SessionElement = SessionSettings & SessionApi & { load(): Promise<void> };

/** The element's properties that are the store, or live in it. */
export interface StoreSettings {
  store: AgentStore;
  state: Json;
  limits: Partial<Limits> | undefined;
  toolParts: ToolParts | undefined;
  threadId: string | null;
  draft: string;
}

/** A framework may take a few frames between removing an element and putting it somewhere else. */
const MOVE_GRACE_MS = 200;

/** Binds an element to the session of whichever store it has, and provides it to the elements below. */
export class SessionBinding implements StoreSettings {
  readonly #element: SessionElement;
  #link: PageLink;
  #removal?: ReturnType<typeof setTimeout>;
  #wasConnected = false;
  /** Kept for a store that is set after them. */
  readonly #given: Partial<Pick<StoreSettings, 'state' | 'limits'>> = {};

  constructor(element: SessionElement) {
    this.#element = element;
    this.#link = PageLink.for(element, sessionParts().createStore());
    new ContextProvider(element, { context: sessionContext, initialValue: element });
  }

  get session(): Session {
    return this.#link.session;
  }

  get store(): AgentStore {
    return this.session.store;
  }
  set store(store: AgentStore) {
    if (store === this.store) return;
    store.toolParts ??= this.toolParts;
    const { isPinned, currentId } = this.session.threads;
    const { state, limits } = this.#given;
    const snapshot = store.getSnapshot();
    const isFresh = !snapshot.messages.length && !replays.has(store);
    this.#link.stop(this.#element);
    this.#link = PageLink.for(this.#element, store);
    if (limits) store.limits = limits;
    if (state && isFresh && sameJson(snapshot.state, {})) this.state = state;
    if (isPinned && (isFresh || snapshot.id === currentId)) this.threadId = currentId;
    // The update that follows reads the settings, which may be set after the store.
    if (this.#element.isConnected) this.#link.start();
  }

  get state(): Json {
    return this.store.getSnapshot().state;
  }
  set state(state: Json) {
    this.#given.state = state;
    this.store.apply({ type: 'state-snapshot', state: state ?? {} });
  }

  get limits(): Limits {
    return this.store.limits;
  }
  set limits(limits: Partial<Limits> | undefined) {
    this.store.limits = this.#given.limits = limits;
  }

  get toolParts(): ToolParts | undefined {
    return this.store.toolParts;
  }
  set toolParts(toolParts: ToolParts | undefined) {
    this.store.toolParts = toolParts;
  }

  get threadId(): string {
    return this.store.getSnapshot().id;
  }
  set threadId(given: string | null) {
    const id = asId(given);
    const { threads } = this.session;
    threads.isPinned = Boolean(id);
    // Frameworks clear an attribute that was never set.
    if (id || this.#wasConnected) void threads.open(id);
  }

  get draft(): string {
    return this.session.viewState.draft.text;
  }
  set draft(text: string) {
    this.session.viewState.draft.edit(text);
    this.session.viewState.notify();
  }

  connect(): void {
    clearTimeout(this.#removal);
    this.#wasConnected = true;
    if (this.#link.element !== this.#element) this.#link = PageLink.for(this.#element, this.store);
    this.#link.start();
    this.refresh();
  }

  disconnect(): void {
    this.#removal = setTimeout(() => this.#link.stop(this.#element), MOVE_GRACE_MS);
  }

  /** Applies the element's present settings, and tells the elements that show it. */
  refresh(): void {
    this.session.refresh();
    announceSession(this.#element);
  }
}
