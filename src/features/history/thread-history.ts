import { type AgentError, copyJson, Listeners, newId, type Transcript } from '../../toolkit/core.js';
import {
  asId,
  type HistoryBacklog,
  type HistoryHost,
  isReplay,
  isResponding,
  readTranscript,
  type SessionHistory,
  type ThreadHead,
  type ThreadInfo,
  waitAtMost,
} from '../../toolkit/history.js';
import { Archive, heldWhole } from './archive.js';
import { ExpiryTimer } from './expiry.js';
import { LastShown } from './last-shown.js';
import { LISTED_EVENTS, withOpenThread } from './listing.js';
import { locationFor, type StorageLocation, ttlIn } from './location.js';
import { Notes } from './notes.js';
import { OpenThread } from './open-thread.js';
import { OtherTabs, type TabMessage } from './other-tabs.js';
import { watchPage } from './page-events.js';
import { RetryTimer } from './retry-timer.js';
import { type Labels, labelsIn, readError, storageError } from './storage/read-page.js';
import { StoredDrafts } from './stored-drafts.js';
import { type Origin, STORAGE_TIMEOUT_MS } from './thread-writer.js';
import { throttle } from './throttle.js';

/** A session's conversations: the one on show and the others, in storage or else in memory. */
export class ThreadHistory implements SessionHistory {
  items: readonly ThreadInfo[] = [];
  error?: AgentError;
  readonly keeper: SessionHistory['keeper'] = {
    save: () => this.#open.claim(),
    check: () => this.#open.check(),
    loadAll: () =>
      this.#host.store.getSnapshot().hasEarlier ? this.#attempt(() => this.loadAll(), readError) : undefined,
  };
  readonly #host: HistoryHost;
  #location?: StorageLocation;
  #archive!: Archive;
  #open!: OpenThread;
  #drafts!: StoredDrafts;
  #isClosed = false;
  #isListUnread = false;
  /** The journal took all that was unsaved when the page was last hidden. */
  #isInJournal = false;
  #unwatchPage?: () => void;
  /** The conversation that `error` was reported in. */
  #errorId?: string;
  /** Storage has worked since `error` was reported. */
  #hasRecovered = false;
  /** What a deleted conversation had beside its transcript, for when Undo imports it again. */
  readonly #deleted = new Map<string, { draft: string; labels: Labels }>();
  readonly #retryTimer = new RetryTimer(() => this.retry());
  readonly #lastShown = new LastShown();
  readonly #expiry: ExpiryTimer;
  readonly #tabs = new OtherTabs((message) => void this.#attempt(() => this.#handleMessage(message), readError));
  readonly #throttledRefresh = throttle(() => this.#refresh());
  /** Nobody asked for it, so a failure is not reported. */
  readonly #wake = throttle(() =>
    Promise.all([this.retry(), this.#catchUp()]).then(
      () => undefined,
      () => undefined,
    ),
  );
  readonly #listeners = new Listeners<[]>();

  constructor(host: HistoryHost, origin?: Origin) {
    this.#host = host;
    this.#expiry = new ExpiryTimer(host.options, () => void this.#attempt(() => this.#refresh()));
    this.#setUp(undefined, origin);
    host.store.onEvent(({ type }) => LISTED_EVENTS.includes(type) && this.#publish());
    this.#publish();
  }

  get currentId(): string {
    return this.#open.id;
  }

  get opening(): Promise<void> | undefined {
    return this.#open.opening;
  }

  saveDraft(previous: string): void {
    this.#drafts.save(this.opening || this.#open.loadAgain ? previous : undefined);
    this.#expiry.touch();
    if (this.opening || this.#open.loadAgain || !this.#open.isEmpty || this.#lastShown.isNewByChoice) return;
    // A reload comes back to this draft, even if another tab has begun a conversation by then.
    this.#lastShown.isNewByChoice = true;
    this.#lastShown.note(undefined);
  }

  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  configure(): void {
    let location: StorageLocation | undefined;
    try {
      // A replay shows a recording, which is not this user's conversation.
      location = isReplay(this.#host.store) ? undefined : locationFor(this.#host.options);
    } catch (thrown) {
      this.#report(storageError(thrown));
    }
    if (location?.name !== this.#location?.name) {
      this.#moveTo(location);
    } else if (this.#isClosed && location) {
      // Time has passed, and messages from other tabs were missed.
      void this.#attempt(() => this.#catchUp(), readError);
    }
    this.#isClosed = false;
    this.#watchExpiry();
    this.#tabs.listen(this.#location);
    this.#unwatchPage ??=
      this.#location &&
      watchPage(this.#location, {
        onWake: this.#wake,
        onChange: (id) => void this.#attempt(() => this.#handleMessage({ id: asId(id) }), readError),
        onHide: () => this.#handleHide(),
        onReturn: () => void this.#attempt(() => this.#handleReturn(), readError),
      });
  }

  beforeRun(repeat: Parameters<SessionHistory['beforeRun']>[0]): void {
    this.#open.beforeRun(repeat);
  }

  save(): Promise<unknown> | undefined {
    return this.#open.flush();
  }

  close(): void {
    this.#tabs.close();
    this.#unwatchPage?.();
    this.#unwatchPage = undefined;
    this.#retryTimer.set(false);
    this.#isClosed = true;
    this.#watchExpiry();
  }

  async open(given?: string): Promise<void> {
    const id = asId(given);
    if (id === this.currentId) return this.opening ?? this.#open.loadAgain?.();
    this.#host.onSwitch();
    this.#show(id);
    await this.opening;
  }

  catchUp({ left, opened }: HistoryBacklog): void {
    for (const { transcript, updatedAt, draft } of left) {
      this.#drafts.notes.set(transcript.id, draft);
      void this.#attempt(() => this.#archive.add(heldWhole(transcript, updatedAt, ttlIn(this.#host.options))));
    }
    if (!opened || !this.#open.isEmpty) return;
    // With storage, `configure` is already opening a pinned conversation.
    const isDue = this.#location
      ? opened.id !== this.currentId
      : left.some(({ transcript }) => transcript.id === opened.id);
    if (isDue) this.#show(opened.id);
  }

  rename(id: string, title: string): Promise<boolean> {
    return this.#attempt(async () => {
      if (!this.#isOnShow(id)) return this.#relabel(id, { title: title.trim() || undefined, isCopy: undefined });
      this.#open.relabel({ isCopy: undefined });
      this.#host.store.apply({ type: 'thread-update', title: title.trim() });
    });
  }

  pin(id: string, isPinned: boolean): Promise<boolean> {
    const labels = { pinned: isPinned || undefined };
    return this.#attempt(async () => {
      if (!this.#isOnShow(id)) return this.#relabel(id, labels);
      this.#open.relabel(labels);
      this.#publish();
      await this.#open.flush();
    });
  }

  async export(id: string): Promise<Transcript | undefined> {
    const archive = this.#archive;
    try {
      // Another tab may have just sent a message. If storage cannot say, what is on show will do.
      if (this.#isOnShow(id))
        await waitAtMost(
          STORAGE_TIMEOUT_MS,
          this.#open.refresh().catch(() => undefined),
        );
      const opened = this.#isOnShow(id) ? this.#open.loaded : await archive.open(id);
      return opened && copyJson(await archive.whole(opened));
    } catch (thrown) {
      this.#publish();
      throw thrown;
    }
  }

  async import(value: unknown, updatedAt?: number): Promise<string> {
    const transcript = readTranscript(value, this.#host.store.limits.jsonDepth);
    await this.#add([{ transcript, updatedAt }]);
    return transcript.id;
  }

  async importAll(entries: Parameters<SessionHistory['importAll']>[0]): Promise<(string | undefined)[]> {
    const read = entries.map(({ transcript, updatedAt }) => {
      try {
        return { transcript: readTranscript(transcript, this.#host.store.limits.jsonDepth), updatedAt };
      } catch {
        return undefined;
      }
    });
    await this.#add(read.filter((entry) => entry !== undefined));
    return read.map((entry) => entry?.transcript.id);
  }

  async retry(): Promise<boolean> {
    if (!this.#isFailing) return true;
    await Promise.all([
      this.#open.hasFailed && this.#open.flush(),
      this.#attempt(() => this.#writeHeld()),
      this.#open.loadAgain?.() ?? (this.#isListUnread && this.#attempt(() => this.#refresh(), readError)),
    ]);
    this.#hasRecovered = true;
    this.#publish();
    return !this.#isFailing;
  }

  delete(id: string): Promise<boolean> {
    return this.#attempt(() => this.#delete(id));
  }

  async clear(): Promise<void> {
    // The next person's key may be set before this has ended.
    const [archive, location] = [this.#archive, this.#location];
    this.#forget();
    try {
      // A conversation that the host named keeps its id, and may be written again at any moment.
      await archive.clear(this.currentId, () => this.#publish());
    } finally {
      this.#tabs.post(location, { isDeleted: true });
      this.#publish();
    }
  }

  loadEarlier(): Promise<boolean> {
    return this.#attempt(() => this.#open.loadEarlier(), readError);
  }

  async loadAll(): Promise<void> {
    while (this.#open.start) await this.#open.loadEarlier(true);
  }

  clearError(): void {
    this.#report(undefined);
  }

  get #pinnedId(): string | undefined {
    return this.#host.isPinned() ? this.currentId : undefined;
  }

  /** Something could not be loaded or saved, and has not been since. */
  get #isFailing(): boolean {
    const open = this.#open;
    return (
      this.#isListUnread || open.hasFailed || Boolean(open.loadAgain && open.isEmpty) || this.#archive.held.hasFailures
    );
  }

  get #draftName(): string {
    return this.#open.isEmpty ? '' : this.currentId;
  }

  /** A conversation that is still loading, or could not be loaded, has its id on show and nothing else. */
  #isOnShow(id: string): boolean {
    return id === this.currentId && !(this.#open.isEmpty && (this.opening || this.#open.loadAgain));
  }

  async #relabel(id: string, fields: Parameters<Archive['relabel']>[1]): Promise<void> {
    await this.#archive.relabel(id, fields);
    this.#tabs.post(this.#location, { id });
  }

  /** Gives each transcript a new id if its own is blank or taken. */
  async #add(entries: { transcript: Transcript; updatedAt?: number }[]): Promise<void> {
    const [archive, location, ttl] = [this.#archive, this.#location, ttlIn(this.#host.options)];
    const taken = new Set(this.items.map(({ id }) => id));
    const additions = entries.map(({ transcript, updatedAt = Date.now() }) => {
      const { draft = '', labels } = this.#deleted.get(transcript.id) ?? {};
      const isCopy = taken.has(transcript.id);
      this.#deleted.delete(transcript.id);
      if (isCopy || !asId(transcript.id) || transcript.id === this.currentId) transcript.id = newId();
      taken.add(transcript.id);
      if (draft) this.#drafts.notes.set(transcript.id, draft);
      return archive.add(heldWhole(transcript, updatedAt, ttl, labelsIn({ ...labels, ...(isCopy && { isCopy }) })));
    });
    await this.#attempt(() => Promise.allSettled(additions).then(() => Promise.all(additions)));
    this.#tabs.post(location, { id: entries.at(-1)?.transcript.id });
  }

  async #writeHeld(): Promise<void> {
    const location = this.#location;
    if (![...this.#archive.held].length) return;
    await this.#archive.writeHeld();
    this.#hasRecovered = true;
    this.#tabs.post(location, {});
  }

  /** Writes what earlier pages could not. If that fails, their conversations are held, and open from there. */
  async #recover(replaces?: boolean): Promise<void> {
    this.#archive.held.readJournal(replaces);
    await this.#attempt(() => this.#writeHeld());
  }

  async #catchUp(): Promise<void> {
    if (!this.#open.isEmpty || this.#pinnedId) await this.#open.refresh();
    await this.#throttledRefresh();
  }

  #handleHide(): void {
    void this.#open.flush();
    this.#isInJournal = this.#archive.held.writeJournal(this.#open.unsaved);
    this.#open.hide();
    // A message would make the browser drop the page from its back-forward cache.
    this.#tabs.close();
  }

  /** Shows what a reload would, and leaves the page as it is where that is the same. */
  async #handleReturn(): Promise<void> {
    const pick = this.#lastShown.recall();
    const open = this.#open;
    this.#tabs.listen(this.#location);
    if (this.#isInJournal) open.giveWay();
    this.#drafts.notes.reload();
    this.#drafts.switchTo(this.#draftName, ttlIn(this.#host.options));
    await this.#recover(this.#isInJournal);
    const wasEmpty = open.isEmpty;
    if (!wasEmpty) await open.refresh(true);
    await this.#refresh();
    // The visitor ended the chat on a later page, so Undo and unsent files must go too.
    if (!wasEmpty && !this.items.length) this.#forget();
    const id = this.#pinnedId ?? pick(this.items.map(({ id }) => id));
    if (open === this.#open && id !== (open.isEmpty ? undefined : this.currentId)) {
      this.#host.onSwitch();
      this.#show(id);
    }
  }

  /** Another device deleted the conversation on show. What was being typed goes to the next. */
  #handleDeletion(): void {
    const { draft } = this.#host;
    const typed = draft.text;
    this.#setAside(this.currentId);
    if (!typed || draft.text) return;
    draft.text = typed;
    this.#drafts.save();
    this.#publish();
  }

  /** Takes a deleted conversation off the screen, and its draft out of storage. */
  #setAside(id: string): void {
    const labels = labelsIn(this.items.find((info) => info.id === id));
    if (id === this.currentId) this.#showNothing();
    this.#deleted.set(id, { labels, draft: this.#drafts.notes.remove(id) });
  }

  #moveTo(location: StorageLocation | undefined): void {
    const { draft } = this.#host;
    // What was in memory only is stored from now on. What was stored elsewhere may be another person's.
    const keepsConversation = !this.#location && !this.#open.isEmpty;
    const typed = this.#location ? '' : draft.text;
    const { origin } = this.#open;
    if (this.#location) {
      this.#host.onSwitch();
      this.#host.onForget();
    }
    if (!keepsConversation) this.#open.leave();
    this.#open.close();
    draft.text = '';
    this.#setUp(location);
    if (keepsConversation) this.#open.adopt(origin);
    else this.#open.open(this.#pinnedId, () => this.#chooseFirst());
    if (typed && typed !== draft.text) {
      const previous = draft.text;
      draft.text = typed;
      this.saveDraft(previous);
      this.#listeners.call();
    }
    if (keepsConversation) void this.#attempt(() => this.#refresh());
  }

  #setUp(location: StorageLocation | undefined, origin?: Origin): void {
    this.close();
    const { store, client, options, draft } = this.#host;
    const archive = (this.#archive = new Archive(location, () => store.limits.jsonDepth));
    this.#location = location;
    this.#isListUnread = false;
    this.#deleted.clear();
    this.#drafts = new StoredDrafts(draft, new Notes('draft', location?.tab, location?.drafts));
    this.#lastShown.moveTo(location);
    const onSaved = (head: ThreadHead): void => {
      archive.noteSaved(head);
      if (archive.held.hasFailures && !head.live) void this.#attempt(() => this.#writeHeld());
      this.#hasRecovered = true;
      // Half a response is of no use to another tab, but an approval is.
      if (!head.live || store.getSnapshot().waiting.length) this.#tabs.post(location, { id: head.id });
      this.#publish();
    };
    const onError = (error: AgentError): void => this.#report(error);
    const onOpened = (): void => {
      this.#hasRecovered ||= !this.#open.isEmpty;
      this.#drafts.switchTo(this.#draftName, ttlIn(options));
    };
    this.#open = new OpenThread(
      {
        store,
        client,
        options,
        location,
        archive,
        onSaved,
        onError,
        onOpened,
        onDeleted: () => this.#handleDeletion(),
        onChange: () => this.#publish(),
      },
      origin,
    );
  }

  /** The conversation that the host named, else the one that this tab showed last, else the latest. */
  async #chooseFirst(): Promise<string | undefined> {
    const pick = this.#lastShown.recall();
    await this.#recover();
    await this.#refresh();
    return this.#pinnedId ?? pick(this.#archive.infos.map(({ id }) => id));
  }

  /** Reads the list again, and deletes what has been idle for too long. */
  async #refresh(): Promise<void> {
    const archive = this.#archive;
    try {
      await archive.refresh();
      this.#hasRecovered ||= this.error?.key !== undefined;
      this.#isListUnread = false;
    } catch (thrown) {
      this.#isListUnread = !archive.isListed;
      throw thrown;
    }
    const isInUse = this.#expiry.isActive || isResponding(this.#host.store.status);
    if (!isInUse) {
      this.#drafts.clear();
      this.#deleted.clear();
      this.#host.onForget();
    }
    for (const { id, updatedAt } of archive.infos) {
      if (archive !== this.#archive) return;
      if (this.#expiry.hasExpired(updatedAt) && !(isInUse && id === this.currentId && !this.#open.isEmpty))
        await this.#delete(id);
    }
    this.#publish();
  }

  async #delete(id: string): Promise<void> {
    this.#setAside(id);
    const location = this.#location;
    await this.#archive.delete(id);
    this.#tabs.post(location, { id, isDeleted: true });
  }

  #show(id: string | undefined): void {
    this.#lastShown.isNewByChoice = !id;
    this.#drafts.settle();
    this.#open.leave();
    this.#open.open(id, id ? async () => id : undefined);
  }

  #showNothing(): void {
    this.#lastShown.isNewByChoice = false;
    this.#open.discard();
    this.#open.open(this.#pinnedId);
  }

  #forget(): void {
    this.#host.onSwitch();
    this.#drafts.clear();
    this.#deleted.clear();
    this.#host.onForget();
    this.#showNothing();
    this.#archive.releaseAll();
  }

  async #handleMessage({ id, isDeleted }: TabMessage): Promise<void> {
    if (isDeleted) {
      const undoLateWrite = (!id || id === this.currentId) && this.#open.noteDeleted();
      if (id) this.#setAside(id);
      else this.#forget();
      this.#archive.writes.abandon(id);
      this.#archive.held.forget(id);
      if (undoLateWrite) await undoLateWrite();
    } else if (!id) {
      return this.#catchUp();
    } else {
      // Undo in another tab brings back this tab's draft too.
      const { draft } = this.#deleted.get(id) ?? {};
      if (this.#deleted.delete(id) && draft) this.#drafts.notes.set(id, draft);
      if (id === this.currentId) await this.#open.refresh();
    }
    await this.#throttledRefresh();
  }

  #watchExpiry(): void {
    this.#expiry.watch(this.#isClosed ? undefined : this.#location && this.items);
  }

  /** Says whether it worked. If not, `error` says why. */
  async #attempt(work: () => Promise<unknown>, explain = storageError): Promise<boolean> {
    try {
      await work();
      this.#publish();
      return true;
    } catch (thrown) {
      this.#report(explain(thrown));
      return false;
    }
  }

  #report(error: AgentError | undefined): void {
    if (error?.code !== this.error?.code || error?.key !== this.error?.key) this.error = error;
    this.#errorId = this.currentId;
    this.#hasRecovered = false;
    this.#publish();
  }

  /** A failure is over once storage has worked again for all that it failed for. Any other notice is about one conversation. */
  get #isErrorOver(): boolean {
    const isFailure = /failed|full/.test(this.error?.code ?? '');
    const hasMovedOn = this.#errorId !== this.currentId;
    if (!isFailure) return hasMovedOn;
    return !this.#isFailing && (this.#hasRecovered || (hasMovedOn && Boolean(this.error?.key)));
  }

  #publish(): void {
    const { infos } = this.#archive;
    const open = this.#open;
    const fields = { ...labelsIn(open.labels), ...(open.hasFailed && { problem: 'unsaved' as const }) };
    this.items = open.isEmpty ? infos : withOpenThread(infos, this.#host.store, fields);
    if (this.#isErrorOver) this.error = undefined;
    // A conversation that could not be loaded is still the one that a reload should show.
    if (!this.opening && !(open.isEmpty && open.loadAgain))
      this.#lastShown.note(open.isEmpty ? undefined : this.currentId);
    this.#drafts.rename(this.#draftName);
    this.#watchExpiry();
    this.#retryTimer.set(!this.#isClosed && this.#isFailing);
    this.#listeners.call();
  }
}
