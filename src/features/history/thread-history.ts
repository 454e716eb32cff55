import { type AgentError, copyJson, Listeners, type Transcript } from '../../toolkit/core.js';
import {
  asId,
  type HistoryBacklog,
  type HistoryHost,
  isReplay,
  readTranscript,
  type SessionHistory,
  type ThreadInfo,
  waitAtMost,
} from '../../toolkit/history.js';
import { type Archive, heldWhole } from './archive.js';
import { ExpiryTimer } from './expiry.js';
import { LISTED_EVENTS } from './listing.js';
import { locationFor, type StorageLocation, ttlIn } from './location.js';
import { Problems } from './problems.js';
import { RetryTimer } from './retry-timer.js';
import { Scope } from './scope.js';
import { readError, storageError } from './storage/read-page.js';
import { Sync } from './sync.js';
import { type Origin, STORAGE_TIMEOUT_MS } from './thread-writer.js';

/** A session's conversations: the one on show and the others, in storage or else in memory. */
export class ThreadHistory implements SessionHistory {
  items: readonly ThreadInfo[] = [];
  readonly keeper: SessionHistory['keeper'] = {
    save: () => this.#scope.open.claim(),
    check: () => this.#scope.open.check(),
    loadAll: () => (this.#scope.open.start ? this.#problems.attempt(() => this.loadAll(), readError) : undefined),
  };
  readonly #host: HistoryHost;
  #scope: Scope;
  /** Present from `configure` until `close`, if there is storage. */
  #sync?: Sync;
  readonly #expiry: ExpiryTimer;
  readonly #retryTimer = new RetryTimer(() => this.retry());
  readonly #listeners = new Listeners<[]>();
  readonly #problems = new Problems(
    () => this.currentId,
    () => this.#publish(),
  );

  constructor(host: HistoryHost, origin?: Origin) {
    this.#host = host;
    this.#expiry = new ExpiryTimer(host.options, () => void this.#problems.attempt(() => this.#scope.refresh()));
    this.#scope = new Scope(host, this.#problems, this.#expiry, undefined, origin);
    host.store.onEvent(({ type }) => LISTED_EVENTS.includes(type) && this.#publish());
    this.#publish();
  }

  get currentId(): string {
    return this.#scope.open.id;
  }

  get opening(): Promise<void> | undefined {
    return this.#scope.open.opening;
  }

  get error(): AgentError | undefined {
    return this.#problems.error;
  }

  saveDraft(previous: string): void {
    const { open, drafts, lastShown } = this.#scope;
    drafts.save(open.isAwaited ? previous : undefined);
    this.#expiry.touch();
    // A reload comes back to this draft, even if another tab has begun a conversation by then.
    if (open.isEmpty && !open.isAwaited) lastShown.noteNew();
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
      this.#problems.report(storageError(thrown));
    }
    const hasMoved = location?.name !== this.#scope.location?.name;
    if (hasMoved) this.#moveTo(location);
    if (!location || this.#sync) return;
    const sync = (this.#sync = new Sync(this.#scope, () => this.retry()));
    // Time has passed since it was closed, and messages from other tabs were missed.
    if (!hasMoved) void this.#problems.attempt(() => sync.catchUp(), readError);
    this.#setTimers();
  }

  close(): void {
    this.#sync?.close();
    this.#sync = undefined;
    this.#setTimers();
  }

  beforeRun(repeat: Parameters<SessionHistory['beforeRun']>[0]): void {
    this.#scope.open.beforeRun(repeat);
  }

  save(): Promise<unknown> | undefined {
    return this.#scope.open.flush();
  }

  async open(given?: string): Promise<void> {
    const id = asId(given);
    if (id === this.currentId) return this.opening ?? this.#scope.open.loadAgain?.();
    this.#host.onSwitch();
    this.#scope.show(id);
    await this.opening;
  }

  catchUp({ left, opened }: HistoryBacklog): void {
    const { drafts, archive, open, location } = this.#scope;
    for (const { transcript, updatedAt, draft } of left) {
      drafts.notes.set(transcript.id, draft);
      void this.#problems.attempt(() => archive.add(heldWhole(transcript, updatedAt, ttlIn(this.#host.options))));
    }
    if (!opened || !open.isEmpty) return;
    // With storage, `configure` is already opening a pinned conversation.
    const isDue = location ? opened.id !== open.id : left.some(({ transcript }) => transcript.id === opened.id);
    if (isDue) this.#scope.show(opened.id);
  }

  rename(id: string, title: string): Promise<boolean> {
    return this.#relabel(id, { title: title.trim() || undefined, isCopy: undefined });
  }

  pin(id: string, isPinned: boolean): Promise<boolean> {
    return this.#relabel(id, { pinned: isPinned || undefined });
  }

  async export(id: string): Promise<Transcript | undefined> {
    const { archive, open } = this.#scope;
    try {
      // Another tab may have just sent a message. If storage cannot say, what is on show will do.
      if (open.shows(id)) await waitAtMost(STORAGE_TIMEOUT_MS, Promise.allSettled([open.refresh()]));
      const opened = open.shows(id) && archive === this.#scope.archive ? open.loaded : await archive.open(id);
      return opened && copyJson(await archive.whole(opened));
    } catch (thrown) {
      this.#publish();
      throw thrown;
    }
  }

  async import(value: unknown, updatedAt?: number): Promise<string> {
    const transcript = readTranscript(value, this.#host.store.limits.jsonDepth);
    await this.#scope.add([{ transcript, updatedAt }]);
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
    await this.#scope.add(read.filter((entry) => entry !== undefined));
    return read.map((entry) => entry?.transcript.id);
  }

  async retry(): Promise<boolean> {
    const scope = this.#scope;
    const { open } = scope;
    await Promise.all([
      open.hasFailed && open.flush(),
      scope.archive.held.hasFailures && scope.writeHeld(),
      open.loadAgain?.() ?? (scope.isListUnread && this.#problems.attempt(() => scope.refresh(), readError)),
    ]);
    // An invalid setting does not mend itself.
    this.#problems.hasRecovered = Boolean(scope.location);
    this.#publish();
    return !scope.isFailing;
  }

  delete(id: string): Promise<boolean> {
    const scope = this.#scope;
    return this.#problems.attempt(() =>
      scope.delete(id).catch(async (thrown: unknown) => {
        await scope.reopen(id);
        throw thrown;
      }),
    );
  }

  async clear(): Promise<void> {
    const scope = this.#scope;
    scope.forget();
    try {
      // A conversation that the host named keeps its id, and may be written again at any moment.
      await scope.archive.clear(this.currentId, () => this.#publish());
    } finally {
      scope.tabs.post({ isDeleted: true });
      this.#publish();
    }
  }

  loadEarlier(): Promise<boolean> {
    return this.#problems.attempt(() => this.#scope.open.loadEarlier(), readError);
  }

  async loadAll(): Promise<void> {
    while (this.#scope.open.start) await this.#scope.open.loadEarlier(true);
  }

  clearError(): void {
    this.#problems.report(undefined);
  }

  #relabel(id: string, fields: Parameters<Archive['relabel']>[1]): Promise<boolean> {
    const { open, archive, tabs } = this.#scope;
    return this.#problems.attempt(async () => {
      if (open.shows(id)) return open.relabel(fields);
      await archive.relabel(id, fields);
      tabs.post({ id });
    });
  }

  #moveTo(location: StorageLocation | undefined): void {
    const { draft } = this.#host;
    const last = this.#scope;
    // What was in memory only is stored from now on. What was stored elsewhere may be another person's.
    const keepsConversation = !last.location && !last.open.isEmpty;
    const typed = last.location ? '' : draft.text;
    if (last.location) {
      this.#host.onSwitch();
      this.#host.onForget();
    }
    if (!keepsConversation) last.open.leave();
    last.open.close();
    last.isRetired = true;
    draft.text = '';
    this.close();
    const scope = (this.#scope = new Scope(this.#host, this.#problems, this.#expiry, location));
    if (keepsConversation) scope.open.adopt(last.open.origin);
    else scope.showFirst();
    if (typed && typed !== draft.text) {
      const previous = draft.text;
      draft.text = typed;
      this.saveDraft(previous);
      this.#listeners.call();
    }
    if (keepsConversation) void this.#problems.attempt(() => scope.recover().then(() => scope.refresh()));
  }

  #setTimers(): void {
    this.#expiry.watch(this.#sync && this.items);
    this.#retryTimer.set(Boolean(this.#sync) && this.#scope.isFailing);
  }

  #publish(): void {
    const { open, lastShown, drafts, items, isFailing, draftName } = this.#scope;
    this.items = items;
    this.#problems.review(isFailing);
    // A conversation that could not be loaded is still the one that a reload should show.
    if (!open.opening && !open.isAwaited) lastShown.note(open.isEmpty ? undefined : open.id);
    drafts.rename(draftName);
    this.#setTimers();
    this.#listeners.call();
  }
}
