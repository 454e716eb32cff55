// A rough model of what gzip pays for each letter that could stand at a place in a name.
import type { Variable } from './variables.ts';

const WINDOW = 32_000;
/** Places are compared when this many characters before and after them are alike, whatever the names in those. */
const CONTEXTS: [number, number][] = [
  [0, 3],
  [3, 0],
  [1, 2],
  [0, 7],
  [7, 0],
  [3, 4],
];
/** How many earlier places are kept for each of the contexts. */
const NEAREST = 8;
const MAX_MATCH = 32;
const [FIRST_LETTER, LAST_LETTER] = ['$'.charCodeAt(0), 'z'.charCodeAt(0)];
const LETTER_BITS = 4.5;
/** What a repeat costs beside its distance. */
const POINTER_BITS = 4;
const NEW_REPEAT_BITS = 21;
/** A later repeat is worth less than an earlier one, because its names may yet change to suit something else. */
const LATER_WEIGHT = 0.5;
/** Other text is spelled out less often than names are, so it has less say in how short a letter's code is. */
const TEXT_WEIGHT = 0.4;

/** The bits for characters that another repeat would have covered. */
const uncovered = (length: number): number => Math.min(length * LETTER_BITS, NEW_REPEAT_BITS);

export class LetterCosts {
  readonly #text: Uint16Array;
  /** For each place in a name, the number of its variable. */
  readonly #owners: Int32Array;
  readonly #earlier: number[][] = [];
  readonly #later: number[][] = [];
  /** The bits of a letter that is part of no repeat. */
  readonly #spelled: Float32Array;
  /** The bits of the best repeat with each letter. It is kept only to spare the making of one for each place. */
  readonly #repeated = new Float32Array(128);

  constructor(code: string, variables: Variable[]) {
    this.#text = new Uint16Array(Uint8Array.from(Buffer.from(code, 'utf16le')).buffer);
    this.#owners = new Int32Array(code.length);
    variables.forEach(({ name, places }, index) => {
      for (const place of places) this.#owners.fill(index + 1, place, place + name.length);
    });
    const counts = new Float32Array(128).fill(1);
    this.#text.forEach((letter, place) => {
      if (letter < 128) (counts[letter] as number) += this.#owners[place] ? 1 : TEXT_WEIGHT;
    });
    const total = counts.reduce((sum, count) => sum + count);
    this.#spelled = counts.map((count) => Math.log2(total / count));
    this.#linkPlaces();
  }

  get code(): string {
    return Buffer.from(this.#text.buffer).toString('utf16le');
  }

  write(place: number, name: string): void {
    for (let index = 0; index < name.length; index++) this.#text[place + index] = name.charCodeAt(index);
  }

  /** For each character code, the bits that it would take at all of these places, but for a constant. */
  at(places: number[]): Float32Array {
    const bits = new Float32Array(128);
    for (const place of places) {
      this.#add(bits, place, this.#earlier[place] ?? [], 1);
      this.#add(bits, place, this.#later[place] ?? [], LATER_WEIGHT);
    }
    return bits;
  }

  #linkPlaces(): void {
    const blanked = this.#text.map((letter, place) => (this.#owners[place] ? 0 : letter));
    const shape = Buffer.from(blanked.buffer).toString('utf16le');
    const seen = CONTEXTS.map(() => new Map<string, number[]>());
    this.#owners.forEach((owner, place) => {
      if (!owner) return;
      const alike = new Set<number>();
      CONTEXTS.forEach(([before, after], index) => {
        const context = shape.slice(place - before, place + 1 + after);
        const others = seen[index]?.get(context) ?? [];
        for (const other of others) if (place - other < WINDOW) alike.add(other);
        if (others.push(place) > NEAREST) others.shift();
        seen[index]?.set(context, others);
      });
      this.#earlier[place] = [...alike];
      this.#later[place] = [];
      for (const other of alike) this.#later[other]?.push(place);
    });
  }

  #matchLength(place: number, other: number, step: number): number {
    let length = 1;
    while (length < MAX_MATCH && this.#text[place + length * step] === this.#text[other + length * step]) length++;
    return length - 1;
  }

  /** A letter either joins a repeat of another place, or is spelled out between the longest repeats on its two sides. */
  #add(bits: Float32Array, place: number, others: number[], weight: number): void {
    const repeated = this.#repeated.fill(Infinity);
    const matches = others.map((other) => ({
      other,
      before: this.#matchLength(place, other, -1),
      after: this.#matchLength(place, other, 1),
    }));
    const mostBefore = matches.reduce((most, { before }) => Math.max(most, before), 0);
    const mostAfter = matches.reduce((most, { after }) => Math.max(most, after), 0);
    // A repeat of the same variable holds under any name.
    let anyLetter = Infinity;
    for (const { other, before, after } of matches) {
      if (before + after < 2) continue;
      const pointer = POINTER_BITS + 32 - Math.clz32(Math.abs(other - place) + 32);
      const cost = pointer + uncovered(mostBefore - before) + uncovered(mostAfter - after);
      const letter = this.#text[other] as number;
      if (this.#owners[other] === this.#owners[place]) anyLetter = Math.min(anyLetter, cost);
      else repeated[letter] = Math.min(repeated[letter] as number, cost);
    }
    const sides = uncovered(mostBefore) + uncovered(mostAfter);
    for (let letter = FIRST_LETTER; letter <= LAST_LETTER; letter++) {
      const spelled = sides + (this.#spelled[letter] as number);
      (bits[letter] as number) += weight * Math.min(anyLetter, repeated[letter] as number, spelled);
    }
  }
}
