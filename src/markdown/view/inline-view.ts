import type { MarkdownLimit } from '../syntax.js';
import type { Inlines } from '../inline/inline-reader.js';
import { joinTexts, leaf, type Piece } from '../inline/pieces.js';
import { balanceOf, Tally } from './direction.js';
import { patch } from './patch.js';
import type { Referrer } from './references.js';
import type { Surface } from './surface.js';

/** A growing text is parsed again from its last cut. A new cut is made once that part is this long. */
const CUT_AFTER = 256;
const UNCUT_END = 64;
/** Emphasis that stays open for this many characters is treated as a stray marker until the block ends. */
const GIVE_UP_AFTER = 2000;
/** A cut goes before a word, where no marker's meaning depends on the text on the other side. */
const CUT_PLACE = /[ \n\u3000-\u9fff](?=[\p{L}\d])/u;

function trimEnd(text: string): string {
  let end = text.length;
  while (end && ' \t\n'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/**
 * The inline content of one element. While a long text grows, its start is cut off and left alone. When it ends,
 * all of it is read once more, so the result cannot depend on the cuts.
 */
export class InlineView implements Referrer {
  #text = '';
  #isGrowing = false;
  #limit?: MarkdownLimit;
  /** The source before the last cut, its pieces, and the text at their end, which may still grow. */
  #cutText = '';
  #frozen: Piece[] = [];
  #carried: Piece[] = [];
  #drawn: Piece[] = [];
  /** The pieces between each two cuts, and last those after them. */
  #runs: Piece[][] = [[]];
  #tally?: Tally;

  constructor(
    public element: HTMLElement,
    private readonly surface: Surface,
  ) {}

  get pieces(): Piece[] {
    return this.#frozen.concat(this.#drawn);
  }

  get balance(): number {
    return (this.#tally ??= new Tally()).of(this.#runs, this.#runs.length - Number(this.#isGrowing), balanceOf);
  }

  update(text: string, isGrowing: boolean, limit?: MarkdownLimit): void {
    if (isGrowing === this.#isGrowing && text === this.#text) return;
    if (!isGrowing || !this.#isGrowing || text.slice(0, this.#cutText.length) !== this.#cutText) this.#uncut();
    this.#text = text;
    this.#isGrowing = isGrowing;
    this.#limit = limit;
    this.#draw();
  }

  redraw(): void {
    this.#uncut();
    this.#draw();
  }

  #uncut(): void {
    this.#runs = [[]];
    this.#tally = undefined;
    if (!this.#cutText) return;
    this.#drawn = this.pieces;
    this.#cutText = '';
    this.#frozen = [];
    this.#carried = [];
  }

  #draw(): void {
    const text = trimEnd(this.#text);
    const head = this.#isGrowing ? this.#cut(text) : undefined;
    const { pieces, limit = this.#limit } = this.#read(text, text.length, this.#isGrowing);
    this.#runs[this.#runs.length - 1] = pieces;
    const before = head ?? this.#carried;
    const next = before.length ? joinTexts(before.concat(pieces)) : pieces;
    if (limit && !this.#isGrowing) next.push(leaf(Infinity, limit, '#limit'));
    patch(this.element, this.#drawn, next, this.surface);
    if (head) {
      this.#carried = head.at(-1)?.tag ? [] : head.slice(-1);
      for (const piece of next.splice(0, head.length - this.#carried.length)) this.#frozen.push(piece);
    }
    this.#drawn = next;
  }

  /** Makes a new cut, if one is due and nothing is open across it. Gives the pieces between it and the last. */
  #cut(text: string): Piece[] | undefined {
    const length = text.length - this.#cutText.length;
    const place = length > CUT_AFTER ? text.slice(-UNCUT_END).search(CUT_PLACE) : -1;
    if (place < 0) return undefined;
    const end = text.length - UNCUT_END + place + 1;
    let head = this.#read(text, end, true);
    if (head.endsIn === 'emphasis' && length > GIVE_UP_AFTER) head = this.#read(text, end, false);
    if (head.endsIn) return undefined;
    this.#cutText = text.slice(0, end);
    this.#runs.splice(-1, 0, head.pieces);
    return joinTexts(this.#carried.concat(head.pieces));
  }

  #read(text: string, end: number, isGrowing: boolean): Inlines {
    const { inlines, references } = this.surface;
    const start = this.#cutText.length;
    return inlines.read(text.slice(start, end), start, isGrowing, (label) => references.lookUp(label, this));
  }
}
