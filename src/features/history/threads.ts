import type { AgentError } from '../../core/errors.js';
import { newId } from '../../core/ids.js';
import { asId, copyJson } from '../../core/json/json.js';
import { Listeners } from '../../core/listeners.js';
import { readTranscript } from '../../core/read-transcript.js';
import { replays } from '../../core/tap.js';
import { isWriting } from '../../core/store/store.js';
import type { ThreadInfo, ThreadList } from '../../core/threads.js';
import type { Transcript } from '../../core/transcript.js';
import type { ThreadHead } from './storage/history-storage.js';
import { previewOf, storageError } from './storage/read-page.js';
import type { AgentClient } from '../../client/client.js';
import { Archive, latestFirst } from './archive.js';
import { Idleness } from './idleness.js';
import { Draft, Notes } from './notes.js';
import { OpenThread } from './open-thread.js';
import { type News, OtherTabs } from './other-tabs.js';
import { sparingly } from './throttle.js';
import { type PersistOptions, type Place, placeFor, ttlIn } from './place.js';

/** The conversations of a client: the one on show and the others, in storage or else in the page. */
export class Threads implements ThreadList {
  items: readonly ThreadInfo[] = [];
  error?: AgentError;
  /** The host named the conversation, so the id stands whatever else changes. */
  isPinned = false;
  /** Called when whatever else the page holds of these conversations must go too. */
  onForget?: () => void;
  /** Counts the times that the user or the host turned to another conversation. */
  switches = 0;
  #place?: Place;
  #archive!: Archive;
  #open!: OpenThread;
  #draft!: Draft;
  #marks!: Notes;
  #isClosed = false;
  /** An empty conversation that the user asked for is what a reload comes back to. */
  #isNewByChoice = false;
  readonly #idleness: Idleness;
  readonly #tabs = new OtherTabs((news) => void this.#attempt(() => this.#hear(news)));
  readonly #refreshSparingly = sparingly(() => this.#refresh());
  readonly #listeners = new Listeners<[]>();

  constructor(
    private readonly client: AgentClient,
    private readonly options: PersistOptions,
  ) {
    this.#idleness = new Idleness(options, () => void this.#attempt(() => this.#refresh()));
    this.#settleIn(undefined);
    client.store.onEvent(({ type }) => /^(message|thread-update|run-end)$/.test(type) && this.#publish());
    client.keeper = {
      save: () => this.#open.claim(),
      loadAll: () => (client.store.getSnapshot().hasEarlier ? this.#attempt(() => this.loadAll()) : undefined),
    };
  }

  get currentId(): string {
    return this.#open.id;
  }

  get opening(): Promise<void> | undefined {
    return this.#open.opening;
  }

  /** The unsent text of the conversation on show. All empty conversations share one. */
  get draft(): string {
    return this.#draft.text;
  }
  set draft(text: string) {
    if (text === this.draft) return;
    this.#draft.write(text, Boolean(this.opening));
    this.#idleness.touch();
  }

  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  /** Takes up the present settings. Another agent or person means other conversations. */
  configure(): void {
    let place: Place | undefined;
    try {
      // A replay is somebody's recording, and no conversation of this user's.
      place = replays.has(this.client.store) ? undefined : placeFor(this.options);
    } catch (thrown) {
      this.#report(storageError(thrown));
    }
    if (place?.name !== this.#place?.name) {
      const takesAlong = !this.#place && !this.#open.isEmpty;
      const typed = this.#place ? '' : this.draft;
      const { origin } = this.#open;
      if (this.#place) {
        this.switches++;
        this.onForget?.();
      }
      if (!takesAlong) this.#open.leave();
      this.#open.close();
      this.#settleIn(place);
      if (takesAlong) this.#open.adopt(origin);
      else this.#open.open(this.isPinned ? this.currentId : undefined, () => this.#chooseFirst());
      if (typed) this.draft = typed;
      if (takesAlong) void this.#attempt(() => this.#refresh());
    } else if (this.#isClosed && place) {
      // Time has passed, and other tabs went unheard.
      void this.#attempt(() => this.#refresh());
    }
    this.#isClosed = false;
    this.#watchIdleness();
    this.#tabs.listen(this.#place);
  }

  /** Writes what is unsaved now, as before the page goes away. */
  save(): Promise<unknown> | undefined {
    return this.#open.flush();
  }

  /** Lets go of other tabs and of timers, until the next `configure`. */
  close(): void {
    this.#tabs.close();
    this.#isClosed = true;
    this.#watchIdleness();
  }

  async open(given?: string): Promise<void> {
    const id = asId(given);
    if (id === this.currentId) return this.opening;
    this.switches++;
    this.#isNewByChoice = !id;
    this.#draft.settle();
    this.#open.leave();
    this.#open.open(id, id ? async () => id : undefined);
    await this.opening;
  }

  rename(id: string, title: string): Promise<boolean> {
    return this.#attempt(async () => {
      if (id === this.currentId) return this.client.store.apply({ type: 'thread-update', title: title.trim() });
      await this.#archive.rename(id, title.trim() || undefined);
      this.#tabs.tell(this.#place, { id });
    });
  }

  async export(id: string): Promise<Transcript | undefined> {
    const archive = this.#archive;
    const opened = id === this.currentId ? this.#open.loaded : await archive.open(id);
    return opened && copyJson(await archive.whole(opened));
  }

  async import(value: unknown, updatedAt = Date.now()): Promise<string> {
    const transcript = readTranscript(value, this.client.store.limits.jsonDepth);
    if (transcript.id === this.currentId || this.items.some(({ id }) => id === transcript.id)) transcript.id = newId();
    await this.#attempt(() => this.#archive.add(transcript, updatedAt, ttlIn(this.options)));
    this.#tabs.tell(this.#place, { id: transcript.id });
    return transcript.id;
  }

  delete(id: string): Promise<boolean> {
    return this.#attempt(() => this.#delete(id));
  }

  async clear(): Promise<void> {
    // The next person's key may be set before this has ended.
    const [archive, place] = [this.#archive, this.#place];
    this.#forget();
    try {
      // A conversation that the host named keeps its id, and may be written again at any moment.
      await archive.clear(this.currentId, () => this.#publish());
    } finally {
      this.#tabs.tell(place, { isDeleted: true });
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

  get #draftName(): string {
    return this.#open.isEmpty ? '' : this.currentId;
  }

  #settleIn(place: Place | undefined): void {
    this.close();
    const { client, options } = this;
    const archive = (this.#archive = new Archive(place, () => client.store.limits.jsonDepth));
    this.#place = place;
    this.#draft = new Draft(new Notes('draft', place?.drafts));
    this.#marks = new Notes('mark', place?.tab);
    const onSaved = (head: ThreadHead): void => {
      archive.noteSaved(head);
      if (/failed|full/.test(this.error?.code ?? '')) this.error = undefined;
      // Half an answer is of no use to another tab, but an approval is.
      if (!head.live || client.store.getSnapshot().waiting.length) this.#tabs.tell(place, { id: head.id });
      this.#publish();
    };
    const onError = (error: AgentError): void => this.#report(error);
    const onOpened = (): void => this.#draft.turnTo(this.#draftName, ttlIn(options));
    this.#open = new OpenThread({
      client,
      options,
      place,
      archive,
      onSaved,
      onError,
      onOpened,
      onChange: () => this.#publish(),
    });
  }

  /** The conversation that the host named, else the one that this tab showed last, else the latest. */
  async #chooseFirst(): Promise<string | undefined> {
    const shown = this.#marks.get('shown');
    this.#isNewByChoice = shown === 'new';
    await this.#refresh();
    const ids = this.#archive.infos.map(({ id }) => id);
    return this.isPinned ? this.currentId : this.#isNewByChoice ? undefined : ids.includes(shown) ? shown : ids[0];
  }

  /** Reads the list again, and deletes what has been idle for too long. */
  async #refresh(): Promise<void> {
    const archive = this.#archive;
    await archive.refresh();
    const isInUse = this.#idleness.isActive || isWriting(this.client.store.status);
    if (!isInUse) {
      this.#draft.clear();
      this.onForget?.();
    }
    for (const { id, updatedAt } of archive.infos) {
      if (archive !== this.#archive) return;
      if (this.#idleness.hasExpired(updatedAt) && !(isInUse && id === this.currentId && !this.#open.isEmpty))
        await this.#delete(id);
    }
    this.#publish();
  }

  async #delete(id: string): Promise<void> {
    if (id === this.currentId) this.#showNothing();
    this.#draft.notes.set(id, '');
    const place = this.#place;
    await this.#archive.delete(id);
    this.#tabs.tell(place, { id, isDeleted: true });
  }

  #showNothing(): void {
    this.#isNewByChoice = false;
    this.#open.discard();
    this.#open.open(this.isPinned ? this.currentId : undefined);
  }

  #forget(): void {
    this.switches++;
    this.#draft.clear();
    this.onForget?.();
    this.#showNothing();
    this.#archive.releaseAll();
  }

  async #hear({ id, isDeleted }: News): Promise<void> {
    if (isDeleted && (!id || id === this.currentId)) {
      const takeBack = this.#open.noteDeleted();
      if (id) this.#showNothing();
      else this.#forget();
      this.#archive.writes.abandon(id);
      await takeBack();
    } else if (isDeleted) {
      this.#archive.writes.abandon(id);
    } else if (id === this.currentId) {
      await this.#open.refresh();
    }
    await this.#refreshSparingly();
  }

  #watchIdleness(): void {
    this.#idleness.watch(this.#isClosed ? undefined : this.#place && this.items);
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
    const { id, title, history, hasEarlier, lastEventAt = 0 } = this.client.store.getSnapshot();
    const { infos } = this.#archive;
    const stored = infos.find((info) => info.id === id);
    const shown = { updatedAt: lastEventAt, ...stored, id, title, ...(!hasEarlier && { preview: previewOf(history) }) };
    const others = infos.filter((info) => info !== stored);
    this.items = this.#open.isEmpty ? infos : [shown, ...others].sort(latestFirst);
    if (!this.opening) this.#marks.set('shown', !this.#open.isEmpty ? id : this.#isNewByChoice ? 'new' : '');
    this.#draft.rename(this.#draftName);
    this.#watchIdleness();
    this.#listeners.call();
  }
}
