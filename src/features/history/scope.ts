import { newId, type Transcript } from '../../toolkit/core.js';
import { asId, type HistoryHost, isResponding, type ThreadHead, type ThreadInfo } from '../../toolkit/history.js';
import { Archive, heldWhole } from './archive.js';
import type { ExpiryTimer } from './expiry.js';
import { LastShown } from './last-shown.js';
import { withOpenThread } from './listing.js';
import { type StorageLocation, ttlIn } from './location.js';
import { Notes } from './notes.js';
import { OpenThread } from './open-thread.js';
import { OtherTabs } from './other-tabs.js';
import type { Problems } from './problems.js';
import { type Labels, labelsIn } from './storage/read-page.js';
import { StoredDrafts } from './stored-drafts.js';
import type { Origin } from './thread-writer.js';

/** The conversations of one agent and one person. Another agent or person gets a new scope, so that late work cannot reach them. */
export class Scope {
  readonly archive: Archive;
  readonly open: OpenThread;
  readonly drafts: StoredDrafts;
  readonly lastShown: LastShown;
  readonly tabs: OtherTabs;
  isListUnread = false;
  /** It has given way to another scope, and must leave the page alone. */
  isRetired = false;
  /** What a deleted conversation had beside its transcript, for when Undo brings it back. */
  readonly #deleted = new Map<string, { draft: string; labels: Labels; wasOpen: boolean }>();

  constructor(
    readonly host: HistoryHost,
    readonly problems: Problems,
    private readonly expiry: ExpiryTimer,
    readonly location?: StorageLocation,
    origin?: Origin,
  ) {
    const { store, client, options, draft } = host;
    const archive = (this.archive = new Archive(location, () => store.limits.jsonDepth));
    draft.storage = location?.drafts;
    this.drafts = new StoredDrafts(draft, new Notes('draft', location?.tab, location?.drafts));
    this.lastShown = new LastShown(location);
    this.tabs = new OtherTabs(location);
    const onOpened = (): void => {
      problems.hasRecovered ||= !this.open.isEmpty;
      this.showDraft();
    };
    this.open = new OpenThread(
      {
        ...{ store, client, options, location, archive, onOpened },
        onSaved: (head) => this.#handleSaved(head),
        onError: (error) => problems.report(error),
        onDeleted: () => this.#handleDeletion(),
        onChange: problems.onChange,
      },
      origin,
    );
  }

  get items(): ThreadInfo[] {
    const { open, archive } = this;
    const fields = { ...labelsIn(open.labels), ...(open.hasFailed && { problem: 'unsaved' as const }) };
    return open.isEmpty ? archive.infos : withOpenThread(archive.infos, this.host.store, fields);
  }

  get pinnedId(): string | undefined {
    return this.host.isPinned() ? this.open.id : undefined;
  }

  /** All empty conversations share one draft. */
  get draftName(): string {
    return this.open.isEmpty ? '' : this.open.id;
  }

  /** Something could not be loaded or saved, and has not been since. */
  get isFailing(): boolean {
    const { open } = this;
    return this.isListUnread || open.hasFailed || (open.isEmpty && !!open.loadAgain) || this.archive.held.hasFailures;
  }

  showDraft(): void {
    this.drafts.switchTo(this.draftName, ttlIn(this.host.options));
  }

  show(id: string | undefined): void {
    this.lastShown.isNewByChoice = !id;
    this.drafts.settle();
    this.open.leave();
    this.open.open(id, id ? async () => id : undefined);
  }

  /** Opens the conversation that the host named, else the one that this tab showed last, else the latest. */
  showFirst(): void {
    this.open.open(this.pinnedId, async () => {
      const pick = this.lastShown.recall();
      await this.recover();
      await this.refresh();
      return this.pinnedId ?? pick(this.archive.infos);
    });
  }

  /** Reads the list again, and deletes what has been idle for too long. */
  async refresh(): Promise<void> {
    const { archive, open, expiry, problems } = this;
    await archive.refresh().finally(() => (this.isListUnread = !archive.isListed));
    if (this.isRetired) return;
    problems.hasRecovered ||= Boolean(problems.error?.key);
    const isInUse = expiry.isActive || isResponding(this.host.store.status);
    if (!isInUse) this.#forgetInput();
    for (const { id, updatedAt } of archive.infos) {
      if (this.isRetired) return;
      if (expiry.hasExpired(updatedAt) && !(isInUse && id === open.id && !open.isEmpty)) await this.delete(id);
    }
    problems.onChange();
  }

  /** Writes what earlier pages could not. If that fails, their conversations are held, and open from there. */
  recover(replaces?: boolean): Promise<boolean> {
    this.archive.held.readJournal(replaces);
    return this.writeHeld();
  }

  writeHeld(): Promise<boolean> {
    return this.problems.attempt(async () => {
      if (!this.archive.held.all.length) return;
      await this.archive.writeHeld();
      this.problems.hasRecovered = true;
      this.tabs.post({});
    });
  }

  /** Gives each transcript a new id if its own is blank or taken. */
  async add(entries: { transcript: Transcript; updatedAt?: number }[]): Promise<void> {
    const taken = new Set(this.items.map(({ id }) => id));
    const additions = entries.map(({ transcript, updatedAt = Date.now() }) => {
      const isCopy = taken.has(transcript.id);
      if (isCopy || !asId(transcript.id) || transcript.id === this.open.id) transcript.id = newId();
      taken.add(transcript.id);
      const labels = labelsIn({ isCopy, ...this.bringBack(transcript.id) });
      return this.archive.add(heldWhole(transcript, updatedAt, ttlIn(this.host.options), labels));
    });
    await this.problems.attempt(() => Promise.allSettled(additions).then(() => Promise.all(additions)));
    this.tabs.post({ id: entries.at(-1)?.transcript.id });
  }

  /** It goes off the screen at once. What is unsaved of it is held until storage has deleted it. */
  async delete(id: string): Promise<void> {
    if (this.location && id === this.open.id) this.open.leave();
    this.setAside(id);
    await this.archive.delete(id);
    this.tabs.post({ id, isDeleted: true });
  }

  /** Takes a deleted conversation off the screen, and its draft out of storage. */
  setAside(id: string): void {
    const labels = labelsIn(this.items.find((info) => info.id === id));
    const wasOpen = id === this.open.id;
    if (wasOpen) this.#showNothing();
    this.#deleted.set(id, { labels, wasOpen, draft: this.drafts.notes.remove(id) });
  }

  /** If a conversation was deleted, it gets its draft again. Gives the labels that it had. */
  bringBack(id: string): Labels | undefined {
    const { draft, labels } = this.#deleted.get(id) ?? {};
    this.#deleted.delete(id);
    if (draft) this.drafts.notes.set(id, draft);
    return labels;
  }

  /** As `bringBack`, and opens the conversation again if it was open, unless the user has moved on. */
  reopen(id: string): Promise<void> | undefined {
    const { open } = this;
    const isDue = this.#deleted.get(id)?.wasOpen && open.isEmpty && !open.isAwaited && !this.lastShown.isNewByChoice;
    this.bringBack(id);
    if (!isDue || this.isRetired) return undefined;
    this.host.onSwitch();
    this.show(id);
    return open.opening;
  }

  /** Drops all that the page has of these conversations. */
  forget(): void {
    this.host.onSwitch();
    this.#forgetInput();
    this.#showNothing();
    this.archive.releaseAll();
  }

  #forgetInput(): void {
    this.drafts.clear();
    this.#deleted.clear();
    this.host.onForget();
  }

  #showNothing(): void {
    this.lastShown.isNewByChoice = false;
    this.open.discard();
    this.open.open(this.pinnedId);
  }

  #handleSaved(head: ThreadHead): void {
    this.archive.noteSaved(head);
    if (this.archive.held.hasFailures && !head.live) void this.writeHeld();
    this.problems.hasRecovered = true;
    // Half a response is of no use to another tab, but an approval is.
    if (!head.live || this.host.store.getSnapshot().waiting.length) this.tabs.post({ id: head.id });
    this.problems.onChange();
  }

  /** Another device deleted the conversation on show. What was being typed goes to the next. */
  #handleDeletion(): void {
    const { draft } = this.host;
    const typed = draft.text;
    this.setAside(this.open.id);
    draft.text ||= typed;
    this.drafts.save();
    this.problems.onChange();
  }
}
