import type { Code, Overflow } from '../blocks/blocks.js';
import { leaf, type Piece } from '../inline/pieces.js';
import { create } from './dom.js';
import { type Grouping, Groups } from './groups.js';
import { patch } from './patch.js';
import type { Surface } from './surface.js';

const CHUNK_LINES = 24;
const CHUNK_LENGTH = 8000;
/** With more characters than this, chunks are laid out only when they come near the screen. */
const SKIP_OFFSCREEN_LENGTH = 100_000;
/** Megabytes of text make so many chunks that these need groups in turn. */
const CHUNKS: Grouping = {
  direct: 128,
  size: 32,
  skipOffscreenAfter: Infinity,
  create: () => create('span', 'lines ream'),
};

export interface Chunk {
  element: HTMLElement;
  /** The index of its first line, and the number of characters before that. */
  line: number;
  offset: number;
  drawn: Piece[];
}

/** Lines of text in short chunks, so that a new line costs the layout of one chunk. */
export class LineChunks {
  readonly chunks: Chunk[] = [];
  /** Gives the pieces of a chunk's text, which starts with this line. */
  piecesFor = (text: string, _line: number): Piece[] => (text ? [leaf(0, text)] : []);

  #lines: readonly string[] = [];
  #isOpen = false;
  #fixed = 0;
  readonly #groups: Groups;

  constructor(
    private readonly parent: HTMLElement,
    private readonly surface: Surface,
  ) {
    this.#groups = new Groups(parent, CHUNKS);
  }

  update({ items, fixed, isOpen }: Code | Overflow): void {
    const { chunks } = this;
    this.#lines = items;
    this.#isOpen = isOpen;
    let index = Math.max(0, this.indexOf(this.#fixed));
    let { line, offset } = chunks[index] ?? { line: 0, offset: 0 };
    for (; line < items.length; index++) {
      const chunk = Object.assign((chunks[index] ??= this.#add(index)), { line, offset });
      const drawn = this.draw(chunk);
      line += drawn.lines;
      offset += drawn.length;
    }
    while (chunks.length > index) chunks.pop()?.element.remove();
    this.#groups.trim(index);
    this.parent.toggleAttribute('data-vast', offset > SKIP_OFFSCREEN_LENGTH);
    this.#fixed = fixed;
  }

  /** The index of the chunk that has a line. */
  indexOf(line: number): number {
    return this.chunks.findLastIndex((chunk) => chunk.line <= line);
  }

  /** Draws as many lines as fit in a chunk, and says how much that was. */
  draw(chunk: Chunk): { lines: number; length: number } {
    const all = this.#lines;
    let [text, end] = ['', chunk.line];
    while (end < all.length && end - chunk.line < CHUNK_LINES && text.length < CHUNK_LENGTH) {
      text += all[end++];
      // The cursor stays on the line that is being written.
      if (end < all.length || !this.#isOpen) text += '\n';
    }
    const next = this.piecesFor(text, chunk.line);
    patch(chunk.element, chunk.drawn, next, this.surface);
    chunk.drawn = next;
    return { lines: end - chunk.line, length: text.length };
  }

  #add(index: number): Chunk {
    const element = create('span', 'lines');
    this.#groups.append(index, element);
    return { element, line: 0, offset: 0, drawn: [] };
  }
}
