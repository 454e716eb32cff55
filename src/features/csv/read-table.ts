import Papa from 'papaparse';

export interface Table {
  /** Lines above the header, such as a title. */
  caption: string[];
  header: string[];
  rows: string[][];
}

/** A quoted field is not closed properly. */
export class QuoteError extends SyntaxError {
  constructor(readonly line: number) {
    super(`A quote on line ${line} is not closed properly.`);
  }
}

/** Past these, reading, sorting or laying out a table would hold up the page. */
export const TABLE_LIMITS = { rows: 250_000, columns: 5_000, cells: 2_500_000 };

/** The table is past one of `TABLE_LIMITS`. */
export class SizeError extends RangeError {}

/** On a tie the earlier wins: a comma may be a decimal point, and the others seldom stand in a value. */
const DELIMITERS = ['\t', ';', ',', '|', '，', '；'];
const SAMPLE_LENGTH = 20_000;
const MAX_CAPTION_ROWS = 10;

const filledIn = (row: string[]): number => row.filter((cell) => cell.trim()).length;

/** Papa Parse's own guess is misled by a title row and by decimal commas. This one counts rows of equal width. */
function delimiterOf(text: string): string {
  let best = { delimiter: ',', score: 0 };
  for (const delimiter of DELIMITERS) {
    const { data } = Papa.parse<string[]>(text.slice(0, SAMPLE_LENGTH), { delimiter, skipEmptyLines: 'greedy' });
    const widths = new Map<number, number>();
    for (const { length } of data) if (length > 1) widths.set(length, (widths.get(length) ?? 0) + 1);
    const score = Math.max(0, ...widths.values());
    const splitsMost = data.filter(({ length }) => length > 1).length * 2 > data.length;
    if (score > best.score && (splitsMost || score > 1)) best = { delimiter, score };
  }
  return best.delimiter;
}

/** Counts before anything is built. Papa Parse's cost grows with the square of a line's quoted fields. */
function checkSize(text: string, delimiter: string): void {
  const end = `\\u{${delimiter.codePointAt(0)?.toString(16)}}\\n`;
  const field = new RegExp(`(?:"[^"]*")*[^${end}]*[${end}]`, 'uy');
  // The header does not count as a row.
  let [rows, columns, cells] = [-1, 0, 0];
  const lines = `${text.trimEnd()}\n`;
  for (let start = 0; field.test(lines); start = field.lastIndex) {
    columns++;
    if (columns > TABLE_LIMITS.columns || ++cells > TABLE_LIMITS.cells) throw new SizeError();
    if (lines[field.lastIndex - 1] !== '\n') continue;
    const isEmpty = columns === 1 && !lines.slice(start, field.lastIndex).trim();
    columns = 0;
    if (!isEmpty && ++rows > TABLE_LIMITS.rows) throw new SizeError();
  }
}

function parse(text: string, delimiter: string): string[][] {
  // Papa Parse treats a quote as one only if it comes straight after the delimiter.
  const tight = text.replace(/"[^"]*"|([,;\t|]) +(?=")/g, (match, before?: string) =>
    before === delimiter ? before : match,
  );
  checkSize(tight, delimiter);
  const { data, errors } = Papa.parse<string[]>(tight, { delimiter, newline: '\n', skipEmptyLines: 'greedy' });
  const broken = errors.find(({ type }) => type === 'Quotes');
  if (broken) throw new QuoteError(tight.slice(0, broken.index).split('\n').length);
  return data.map((row) => row.map((cell) => cell.trim()));
}

/** Reads CSV as people and spreadsheets write it. Cells keep their spelling, and no cell is dropped. */
export function readTable(content: string): Table {
  const text = content.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const [hint = '', named] = /^"?sep=(.)"?\n/i.exec(text) ?? [];
  // An empty line replaces the `sep=` hint, so that lines keep their numbers.
  const body = hint ? text.slice(hint.length - 1) : text;
  const all = parse(body, named ?? delimiterOf(body));

  // A title fills one cell. Under a header with one name in it, such as `,total`, the first cell is empty.
  const isTitle = (row: string[]): boolean => filledIn(row) === 1 && row[0] !== '';
  const firstFull = all.slice(0, MAX_CAPTION_ROWS + 1).findIndex((row) => !isTitle(row));
  const isWide = all.filter((row) => filledIn(row) > 1).length * 2 >= all.length - firstFull;
  const start = firstFull > 0 && firstFull < all.length - 1 && isWide ? firstFull : 0;
  const [names = [], ...rows] = all.slice(start);
  const width = all.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 0);
  return {
    caption: all.slice(0, start).map(([title = '']) => title),
    header: Array.from({ length: width }, (_, column) => names[column] ?? ''),
    rows: rows.map((row) => row.slice(0, width)),
  };
}
