import { sizesOf } from './units.js';

/** A number with its unit. `1 h 30 min` has two. */
interface Term {
  digits: string;
  exponent: string;
  unit: string;
}

const MISSING = /^(|-+|[–—]|n\/?a|#n\/a|nan|null|none)$/i;
const CURRENCY =
  /(?:[A-Z]{1,2}(?=\$)|CN|JP)?\p{Sc}|\b(?:USD|EUR|GBP|CNY|RMB|JPY|CHF|CAD|AUD|HKD|INR|KRW|BRL|RUB|Rs\.?|Rp|kr\.?)(?![A-Za-z])/gu;
/** What may stand before the digits: a sign, an accountant's bracket, and words for "about". */
const LEAD = /^(?:[~≈<>≤≥±约約( +-]|ca\.|approx\.|about)*/;
const TERM = /([.,]?\d(?:[\d.,]*\d)?)\.?(e[-+]?\d+)?([^\d,(-]{0,16})/giy;
/** A remark after an amount, as in `2 kg (est.)`. */
const REMARK = /(?<=\d.*)\([^\d)]+\)$/;
const BARE = /^-?\d(?:[\d.,]*\d)?$/;
const MAX_LENGTH = 40;

/** Only digits, their separators and a sign. Most long columns are such, and need none of the costlier reading. */
export const isBare = (cell: string): boolean => BARE.test(cell);

export const isMissing = (cell: string): boolean => MISSING.test(cell);

/** A cell with ASCII digits and signs, and without the marks that set its direction. */
export const inAscii = (cell: string): string =>
  cell
    .normalize('NFKC')
    .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[\u200e\u200f\u061c٬]/g, '')
    .replace(/[−–‑‐]/g, '-')
    .replace('٫', '.');

/** Numbers that can be read in only one way. */
const DECIMAL_COMMA = /^[-+−\p{Sc}\s]*[\d.\s]*\d,(\d\d?|\d{4,})[^\d,]{0,8}$/u;
const DECIMAL_POINT = /^[-+−\p{Sc}\s]*[\d,\s]*\d\.(\d\d?|\d{4,})[^\d.]{0,8}$/u;

/** Whether `1.040` is a thousand and forty. The table's other numbers decide, and else the reader's language. */
export function prefersComma(rows: string[][], column: number, locale: string): boolean {
  const has = (form: RegExp): boolean =>
    rows.some((row) => row.some((cell) => cell.length <= MAX_LENGTH && form.test(cell)));
  if (has(DECIMAL_COMMA)) return true;
  const isOwnForm = (0.5).toLocaleString(locale).includes(',') && !rows.some((row) => row[column]?.includes(','));
  return isOwnForm && !has(DECIMAL_POINT);
}

function read(cell: string): { sign: number; terms: Term[] } | undefined {
  if (cell.length > MAX_LENGTH) return undefined;
  if (isBare(cell))
    return { sign: cell[0] === '-' ? -1 : 1, terms: [{ digits: cell.replace('-', ''), exponent: '', unit: '' }] };
  const text = inAscii(cell)
    .replace(REMARK, '')
    .replace(CURRENCY, '')
    .replace(/(?<=\d)[ '’](?=\d{3})/g, '')
    .trim();
  const [lead = ''] = LEAD.exec(text) ?? [];
  const body = text.slice(lead.length).replace(/[-)]$/, '');
  const matches = [...body.matchAll(TERM)];
  if (!body || matches.map(([term]) => term).join('') !== body) return undefined;
  const terms = matches.map(([, digits = '', exponent = '', unit = '']) => ({ digits, exponent, unit: unit.trim() }));
  if (terms.slice(0, -1).some(({ unit }) => !unit)) return undefined;
  return { sign: /[(-]/.test(lead) || text.endsWith('-') ? -1 : 1, terms };
}

/** The column's amounts, if most of its cells are such. One reading of comma and point holds for the whole column. */
export function numbersIn(cells: string[], isCommaLikely = false): number[] | undefined {
  const all = cells.map(read);
  const units = new Set<string>();
  for (const amount of all) for (const { unit } of amount?.terms ?? []) units.add(unit);
  const sizes = sizesOf(units);
  // Terms add up only from larger units to smaller, which those of `2x4` or `1/2` are not.
  const sizeOf = (unit: string): number => (unit ? (sizes?.get(unit) ?? NaN) : 1);
  const isAmount = ({ unit }: Term, index: number, terms: Term[]): boolean =>
    sizeOf(unit) < (index ? sizeOf(terms[index - 1]?.unit ?? '') : Infinity);
  const amounts = all.map((amount) => (amount?.terms.every(isAmount) ? amount : undefined));
  if (amounts.filter(Boolean).length * 2 <= cells.filter((cell) => !isMissing(cell)).length) return undefined;

  const fits = (form: RegExp): boolean =>
    amounts.every((amount) => !amount || amount.terms.every(({ digits }) => form.test(digits)));
  const fitsComma = fits(/^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?$/);
  const hasPoint = !(isCommaLikely && fitsComma) && fits(/^(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?$/);
  if (!hasPoint && !fitsComma) return undefined;
  const valueOf = ({ digits, exponent, unit }: Term): number =>
    Number((hasPoint ? digits.replace(/,/g, '') : digits.replace(/\./g, '').replace(',', '.')) + exponent) *
    sizeOf(unit);
  return amounts.map((amount) =>
    amount ? amount.sign * amount.terms.reduce((sum, term) => sum + valueOf(term), 0) : NaN,
  );
}
