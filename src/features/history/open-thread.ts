import { type AgentError, Failure, newId, ownError, type Transcript } from '../../toolkit/core.js';
import {
  type HistoryHost,
  isResponding,
  markAsChecked,
  type ThreadHead,
  type ThreadPage,
  waitAtMost,
} from '../../toolkit/history.js';
import { type Archive, heldWhole, type Opened } from './archive.js';
import { loadEarlierPages } from './earlier-pages.js';
import { historyError } from './errors.js';
import { LiveLock } from './live-lock.js';
import { type StorageLocation, ttlIn } from './location.js';
import { isStillLive, type Repeat, waitForCheck } from './send-check.js';
import { type Labels, labelsIn, readError } from './storage/read-page.js';
import { makesCopies, revisionIn } from './storage/save.js';
import { type Origin, STORAGE_TIMEOUT_MS, ThreadWriter } from './thread-writer.js';
import type { UnsavedChange } from './unsaved-change.js';

/** `overtaken` replaces what is on show whatever it is doing. */
type LoadCause = 'opened' | 'changed-elsewhere' | 'overtaken';

export interface OpenThreadHost extends Pick<HistoryHost, 'store' | 'client' | 'options'> {
  location?: StorageLocation;
  archive: Archive;
  onSaved(head: ThreadHead): void;
  onError(error: AgentError): void;
  /** Another conversation is on show, and not because the host restored one. */
  onOpened(): void;
  /** The conversation on show is no longer stored. */
  onDeleted(): void;
  onChange(): void;
}

/** The conversation on show, as storage sees it: opening it, writing it, its earlier pages, and leaving it. */
export class OpenThread {
  /** Present while a conversation is being loaded. */
  opening?: Promise<void>;
  /** How it stood in storage when it came on show. */
  origin: Origin;
  labels: Labels = {};
  /** Present while the conversation that should be on show could not be loaded. It tries again. */
  loadAgain?: () => Promise<void>;
  /** Each conversation that opens gets a new one, so a late load can tell that it is stale. */
  #writer?: ThreadWriter;
  #paging?: Promise<void>;
  #isOwnRestore = false;
  /** Its last answer is arriving in another tab. */
  #isLiveElsewhere = false;
  /** Present from the start of a run until its first request leaves. */
  #repeat?: Repeat;
  readonly #lock: LiveLock;
  readonly #unsubscribe: () => void;

  constructor(
    private readonly host: OpenThreadHost,
    origin: Origin = { start: 0, head: null },
  ) {
    this.origin = origin;
    this.#lock = new LiveLock(host.location?.name ?? '');
    // A transcript that the host restores is stored in place of whatever had its id.
    this.#unsubscribe = host.store.onEvent(({ type }) => {
      if (type === 'run-end') this.#repeat = undefined;
      if (type !== 'restore' || this.#isOwnRestore) return;
      this.opening = undefined;
      host.archive.held.forget(this.id);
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

  /** The empty conversation stands in for one that is loading, or could not be loaded. */
  get isAwaited(): boolean {
    return this.isEmpty && Boolean(this.opening ?? this.loadAgain);
  }

  /** The index of its first loaded message. */
  get start(): number {
    return this.#writer?.start ?? 0;
  }

  /** Storage has refused what is on show, or is taking too long. */
  get hasFailed(): boolean {
    return Boolean(this.#writer?.hasFailed);
  }

  get unsaved(): UnsavedChange | undefined {
    return this.#writer?.unsaved;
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
    const labels = (this.labels = labelsIn(origin.head ?? undefined));
    this.origin = origin;
    this.#reset();
    const noteProgress = (): void =>
      this.#lock.hold(location?.isShared && isResponding(store.status) && !this.#writer?.isLeft ? this.id : undefined);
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
          labels,
          onSaved: (head) => {
            // Other tabs load it when the lock is free, so that waits for the last write.
            if (!head.live || isResponding(store.status) || store.status === 'waiting_confirmation') noteProgress();
            onSaved(head);
          },
          onError: (error) => (noteProgress(), onError(error)),
          onOvertaken: () => this.#load(this.id, 'overtaken'),
          repeatOn: (stored) => this.#repeatOn(stored),
        },
        origin,
        previous,
      );
    onChange();
  }

  /** Whether it is on show, and not just its id while it loads or after it could not be loaded. */
  shows(id: string): boolean {
    return id === this.id && !this.isAwaited;
  }

  relabel({ title, ...labels }: Labels & { title?: string }): unknown {
    Object.assign(this.labels, labels);
    this.#writer?.noteLabelsChanged();
    if (!('pinned' in labels)) return this.host.store.apply({ type: 'thread-update', title: title ?? '' });
    this.host.onChange();
    return this.flush();
  }

  beforeRun(repeat: Repeat): void {
    const { store } = this.host;
    const writer = this.#writer;
    const isIdle = !isResponding(store.status) && (this.isEmpty || !writer?.hasUnsavedWork);
    const wasLiveElsewhere = this.#isLiveElsewhere && isIdle;
    this.#isLiveElsewhere = false;
    if (wasLiveElsewhere && writer) {
      store.apply({ type: 'run-end', status: 'interrupted' });
      // The other tab's request has left, so it is this one that has to give way or go on in a copy.
      writer.revision = newId();
    }
    this.#repeat = isIdle ? repeat : undefined;
  }

  /** Writes before a request, which then goes out on the latest version and under the id that it will keep. */
  check(): Promise<unknown> | undefined {
    const repeat = this.#repeat;
    const end = (): unknown => this.#repeat === repeat && (this.#repeat = undefined);
    const writer = this.#writer;
    const writing = this.host.location?.isShared && !this.hasFailed && writer?.flush();
    return writer && writing ? waitForCheck(writer, writing).then(end) : void end();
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
    const writing = writer?.flush();
    const held = writer
      ? writer.unsaved
      : !this.isEmpty && heldWhole(transcript, store.getSnapshot().lastEventAt ?? Date.now(), Infinity, this.labels);
    this.discard();
    if (!held) return;
    const { messages, branches } = transcript;
    const kept = { ...held, page: { head: held.change.head, start, messages, branches }, hasFailed: writer?.hasFailed };
    archive.held.hold(kept);
    if (!writer) return;
    void writing?.then(() => writer.hasUnsaved || archive.held.release(kept)).then(this.host.onChange);
    void archive.writes.ended(transcript.id).then(() => ((kept.hasFailed = true), this.host.onChange()));
  }

  /** Stops writing the conversation, and does not keep it. */
  discard(): void {
    void this.host.archive.writes.add(this.#writer);
    this.#writer = this.opening = undefined;
    this.#reset();
  }

  /** The page is going away, perhaps into the back-forward cache. Whoever reads its last write learns that. */
  hide(): void {
    if (isResponding(this.host.store.status) && !this.#isLiveElsewhere) this.#writer?.noteLeft();
    void this.flush();
    this.#lock.hold(undefined);
  }

  /** The page is back from that cache. If its unsaved changes went to the journal, it drops them and follows storage. */
  giveWay(isInJournal: boolean): void {
    const writer = this.#writer;
    if (!writer) return;
    writer.isLeft = undefined;
    if (!isInJournal || !this.#isBusy) return;
    this.host.client.suspend();
    writer.dropUnsaved();
    // What is on show is no longer any stored version.
    writer.revision = newId();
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
    const { store, location, archive, onError, onChange } = this.host;
    const held = location ? undefined : archive.read(id, undefined);
    const state = this.isEmpty ? store.getSnapshot().state : {};
    // Set first, so that nobody takes the empty conversation for the one that was chosen.
    this.opening = location && choose && Promise.resolve();
    this.#restore(held?.transcript ?? { version: 1, id, messages: [], state }, held ?? { start: 0, head: null });
    if (!location || !choose) return;
    const writer = this.#writer;
    const isWanted = (): boolean => writer === this.#writer && this.isEmpty;
    const fail = (thrown?: unknown): void => {
      if (writer !== this.#writer) return;
      this.loadAgain = load;
      onError(readError(thrown));
    };
    const load = async (): Promise<void> => {
      try {
        const chosen = await choose();
        if (chosen && isWanted()) await this.#load(chosen, 'opened');
        if (writer === this.#writer) this.loadAgain = undefined;
      } catch (thrown) {
        fail(thrown);
      }
      onChange();
    };
    const done = (this.opening = waitAtMost(STORAGE_TIMEOUT_MS, load(), fail).then(() => {
      if (this.opening === done) this.opening = undefined;
      onChange();
    }));
    onChange();
  }

  /** Loads what another tab or device has changed, unless this tab has unsaved changes. `isForced` ends a live run. */
  async refresh(isForced = false): Promise<void> {
    if (isForced ? this.#writer?.hasUnsavedWork : this.#isBusy) return;
    const revision = await revisionIn(this.host.location?.storage, this.id);
    if (!revision || revision !== this.#writer?.revision)
      await this.#load(this.id, isForced ? 'overtaken' : 'changed-elsewhere');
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
    this.discard();
  }

  get #isBusy(): boolean {
    return isResponding(this.host.store.status) || Boolean(this.#writer?.hasUnsaved);
  }

  #reset(): void {
    this.#lock.hold(undefined);
    this.#isLiveElsewhere = false;
    this.#repeat = this.loadAgain = undefined;
  }

  /** With `isDue`, the conversation is shown again even if storage has not changed. */
  async #load(id: string, cause: LoadCause, isDue = false): Promise<void> {
    const writer = this.#writer;
    const revision = writer?.revision;
    const opened = await this.host.archive.open(id);
    const isLiveElsewhere = opened?.head?.live && (await this.#lock.isHeldElsewhere(id));
    // An empty conversation is replaced even if the host has set its state meanwhile.
    const hasMovedOn = !this.isEmpty && (this.#isBusy || revision !== writer?.revision);
    if (writer !== this.#writer || (cause !== 'overtaken' && hasMovedOn)) return;
    if (!opened) return writer?.revision ? this.host.onDeleted() : undefined;
    const { head } = opened;
    if (head?.revision && head.revision === writer?.revision && !isDue) return;
    // Loading it anew would drop a response that is held open for an approval.
    if (cause === 'changed-elsewhere' && head && writer?.adoptLabels(head)) return;
    this.#show(opened, isLiveElsewhere);
    if (head?.live?.bookmark) this.host.client.resume(head.live.bookmark, cause !== 'opened');
    if (isLiveElsewhere) void this.#loadWhenEnded(id);
  }

  /** The other tab may close, and then what it stored last shows as stopped. */
  async #loadWhenEnded(id: string): Promise<void> {
    const writer = this.#writer;
    this.#isLiveElsewhere = true;
    await this.#lock.whenFree(id);
    if (writer !== this.#writer || !this.#isLiveElsewhere) return;
    await this.#load(id, 'changed-elsewhere', true).catch((thrown) => this.host.onError(readError(thrown)));
  }

  async #repeatOn(stored: ThreadPage | undefined): Promise<boolean> {
    const { store, archive, location, onDeleted } = this.host;
    const repeat = this.#repeat;
    // Two that write at once must not end each other's response.
    const isLive = repeat && stored?.head.live && (await isStillLive(stored.head, this.#lock, location));
    if (!repeat || repeat !== this.#repeat || isLive || !isResponding(store.status)) return false;
    const opened = archive.read(this.id, stored);
    this.#writer?.dropUnsaved();
    repeat(() => (opened ? this.#show(opened) : onDeleted()));
    return true;
  }

  #show(opened: Opened, isLiveElsewhere?: boolean): void {
    const { transcript, unsaved, isDamaged } = opened;
    if (!unsaved && makesCopies(this.host.location?.storage)) markAsChecked(transcript.messages);
    this.#restore(transcript, opened, isLiveElsewhere);
    if (isDamaged) this.host.onError(historyError('storage_damaged'));
  }

  #restore(transcript: Transcript, origin: Origin, isLiveElsewhere?: boolean): void {
    const { store, archive } = this.host;
    const [hasEarlier, wasLive] = [origin.start > 0, Boolean(origin.head?.live)];
    archive.held.release(origin.unsaved);
    void this.#writer?.detach();
    this.#isOwnRestore = true;
    try {
      store.apply({ type: 'restore', transcript, hasEarlier, wasLive, isLiveElsewhere });
    } finally {
      this.#isOwnRestore = false;
    }
    this.host.onOpened();
    this.adopt(origin);
  }
}
