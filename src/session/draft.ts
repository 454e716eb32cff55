import { Listeners } from '../core/util/listeners.js';

/** The composer's unsent text. */
export class Draft {
  /** History sets it directly when another conversation opens, which is not an edit. */
  text = '';
  readonly #listeners = new Listeners<[previous: string]>();

  edit(text: string): void {
    const previous = this.text;
    this.text = text;
    if (text !== previous) this.#listeners.call(previous);
  }

  /** Returns the way to stop. */
  onEdit(listener: (previous: string) => void): () => void {
    return this.#listeners.add(listener);
  }
}
