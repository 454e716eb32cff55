import { asRecord } from '../../toolkit/core.js';
import type { WebStorageScope } from './storage/web-storage.js';
import type { UnsavedChange } from './unsaved-change.js';

/** In characters. Web storage has about five million, which the rest of the site needs too. */
const MAX_SIZE = 2_000_000;

/**
 * Takes what is unsaved when the page goes away. A write to IndexedDB or to a server that begins then often does not
 * end, but web storage takes one at once. The next page writes the changes where they belong.
 */
export class Journal {
  constructor(
    private readonly scope: WebStorageScope,
    private readonly prefix: string,
  ) {}

  /** Says whether it took all of them. */
  write(changes: UnsavedChange[]): boolean {
    let size = 0;
    return changes
      .map((unsaved) => {
        const { length } = JSON.stringify(unsaved);
        if (size + length > MAX_SIZE) return false;
        size += length;
        return this.#set(this.prefix + unsaved.change.head.revision, unsaved);
      })
      .every(Boolean);
  }

  /** The oldest first. */
  read(): UnsavedChange[] {
    try {
      const entries = this.scope.keys(this.prefix).map((key) => this.scope.get(key));
      const isWhole = ({ change, uncertain }: ReturnType<typeof asRecord>): boolean =>
        Array.isArray(uncertain) &&
        Array.isArray(asRecord(change).messages) &&
        typeof asRecord(asRecord(change).head).id === 'string';
      const changes = entries.map(asRecord).filter(isWhole) as unknown as UnsavedChange[];
      return changes.sort((a, b) => a.change.head.updatedAt - b.change.head.updatedAt);
    } catch {
      return [];
    }
  }

  /** Without an id, this covers every conversation. */
  removeAll(id?: string): void {
    for (const unsaved of this.read()) if (!id || unsaved.change.head.id === id) this.remove(unsaved);
  }

  remove({ change }: UnsavedChange): void {
    this.#set(this.prefix + change.head.revision, undefined);
  }

  #set(key: string, value: unknown): boolean {
    try {
      this.scope.set(key, value);
      return true;
    } catch {
      // It is full, or the browser blocks it.
      return false;
    }
  }
}
