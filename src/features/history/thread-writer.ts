import { type AgentError, Failure, ownError } from '../../core/errors.js';
import type { AgentEvent } from '../../core/events.js';
import { newId } from '../../core/ids.js';
import type { AgentStore, Snapshot } from '../../core/store/store.js';
import type { Message, Transcript } from '../../core/transcript.js';
import type { Bookmark } from '../../client/resume/bookmark.js';
import type { HistoryStorage, ThreadHead } from './storage/history-storage.js';
import { loadBefore, previewOf, readInfo, storageError } from './storage/read-page.js';
import { renameIn, saveIn } from './place.js';

/** With the time that a write takes, well within the second that a crash may cost. */
const WRITE_DELAY_MS = 400;
/** A store that takes longer is reported, and the chat goes on without it. */
export const PATIENCE_MS = 4_000;

const CHANGES_NOTHING = /^(run-delay|error-clear|custom|earlier-messages|tool-progress)$/;
/** What can simply be dropped if another tab came first. */
const NO_WORK = /^(run-(start|continue)|retry|reply-end|answer.*|tool-claim|state-snapshot)$/;
const URGENT = /^(run-(start|end)|message|branch|answer|approval-request|question|thread-update|tool-result)$/;

export interface WriterHost {
  readonly storage: HistoryStorage;
  readonly ttl: number;
  readonly bookmark?: Bookmark;
  onSaved(head: ThreadHead): void;
  onError(error: AgentError): void;
  /** Another tab changed the conversation, and this one has nothing to lose by showing that. */
  onOvertaken(): Promise<void>;
}

/** How a conversation stood in storage when it was opened. */
export interface Origin {
  /** The index of its first loaded message. */
  start: number;
  /** `null`: it is not stored. Absent: it replaces whatever is. */
  head?: ThreadHead | null;
}

interface Taken {
  snapshot: Snapshot;
  head: Omit<Transcript, 'messages'>;
  start: number;
  bookmark?: Bookmark;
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
  /** Another tab wrote first, and what it wrote has not been taken up yet. */
  isBehind = false;
  /** The revisions of writes that failed, and may have been stored all the same. */
  readonly #doubted = new Set<string>();
  #pathId?: string;
  #preview?: string;
  /** The title in storage, by which a conflict tells who renamed it. */
  #title?: string;
  /** The stored date, for as long as nothing but the title has changed. */
  #updatedAt?: number;
  /** The stored messages as the store gave them, by index. */
  #saved: (Message | undefined)[] = [];
  #savedHistory?: readonly Message[];
  #savedBranches?: Snapshot['branches'];
  #copyId?: string;
  #isDirty = false;
  #work = { done: 0, saved: 0 };
  #toolRuns: { done: number; saved: number };
  #taken?: Taken;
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
    // A turn that was live differs from what is stored, since opening it ended it.
    this.noteStored(start, head.live ? history : history.concat(turn));
    this.#savedBranches = branches;
  }

  get hasUnsaved(): boolean {
    return this.#isDirty || Boolean(this.#writing);
  }

  /** These messages came from storage, so there is no need to write them. */
  noteStored(start: number, messages: readonly Message[]): void {
    this.start = start;
    messages.forEach((message, index) => (this.#saved[start + index] = message));
  }

  /** Follows a write of another tab's that changed the title alone, and says whether it was one. */
  takeRename({ title, revision, updatedAt, pathId }: ThreadHead): boolean {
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
      this.#taken = {
        snapshot: store.getSnapshot(),
        head: store.getHead(),
        start,
        bookmark: host.bookmark,
        toolRuns: this.#toolRuns.done,
        updatedAt: (this.#updatedAt ||= Date.now()),
      };
      this.id = this.#taken.head.id;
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
    if (CHANGES_NOTHING.test(type) || type === 'restore') return;
    this.#isDirty = true;
    const isRename = event.type === 'thread-update' && event.title !== undefined && Boolean(this.revision);
    if (!isRename) this.#updatedAt = undefined;
    if (!isRename && !NO_WORK.test(type) && !(this.isBehind && type === 'run-end')) this.#work.done++;
    if ((event.type === 'tool-claim' && event.runs) || (event.type === 'answer' && !event.fromServer))
      this.#toolRuns.done++;
    if (type === 'message' || type === 'branch') this.#pathId = newId();
    if (URGENT.test(type)) clearTimeout(this.#timer);
    else if (this.#timer) return;
    this.#timer = setTimeout(() => void this.flush(), URGENT.test(type) ? 0 : WRITE_DELAY_MS);
  }

  async #drain(): Promise<void> {
    if (this.previous) await this.previous;
    for (let taken; !this.isAbandoned && (taken = this.#taken);) {
      this.#taken = undefined;
      const { done } = this.#work;
      const timer = setTimeout(() => this.host.onError(ownError('storage_failed')), PATIENCE_MS);
      try {
        if (!(await this.#write(taken))) await this.#settleConflict(taken);
        else this.#work.saved = done;
      } catch (thrown) {
        this.#isDirty ||= !this.#taken;
        this.host.onError(storageError(thrown));
      }
      clearTimeout(timer);
    }
    this.#writing = undefined;
  }

  async #write(
    { snapshot, head: { branches = [], ...fields }, start, bookmark, toolRuns, updatedAt }: Taken,
    earlier: Message[] = [],
  ): Promise<boolean> {
    const { history, turn, running, waiting } = snapshot;
    const length = start + history.length + turn.length;
    if (!length && this.revision === null) return true;
    const changedIn = (messages: readonly Message[], from: number): { index: number; message: Message }[] =>
      messages.flatMap((message, at) => (message === this.#saved[from + at] ? [] : { index: from + at, message }));
    const messages = [
      ...changedIn(earlier, 0),
      ...(history === this.#savedHistory ? [] : changedIn(history, start)),
      ...changedIn(turn, start + history.length),
    ];
    const head: ThreadHead = {
      ...fields,
      id: this.#copyId ?? fields.id,
      revision: newId(),
      length,
      updatedAt,
      expiresAt: this.host.ttl === Infinity ? undefined : updatedAt + this.host.ttl,
      preview: start ? this.#preview : previewOf(history),
      pathId: this.#pathId,
      toolRuns: toolRuns || undefined,
      // After a reload no run is live, but the server may still hold the reply open for an approval.
      live: running || (bookmark && waiting.length) ? { bookmark } : undefined,
    };
    const change = {
      head,
      base: this.revision,
      messages,
      branches: snapshot.branches === this.#savedBranches ? undefined : branches,
    };
    try {
      if (!length) await this.host.storage.delete(head.id);
      else if ((await saveIn(this.host.storage, change)) === false) return false;
    } catch (thrown) {
      this.#doubted.add(head.revision);
      throw thrown;
    }
    this.#doubted.clear();
    this.isBehind = false;
    for (const { index, message } of messages) this.#saved[index] = message;
    this.#saved.length = length;
    this.#toolRuns.saved = toolRuns;
    this.#title = head.title;
    this.#savedHistory = history;
    this.#savedBranches = snapshot.branches;
    this.revision = length ? head.revision : null;
    if (!this.isAbandoned) this.host.onSaved(head);
    return true;
  }

  /** Another tab wrote first. Nothing of theirs is overwritten, unless both are reading the same reply. */
  async #settleConflict(taken: Taken): Promise<void> {
    const { storage } = this.host;
    const id = this.#copyId ?? taken.head.id;
    this.isBehind = true;
    const theirs = (await storage.load(id))?.head;
    if (this.isAbandoned) return;
    const isNewer = theirs && theirs.version > 1;
    const isOthers = !theirs || !this.#doubted.has(theirs.revision);
    const isCopy = isOthers && theirs && (!this.#pathId || theirs.pathId !== this.#pathId);
    const hasTakenOver = !isCopy && (theirs?.toolRuns ?? 0) > this.#toolRuns.saved;
    this.isBehind = !isNewer && isOthers && (hasTakenOver || this.#work.done === this.#work.saved);
    if (isNewer) throw new Failure(ownError('storage_newer'));
    const { title } = (this.#taken ?? taken).head;
    const isRenamed = title !== this.#title;
    if (this.isBehind) {
      this.#taken = undefined;
      const renamed = isRenamed && theirs && (await renameIn(storage, theirs, title));
      if (renamed) this.host.onSaved(renamed);
      return this.#unsubscribe && this.host.onOvertaken();
    }
    if (theirs && !isRenamed && theirs.title !== this.#title) this.#takeTitle(taken, theirs.title);
    if (!theirs && taken.start) this.#dropEarlierPages(taken);
    const earlier = isCopy ? await loadBefore(storage, id, taken.start) : [];
    this.revision = isCopy ? null : (theirs?.revision ?? null);
    this.#saved = [];
    this.#savedHistory = this.#savedBranches = undefined;
    if (isCopy) {
      this.#copyId = newId();
      if (this.#unsubscribe) this.store.apply({ type: 'thread-update', id: this.#copyId });
    }
    if (!(await this.#write(taken, earlier))) throw new Error('The store refused the change twice.');
    if (isCopy) this.host.onError(ownError('storage_copied'));
  }

  #takeTitle(taken: Taken, title: string | undefined): void {
    for (const place of [taken, this.#taken]) if (place) place.head = { ...place.head, title };
    if (this.#unsubscribe && this.store.getHead().title === this.#title)
      this.store.apply({ type: 'thread-update', title: title ?? '' });
  }

  /** The conversation was deleted elsewhere, so what is loaded of it is all of it. */
  #dropEarlierPages(taken: Taken): void {
    for (const place of [this, taken, this.#taken]) if (place) place.start = 0;
    if (this.#unsubscribe) this.store.apply({ type: 'earlier-messages', messages: [], hasEarlier: false });
  }
}
