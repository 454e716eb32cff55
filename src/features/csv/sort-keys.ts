// Cells show as written. They are parsed here only to sort them.

const MISSING = /^(|-+|[–—]|n\/?a|#n\/a|nan|null|none)$/i;
const NUMBER = /^\(?[-+]?\p{Sc}?[-+]?([\d.,]*\d[\d.,]*?)(e[-+]?\d+)?[%\p{Sc}]?[-)]?$/iu;
const DATE = /^(\d{1,2})([./-])(\d{1,2})\2(\d{4}|\d\d)(?!\d)(.*)$/;
const MAX_NUMBER_LENGTH = 40;

const isMissing = (cell: string): boolean => MISSING.test(cell);

/** Whether some cell can only be read with a decimal comma. Then `1.040` anywhere in the table is a thousand and forty. */
const hasDecimalComma = (rows: string[][]): boolean =>
  rows.some((row) =>
    row.some(
      (cell) => cell.length <= MAX_NUMBER_LENGTH && /^[-+\p{Sc}\s]*[\d.\s]*\d,(\d\d?|\d{4,})[\s%\p{Sc}]*$/u.test(cell),
    ),
  );

/** The column's numbers, if most of its cells are such. One reading of comma and point holds for the whole column. */
export function numbersIn(cells: string[], prefersComma = false): number[] | undefined {
  const plain = cells.map((cell) =>
    cell
      .normalize('NFKC')
      .replace(/[\s'’]/g, '')
      .replace('−', '-'),
  );
  const matches = plain.map((cell) => (cell.length > MAX_NUMBER_LENGTH ? null : NUMBER.exec(cell)));
  if (matches.filter(Boolean).length * 2 <= cells.filter((cell) => !isMissing(cell)).length) return undefined;
  const fits = (form: RegExp): boolean => matches.every((match) => !match || form.test(match[1] ?? ''));
  const fitsComma = fits(/^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?$/);
  const hasPoint = !(prefersComma && fitsComma) && fits(/^(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?$/);
  if (!hasPoint && !fitsComma) return undefined;
  return matches.map((match) => {
    if (!match) return NaN;
    const [cell, digits = '', exponent = ''] = match;
    const size = Number(
      (hasPoint ? digits.replaceAll(',', '') : digits.replaceAll('.', '').replace(',', '.')) + exponent,
    );
    return /^\(|^\D*-|-$/.test(cell) ? -size : size;
  });
}

/** Dates with the year last, rewritten with it first. Where day and month cannot be told apart, they stay text. */
function datesIn(cells: string[]): string[] | undefined {
  const dates = cells.map((cell) => DATE.exec(cell));
  if (dates.some((date, row) => !date && !isMissing(cells[row] ?? ''))) return undefined;
  const isDayFirst = dates.some((date) => date?.[2] === '.' || Number(date?.[1]) > 12);
  if (isDayFirst === dates.some((date) => Number(date?.[3]) > 12)) return undefined;
  return dates.map((date) =>
    date ? `${date[4]}-${date[isDayFirst ? 3 : 1]}-${date[isDayFirst ? 1 : 3]}${date[5]}` : '',
  );
}

/** Dates such as `5 Jan 2026` and `January 5, 2026`, as times. */
function namedDatesIn(cells: string[]): number[] | undefined {
  const isDate = (cell: string): boolean =>
    /^(\d{1,2}[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?[ -](\d{1,2},? )?\d{2,4}$/i.test(cell);
  return cells.every((cell) => isDate(cell) || isMissing(cell)) ? cells.map((cell) => Date.parse(cell)) : undefined;
}

/** The rows in the order of one column. Equal ones keep their order, and those without a value come last. */
export function sortRows(rows: string[][], column: number, isDescending: boolean, locale: string): string[][] {
  const cells = rows.map((row) => row[column] ?? '');
  const numbers = numbersIn(cells, hasDecimalComma(rows)) ?? namedDatesIn(cells);
  const texts = numbers ? cells : (datesIn(cells) ?? cells);
  const { compare } = new Intl.Collator(locale, { numeric: true });
  const ascending = (a: number, b: number): number =>
    (numbers && (numbers[a] ?? 0) - (numbers[b] ?? 0)) ?? compare(texts[a] ?? '', texts[b] ?? '');
  const present: number[] = [];
  const absent: number[] = [];
  cells.forEach((cell, row) => (isMissing(cell) || Number.isNaN(numbers?.[row]) ? absent : present).push(row));
  present.sort((a, b) => (isDescending ? ascending(b, a) : ascending(a, b)));
  return [...present, ...absent].map((row) => rows[row] ?? []);
}
