import type { StorageLocation } from './location.js';
import { Notes } from './notes.js';

/** Remembers which conversation this tab shows, so that a reload comes back to it. */
export class LastShown {
  /** The user asked for the empty conversation, so a reload shows an empty one too. */
  isNewByChoice = false;
  #notes = new Notes('mark');

  moveTo(location: StorageLocation | undefined): void {
    this.#notes = new Notes('mark', location?.tab);
  }

  /** Give no id for an empty conversation. */
  note(id: string | undefined): void {
    this.#notes.set('shown', id ?? (this.isNewByChoice ? 'new' : ''));
  }

  /** Reads the note before anything can replace it. The result picks among stored ids, which are the latest first. */
  recall(): (ids: string[]) => string | undefined {
    this.#notes.reload();
    const shown = this.#notes.get('shown');
    this.isNewByChoice = shown === 'new';
    return (ids) => (this.isNewByChoice ? undefined : ids.includes(shown) ? shown : ids[0]);
  }
}
