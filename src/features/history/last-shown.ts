import type { StorageLocation } from './location.js';
import { Notes } from './notes.js';

/** Remembers which conversation this tab shows, so that a reload comes back to it. */
export class LastShown {
  /** The user asked for the empty conversation, so a reload shows an empty one too. */
  isNewByChoice = false;
  readonly #notes: Notes;

  constructor(location: StorageLocation | undefined) {
    this.#notes = new Notes('mark', location?.tab);
  }

  noteNew(): void {
    this.isNewByChoice = true;
    this.note(undefined);
  }

  /** Give no id for an empty conversation. */
  note(id: string | undefined): void {
    this.#notes.set('shown', id ?? (this.isNewByChoice ? 'new' : ''));
  }

  /** Reads the note before anything can replace it. The result picks among stored conversations, which are the latest first. */
  recall(): (stored: { id: string }[]) => string | undefined {
    this.#notes.reload();
    const shown = this.#notes.get('shown');
    const isNew = (this.isNewByChoice = shown === 'new');
    return (stored) => (isNew ? undefined : (stored.find(({ id }) => id === shown) ?? stored[0])?.id);
  }
}
