import { Listeners } from '../core/util/listeners.js';
import type { HistoryHost } from './history-service.js';

/** What inserting needs of the field that shows a draft. */
interface Field {
  readonly value: string;
  readonly selectionStart: number;
  readonly selectionEnd: number;
  setRangeText(text: string, start: number, end: number, mode: 'end'): void;
}

/** The composer's unsent text. */
export class Draft {
  /** History sets it directly when another conversation opens, which is not an edit. */
  text = '';
  storage?: HistoryHost['draft']['storage'];
  /** Weak, since a draft outlives its composer. */
  field?: WeakRef<Field>;
  readonly #listeners = new Listeners<[previous: string]>();

  edit(text: string): void {
    const previous = this.text;
    // A field has only this line end.
    this.text = `${text ?? ''}`.replace(/\r\n?/g, '\n');
    if (this.text !== previous) this.#listeners.call(previous);
  }

  /** Puts text in place of the field's selection. Text that the field does not show yet will have the caret at its end. */
  insert(text: string): void {
    const field = this.field?.deref();
    if (field?.value !== this.text) return this.edit(this.text + text);
    field.setRangeText(text, field.selectionStart, field.selectionEnd, 'end');
    this.edit(field.value);
  }

  /** Returns the way to stop. */
  onEdit(listener: (previous: string) => void): () => void {
    return this.#listeners.add(listener);
  }
}
