import type { MarkdownLimit } from '../syntax.js';

interface Tracked {
  /** Changes whenever the block may have, so that a view can skip the others. */
  revision: number;
  /** More lines may still join it. */
  isOpen: boolean;
}

interface Sequence<T> extends Tracked {
  items: T[];
  /** How many of the items can no longer change. */
  fixed: number;
}

export type Alert = 'note' | 'tip' | 'important' | 'warning' | 'caution';

export interface Root extends Sequence<Block> {
  type: 'root' | 'footnotes';
}

export interface Quote extends Sequence<Block> {
  type: 'quote';
  alert: Alert | undefined;
}

export interface List extends Sequence<Block> {
  type: 'list';
  /** The bullet, or what follows the number. Another one starts another list. */
  marker: string;
  start: number | undefined;
  isLoose: boolean;
}

export interface Item extends Sequence<Block> {
  type: 'item';
  indent: number;
  checked: boolean | undefined;
}

export interface Footnote extends Sequence<Block> {
  type: 'footnote';
}

/** With raw HTML allowed, `<details>` holds Markdown. */
export interface Details extends Sequence<Block> {
  type: 'details';
  startsOpen: boolean;
}

/** Display math that has not closed yet. If it never does, its lines are read again as Markdown. */
export interface OpenMath {
  closer: string;
  /** The opening delimiter is alone on its line, so it is almost certainly math. */
  isAlone: boolean;
  textBefore: string;
  lines: readonly string[];
}

export interface Paragraph extends Tracked {
  type: 'paragraph';
  text: string;
  lineCount: number;
  math: OpenMath | undefined;
  limit: MarkdownLimit | undefined;
}

export interface Heading extends Tracked {
  type: 'heading';
  tag: string;
  text: string;
}

export interface Rule extends Tracked {
  type: 'rule';
}

export interface Html extends Tracked {
  type: 'html';
  text: string;
}

export interface Code extends Sequence<string> {
  type: 'code';
  language: string;
  /** The index of its first line in the text. It identifies the block, however the text was split. */
  line: number;
  /** The opening run of backticks or tildes. An indented block has none. */
  fence: string;
  indent: number;
  /** Its lines are indented less than its list item, so `indent` counts from the start of the line. */
  isOutdented: boolean;
  /** Blocks that are open inside a `markdown` fence. */
  inner: number;
  /** Blank lines that belong to an indented block only if more of it follows. */
  blanks: string;
}

export interface Row {
  source: string;
  cells: string[];
  /** Its last cell has no closing bar. */
  isUnended: boolean;
}

/** The first row is the head. */
export interface Table extends Sequence<Row> {
  type: 'table';
  align: readonly string[];
}

/** The rest of a block that went past a limit. */
export interface Overflow extends Sequence<string> {
  type: 'overflow';
  limit: MarkdownLimit;
}

export type Container = Root | Quote | List | Item | Footnote | Details;
export type Block = Container | Paragraph | Heading | Rule | Html | Code | Table | Overflow;

/** A block without the fields that the tree fills in. */
export type NewBlock<B = Block> = B extends Block ? Omit<B, 'revision' | 'isOpen' | 'fixed'> : never;

export function isContainer(block: Block): block is Container {
  return 'items' in block && block.type !== 'code' && block.type !== 'table' && block.type !== 'overflow';
}

/** The target of a link label, or the number of a footnote, whose label starts with `^`. */
export interface Definition {
  href: string;
  title?: string;
}
