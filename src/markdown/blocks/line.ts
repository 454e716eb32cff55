const TAB_STOP = 4;

/** One line, read from left to right as containers take their markers off it. A tab can be taken in part. */
export class Line {
  /** Columns of white space before `body`. */
  indent = 0;
  /** What is left, from its first visible character. Empty for a blank line. */
  body = '';
  #offset = 0;
  #column = 0;
  #isInTab = false;

  constructor(readonly text: string) {
    this.#measure();
  }

  /** What is left, with its indentation. */
  get rest(): string {
    if (!this.#isInTab) return this.text.slice(this.#offset);
    return ' '.repeat(TAB_STOP - (this.#column % TAB_STOP)) + this.text.slice(this.#offset + 1);
  }

  /** Takes up to this many columns of indentation. */
  skip(columns: number): void {
    const target = this.#column + Math.min(columns, this.indent);
    this.indent -= target - this.#column;
    while (this.#column < target) {
      const next = this.#columnAfter(this.#offset, this.#column);
      this.#isInTab = next > target;
      this.#column = Math.min(next, target);
      if (!this.#isInTab) this.#offset++;
    }
  }

  /** Takes the indentation and a marker of this length. */
  take(length: number): void {
    this.skip(this.indent);
    this.#offset += length;
    this.#column += length;
    this.#measure();
  }

  #columnAfter(offset: number, column: number): number {
    return column + (this.text[offset] === '\t' ? TAB_STOP - (column % TAB_STOP) : 1);
  }

  #measure(): void {
    let [offset, column] = [this.#offset, this.#column];
    while (this.text[offset] === ' ' || this.text[offset] === '\t') column = this.#columnAfter(offset++, column);
    this.indent = column - this.#column;
    this.body = this.text.slice(offset);
  }
}
