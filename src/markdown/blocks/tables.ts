import { readMath } from '../inline/math.js';
import type { Paragraph, Row, Table } from './blocks.js';
import type { BlockTree } from './tree.js';

const DELIMITER_CELL = /^(:?)-+(:?)$/;

/** The length of the code span or math at the start of a text, in which a bar is no border. */
function protectedLength(rest: string, isGrowing: boolean): number {
  const [run] = /^`+/.exec(rest) ?? [];
  if (!run) return readMath(rest, isGrowing)?.raw.length ?? (rest.startsWith('\\') ? 2 : 1);
  const closer = new RegExp(`[^\`]${run}(?!\`)`).exec(rest.slice(run.length));
  if (closer) return 2 * run.length + closer.index + 1;
  return isGrowing ? rest.length : run.length;
}

function split(source: string, stops: RegExp, isGrowing: boolean): Row {
  const cells: string[] = [];
  let start = (stops.lastIndex = source.startsWith('|') ? 1 : 0);
  for (let stop; (stop = stops.exec(source));) {
    if (stop[0] === '|') {
      cells.push(source.slice(start, stop.index));
      start = stop.index + 1;
    } else if (stop[0].length === 1) {
      stops.lastIndex = stop.index + protectedLength(source.slice(stop.index), isGrowing);
    }
  }
  const isUnended = start < source.length;
  if (isUnended) cells.push(source.slice(start));
  return { source, cells: cells.map((cell) => cell.trim().replaceAll('\\|', '|')), isUnended };
}

function splitRow(line: string, columns: number | undefined, isGrowing = false): Row {
  const source = line.trimEnd();
  const row = split(source, /[|`$\\]/g, isGrowing);
  if (isGrowing || columns === undefined || row.cells.length >= columns) return row;
  // What looked like code or math swallowed a cell border, as in `|5$|10$|`.
  const plain = split(source, /\||\\./g, false);
  return plain.cells.length === columns ? plain : row;
}

function alignmentsIn(line: string): string[] | undefined {
  if (/[^\s|:-]/.test(line) || !/[|:]/.test(line)) return undefined;
  const matches = splitRow(line, undefined).cells.map((cell) => DELIMITER_CELL.exec(cell));
  if (!matches.length || matches.includes(null)) return undefined;
  return matches.map((match) => (match?.[2] ? (match[1] ? 'center' : 'right') : match?.[1] ? 'left' : ''));
}

function lastLineOf({ text }: Paragraph): string {
  return text.slice(text.lastIndexOf('\n') + 1);
}

function openTable(tree: BlockTree, paragraph: Paragraph, head: Row, align: string[], delimiter: string): void {
  paragraph.text = paragraph.text.slice(0, Math.max(0, paragraph.text.lastIndexOf('\n')));
  tree.matched = tree.openBlocks.length;
  if (head.cells.length <= tree.syntax.limits.tableColumns) tree.open({ type: 'table', items: [head], align });
  else tree.open({ type: 'overflow', items: [head.source, delimiter], limit: 'tableColumns' });
}

/** Makes the paragraph's last line the head of a table, if this line is the delimiter row for it. */
export function startTable(tree: BlockTree, paragraph: Paragraph, line: string): boolean {
  const align = alignmentsIn(line);
  if (!align) return false;
  const head = splitRow(lastLineOf(paragraph), align.length);
  // Models miscount the delimiters. With a leading `|` on both lines, it is clearly a table anyway.
  const isBarred = head.source.startsWith('|') && line.startsWith('|');
  if (!head.cells.length || (!isBarred && head.cells.length !== align.length)) return false;
  openTable(tree, paragraph, head, align, line);
  return true;
}

/** While streaming, shows a last line that starts with `|` as a table header. */
export function anticipateTable(tree: BlockTree, paragraph: Paragraph): void {
  const line = lastLineOf(paragraph);
  if (line.startsWith('|')) openTable(tree, paragraph, splitRow(line, undefined, true), [], '');
}

/** Text with no bar, right below a table that has bars on the outside, is a paragraph and not a row. */
export function continuesTable({ items }: Table, line: string): boolean {
  return line.includes('|') || (line !== '' && !items[0]?.source.startsWith('|'));
}

export function addRow(tree: BlockTree, table: Table, line: string, isGrowing: boolean): void {
  const columns = table.items[0]?.cells.length ?? 1;
  if ((table.items.length + 1) * columns > tree.syntax.limits.tableCells) {
    return tree.open({ type: 'overflow', items: [line], limit: 'tableCells' });
  }
  const row = splitRow(line, columns, isGrowing);
  // Cells beyond the last column would be lost.
  if (row.cells.length > columns) {
    const merged = row.cells.splice(columns - 1).filter(Boolean);
    row.cells.push(merged.join(' | '));
  }
  table.items.push(row);
}
