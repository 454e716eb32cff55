import { type AgentError, describeThrown, ownError } from '../core/errors.js';
import { newId } from '../core/util/ids.js';
import { asId } from '../core/json/json.js';
import { Listeners } from '../core/util/listeners.js';
import { onRegistryChange } from '../core/registry/changes.js';
import { peek, prefetch } from '../core/registry/loadable.js';
import { lookup } from '../core/registry/registry.js';
import type { ThreadInfo, ThreadList } from '../core/threads.js';
import type { Transcript } from '../core/transcript.js';
import type { HistoryBacklog, HistoryHost, SessionHistory } from './history-service.js';
import { loadService } from '../core/registry/load-part.js';
import { type PersistOptions, storageKeyOf } from './persist.js';
import { threadPreviewOf } from './preview.js';
import type { SessionThreads } from './session-parts.js';

/**
 * A session's conversations. It holds the open one by itself, and hands over to the service `history` once that is
 * there. It loads the service when the options ask for storage, or when there is a second conversation.
 */
export class LazyThreads implements SessionThreads {
  isPinned = false;
  history?: SessionHistory;
  readonly #host: HistoryHost;
  readonly #listeners = new Listeners<[]>();
  #backlog: HistoryBacklog = { left: [] };
  #items: readonly ThreadInfo[] = [];
  #opening?: Promise<void>;
  #error?: AgentError;
  /** Absent until the first `configure`. */
  #storageKey?: string;
  /** A deletion that has to end before storage may be read. */
  #clearing?: Promise<unknown>;
  /** Present from `configure` until `close`. */
  #unwatch?: () => void;

  constructor(host: Omit<HistoryHost, 'isPinned'>) {
    this.#host = { ...host, isPinned: () => this.isPinned };
    host.store.onEvent(({ type }) => {
      if (this.history) return;
      if (type === 'restore') this.#backlog.isRestored = !this.#isEmpty;
      if (['restore', 'message', 'thread-update', 'run-end'].includes(type)) this.#publish();
    });
    if (!this.#handOver()) this.#publish();
  }

  get items(): readonly ThreadInfo[] {
    return this.history?.items ?? this.#items;
  }

  get currentId(): string {
    return this.#host.store.getSnapshot().id;
  }

  get opening(): Promise<void> | undefined {
    // It lasts through the handover, so that a message which waits for it is not taken to be for another conversation.
    return this.history?.opening ?? this.#opening;
  }

  get error(): AgentError | undefined {
    return this.history ? this.history.error : this.#error;
  }

  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  /** Applies the current options. Another agent or person means other conversations. */
  configure(): void {
    const previous = this.#storageKey;
    const key = (this.#storageKey = storageKeyOf(this.#host.options));
    this.#unwatch ??= onRegistryChange(() => this.#keepLoading());
    if (this.history) return this.history.configure();
    if (previous && key !== previous) this.#forget();
    if (!this.#handOver() && key && key !== previous) this.#startOpening();
  }

  /** Writes what is unsaved now. */
  save(): Promise<unknown> | undefined {
    return this.history?.save();
  }

  /** Stops listening and loading, until the next `configure`. */
  close(): void {
    this.#unwatch?.();
    this.#unwatch = undefined;
    this.history?.close();
  }

  async open(given?: string): Promise<void> {
    if (this.#handOver()) return this.history?.open(given);
    const id = asId(given);
    if (id === this.currentId) return this.#opening;
    const { store, client, draft, onSwitch } = this.#host;
    const { left } = this.#backlog;
    onSwitch();
    if (!store.getSnapshot().waiting.length) client.suspend();
    if (!this.#isEmpty) {
      if (lookup('services', 'history'))
        left.push({ transcript: store.getTranscript(), updatedAt: Date.now(), draft: draft.text });
      draft.text = '';
    }
    this.#backlog.opened = { id };
    if (left.some(({ transcript }) => transcript.id === id)) this.#startOpening();
    this.#showEmpty(id);
    this.#keepLoading();
    await this.#opening;
  }

  rename(id: string, title: string): Promise<boolean> {
    return this.#attempt((history) => history.rename(id, title));
  }

  pin(id: string, isPinned: boolean): Promise<boolean> {
    return this.#attempt((history) => history.pin(id, isPinned));
  }

  retry(): Promise<boolean> {
    return this.#attempt((history) => history.retry());
  }

  delete(id: string): Promise<boolean> {
    return this.#attempt((history) => history.delete(id));
  }

  export(id: string): Promise<Transcript | undefined> {
    return this.#withHistory((history) => history.export(id));
  }

  import(transcript: unknown, updatedAt?: number): Promise<string> {
    return this.#withHistory((history) => history.import(transcript, updatedAt));
  }

  importAll(entries: Parameters<ThreadList['importAll']>[0]): Promise<(string | undefined)[]> {
    return this.#withHistory((history) => history.importAll(entries));
  }

  /** Only a conversation that history opened has earlier pages. */
  async loadEarlier(): Promise<boolean> {
    return this.history?.loadEarlier() ?? true;
  }

  async loadAll(): Promise<void> {
    await this.history?.loadAll();
  }

  clearError(): void {
    this.#error = undefined;
    this.history?.clearError();
    this.#publish();
  }

  /** Deletes every conversation and draft under `options`, which are the session's as they were at the call. */
  async clear(options: PersistOptions = { ...this.#host.options }): Promise<void> {
    const key = storageKeyOf(options);
    if (key === this.#storageKey) {
      if (this.history) return this.history.clear();
      this.#forget();
    }
    if (!key) return;
    const deletion = loadService('history').then((service) => service.clear(options));
    const clearing = (this.#clearing = Promise.allSettled([this.#clearing, deletion]).then(() => {
      if (this.#clearing === clearing) this.#clearing = undefined;
      this.#keepLoading();
    }));
    return deletion;
  }

  get #isEmpty(): boolean {
    return !this.#host.store.getSnapshot().messages.length;
  }

  /** Makes the history as soon as its code is there. Says whether there is one. */
  #handOver(): boolean {
    const service = !this.history && !this.#clearing && peek(lookup('services', 'history'));
    if (service) {
      const { draft } = this.#host;
      // What was typed while storage loaded is added to the stored draft, and does not replace it.
      const typed = this.#storageKey ? draft.text : '';
      if (typed) draft.text = '';
      const history = (this.history = service.create(this.#host, this.#backlog));
      history.subscribe(() => this.#listeners.call());
      if (this.#storageKey !== undefined) history.configure();
      if (!this.#unwatch) history.close();
      history.catchUp(this.#backlog);
      this.#backlog = { left: [] };
      const stored = draft.text;
      if (typed !== stored) draft.text += typed;
      if (typed) history.saveDraft(stored);
      this.#listeners.call();
    }
    return Boolean(this.history);
  }

  /** After a failed load, the registry announces a change when it is time to try again. */
  #keepLoading(): void {
    if (!this.#handOver() && (this.#storageKey || this.#backlog.left.length)) prefetch(lookup('services', 'history'));
  }

  #attempt(use: (history: SessionHistory) => Promise<boolean>): Promise<boolean> {
    return this.#withHistory(use).catch(() => false);
  }

  async #withHistory<T>(use: (history: SessionHistory) => Promise<T>): Promise<T> {
    const key = this.#storageKey;
    if (!this.#handOver()) {
      try {
        await loadService('history');
      } catch (thrown) {
        this.#error ??= { ...ownError('storage_failed', { detail: describeThrown(thrown) }), key: 'storage_unread' };
        this.#publish();
        throw thrown;
      }
      while (this.#clearing) await this.#clearing;
      this.#handOver();
    }
    if (!this.history || (key && key !== this.#storageKey)) throw new Error('The history changed meanwhile.');
    return use(this.history);
  }

  #startOpening(): void {
    const end = (): void => {
      if (this.#opening === opening) this.#opening = undefined;
      this.#publish();
    };
    const opening = (this.#opening = this.#withHistory(async (history) => history.opening).then(end, end));
    this.#publish();
  }

  #forget(): void {
    const { draft, onSwitch, onForget } = this.#host;
    onSwitch();
    draft.text = '';
    onForget();
    this.#backlog = { left: [] };
    this.#showEmpty(this.isPinned ? this.currentId : undefined);
  }

  #showEmpty(id = newId()): void {
    const { store } = this.#host;
    const state = this.#isEmpty ? store.getSnapshot().state : {};
    store.apply({ type: 'restore', transcript: { version: 1, id, messages: [], state } });
  }

  #publish(): void {
    const { id, title, messages, lastEventAt: updatedAt = 0 } = this.#host.store.getSnapshot();
    this.#items = messages.length ? [{ id, title, updatedAt, preview: threadPreviewOf(messages) }] : [];
    this.#listeners.call();
  }
}
