import type { HistoryHost } from '../../toolkit/history.js';
import type { Notes } from './notes.js';

/** Stores the session's draft under the open conversation's name, and swaps it when another opens. */
export class StoredDrafts {
  #name?: string;
  /** The draft as it was before the user typed into a conversation that was still loading. */
  #beforeLoading?: string;

  constructor(
    private readonly draft: HistoryHost['draft'],
    readonly notes: Notes,
  ) {}

  /** Give `beforeLoading` while a conversation loads, so that what is typed meanwhile moves to it. */
  save(beforeLoading?: string): void {
    this.#beforeLoading ??= beforeLoading;
    this.notes.set(this.#name ?? '', this.draft.text);
  }

  /** The conversation that was loading will not open, so the text stays where it was typed. */
  settle(): void {
    this.#beforeLoading = undefined;
  }

  /** The same conversation has another name now, and keeps its draft. */
  rename(name: string): void {
    if (name === this.#name) return;
    this.settle();
    this.notes.set(this.#name ?? '', '');
    this.#name = name;
    this.save();
  }

  /** Another conversation has opened, with a draft of its own. What was typed while it loaded is added to that. */
  switchTo(name: string, ttl: number): void {
    const { draft } = this;
    const before = this.#beforeLoading;
    const typed = before !== undefined && draft.text.startsWith(before) ? draft.text.slice(before.length) : '';
    this.settle();
    if (typed) this.notes.set(this.#name ?? '', before ?? '');
    // A page that sets a draft on each visit must not double it.
    draft.text = [...new Set([this.notes.get((this.#name = name), ttl), typed])].filter(Boolean).join('\n');
    if (typed) this.save();
  }

  clear(): void {
    this.draft.text = '';
    this.settle();
    this.notes.clear();
  }
}
