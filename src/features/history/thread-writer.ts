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
import { type HistoryHost, type HistoryStorage, threadPreviewOf, type ThreadHead } from '../../toolkit/history.js';
import { resolveConflict } from './conflict.js';
import { effectOf } from './event-effects.js';
import { SavedMessages } from './saved-messages.js';
import { loadBefore, readInfo, storageError } from './storage/read-page.js';
import { renameIn, saveIn } from './storage/save.js';
import { historyError } from './errors.js';

/** Short enough that a crash loses well under a second of a response. */
const WRITE_DELAY_MS = 400;
/** Storage that takes longer is reported, and the chat goes on without it. */
export const STORAGE_TIMEOUT_MS = 4_000;

export interface WriterHost {
  readonly storage: HistoryStorage;
  readonly ttl: number;
  readonly bookmark?: HistoryHost['client']['bookmark'];
  onSaved(head: ThreadHead): void;
  onError(error: AgentError): void;
  /** Another tab changed the conversation, and this one loses nothing by loading it. */
  onOvertaken(): Promise<void>;
}

/** How a conversation stood in storage when it was opened. */
export interface Origin {
  /** The index of its first loaded message. */
  start: number;
  /** `null`: it is not stored. Absent: it replaces whatever is. */
  head?: ThreadHead | null;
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
  /** The revisions of writes that failed, and may have been stored all the same. */
  readonly #uncertainRevisions = new Set<string>();
  #pathId?: string;
  #preview?: string;
  /** The stored title, which shows in a conflict who renamed it. */
  #title?: string;
  /** The stored date, for as long as nothing but the title has changed. */
  #updatedAt?: number;
  #saved = new SavedMessages();
  #copyId?: string;
  #isDirty = false;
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
    { start, head }: Origin,
    /** A write of the conversation that this one replaces, which has to end first. */
    private readonly previous?: Promise<void>,
  ) {
    this.start = start;
    this.revision = head && (head.revision ?? null);
    this.#pathId = head?.pathId;
    this.#preview = head?.preview;
    this.#title = head?.title;
    this.#toolRuns = { done: head?.toolRuns ?? 0, saved: head?.toolRuns ?? 0 };
    this.#unsubscribe = store.onEvent((event) => this.#note(event));
    if (!head) {
      this.#note({ type: 'thread-update' });
      return;
    }
    this.#updatedAt = readInfo(head).updatedAt;
    const { history, turn, branches } = store.getSnapshot();
    this.#saved = new SavedMessages(branches);
    // A turn that was live differs from what is stored, since opening it ended it.
    this.noteStored(start, head.live ? history : history.concat(turn));
  }

  get hasUnsaved(): boolean {
    return this.#isDirty || Boolean(this.#writing);
  }

  /** These messages came from storage, so there is no need to write them. */
  noteStored(start: number, messages: readonly Message[]): void {
    this.start = start;
    this.#saved.noteLoaded(start, messages);
  }

  /** Applies another tab's write if it changed only the title, and says whether it did. */
  adoptRename({ title, revision, updatedAt, pathId }: ThreadHead): boolean {
    if (title === this.#title || updatedAt !== this.#updatedAt || pathId !== this.#pathId) return false;
    this.store.apply({ type: 'thread-update', title: title ?? '' });
    this.#title = title;
    this.revision = revision;
    this.#isDirty = false;
    return true;
  }

  /** Resolves once the conversation as it is now has been written, or that has failed. */
  flush(): Promise<void> | undefined {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#isDirty && this.#unsubscribe) {
      const { store, start, host } = this;
      this.#queued = {
        snapshot: store.getSnapshot(),
        head: store.getHead(),
        start,
        bookmark: host.bookmark,
        toolRuns: this.#toolRuns.done,
        updatedAt: (this.#updatedAt ||= Date.now()),
      };
      this.id = this.#queued.head.id;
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
    const { change, isUrgent } = effectOf(type);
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
      const timer = setTimeout(() => this.host.onError(ownError('storage_failed')), STORAGE_TIMEOUT_MS);
      try {
        if (!(await this.#write(capture))) await this.#settleConflict(capture);
        else this.#work.saved = done;
      } catch (thrown) {
        this.#isDirty ||= !this.#queued;
        this.host.onError(storageError(thrown));
      }
      clearTimeout(timer);
    }
    this.#writing = undefined;
  }

  async #write(
    { snapshot, head: { branches: _branches, ...fields }, start, bookmark, toolRuns, updatedAt }: Capture,
    earlier: Message[] = [],
  ): Promise<boolean> {
    const { history, turn, running, waiting } = snapshot;
    const length = start + history.length + turn.length;
    if (!length && this.revision === null) return true;
    const head: ThreadHead = {
      ...fields,
      id: this.#copyId ?? fields.id,
      revision: newId(),
      length,
      updatedAt,
      expiresAt: this.host.ttl === Infinity ? undefined : updatedAt + this.host.ttl,
      preview: start ? this.#preview : threadPreviewOf(history),
      pathId: this.#pathId,
      toolRuns: toolRuns || undefined,
      // After a reload no run is live, but the server may still hold the response open for an approval.
      live: running || (bookmark && waiting.length) ? { bookmark } : undefined,
    };
    const change = { head, base: this.revision, ...this.#saved.changesIn(snapshot, start, earlier) };
    try {
      if (!length) await this.host.storage.delete(head.id);
      else if ((await saveIn(this.host.storage, change)) === false) return false;
    } catch (thrown) {
      this.#uncertainRevisions.add(head.revision);
      throw thrown;
    }
    this.#uncertainRevisions.clear();
    this.isBehind = false;
    this.#saved.noteWritten(snapshot, change);
    this.#toolRuns.saved = toolRuns;
    this.#title = head.title;
    this.revision = length ? head.revision : null;
    if (!this.isAbandoned) this.host.onSaved(head);
    return true;
  }

  async #settleConflict(capture: Capture): Promise<void> {
    const { storage } = this.host;
    const id = this.#copyId ?? capture.head.id;
    this.isBehind = true;
    const stored = (await storage.load(id))?.head;
    if (this.isAbandoned) return;
    const resolution = resolveConflict(stored, {
      pathId: this.#pathId,
      savedToolRuns: this.#toolRuns.saved,
      hasUnsavedWork: this.#work.done !== this.#work.saved,
      uncertainRevisions: this.#uncertainRevisions,
    });
    this.isBehind = resolution === 'yield';
    if (resolution === 'refuse') throw new Failure(historyError('storage_newer'));
    const { title } = (this.#queued ?? capture).head;
    const isRenamed = title !== this.#title;
    if (resolution === 'yield') {
      this.#queued = undefined;
      const renamed = isRenamed && stored && (await renameIn(storage, stored, title));
      if (renamed) this.host.onSaved(renamed);
      return this.#unsubscribe && this.host.onOvertaken();
    }
    if (stored && !isRenamed && stored.title !== this.#title) this.#adoptTitle(capture, stored.title);
    if (!stored && capture.start) this.#dropEarlierPages(capture);
    if (resolution === 'retry') return this.#writeWhole(capture, stored?.revision ?? null);
    const earlier = await loadBefore(storage, id, capture.start);
    this.#copyId = newId();
    this.revision = null;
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
