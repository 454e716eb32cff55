import type { Syntax } from '../syntax.js';
import { type Block, type Container, type Definition, isContainer, type NewBlock, type Root } from './blocks.js';
import { takeDefinitions } from './definitions.js';

const emptyRoot = (type: Root['type']): Root => ({ type, items: [], fixed: 0, revision: 0, isOpen: true });

/** The blocks read so far. Only the open ones, from the root to the latest leaf, can still change. */
export class BlockTree {
  readonly root = emptyRoot('root');
  readonly footnotes = emptyRoot('footnotes');
  readonly definitions = new Map<string, Definition>();
  /** Labels whose definition may have come or gone. The reader of this list empties it. */
  readonly touchedLabels: string[] = [];
  openBlocks: Block[] = [this.root];
  /** How many of the open blocks the current line continues. */
  matched = 1;
  /** After a blank line, the index in `openBlocks` past which that line separates blocks. */
  blankBelow = Infinity;

  /** How many complete lines have been read. */
  lineCount = 0;

  #revision = 0;
  #speculativeLabels?: string[];

  constructor(readonly syntax: Syntax) {}

  get tip(): Block {
    return this.openBlocks.at(-1) ?? this.root;
  }

  /** The innermost block that the current line continues. */
  get current(): Block {
    return this.openBlocks[this.matched - 1] ?? this.root;
  }

  /** How many quotes, items and the like the current line is in. */
  get depth(): number {
    return this.openBlocks.slice(1, this.matched).filter((block) => isContainer(block) && block.type !== 'list').length;
  }

  /** Marks every open block as changed. */
  touch(): void {
    this.#revision++;
    for (const block of this.openBlocks) block.revision = this.#revision;
  }

  /** Closes open blocks until this many are left. */
  close(length: number = this.matched): void {
    while (this.openBlocks.length > length) {
      const block = this.tip;
      if (block.type === 'paragraph' && !this.extractDefinitions()) continue;
      block.isOpen = false;
      this.openBlocks.pop();
    }
    this.matched = Math.min(this.matched, length);
  }

  /** Opens a block in the innermost container that can hold it. */
  open(fields: NewBlock): void {
    this.close();
    const holds = (parent: Block): boolean =>
      isContainer(parent) && (parent.type === 'list') === (fields.type === 'item');
    while (!holds(this.tip) || (fields.type === 'footnote' && this.tip !== this.root)) this.close(this.matched - 1);

    const parent = fields.type === 'footnote' ? this.footnotes : (this.tip as Container);
    const listIndex = this.openBlocks.length - (parent.type === 'item' ? 2 : 1);
    const list = this.openBlocks[listIndex];
    if (list?.type === 'list' && parent.items.length && listIndex > this.blankBelow) list.isLoose = true;

    const block = Object.assign(fields, { revision: this.#revision, isOpen: true, fixed: 0 }) as Block;
    parent.items.push(block);
    this.matched = this.openBlocks.push(block);
  }

  /** Removes the open leaf, so that a block of another type can replace it. */
  dropTip(): void {
    this.openBlocks.pop();
    (this.tip as Container).items.pop();
    this.matched = Math.min(this.matched, this.openBlocks.length);
  }

  /** Moves the link definitions out of the open paragraph. Returns whether any of it is left; if not, it is dropped. */
  extractDefinitions(): boolean {
    const paragraph = this.tip;
    if (paragraph.type !== 'paragraph') return false;
    const { rest, definitions } = takeDefinitions(paragraph.text);
    for (const { tag, href, title } of definitions) this.define(tag, { href, title });
    paragraph.text = rest;
    if (!rest) this.dropTip();
    return rest !== '';
  }

  /** The first definition of a label wins. */
  define(label: string, definition: Definition): void {
    if (this.definitions.has(label)) return;
    this.definitions.set(label, definition);
    this.touchedLabels.push(label);
    this.#speculativeLabels?.push(label);
  }

  /** Starts speculative changes, which guess at text still to come. Returns the function that rolls them back. */
  startSpeculation(): () => void {
    const { blankBelow } = this;
    const openBlocks = [...this.openBlocks];
    const restorers = [...openBlocks, this.footnotes].map(snapshot);
    const labels: string[] = (this.#speculativeLabels = []);
    return () => {
      for (const restore of restorers) restore();
      for (const label of labels) this.definitions.delete(label);
      for (const label of labels) this.touchedLabels.push(label);
      Object.assign(this, { openBlocks, blankBelow });
      this.#speculativeLabels = undefined;
    };
  }
}

/** Saves what speculation can change: a block's fields, its last item, and the number of items. */
function snapshot(block: Block): () => void {
  const items: unknown[] = 'items' in block ? block.items : [];
  const fixed = Math.max(0, items.length - 1);
  if ('items' in block) block.fixed = fixed;
  const [fields, last] = [{ ...block }, items.slice(fixed)];
  return () => {
    Object.assign(block, fields);
    items.length = fixed;
    items.push(...last);
  };
}
