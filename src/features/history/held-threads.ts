import type { HistoryStorage, ThreadHead, ThreadInfo, ThreadPage } from '../../toolkit/history.js';
import type { Journal } from './journal.js';
import { readInfo } from './storage/read-page.js';
import { type UnsavedChange, writeLate } from './unsaved-change.js';

export interface Held extends UnsavedChange {
  /** What was loaded of it. One that comes from the journal has only its change. */
  page?: ThreadPage;
  /** Storage has refused it, or has taken too long. */
  hasFailed?: boolean;
  isDeleted?: boolean;
}

/** The conversations that are not on show and that storage does not have yet. Without storage, that is all of them. */
export class HeldThreads {
  readonly #held = new Map<string, Held>();

  constructor(private readonly journal?: Journal) {}

  get all(): Held[] {
    return [...this.#held.values()];
  }

  get infos(): ThreadInfo[] {
    return this.all.map(({ change, hasFailed }) => ({
      ...readInfo(change.head),
      ...(hasFailed && { problem: 'unsaved' }),
    }));
  }

  get hasFailures(): boolean {
    return this.all.some(({ hasFailed }) => hasFailed);
  }

  get(id: string): Held | undefined {
    return this.#held.get(id);
  }

  hold(held: Held): void {
    this.#held.set(held.change.head.id, held);
  }

  /** Storage has it now, or it is on show again. A later one under its id stays held. */
  release(held: Held | undefined): void {
    if (!held) return;
    if (this.get(held.change.head.id) === held) this.#held.delete(held.change.head.id);
    this.journal?.remove(held);
  }

  /** Without an id, this covers every conversation. */
  forget(id?: string): void {
    for (const held of id ? [this.get(id)] : this.all) {
      if (held) held.isDeleted = this.#held.delete(held.change.head.id);
    }
    this.journal?.removeAll(id);
  }

  /** The page is going away. Says whether the journal took everything, `open` included. */
  writeJournal(open: UnsavedChange | undefined): boolean {
    const held = this.all.map(({ change, uncertain, isMinor }) => ({ change, uncertain, isMinor }));
    return Boolean(this.journal?.write(open ? [open, ...held] : held));
  }

  /** Reads the changes that earlier pages left. `replaces` first drops this page's own, which another page may have written. */
  readJournal(replaces = false): void {
    if (replaces) this.#held.clear();
    for (const unsaved of this.journal?.read() ?? []) if (!this.get(unsaved.change.head.id)) this.hold(unsaved);
  }

  /** Writes one, and rejects if storage fails. */
  async write(held: Held, storage: HistoryStorage): Promise<ThreadHead | undefined> {
    const { id } = held.change.head;
    try {
      const head = await writeLate(storage, held);
      // It was deleted while it was being written.
      if (head && held.isDeleted) return void (await storage.delete(head.id));
      this.release(held);
      return head;
    } catch (thrown) {
      held.hasFailed = true;
      // It goes to the end, so that one which storage will never take does not hold up the rest.
      if (this.get(id) === held && this.#held.delete(id)) this.hold(held);
      throw thrown;
    }
  }
}
