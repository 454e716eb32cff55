// The catalogue has no table, so agents make one of rows with the same weights. Such rows share their columns.
import { numberOf } from '../evaluate.js';
import type { Node } from '../tree.js';

interface Rows {
  /** As `grid-template-columns`. */
  columns: string;
  count: number;
}

const CELL_TYPES = new Set(['Text', 'Icon', 'Button', 'Row', 'Column']);

const known = new WeakMap<Node, Rows | undefined>();

/** A row with fields or cards wraps instead. */
const fitsCell = ({ type, children }: Node): boolean => CELL_TYPES.has(type) && children.every(fitsCell);

function findRows({ type, props, children }: Node): Rows | undefined {
  if (type === 'Row') {
    const weights = children.map((cell) => numberOf(cell.props.weight));
    const isTabular = weights.length > 1 && weights.every((weight) => weight > 0) && children.every(fitsCell);
    return isTabular
      ? { columns: weights.map((weight) => `minmax(min-content,${weight}fr)`).join(' '), count: 1 }
      : undefined;
  }
  const isStack = type === 'Column' || (type === 'List' && props.direction !== 'horizontal' && !props.listStyle);
  if (!isStack || props.align === 'center' || props.align === 'end') return undefined;
  const inner = children.flatMap((child) => rowsIn(child) ?? []);
  const columns = inner[0]?.columns;
  if (!columns || inner.some((rows) => rows.columns !== columns)) return undefined;
  return { columns, count: inner.reduce((sum, { count }) => sum + count, 0) };
}

function rowsIn(node: Node): Rows | undefined {
  if (!known.has(node)) known.set(node, findRows(node));
  return known.get(node);
}

/** The columns of the table that a node is, or `subgrid` for the rows inside one and for what holds them. */
export function columnsOf(node: Node): string | undefined {
  const [rows, { parent }] = [rowsIn(node), node];
  if (!rows) return undefined;
  if (parent && parent.type !== 'Row' && columnsOf(parent)) return 'subgrid';
  return rows.count > 1 ? rows.columns : undefined;
}
