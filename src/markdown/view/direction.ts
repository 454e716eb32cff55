// A block runs in the direction of most of its text. A balance counts right-to-left letters up, and others down.
import type { Piece } from '../inline/pieces.js';

export const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g;
/** Code, addresses, and all that is no letter. */
const UNCOUNTED = /```[^]*?```|`[^`]*`|(https?:\/\/|www\.)\S+|\P{L}/gu;
/** Arabic and Hebrew leave most vowels unwritten, so each letter is more of the text. */
const WEIGHT = 1.5;

export function balanceOfText(text: string): number {
  const letters = text.replace(UNCOUNTED, '');
  const others = letters.replace(RIGHT_TO_LEFT, '').length;
  return (letters.length - others) * WEIGHT - others;
}

export const balanceOf = (pieces: readonly Piece[]): number =>
  pieces.reduce(
    (sum, { tag, text, children = [] }) => sum + (tag === 'code' ? 0 : tag ? balanceOf(children) : balanceOfText(text)),
    0,
  );

export const directionOf = (balance: number): string => (balance > 0 ? 'rtl' : balance ? 'ltr' : 'auto');

/** The balance of a growing list, in which an item that is final is weighed only once. */
export class Tally {
  #count = 0;
  #sum = 0;

  of<T>(items: readonly T[], fixed: number, weigh: (item: T) => number): number {
    let sum = this.#sum;
    for (const item of items.slice(this.#count)) {
      sum += weigh(item);
      if (this.#count < fixed) {
        this.#count++;
        this.#sum = sum;
      }
    }
    return sum;
  }
}
