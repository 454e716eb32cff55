import { newId, type Transcript } from '../../toolkit/core.js';
import { threadPreviewOf, type ThreadHead, type ThreadInfo, type ThreadPage } from '../../toolkit/history.js';
import { type Held, HeldThreads } from './held-threads.js';
import { latestFirst } from './listing.js';
import type { StorageLocation } from './location.js';
import { PendingWrites } from './pending-writes.js';
import { type Labels, loadBefore, readInfo, type ReadPage, readPage } from './storage/read-page.js';
import { relabelIn } from './storage/save.js';
import type { Origin, ThreadWriter } from './thread-writer.js';
import { indexed, withChange } from './unsaved-change.js';

export type Opened = ReadPage & Origin;

/** With thousands at once, IndexedDB takes twice as long, and a browser may drop requests. */
const PARALLEL_DELETIONS = 8;

/** A whole conversation that storage has never had. */
export function heldWhole(transcript: Transcript, updatedAt: number, ttl: number, labels?: Labels): Held {
  const { messages, branches = [], ...fields } = transcript;
  const expiresAt = ttl === Infinity ? undefined : updatedAt + ttl;
  const preview = threadPreviewOf(messages);
  const head = { ...fields, ...labels, revision: newId(), length: messages.length, preview, updatedAt, expiresAt };
  const change = { head, base: null, messages: indexed(messages), branches };
  return { change, uncertain: [], page: { head, start: 0, messages, branches } };
}

/** The conversations that are not on show: those in storage, and those that are only in memory. */
export class Archive {
  /** Nearly in order, so that sorting them for each save takes one pass. */
  readonly #stored = new Map<string, ThreadInfo>();
  /** Those that failed to load the last time. */
  readonly #unloaded = new Set<string>();
  /** The list has been read at least once. */
  isListed = false;
  readonly held: HeldThreads;
  #writingHeld?: Promise<void>;
  /** Those that `clear` has yet to delete, each with its deletion once that has begun. */
  readonly #toDelete = new Map<string, Promise<void> | undefined>();
  readonly writes = new PendingWrites((writer) => this.undo(writer));

  constructor(
    private readonly location: StorageLocation | undefined,
    private readonly maxDepth: () => number,
  ) {
    this.held = new HeldThreads(location?.journal);
  }

  /** The latest first. */
  get infos(): ThreadInfo[] {
    const stored = [...this.#stored.values()].filter(({ id }) => !this.held.get(id) && !this.#toDelete.has(id));
    return [...stored, ...this.held.infos]
      .map((info): ThreadInfo => (this.#unloaded.has(info.id) ? { ...info, problem: 'unloaded' } : info))
      .sort(latestFirst);
  }

  async refresh(): Promise<void> {
    await this.writes.ended();
    const listed = (await this.location?.storage.list()) ?? [];
    this.isListed = true;
    this.#stored.clear();
    const infos = listed.filter((saved) => (saved as ThreadHead).length !== 0).map(readInfo);
    for (const info of infos.sort(latestFirst)) this.#stored.set(info.id, info);
  }

  noteSaved(saved: ThreadInfo & { length?: number }): void {
    const info = readInfo(saved);
    if (saved.length === 0) this.#stored.delete(info.id);
    else this.#stored.set(info.id, info);
  }

  releaseAll(): void {
    this.writes.abandon();
    this.held.forget();
  }

  /** Writes the conversations that are held, and rejects at the first that fails. */
  writeHeld(): Promise<void> {
    const write = async (): Promise<void> => {
      for (const held of this.held.all) await this.#write(held);
    };
    return (this.#writingHeld ??= write().finally(() => (this.#writingHeld = undefined)));
  }

  /** Its latest page, with whatever storage does not have yet. */
  async open(id: string): Promise<Opened | undefined> {
    await (this.#deleteIfQueued(id) ?? this.writes.ended(id));
    await this.#writingHeld?.catch(() => undefined);
    try {
      const held = this.held.get(id);
      const needsStorage = !held || (!held.page && held.change.base !== null);
      const opened = this.read(id, needsStorage ? await this.location?.storage.load(id) : undefined);
      this.#unloaded.delete(id);
      return opened;
    } catch (thrown) {
      this.#unloaded.add(id);
      throw thrown;
    }
  }

  /** As `open`, given what storage has. */
  read(id: string, stored: ThreadPage | undefined): Opened | undefined {
    const held = this.held.get(id);
    const page = held ? (held.page ?? withChange(stored, held.change)) : stored;
    return page && { ...readPage(id, page, this.maxDepth()), start: page.start, head: page.head, unsaved: held };
  }

  /** With all its pages. */
  async whole({ transcript, start }: Pick<Opened, 'transcript' | 'start'>): Promise<Transcript> {
    if (!start || !this.location) return transcript;
    const earlier = await loadBefore(this.location.storage, transcript.id, start);
    return { ...transcript, messages: [...earlier, ...transcript.messages] };
  }

  async relabel(id: string, fields: Parameters<typeof relabelIn>[2]): Promise<void> {
    const { head, unsaved } = (await this.open(id)) ?? {};
    if (unsaved) return void Object.assign(unsaved.change.head, fields);
    const saved = head && this.location && (await relabelIn(this.location.storage, head, fields));
    if (saved && this.#stored.has(id)) this.noteSaved(saved);
  }

  /** It stays in the page if storage does not take it. */
  async add(held: Held): Promise<void> {
    if (this.#toDelete.size) await this.#deleteIfQueued(held.change.head.id);
    this.held.hold(held);
    await this.#write(held);
  }

  async delete(id: string): Promise<void> {
    await this.writes.ended(id);
    await this.location?.storage.delete(id);
    this.writes.abandon(id);
    this.held.forget(id);
    this.#stored.delete(id);
  }

  /** Deletes every conversation that it can, `first` before the others, and rejects if one stays. */
  async clear(first: string, onListed: () => void): Promise<void> {
    const storage = this.location?.storage;
    if (storage?.clear) {
      this.writes.abandon();
      this.#stored.clear();
      onListed();
      await this.writes.ended();
      return storage.clear().finally(() => this.refresh()) as Promise<void>;
    }
    await this.refresh();
    for (const { id } of this.infos) this.#toDelete.set(id, undefined);
    const due = new Set([first, ...this.#toDelete.keys()]).values();
    onListed();
    const faults: unknown[] = [];
    const work = async (): Promise<void> => {
      for (const id of due) await this.#deleteIfQueued(id)?.catch((thrown) => faults.push(thrown));
    };
    await Promise.all(Array.from({ length: PARALLEL_DELETIONS }, work));
    if (faults.length) throw faults[0];
  }

  /** Undoes a write that raced with the deletion of its conversation, unless another has followed it. */
  async undo({ id, revision }: ThreadWriter): Promise<void> {
    if (!id || !revision || (await this.location?.storage.load(id))?.head.revision !== revision) return;
    await this.location?.storage.delete(id);
    this.#stored.delete(id);
  }

  /** A conversation that is opened while it is queued for deletion is deleted at once. */
  #deleteIfQueued(id: string): Promise<void> | undefined {
    if (this.#toDelete.has(id) && !this.#toDelete.get(id))
      this.#toDelete.set(
        id,
        this.delete(id).finally(() => this.#toDelete.delete(id)),
      );
    return this.#toDelete.get(id);
  }

  async #write(held: Held): Promise<void> {
    const { id } = held.change.head;
    await this.writes.ended(id);
    const head = this.location && this.held.get(id) === held && (await this.held.write(held, this.location.storage));
    if (head) this.noteSaved(head);
  }
}
