import { type AgentStore, asRecords, type JsonObject } from '../../toolkit/core.js';
import type { Context } from './composer.js';

/** How a list is stored. One without this lasts as long as the page. */
export interface Format<T> {
  key: string;
  /** Anyone may have written the record. */
  read(record: JsonObject): T | undefined;
}

/** After these events, the conversation may have another name. */
const RENAMING = ['restore', 'thread-update', 'message', 'run-start', 'run-end'];

const NONE: readonly never[] = [];

/** As with drafts, all empty conversations share one name. */
function nameOf(store: AgentStore): string {
  const { id, history, turn } = store.getSnapshot();
  return history.length || turn.length ? id : '';
}

/** A list for each conversation, which is kept beside its draft and deleted with that. */
export class Shelf<T> {
  readonly #lists = new Map<string, readonly T[]>();
  #name: string;
  /** The storage from which the list on show was read. */
  #source?: object;
  /** Storage refused the list on show, so the page's is the newer one. */
  #isAhead = false;
  #signal: AbortSignal;

  constructor(
    store: AgentStore,
    private readonly viewState: Context['viewState'],
    private readonly format?: Format<T>,
  ) {
    this.#name = nameOf(store);
    this.#signal = viewState.signal;
    store.onEvent(({ type }) => {
      const name = RENAMING.includes(type) ? nameOf(store) : this.#name;
      if (name === this.#name) return;
      // Without a restore it is the same conversation, so its list comes along.
      const moved = type === 'restore' ? undefined : this.items;
      if (moved) this.set([]);
      this.#name = name;
      this.#source = undefined;
      this.#isAhead = false;
      if (moved) this.set(moved);
    });
  }

  get items(): readonly T[] {
    this.#dropForgotten();
    if (this.viewState.draft.storage !== this.#source && !this.#isAhead) this.#read();
    return this.#lists.get(this.#name) ?? NONE;
  }

  /** Another tab may have changed the list. */
  refresh(): void {
    this.#source = undefined;
  }

  /** Says whether storage took the list. If not, it is offered `smaller`. */
  set(items: readonly T[], smaller?: readonly T[]): boolean {
    this.#dropForgotten();
    this.#lists.set(this.#name, items);
    this.#source = this.viewState.draft.storage;
    const isSaved = this.#write(items);
    this.#isAhead = !isSaved && !(smaller && this.#write(smaller));
    return isSaved;
  }

  get #key(): string {
    return `draft:${this.#name}\n${this.format?.key}`;
  }

  /** The view state gets another signal when it forgets all that the next person must not see. */
  #dropForgotten(): void {
    if (this.#signal.aborted) this.#lists.clear();
    this.#signal = this.viewState.signal;
  }

  #read(): void {
    const { format } = this;
    const storage = (this.#source = this.viewState.draft.storage);
    if (!format || !storage) return;
    try {
      const stored = asRecords(storage.get(this.#key)).flatMap((record) => format.read(record) ?? []);
      this.#lists.set(this.#name, stored);
    } catch {
      // A browser that blocks this blocks the conversation's own store too, and that is reported.
    }
  }

  #write(items: readonly T[]): boolean {
    try {
      if (this.format) this.viewState.draft.storage?.set(this.#key, items.length ? items : undefined);
      return true;
    } catch {
      return false;
    }
  }
}
