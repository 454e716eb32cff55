import type { Code } from '../blocks/blocks.js';
import type { CodeToken, Highlighter } from './highlighting.js';
import { element, joinTexts, leaf, type Piece } from '../inline/pieces.js';
import type { Chunk, LineChunks } from '../view/line-chunks.js';
import { selectionAround } from '../../ui/virtual-list/selection.js';

/** Later lines stay plain. */
const MAX_LINES = 10_000;
const BATCH_LINES = 24;
/** The listener that watches the selection ends after this long, so a finished block leaves none behind. */
const WATCH_MS = 1_000;

interface Coloured {
  text: string;
  tokens: CodeToken[];
  /** The highlighter's state after this line. */
  state: unknown;
}

/** Colours the lines of a code block after they show, a batch at a time, and keeps up as more arrive. */
export class Colouring {
  readonly #coloured: Coloured[] = [];
  #code?: Code;
  /** How many lines were fixed when they were coloured. */
  #fixed = 0;
  #isBusy = false;
  #isKnownUnselected = false;

  constructor(
    private readonly lines: LineChunks,
    private readonly highlight: Highlighter,
    private readonly onFailure: () => void,
  ) {
    lines.piecesFor = (text, line) => this.#piecesFor(text, line);
  }

  update(code: Code): void {
    this.#code = code;
    if (!this.#isBusy) this.#catchUp().catch(this.onFailure);
  }

  async #catchUp(): Promise<void> {
    this.#isBusy = true;
    for (let from; (from = this.#firstStaleLine()) !== undefined;) {
      const texts = this.#code?.items.slice(from, from + BATCH_LINES) ?? [];
      const coloured = await this.highlight(texts, this.#coloured[from - 1]?.state);
      this.#coloured.length = from;
      coloured.forEach((line, index) => this.#coloured.push({ ...line, text: texts[index] ?? '' }));
      const { chunks } = this.lines;
      const [first, last] = [this.lines.indexOf(from), this.lines.indexOf(from + texts.length)];
      for (const chunk of chunks.slice(first, last + 1)) this.#redraw(chunk);
    }
    this.#isBusy = false;
  }

  #firstStaleLine(): number | undefined {
    const { items = [], fixed = 0 } = this.#code ?? {};
    let line = this.#fixed;
    while (line < items.length && this.#coloured[line]?.text === items[line]) line++;
    this.#fixed = Math.min(line, fixed);
    return line < Math.min(items.length, MAX_LINES) ? line : undefined;
  }

  /** Colouring splits text nodes, which would drop a selection, so it waits until the selection ends. */
  #redraw(chunk: Chunk): void {
    if (!this.#selectionAround(chunk)?.intersectsNode(chunk.element)) this.lines.draw(chunk);
    else document.addEventListener('selectionchange', () => this.#redraw(chunk), { once: true });
  }

  /** Reading the selection forces a layout, so an empty one is taken to last until it changes. */
  #selectionAround({ element }: Chunk): Range | undefined {
    if (this.#isKnownUnselected) return undefined;
    const selection = selectionAround(element);
    if (selection) return selection;
    const forget = (): void => {
      this.#isKnownUnselected = false;
      clearTimeout(timer);
      document.removeEventListener('selectionchange', forget);
    };
    const timer = setTimeout(forget, WATCH_MS);
    document.addEventListener('selectionchange', forget);
    this.#isKnownUnselected = true;
    return undefined;
  }

  /** A line that has grown since it was coloured keeps the colours of its start. */
  #piecesFor(text: string, first: number): Piece[] {
    const pieces: Piece[] = [];
    let at = 0;
    for (let line = first; at < text.length; line++) {
      const coloured = this.#coloured[line];
      if (!coloured || !text.startsWith(coloured.text, at)) break;
      for (const { text, kind } of coloured.tokens) {
        pieces.push(kind ? element(at, 'span', [leaf(at, text)], classFor(kind)) : leaf(at, text));
        at += text.length;
      }
      if (text[at] !== '\n') break;
      pieces.push(leaf(at++, '\n'));
    }
    return joinTexts([...pieces, leaf(at, text.slice(at))]);
  }
}

const classes = new Map<string, Piece['attributes']>();

function classFor(kind: string): Piece['attributes'] {
  return classes.get(kind) ?? classes.set(kind, { class: `tok-${kind}` }).get(kind);
}
