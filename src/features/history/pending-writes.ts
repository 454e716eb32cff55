import { waitAtMost } from '../../toolkit/history.js';
import { STORAGE_TIMEOUT_MS, type ThreadWriter } from './thread-writer.js';

/** The writes of conversations that were left. Waiting for one times out. */
export class PendingWrites {
  readonly #waits = new Map<ThreadWriter, Promise<void>>();

  /** `undo` gets a write that landed although its conversation was deleted. */
  constructor(private readonly undo: (writer: ThreadWriter) => Promise<void>) {}

  /** Lets a writer finish. Resolves when it has, or has timed out. */
  add(writer: ThreadWriter | undefined): Promise<void> | undefined {
    const writing = writer?.detach();
    if (!writer || !writing) return undefined;
    const wait = waitAtMost(STORAGE_TIMEOUT_MS, writing);
    this.#waits.set(writer, wait);
    void writing.then(() => {
      this.#waits.delete(writer);
      if (writer.isAbandoned) this.undo(writer).catch(console.error);
    });
    return wait;
  }

  /** Without an id, this and `abandon` cover every conversation. */
  ended(id?: string): Promise<unknown> {
    return Promise.all(this.#writersOf(id).map((writer) => this.#waits.get(writer)));
  }

  abandon(id?: string): void {
    for (const writer of this.#writersOf(id)) writer.isAbandoned = true;
  }

  #writersOf(id?: string): ThreadWriter[] {
    return [...this.#waits.keys()].filter((writer) => !id || writer.id === id);
  }
}
