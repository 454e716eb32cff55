// A rough model of gzip: a word that was met in the last 32 KB costs a pointer, and any other must be spelled out.

const WINDOW = 32_000;
/** Distances are told apart to this many bytes. */
const STEP = 256;
/** Parts of names, single characters beyond ASCII, and the six characters after either end of a name. */
const WORDS = [/([A-Za-z][a-z]{3,}|[^\0-\x7f])/g, /\b(?=([^]{6}))/g];
/** A word in more texts than this is nearly always close by, whatever their order. */
const MAX_HOLDERS = 20;
const SPELLED_BITS = 16.5;

const POINTER_BITS = Float32Array.from({ length: WINDOW / STEP }, (_, steps) => Math.log2((steps + 1) * STEP));

const bitsAt = (distance: number): number =>
  distance < WINDOW ? (POINTER_BITS[(distance / STEP) | 0] as number) : SPELLED_BITS;

/** Texts are known by their index, and so are the words that they share. */
export class WordCosts {
  readonly #sizes: number[];
  readonly #holders: number[][];
  readonly #words: number[][];

  constructor(texts: string[]) {
    const holders = new Map<string, number[]>();
    texts.forEach((text, index) => {
      for (const pattern of WORDS)
        for (const [, word = ''] of text.matchAll(pattern)) {
          const known = holders.get(word);
          if (!known) holders.set(word, [index]);
          else if (known.at(-1) !== index) known.push(index);
        }
    });
    this.#sizes = texts.map((text) => Buffer.byteLength(text));
    this.#holders = [...holders.values()].filter(({ length }) => length > 1 && length <= MAX_HOLDERS);
    this.#words = texts.map(() => []);
    this.#holders.forEach((indexes, word) => indexes.forEach((index) => this.#words[index]?.push(word)));
  }

  /** Where the middle of each text lies in this order, in bytes. */
  offsetsIn(order: number[]): Int32Array {
    const offsets = new Int32Array(order.length);
    let offset = 0;
    for (const index of order) {
      const size = this.#sizes[index] as number;
      offsets[index] = offset + (size >> 1);
      offset += size;
    }
    return offsets;
  }

  /** The bits that all words take in this order. */
  total(order: number[]): number {
    const offsets = this.offsetsIn(order);
    const lastSeen = new Int32Array(this.#holders.length).fill(-WINDOW);
    let bits = 0;
    for (const index of order) {
      const offset = offsets[index] as number;
      for (const word of this.#words[index] as number[]) {
        bits += bitsAt(offset - (lastSeen[word] as number));
        lastSeen[word] = offset;
      }
    }
    return bits;
  }

  /** For each multiple of `grid` bytes, the bits that moving these texts there would add, but for a constant. */
  ofMoving(texts: number[], offsets: Int32Array, grid: number, places: number): Float32Array {
    const isMoving = new Uint8Array(offsets.length);
    for (const index of texts) isMoving[index] = 1;
    const costs = new Float32Array(places);
    for (const word of new Set(texts.flatMap((index) => this.#words[index] as number[]))) {
      const others = [-WINDOW];
      for (const index of this.#holders[word] as number[]) if (!isMoving[index]) others.push(offsets[index] as number);
      if (others.length === 1) continue;
      others.sort((a, b) => a - b).push(2 ** 29);
      for (let next = 1; next < others.length; next++) {
        const [from, to] = [others[next - 1] as number, others[next] as number];
        const unsplit = bitsAt(to - from) + SPELLED_BITS;
        for (let place = Math.max(0, Math.ceil(from / grid)); place * grid < to && place < places; place++) {
          // Far from both neighbours, one place is as good as another.
          if (place * grid - from > WINDOW) place = Math.max(place, Math.floor((to - WINDOW) / grid));
          if (place < places)
            (costs[place] as number) += bitsAt(place * grid - from) + bitsAt(to - place * grid) - unsplit;
        }
      }
    }
    return costs;
  }
}
