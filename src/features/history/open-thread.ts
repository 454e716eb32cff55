import { type AgentError, Failure, newId, ownError, type Transcript } from '../../toolkit/core.js';
import { type HistoryHost, isResponding, markAsChecked, type ThreadHead, waitAtMost } from '../../toolkit/history.js';
import type { Archive, Opened } from './archive.js';
import { loadEarlierPages } from './earlier-pages.js';
import { type StorageLocation, ttlIn } from './location.js';
import { storageError } from './storage/read-page.js';
import { makesCopies } from './storage/save.js';
import { type Origin, STORAGE_TIMEOUT_MS, ThreadWriter } from './thread-writer.js';
import { historyError } from './errors.js';

export interface OpenThreadHost extends Pick<HistoryHost, 'store' | 'client' | 'options'> {
  location?: StorageLocation;
  archive: Archive;
  onSaved(head: ThreadHead): void;
  onError(error: AgentError): void;
  /** Another conversation is on show, and not because the host restored one. */
  onOpened(): void;
  onChange(): void;
}

/** The conversation on show, as storage sees it: opening it, writing it, its earlier pages, and leaving it. */
export class OpenThread {
  /** Present while a conversation is being loaded. */
  opening?: Promise<void>;
  /** How it stood in storage when it came on show. */
  origin: Origin;
  /** Each conversation that opens gets a new one, so a late load can tell that it is stale. */
  #writer?: ThreadWriter;
  #paging?: Promise<void>;
  #isOwnRestore = false;
  readonly #unsubscribe: () => void;

  constructor(
    private readonly host: OpenThreadHost,
    origin: Origin = { start: 0, head: null },
  ) {
    this.origin = origin;
    // A transcript that the host restores is stored in place of whatever had its id.
    this.#unsubscribe = host.store.onEvent(({ type }) => {
      if (type !== 'restore' || this.#isOwnRestore) return;
      this.opening = undefined;
      host.archive.release(this.id);
      this.adopt({ start: 0 });
    });
  }

  get id(): string {
    return this.host.store.getSnapshot().id;
  }

  get isEmpty(): boolean {
    const { history, turn } = this.host.store.getSnapshot();
    return !history.length && !turn.length;
  }

  /** The index of its first loaded message. */
  get start(): number {
    return this.#writer?.start ?? 0;
  }

  /** What is loaded of it. It shares its values with the store. */
  get loaded(): Pick<Opened, 'transcript' | 'start'> {
    const { store } = this.host;
    return {
      transcript: { ...store.getHead(), messages: [...store.getSnapshot().messages] },
      start: this.start,
    };
  }

  /** Starts to write the conversation that is on show. */
  adopt(origin: Origin): void {
    const { store, client, location, options, archive, onSaved, onError, onChange } = this.host;
    const previous = archive.writes.add(this.#writer);
    this.origin = origin;
    this.#writer =
      location &&
      new ThreadWriter(
        store,
        {
          get storage() {
            return location.storage;
          },
          get ttl() {
            return ttlIn(options);
          },
          get bookmark() {
            return client.bookmark;
          },
          onSaved,
          onError,
          onOvertaken: () => this.#load(this.id, 'overtaken'),
        },
        origin,
        previous,
      );
    onChange();
  }

  /** Resolves when what is on show has been written, or storage has timed out. */
  flush(): Promise<unknown> | undefined {
    const writing = this.#writer?.flush();
    return writing && waitAtMost(STORAGE_TIMEOUT_MS, writing, () => this.host.onError(ownError('storage_failed')));
  }

  /** Writes before something that must not happen twice. Rejects if another tab may have done it. */
  claim(): Promise<unknown> | undefined {
    const writer = this.#writer;
    return this.flush()?.then(() => {
      if (writer?.isBehind && writer === this.#writer) throw new Failure(ownError('storage_failed'));
    });
  }

  /** Ends the run and saves the conversation, or else keeps it in memory. */
  leave(): void {
    const { store, client, archive } = this.host;
    // An approval that holds its connection open can still be answered later, so it is saved unchanged.
    if (!store.getSnapshot().waiting.length) client.suspend();
    const { transcript, start } = this.loaded;
    const writer = this.#writer;
    void writer?.flush()?.then(() => writer.hasUnsaved || archive.noteWritten(transcript));
    this.discard();
    if (this.isEmpty || (writer && !writer.hasUnsaved)) return;
    archive.hold(transcript, store.getSnapshot().lastEventAt ?? Date.now(), start);
  }

  /** Stops writing the conversation, and does not keep it. */
  discard(): void {
    void this.host.archive.writes.add(this.#writer);
    this.#writer = this.opening = undefined;
  }

  /** Another tab deleted the conversation on show. Gives a function that undoes a write which raced with that. */
  noteDeleted(): () => Promise<void> {
    const { id, host } = this;
    const writer = this.#writer;
    return async () => {
      await host.archive.writes.ended(id);
      if (writer) await host.archive.undo(writer);
    };
  }

  /** Shows an empty conversation at once, and then the stored one that `choose` names, if there is one. */
  open(id: string = newId(), choose?: () => Promise<string | undefined>): void {
    const { store, location, archive } = this.host;
    const held = location ? undefined : archive.release(id);
    const state = this.isEmpty ? store.getSnapshot().state : {};
    // Set first, so that nobody takes the empty conversation for the one that was chosen.
    this.opening = location && choose && Promise.resolve();
    this.#restore(held?.transcript ?? { version: 1, id, messages: [], state }, { start: 0, head: null });
    if (!location || !choose) return;
    const writer = this.#writer;
    const load = async (): Promise<void> => {
      const chosen = await choose();
      if (chosen && writer === this.#writer && this.isEmpty) await this.#load(chosen, 'opened');
    };
    const opening = waitAtMost(STORAGE_TIMEOUT_MS, this.#reporting(load()), () =>
      this.host.onError(ownError('storage_failed')),
    );
    const done = (this.opening = opening.then(() => {
      if (this.opening === done) this.opening = undefined;
      this.host.onChange();
    }));
    this.host.onChange();
  }

  /** Loads another tab's changes, unless this tab has unsaved ones. */
  async refresh(): Promise<void> {
    if (!this.#isBusy) await this.#reporting(this.#load(this.id, 'changed-elsewhere'));
  }

  /** Loads the page before the first message on show, or every page. */
  loadEarlier(isAll = false): Promise<void> {
    const { store, location } = this.host;
    const writer = this.#writer;
    const loading = (): Promise<void> =>
      loadEarlierPages(store, location, writer, isAll, () => writer === this.#writer);
    return (this.#paging ??= loading().finally(() => (this.#paging = undefined)));
  }

  close(): void {
    this.#unsubscribe();
  }

  get #isBusy(): boolean {
    return isResponding(this.host.store.status) || Boolean(this.#writer?.hasUnsaved);
  }

  async #load(id: string, cause: 'opened' | 'changed-elsewhere' | 'overtaken'): Promise<void> {
    const { client, archive, onError } = this.host;
    const isForced = cause === 'overtaken';
    const writer = this.#writer;
    const revision = writer?.revision;
    const opened = await archive.open(id);
    // An empty conversation is replaced even if the host has set its state meanwhile.
    const hasMovedOn = !this.isEmpty && (this.#isBusy || revision !== this.#writer?.revision);
    if (writer !== this.#writer || (!isForced && hasMovedOn)) return;
    if (!opened) return isForced ? this.open() : undefined;
    const { transcript, head, isDamaged } = opened;
    if (head?.revision && head.revision === this.#writer?.revision) return;
    // Loading it anew would drop a response that is held open for an approval.
    if (cause === 'changed-elsewhere' && head && this.#writer?.adoptRename(head)) return;
    archive.release(id);
    if (head && makesCopies(this.host.location?.storage)) markAsChecked(transcript.messages);
    this.#restore(transcript, opened);
    if (isDamaged) onError(historyError('storage_damaged'));
    if (head?.live?.bookmark) client.resume(head.live.bookmark, cause !== 'opened');
  }

  #restore(transcript: Transcript, origin: Origin): void {
    const { store } = this.host;
    void this.#writer?.detach();
    this.#isOwnRestore = true;
    try {
      store.apply({ type: 'restore', transcript, hasEarlier: origin.start > 0, wasLive: Boolean(origin.head?.live) });
    } finally {
      this.#isOwnRestore = false;
    }
    this.host.onOpened();
    this.adopt(origin);
  }

  #reporting(work: Promise<void>): Promise<void> {
    return work.catch((thrown) => this.host.onError(storageError(thrown)));
  }
}
