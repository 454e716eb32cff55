import { Failure, ownError } from '../errors.js';
import type { Json } from '../json/json.js';
import type { Spend } from './pattern.js';
import { normalised } from './dialects.js';
import { findProblems, type SchemaProblem } from './walk.js';

/** Steps that a check may always take, and more for each character of its value. Nearly all end within them. */
const FREE_STEPS = 50_000;
const STEPS_PER_CHARACTER = 10;
const MAX_FREE_STEPS = 5_000_000;
const STEPS_BETWEEN_CLOCK_READS = 1000;
const MAX_MS = 1000;

/** One response can hold any number of calls, so checks share a time budget. It is full again at this time. */
let throttledUntil = 0;

/**
 * `formats` enforces `format`. Throws for a schema that cannot be used, such as one that refers to another by URL,
 * and a `Failure` for a check that takes too long.
 */
export function checkSchema(schema: Json, value: Json, formats = true): SchemaProblem[] {
  const text = JSON.stringify(value);
  const start = Date.now();
  const debt = Math.min(Math.max(0, throttledUntil - start), MAX_MS);
  let steps = Math.min(FREE_STEPS + STEPS_PER_CHARACTER * text.length, MAX_FREE_STEPS);
  const spend: Spend = (count) => {
    if ((steps -= count) > 0) return;
    if (count === Infinity || Date.now() - start > MAX_MS - debt) throw new Failure(ownError('check_too_slow'));
    steps = STEPS_BETWEEN_CLOCK_READS;
  };
  try {
    return findProblems(normalised(schema), JSON.parse(text) as Json, formats, spend);
  } catch (thrown) {
    // The stack has run out, which Firefox has a name of its own for.
    throw /^(Range|Internal)Error$/.test((thrown as Error).name) ? new Failure(ownError('check_too_slow')) : thrown;
  } finally {
    throttledUntil = Date.now() + debt + (Date.now() - start);
  }
}
