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
} from '../../toolkit/history.js';
import { Archive } from './archive.js';
import { ExpiryTimer } from './expiry.js';
import { LastShown } from './last-shown.js';
import { LISTED_EVENTS, withOpenThread } from './listing.js';
import { locationFor, type StorageLocation, ttlIn } from './location.js';
import { Notes } from './notes.js';
import { OpenThread } from './open-thread.js';
import { OtherTabs, type TabMessage } from './other-tabs.js';
import { storageError } from './storage/read-page.js';
import { StoredDrafts } from './stored-drafts.js';
import type { Origin } from './thread-writer.js';
import { throttle } from './throttle.js';

/** A session's conversations: the one on show and the others, in storage or else in memory. */
export class ThreadHistory implements SessionHistory {
  items: readonly ThreadInfo[] = [];
  error?: AgentError;
  readonly keeper: SessionHistory['keeper'] = {
    save: () => this.#open.claim(),
    loadAll: () => (this.#host.store.getSnapshot().hasEarlier ? this.#attempt(() => this.loadAll()) : undefined),
  };
  readonly #host: HistoryHost;
  #location?: StorageLocation;
  #archive!: Archive;
  #open!: OpenThread;
  #drafts!: StoredDrafts;
  #isClosed = false;
  readonly #lastShown = new LastShown();
  readonly #expiry: ExpiryTimer;
  readonly #tabs = new OtherTabs((message) => void this.#attempt(() => this.#handleMessage(message)));
  readonly #throttledRefresh = throttle(() => this.#refresh());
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
    this.#drafts.save(this.opening && previous);
    this.#expiry.touch();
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
      void this.#attempt(() => this.#refresh());
    }
    this.#isClosed = false;
    this.#watchExpiry();
    this.#tabs.listen(this.#location);
  }

  save(): Promise<unknown> | undefined {
    return this.#open.flush();
  }

  close(): void {
    this.#tabs.close();
    this.#isClosed = true;
    this.#watchExpiry();
  }

  async open(given?: string): Promise<void> {
    const id = asId(given);
    if (id === this.currentId) return this.opening;
    this.#host.onSwitch();
    this.#show(id);
    await this.opening;
  }

  catchUp({ left, opened }: HistoryBacklog): void {
    for (const { transcript, updatedAt, draft } of left) {
      this.#drafts.notes.set(transcript.id, draft);
      void this.#attempt(() => this.#archive.add(transcript, updatedAt, ttlIn(this.#host.options)));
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
      if (id === this.currentId) return this.#host.store.apply({ type: 'thread-update', title: title.trim() });
      await this.#archive.rename(id, title.trim() || undefined);
      this.#tabs.post(this.#location, { id });
    });
  }

  async export(id: string): Promise<Transcript | undefined> {
    const archive = this.#archive;
    const opened = id === this.currentId ? this.#open.loaded : await archive.open(id);
    return opened && copyJson(await archive.whole(opened));
  }

  async import(value: unknown, updatedAt = Date.now()): Promise<string> {
    const transcript = readTranscript(value, this.#host.store.limits.jsonDepth);
    if (transcript.id === this.currentId || this.items.some(({ id }) => id === transcript.id)) transcript.id = newId();
    await this.#attempt(() => this.#archive.add(transcript, updatedAt, ttlIn(this.#host.options)));
    this.#tabs.post(this.#location, { id: transcript.id });
    return transcript.id;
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
    return this.#attempt(() => this.#open.loadEarlier());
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

  get #draftName(): string {
    return this.#open.isEmpty ? '' : this.currentId;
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
    this.#drafts = new StoredDrafts(draft, new Notes('draft', location?.drafts));
    this.#lastShown.moveTo(location);
    const onSaved = (head: ThreadHead): void => {
      archive.noteSaved(head);
      if (/failed|full/.test(this.error?.code ?? '')) this.error = undefined;
      // Half a response is of no use to another tab, but an approval is.
      if (!head.live || store.getSnapshot().waiting.length) this.#tabs.post(location, { id: head.id });
      this.#publish();
    };
    const onError = (error: AgentError): void => this.#report(error);
    const onOpened = (): void => this.#drafts.switchTo(this.#draftName, ttlIn(options));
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
        onChange: () => this.#publish(),
      },
      origin,
    );
  }

  /** The conversation that the host named, else the one that this tab showed last, else the latest. */
  async #chooseFirst(): Promise<string | undefined> {
    const pick = this.#lastShown.recall();
    await this.#refresh();
    return this.#pinnedId ?? pick(this.#archive.infos.map(({ id }) => id));
  }

  /** Reads the list again, and deletes what has been idle for too long. */
  async #refresh(): Promise<void> {
    const archive = this.#archive;
    await archive.refresh();
    const isInUse = this.#expiry.isActive || isResponding(this.#host.store.status);
    if (!isInUse) {
      this.#drafts.clear();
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
    if (id === this.currentId) this.#showNothing();
    this.#drafts.notes.set(id, '');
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
    this.#host.onForget();
    this.#showNothing();
    this.#archive.releaseAll();
  }

  async #handleMessage({ id, isDeleted }: TabMessage): Promise<void> {
    if (isDeleted && (!id || id === this.currentId)) {
      const undoLateWrite = this.#open.noteDeleted();
      if (id) this.#showNothing();
      else this.#forget();
      this.#archive.writes.abandon(id);
      await undoLateWrite();
    } else if (isDeleted) {
      this.#archive.writes.abandon(id);
    } else if (id === this.currentId) {
      await this.#open.refresh();
    }
    await this.#throttledRefresh();
  }

  #watchExpiry(): void {
    this.#expiry.watch(this.#isClosed ? undefined : this.#location && this.items);
  }

  /** Says whether it worked. If not, `error` says why. */
  async #attempt(work: () => Promise<unknown>): Promise<boolean> {
    try {
      await work();
      this.#publish();
      return true;
    } catch (thrown) {
      this.#report(storageError(thrown));
      return false;
    }
  }

  #report(error: AgentError | undefined): void {
    if (error?.code !== this.error?.code) this.error = error;
    this.#publish();
  }

  #publish(): void {
    const { infos } = this.#archive;
    this.items = this.#open.isEmpty ? infos : withOpenThread(infos, this.#host.store);
    if (!this.opening) this.#lastShown.note(this.#open.isEmpty ? undefined : this.currentId);
    this.#drafts.rename(this.#draftName);
    this.#watchExpiry();
    this.#listeners.call();
  }
}
