import type { MarkdownLimit, Syntax, TagToken } from '../syntax.js';
import type { DelimiterToken } from './delimiters.js';
import { element, joinTexts, leaf, type Piece } from './pieces.js';

interface Opener {
  token: DelimiterToken | TagToken;
  /** Its unused markers. They stay as text if nothing closes them. */
  marker: Piece;
  /** Where `marker` is among the pieces. */
  index: number;
}

/** CommonMark's rule of three, which keeps `*a**b*` from pairing in the middle. */
function pairs(opener: DelimiterToken, closer: DelimiterToken): boolean {
  const [first, second] = [opener.raw.length, closer.raw.length];
  const isAmbiguous = (opener.canClose || closer.canOpen) && (first + second) % 3 === 0 && first % 3 !== 0;
  return opener.raw[0] === closer.raw[0] && !isAmbiguous;
}

/** Builds nested pieces from a flat run of them, by pairing delimiters and tags on a stack. */
export class Nesting {
  limit?: MarkdownLimit;
  readonly #pieces: Piece[] = [];
  readonly #openers: Opener[] = [];

  constructor(private readonly syntax: Syntax) {}

  get isPastLimit(): boolean {
    return this.limit === 'unclosedMarkers';
  }

  add(pieces: Piece[]): void {
    for (const piece of pieces) this.#pieces.push(piece);
  }

  addDelimiter(token: DelimiterToken, at: number): void {
    let left = token.raw.length;
    while (token.canClose && left) {
      const opener = this.#find((other) => other.type === 'delimiter' && pairs(other, token));
      const used = opener && this.#close(opener, left);
      if (!used) break;
      left -= used;
    }
    if (left) this.#addMarker(token, leaf(at + token.raw.length - left, token.raw.slice(0, left)), token.canOpen);
  }

  addTag(token: TagToken, at: number): void {
    if (token.name === 'img') return this.#addElement(token, at, []);
    const isClosing = token.raw.startsWith('</');
    const opener = isClosing && this.#find((other) => other.type === 'tag' && other.name === token.name);
    if (!opener || !this.#close(opener, Infinity)) this.#addMarker(token, leaf(at, token.raw), !isClosing);
  }

  /** Closes what is open at the end of a text that is still arriving. Returns whether there was any. */
  closeOpenEnds(): boolean {
    const expectsCloser = (token: Opener['token']): boolean => token.type === 'tag' || token.expectsCloser;
    let count = 0;
    for (let opener; (opener = this.#find(expectsCloser)) && this.#close(opener, Infinity);) count++;
    return count > 0;
  }

  finish(): Piece[] {
    return joinTexts(this.#pieces);
  }

  #addElement({ raw }: TagToken, at: number, children: Piece[]): void {
    this.add(this.syntax.html?.wrapInTag(raw, at, children) ?? children);
  }

  #find(matches: (token: Opener['token']) => boolean): Opener | undefined {
    return this.#openers.findLast(({ token }) => matches(token));
  }

  #addMarker(token: Opener['token'], marker: Piece, canOpen: boolean): void {
    if (canOpen) this.#openers.push({ token, marker, index: this.#pieces.length });
    this.#pieces.push(marker);
    if (this.#openers.length > this.syntax.limits.unclosedMarkers) this.limit = 'unclosedMarkers';
  }

  /** Wraps what follows an opener. Gives the number of markers used, which is none past the depth limit. */
  #close(opener: Opener, available: number): number {
    const { token, marker, index } = opener;
    const children = this.#pieces.splice(index + 1);
    if (children.some(({ depth }) => depth >= this.syntax.limits.markdownDepth)) {
      this.add(children);
      this.#openers.length = 0;
      this.limit ??= 'markdownDepth';
      return 0;
    }
    const used = token.type === 'tag' ? marker.text.length : Math.min(2, marker.text.length, available);
    marker.text = marker.text.slice(0, -used);
    this.#openers.length = this.#openers.lastIndexOf(opener) + (marker.text ? 1 : 0);
    const at = marker.at + marker.text.length;
    if (token.type === 'tag') this.#addElement(token, at, children);
    else this.add([element(at, token.raw.startsWith('~') ? 'del' : used === 2 ? 'strong' : 'em', children)]);
    return used;
  }
}
