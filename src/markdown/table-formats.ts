import type { Table } from './blocks/blocks.js';
import { withoutMarks } from './inline/provider-marks.js';

const DELIMITERS: Record<string, string> = { left: ':---', center: ':---:', right: '---:' };
/** Spreadsheets also take the full-width signs for the start of a formula. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;
const NUMBER = /^[+-]?(?:\d+(?:,\d{3})*(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?%?$/i;

/** The table as strict GFM, in which every bar inside a cell is escaped. */
export function toMarkdown({ items, align }: Pick<Table, 'items' | 'align'>): string {
  const columns = items[0]?.cells ?? [];
  const line = (cellAt: (column: number) => string): string => `| ${columns.map((_, at) => cellAt(at)).join(' | ')} |`;
  const lines = items.map(({ cells }) => line((column) => withoutMarks(cells[column] ?? '').replaceAll('|', '\\|')));
  const delimiters = line((column) => DELIMITERS[align[column] ?? ''] ?? '---');
  return [lines[0], delimiters, ...lines.slice(1)].join('\n');
}

function csvField(cell: string): string {
  // Pasted text is split at tabs, and in some regions at semicolons, so a formula could also start after one.
  const guarded = cell.replace(/(?<=[\t;\r\n]["\s]{0,8})(?=[=+\-@])/g, "'");
  const text = FORMULA_START.test(cell) && !NUMBER.test(cell) ? `'${guarded}` : guarded;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** RFC 4180, with an apostrophe before whatever a spreadsheet would run as a formula. */
export function toCsv(rows: string[][]): string {
  return rows.map((cells) => cells.map(csvField).join(',')).join('\r\n');
}
