import { type CODE, parser, tokenize } from '@ansi-tools/parser';
import { restyle, type TextStyle } from './text-style.js';

export interface Span {
  text: string;
  style: TextStyle;
}

/** A row never changes: writing to it makes another. */
export interface Row {
  spans: Span[];
  length: number;
  /** Its line goes on in the next row. */
  wraps?: boolean;
}

/** A longer line wraps, as in any terminal, which bounds the cost of writing to a row and of drawing it. */
const COLUMNS = 1000;
/** An escape that has not ended after this many characters is dropped. */
const MAX_ESCAPE_LENGTH = 10_000;
const EMPTY: Row = { spans: [], length: 0 };

export function sliceSpans(spans: Span[], from: number, to = Infinity): Span[] {
  let end = 0;
  return spans.flatMap(({ text, style }) => {
    const start = end;
    end += text.length;
    return end > from && start < to ? { text: text.slice(Math.max(0, from - start), to - start), style } : [];
  });
}

export const textOfRow = ({ spans }: Row): string => spans.map(({ text }) => text).join('');

/** What a command's output leaves on a terminal. Only the last row can be written over, so no escape hides a line. */
export class Screen {
  /** The last one has the cursor. */
  rows: Row[] = [EMPTY];
  #column = 0;
  #style: TextStyle = {};
  #source = '';
  /** The start of an escape whose end has not come. */
  #pending = '';

  /** Takes all the output so far. If that continues the earlier output, only what is new is read. */
  update(output: string): void {
    const { length } = this.#source;
    // Engines compare whole strings as blocks of memory, which is far faster than `startsWith`.
    const continues = output.slice(0, length) === this.#source;
    if (!continues) [this.rows, this.#column, this.#style, this.#pending] = [[EMPTY], 0, {}, ''];
    this.#source = output;
    // No escape reaches past a line end, so one that is never closed costs one line.
    for (const [index, line] of output
      .slice(continues ? length : 0)
      .split('\n')
      .entries()) {
      if (index) this.#breakRow();
      this.#read(line);
    }
  }

  /** The output as it shows, without escapes. */
  get text(): string {
    return this.rows
      .map((row) => textOfRow(row) + (row.wraps ? '' : '\n'))
      .join('')
      .slice(0, -1);
  }

  get #row(): Row {
    return this.rows.at(-1) ?? EMPTY;
  }

  set #row(row: Row) {
    this.rows[this.rows.length - 1] = row;
  }

  #breakRow(): void {
    this.rows.push(EMPTY);
    [this.#column, this.#pending] = [0, ''];
  }

  #read(added: string): void {
    const text = this.#pending + added;
    const tokens = tokenize(text);
    const whole = tokens.findLastIndex(({ type }) => type === 'TEXT' || type === 'FINAL') + 1;
    const rest = text.slice(tokens[whole]?.pos ?? text.length);
    for (const code of parser(tokens.slice(0, whole).values() as Parameters<typeof parser>[0])) this.#apply(code);
    this.#pending = rest.length > MAX_ESCAPE_LENGTH ? '' : rest;
  }

  #apply(code: CODE): void {
    if (code.type === 'TEXT') return this.#print(code.raw);
    const { command, params } = code;
    const amount = Number(params[0] ?? 0);
    if (code.type === 'OSC' && command === '8') this.#style = { ...this.#style, href: params.slice(1).join(';') };
    if (code.type !== 'CSI') return;
    if (command === 'm') this.#style = restyle(this.#style, code.parameterGroups ?? params.map((param) => [param]));
    // Spinners go back to the first column with this in place of a carriage return.
    if (command === 'G' && amount <= 1) this.#column = 0;
    if (command === 'K') this.#erase(amount);
  }

  #erase(mode: number): void {
    const { spans, length } = this.#row;
    const column = Math.min(this.#column, length);
    if (mode === 0) this.#row = { spans: sliceSpans(spans, 0, column), length: column };
    if (mode === 1) this.#put(0, { text: ' '.repeat(Math.min(column + 1, length)), style: {} });
    if (mode === 2) this.#row = EMPTY;
  }

  #print(raw: string): void {
    for (const [piece] of raw.matchAll(/[\r\b]|[\t\P{Cc}]{1,1000}/gu)) {
      if (piece === '\r') this.#column = 0;
      else if (piece === '\b') this.#column = Math.max(0, this.#column - 1);
      else this.#write(piece);
    }
  }

  #write(text: string): void {
    for (let rest = text; rest;) {
      // The two halves of a character stay in one row.
      if (this.#column >= COLUMNS && !/^[\uDC00-\uDFFF]/.test(rest)) {
        this.#row = { ...this.#row, wraps: true };
        this.#breakRow();
      }
      const piece = rest.slice(0, Math.max(1, COLUMNS - this.#column));
      this.#put(this.#column, { text: piece, style: this.#style });
      this.#column += piece.length;
      rest = rest.slice(piece.length);
    }
  }

  #put(column: number, span: Span): void {
    const { spans, length } = this.#row;
    const end = column + span.text.length;
    const before = column < length ? sliceSpans(spans, 0, column) : [...spans];
    if (column > length) before.push({ text: ' '.repeat(column - length), style: {} });
    const joined = before.at(-1)?.style === span.style ? before.pop()?.text : '';
    before.push({ text: joined + span.text, style: span.style });
    this.#row = {
      spans: end < length ? [...before, ...sliceSpans(spans, end)] : before,
      length: Math.max(length, end),
    };
  }
}
