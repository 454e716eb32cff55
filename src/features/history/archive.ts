import { newId, type Transcript } from '../../toolkit/core.js';
import { type HistoryStorage, threadPreviewOf, type ThreadHead, type ThreadInfo } from '../../toolkit/history.js';
import { latestFirst } from './listing.js';
import { PendingWrites } from './pending-writes.js';
import { loadBefore, readInfo, type ReadPage, readPage } from './storage/read-page.js';
import { renameIn, saveIn } from './storage/save.js';
import type { Origin, ThreadWriter } from './thread-writer.js';

export type Opened = ReadPage & Origin;

/** With thousands at once, IndexedDB takes twice as long, and a browser may drop requests. */
const PARALLEL_DELETIONS = 8;

/** The conversations that are not on show: those in storage, and those that are only in memory. */
export class Archive {
  /** Nearly in order, so that sorting them for each save takes one pass. */
  readonly #stored = new Map<string, ThreadInfo>();
  readonly #unstored = new Map<string, Opened & { info: ThreadInfo }>();
  /** Those that `clear` has yet to delete, each with its deletion once that has begun. */
  readonly #toDelete = new Map<string, Promise<void> | undefined>();
  readonly writes = new PendingWrites((writer) => this.undo(writer));

  constructor(
    private readonly location: { readonly storage: HistoryStorage } | undefined,
    private readonly maxDepth: () => number,
  ) {}

  /** The latest first. */
  get infos(): ThreadInfo[] {
    const stored = [...this.#stored.values()].filter(({ id }) => !this.#unstored.has(id) && !this.#toDelete.has(id));
    return stored.concat([...this.#unstored.values()].map(({ info }) => info)).sort(latestFirst);
  }

  async refresh(): Promise<void> {
    await this.writes.ended();
    const listed = (await this.location?.storage.list()) ?? [];
    this.#stored.clear();
    const infos = listed.filter((saved) => (saved as ThreadHead).length !== 0).map(readInfo);
    for (const info of infos.sort(latestFirst)) this.#stored.set(info.id, info);
  }

  noteSaved(saved: ThreadInfo & { length?: number }): void {
    const info = readInfo(saved);
    if (saved.length === 0) this.#stored.delete(info.id);
    else this.#stored.set(info.id, info);
  }

  /** Keeps a conversation in memory for as long as the page lasts, or until `release`. */
  hold(transcript: Transcript, updatedAt: number, start = 0): void {
    const { id, title, messages } = transcript;
    const info = {
      id,
      title,
      updatedAt,
      preview: (start && this.#stored.get(id)?.preview) || threadPreviewOf(messages),
    };
    this.#unstored.set(id, { transcript, start, isDamaged: false, info });
  }

  release(id: string): Opened | undefined {
    const held = this.#unstored.get(id);
    this.#unstored.delete(id);
    return held;
  }

  /** Storage has this transcript now. A later one under its id stays held. */
  noteWritten(transcript: Transcript): void {
    if (this.#unstored.get(transcript.id)?.transcript === transcript) this.release(transcript.id);
  }

  releaseAll(): void {
    this.writes.abandon();
    this.#unstored.clear();
  }

  /** Its latest page. */
  async open(id: string): Promise<Opened | undefined> {
    await (this.#deleteIfQueued(id) ?? this.writes.ended(id));
    const page = !this.#unstored.has(id) && (await this.location?.storage.load(id));
    return page
      ? { ...readPage(id, page, this.maxDepth()), start: page.start, head: page.head }
      : this.#unstored.get(id);
  }

  /** With all its pages. */
  async whole({ transcript, start }: Pick<Opened, 'transcript' | 'start'>): Promise<Transcript> {
    if (!start || !this.location) return transcript;
    const earlier = await loadBefore(this.location.storage, transcript.id, start);
    return { ...transcript, messages: [...earlier, ...transcript.messages] };
  }

  async rename(id: string, title: string | undefined): Promise<void> {
    const opened = await this.open(id);
    if (!opened?.head) return opened && this.hold({ ...opened.transcript, title }, this.#timeOf(id), opened.start);
    const head = this.location && (await renameIn(this.location.storage, opened.head, title));
    if (head && this.#stored.has(id)) this.noteSaved(head);
  }

  async add(transcript: Transcript, updatedAt: number, ttl: number): Promise<void> {
    const { messages, branches = [], ...fields } = transcript;
    if (this.#toDelete.size) await this.#deleteIfQueued(transcript.id);
    // It stays in the page if storage does not take it.
    this.hold(transcript, updatedAt);
    if (!this.location) return;
    const expiresAt = ttl === Infinity ? undefined : updatedAt + ttl;
    const head = {
      ...fields,
      revision: newId(),
      length: messages.length,
      preview: threadPreviewOf(messages),
      updatedAt,
      expiresAt,
    };
    const change = { head, base: null, messages: messages.map((message, index) => ({ index, message })), branches };
    if ((await saveIn(this.location.storage, change)) === false) throw new Error('The conversation changed meanwhile.');
    this.noteSaved(head);
    this.release(transcript.id);
  }

  async delete(id: string): Promise<void> {
    this.writes.abandon(id);
    await this.writes.ended(id);
    this.release(id);
    await this.location?.storage.delete(id);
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

  #timeOf(id: string): number {
    return this.#unstored.get(id)?.info.updatedAt ?? Date.now();
  }
}
