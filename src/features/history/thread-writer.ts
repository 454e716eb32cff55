import {
  type AgentError,
  type AgentEvent,
  type AgentStore,
  Failure,
  type Message,
  newId,
  ownError,
  type Transcript,
} from '../../toolkit/core.js';
import {
  type HistoryHost,
  type HistoryStorage,
  type ThreadChange,
  threadPreviewOf,
  type ThreadHead,
  type ThreadPage,
} from '../../toolkit/history.js';
import { resolveConflict } from './conflict.js';
import { historyError } from './errors.js';
import { effectOf } from './event-effects.js';
import { SavedMessages } from './saved-messages.js';
import { type Labels, loadBefore, readInfo, storageError } from './storage/read-page.js';
import { relabelIn, saveIn } from './storage/save.js';
import type { UnsavedChange } from './unsaved-change.js';

/** Short enough that a crash loses well under a second of a response. */
const WRITE_DELAY_MS = 400;
/** A message is written whole, so one with more parts than this is not written again for each result. */
const MANY_PARTS = 200;
/** Storage that takes longer is reported, and the chat goes on without it. */
export const STORAGE_TIMEOUT_MS = 4_000;

export interface WriterHost {
  readonly storage: HistoryStorage;
  readonly ttl: number;
  readonly bookmark?: HistoryHost['client']['bookmark'];
  /** The writer keeps these as storage has them, unless the user has changed them here. */
  readonly labels: Labels;
  onSaved(head: ThreadHead): void;
  onError(error: AgentError): void;
  /** Another tab changed the conversation, and this one loses nothing by loading it. */
  onOvertaken(): Promise<void>;
  /** Storage has another version, or none. Says whether the unsaved run was made again on top of that. */
  repeatOn(stored: ThreadPage | undefined): Promise<boolean>;
}

/** How a conversation stood in storage when it was opened. */
export interface Origin {
  /** The index of its first loaded message. */
  start: number;
  /** `null`: it is not stored. Absent: it replaces whatever is. */
  head?: ThreadHead | null;
  /** Present if `head` and the messages are ahead of storage. */
  unsaved?: UnsavedChange;
}

/** The conversation at the moment of a flush. */
interface Capture {
  snapshot: ReturnType<AgentStore['getSnapshot']>;
  head: Omit<Transcript, 'messages'>;
  start: number;
  bookmark?: HistoryHost['client']['bookmark'];
  toolRuns: number;
  updatedAt: number;
}

/** Keeps storage in step with one open conversation, writing only the messages that changed. */
export class ThreadWriter {
  start: number;
  revision?: string | null;
  /** The id under which it last wrote, or began to. */
  id?: string;
  /** Its conversation was deleted, so it starts no further write. */
  isAbandoned = false;
  /** Another tab wrote first, and this one has not loaded that yet. */
  isBehind = false;
  /** Its last write failed, or is taking too long. */
  hasFailed = false;
  /** Its page has gone away in the middle of a response. */
  isLeft?: true;
  /** The revisions of writes that are under way or failed, and may be stored all the same. */
  readonly #uncertainRevisions = new Set<string>();
  #pathId?: string;
  #preview?: string;
  /** The stored title and pin, which show in a conflict who changed them. */
  #title?: string;
  #pinned?: boolean;
  /** The stored date, for as long as nothing but the title or the pin has changed. */
  #updatedAt?: number;
  #saved = new SavedMessages();
  #copyId?: string;
  #isDirty = false;
  /** How many parts the latest message had when it was last written. */
  #partCount = 0;
  /** Counts the events that must not be lost. */
  #work = { done: 0, saved: 0 };
  #toolRuns: { done: number; saved: number };
  #queued?: Capture;
  #writing?: Promise<void>;
  #timer?: ReturnType<typeof setTimeout>;
  #unsubscribe?: () => void;

  constructor(
    private readonly store: AgentStore,
    private readonly host: WriterHost,
    { start, head, unsaved }: Origin,
    /** A write of the conversation that this one replaces, which has to end first. */
    private readonly previous?: Promise<void>,
  ) {
    this.start = start;
    this.revision = unsaved ? unsaved.change.base : head && (head.revision ?? null);
    this.#pinned = host.labels.pinned;
    this.#pathId = head?.pathId;
    this.#preview = head?.preview;
    this.#title = head?.title;
    this.#toolRuns = { done: head?.toolRuns ?? 0, saved: head?.toolRuns ?? 0 };
    this.#unsubscribe = store.onEvent((event) => this.#note(event));
    for (const revision of unsaved ? [unsaved.change.head.revision, ...unsaved.uncertain] : [])
      this.#uncertainRevisions.add(revision);
    if (!head || unsaved) this.#note({ type: 'thread-update' });
    this.#updatedAt = head ? readInfo(head).updatedAt : undefined;
    if (!head || unsaved) return;
    const { history, turn, branches } = store.getSnapshot();
    this.#saved = new SavedMessages(branches);
    // A turn that was live differs from what is stored, since opening it ended it.
    this.noteStored(start, head.live ? history : history.concat(turn));
  }

  get hasUnsaved(): boolean {
    return this.#isDirty || Boolean(this.#writing);
  }

  /** Whether giving way to another tab would lose anything. */
  get hasUnsavedWork(): boolean {
    return this.#work.done !== this.#work.saved;
  }

  /** What storage is not known to have of the conversation as it is now. */
  get unsaved(): UnsavedChange | undefined {
    const change = this.hasUnsaved && this.#changeFor(this.#capture());
    return change && change.head.length
      ? { change, uncertain: [...this.#uncertainRevisions], isMinor: !this.hasUnsavedWork }
      : undefined;
  }

  /** Forgets the unsaved changes, which are written by other means. The stored version then wins any conflict. */
  dropUnsaved(): void {
    this.#isDirty = false;
    this.#queued = undefined;
    this.#work.saved = this.#work.done;
  }

  noteLeft(): void {
    this.isLeft = this.#isDirty = true;
  }

  noteLabelsChanged(): void {
    this.#isDirty = true;
  }

  /** These messages came from storage, so there is no need to write them. */
  noteStored(start: number, messages: readonly Message[]): void {
    this.start = start;
    this.#saved.noteLoaded(start, messages);
  }

  /** Applies another tab's write if it changed only the title or the pin, and says whether it did. */
  adoptLabels({ title, pinned, isCopy, revision, updatedAt, pathId }: ThreadHead): boolean {
    const isSame = title === this.#title && !pinned === !this.#pinned;
    if (isSame || updatedAt !== this.#updatedAt || pathId !== this.#pathId) return false;
    Object.assign(this.host.labels, { pinned, isCopy });
    this.store.apply({ type: 'thread-update', title: title ?? '' });
    [this.#title, this.#pinned, this.revision] = [title, pinned, revision];
    this.#isDirty = false;
    return true;
  }

  /** Resolves once the conversation as it is now has been written, or that has failed. */
  flush(): Promise<void> | undefined {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#isDirty && this.#unsubscribe) {
      this.#queued = this.#capture();
      this.id = this.#queued.head.id;
      this.#partCount = this.#queued.snapshot.turn.at(-1)?.parts.length ?? 0;
      this.#isDirty = false;
      this.#writing ??= this.#drain();
    }
    return this.#writing;
  }

  /** Stops following the store. A write that has begun still ends. */
  detach(): Promise<void> | undefined {
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
    return this.flush();
  }

  #note(event: AgentEvent): void {
    const { type } = event;
    const { change, isUrgent } = effectOf(type, this.#partCount > MANY_PARTS);
    if (change === 'none') return;
    this.#isDirty = true;
    const isRename = event.type === 'thread-update' && event.title !== undefined && Boolean(this.revision);
    if (!isRename) this.#updatedAt = undefined;
    if (change === 'work' && !isRename && !(this.isBehind && type === 'run-end')) this.#work.done++;
    if ((event.type === 'tool-claim' && event.runs) || (event.type === 'answer' && !event.fromServer))
      this.#toolRuns.done++;
    if (type === 'message' || type === 'branch') this.#pathId = newId();
    if (this.#timer && !isUrgent) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.flush(), isUrgent ? 0 : WRITE_DELAY_MS);
  }

  async #drain(): Promise<void> {
    if (this.previous) await this.previous;
    for (let capture; !this.isAbandoned && (capture = this.#queued);) {
      this.#queued = undefined;
      const { done } = this.#work;
      try {
        if (!(await this.#watch(this.#write(capture)))) await this.#watch(this.#settleConflict(capture));
        else this.#work.saved = Math.max(done, this.#work.saved);
      } catch (thrown) {
        this.#isDirty ||= !this.#queued;
        this.#fail(storageError(thrown));
      }
    }
    this.#writing = undefined;
  }

  /** Reports work that takes too long, and goes on waiting for it. */
  #watch<T>(work: Promise<T>): Promise<T> {
    const timer = setTimeout(() => this.#fail(ownError('storage_failed')), STORAGE_TIMEOUT_MS);
    return work.finally(() => clearTimeout(timer));
  }

  #capture(): Capture {
    const { store, start, host } = this;
    return {
      snapshot: store.getSnapshot(),
      head: store.getHead(),
      start,
      bookmark: host.bookmark,
      toolRuns: this.#toolRuns.done,
      updatedAt: (this.#updatedAt ||= Date.now()),
    };
  }

  #fail(error: AgentError): void {
    this.hasFailed = true;
    this.host.onError(error);
  }

  #changeFor(
    { snapshot, head: { branches: _branches, ...fields }, start, bookmark, toolRuns, updatedAt }: Capture,
    earlier: Message[] = [],
  ): ThreadChange {
    const { history, turn, running, waiting } = snapshot;
    const head: ThreadHead = {
      ...fields,
      ...this.host.labels,
      id: this.#copyId ?? fields.id,
      revision: newId(),
      length: start + history.length + turn.length,
      updatedAt,
      expiresAt: this.host.ttl === Infinity ? undefined : updatedAt + this.host.ttl,
      preview: start ? this.#preview : threadPreviewOf(history),
      pathId: this.#pathId,
      toolRuns: toolRuns || undefined,
      // After a reload no run is live, but the server may still hold the response open for an approval.
      live: running || (bookmark && waiting.length) ? { bookmark, isLeft: this.isLeft } : undefined,
    };
    return { head, base: this.revision, ...this.#saved.changesIn(snapshot, start, earlier) };
  }

  async #write(capture: Capture, earlier?: Message[]): Promise<boolean> {
    const change = this.#changeFor(capture, earlier);
    const { head } = change;
    if (!head.length && this.revision === null) return true;
    this.#uncertainRevisions.add(head.revision);
    if (!head.length) await this.host.storage.delete(head.id);
    else if ((await saveIn(this.host.storage, change)) === false) return false;
    this.#uncertainRevisions.clear();
    this.isBehind = this.hasFailed = false;
    this.#saved.noteWritten(capture.snapshot, change);
    this.#toolRuns.saved = capture.toolRuns;
    [this.#title, this.#pinned] = [head.title, head.pinned];
    this.revision = head.length ? head.revision : null;
    if (!this.isAbandoned) this.host.onSaved(head);
    return true;
  }

  async #settleConflict(capture: Capture): Promise<void> {
    const { storage, labels } = this.host;
    const id = this.#copyId ?? capture.head.id;
    this.isBehind = true;
    const page = await storage.load(id);
    const stored = page?.head;
    if (this.isAbandoned) return;
    const resolution = resolveConflict(stored, {
      pathId: this.#pathId,
      savedToolRuns: this.#toolRuns.saved,
      hasUnsavedWork: this.hasUnsavedWork,
      uncertainRevisions: this.#uncertainRevisions,
    });
    this.isBehind = resolution === 'yield';
    if (resolution === 'refuse') throw new Failure(historyError('storage_newer'));
    const isOwn = stored && this.#uncertainRevisions.has(stored.revision);
    if (!isOwn && this.#unsubscribe && (await this.host.repeatOn(page))) return;
    const { title } = (this.#queued ?? capture).head;
    const changed = {
      ...(title !== this.#title && { title }),
      ...(labels.pinned !== this.#pinned && { pinned: labels.pinned }),
    };
    if (resolution === 'yield') {
      this.#queued = undefined;
      const relabelled = stored && Object.keys(changed).length > 0 && (await relabelIn(storage, stored, changed));
      if (relabelled) this.host.onSaved(relabelled);
      return this.#unsubscribe && this.host.onOvertaken();
    }
    if (stored && !('title' in changed) && stored.title !== this.#title) this.#adoptTitle(capture, stored.title);
    if (stored && !('pinned' in changed)) labels.pinned = stored.pinned;
    if (!stored && capture.start) this.#dropEarlierPages(capture);
    if (resolution === 'retry') return this.#writeWhole(capture, stored?.revision ?? null);
    const earlier = await loadBefore(storage, id, capture.start);
    this.#copyId = newId();
    this.revision = null;
    labels.isCopy = true;
    if (this.#unsubscribe) this.store.apply({ type: 'thread-update', id: this.#copyId });
    await this.#writeWhole(capture, null, earlier);
    this.host.onError(historyError('storage_copied'));
  }

  async #writeWhole(capture: Capture, base: string | null, earlier?: Message[]): Promise<void> {
    this.revision = base;
    this.#saved = new SavedMessages();
    if (!(await this.#write(capture, earlier))) throw new Error('The store refused the change twice.');
  }

  #adoptTitle(capture: Capture, title: string | undefined): void {
    for (const holder of [capture, this.#queued]) if (holder) holder.head = { ...holder.head, title };
    if (this.#unsubscribe && this.store.getHead().title === this.#title)
      this.store.apply({ type: 'thread-update', title: title ?? '' });
  }

  /** The conversation was deleted elsewhere, so what is loaded of it is all of it. */
  #dropEarlierPages(capture: Capture): void {
    for (const holder of [this, capture, this.#queued]) if (holder) holder.start = 0;
    if (this.#unsubscribe) this.store.apply({ type: 'earlier-messages', messages: [], hasEarlier: false });
  }
}
