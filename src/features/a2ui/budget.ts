// A few bytes of templates and references can describe any amount of work, so all of it is counted.
import type { Json } from '../../toolkit/core.js';

export interface Cost {
  components: number;
  characters: number;
}

/** What the surfaces of one part may draw. */
export const MAX_COST: Readonly<Cost> = { components: 5000, characters: 1_000_000 };
/** Levels of components, of expressions, and of a path. */
export const MAX_DEPTH = 64;
/** A value or a call costs as much as this many characters, beside its text. */
const VALUE_COST = 4;

class Exhausted extends Error {}

export class Budget {
  readonly spent: Cost = { components: 0, characters: 0 };
  isExhausted = false;

  constructor(private readonly room = MAX_COST) {}

  /** Does work that may be cut short by `spend` or `checkDepth`, and then gives nothing. */
  run<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (thrown) {
      if (!(thrown instanceof Exhausted)) throw thrown;
      this.isExhausted = true;
      return undefined;
    }
  }

  spend(kind: keyof Cost, amount: number): void {
    if (this.isExhausted || this.spent[kind] + amount > this.room[kind]) throw new Exhausted();
    this.spent[kind] += amount;
  }

  checkDepth(depth: number): void {
    if (depth > MAX_DEPTH) throw new Exhausted();
  }

  /** Spends the size of a value, and gives the value. */
  spendOn<T extends Json | undefined>(value: T): T {
    this.spend('characters', VALUE_COST + (typeof value === 'string' ? value.length : 0));
    if (Array.isArray(value)) for (const item of value) this.spendOn(item);
    else if (value && typeof value === 'object') for (const field of Object.entries(value)) this.spendOn(field as Json);
    return value;
  }
}
