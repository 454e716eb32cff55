// Cells show as written. They are parsed here only to sort them.
import { inAscii, isBare, isMissing, numbersIn, prefersComma } from './numbers.js';
import { clocksIn, datesIn, in24Hours, namedDatesIn } from './times.js';

/** A longer cell is no date or time. */
const MAX_TIME_LENGTH = 60;

/** The rows in the order of one column. Equal ones keep their order, and those without a value come last. */
export function sortRows(rows: string[][], column: number, isDescending: boolean, locale: string): string[][] {
  const cells = rows.map(({ [column]: cell = '' }) =>
    cell.length > MAX_TIME_LENGTH || isBare(cell) ? cell : in24Hours(inAscii(cell)),
  );
  const numbers = clocksIn(cells) ?? namedDatesIn(cells) ?? numbersIn(cells, prefersComma(rows, column, locale));
  const texts = numbers ? cells : (datesIn(cells) ?? cells);
  const { compare } = new Intl.Collator(locale, { numeric: true });
  const ascending = (a: number, b: number): number =>
    numbers ? (numbers[a] ?? 0) - (numbers[b] ?? 0) : compare(texts[a] ?? '', texts[b] ?? '');
  const present: number[] = [];
  const absent: number[] = [];
  cells.forEach((cell, row) => (isMissing(cell) || Number.isNaN(numbers?.[row]) ? absent : present).push(row));
  present.sort((a, b) => (isDescending ? ascending(b, a) : ascending(a, b)));
  return [...present, ...absent].map((row) => rows[row] ?? []);
}
