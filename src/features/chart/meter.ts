// The build puts calls of `step`, `turn` and `sized` into every function and loop of Vega and the libraries under it
// (scripts/chart-engine.ts). So whatever a chart asks for can be stopped from within, on the page's thread too, and
// before it has used up the memory, which in a worker would take the whole tab down.

const STEPS_BETWEEN_LOOKS = 64;
/** Iterations of one loop, and entries of one array. */
const MAX_LENGTH = 5_000_000;
/** Entries and characters that are made in bulk, where no step is counted for each. */
const MAX_MADE = 100_000_000;

let steps = STEPS_BETWEEN_LOOKS;
let made = 0;
let isOver: (() => boolean) | undefined;
let wasStopped = false;

export function stop(): never {
  wasStopped = true;
  throw new RangeError('The chart was stopped.');
}

export function step(): void {
  if (--steps > 0) return;
  steps = STEPS_BETWEEN_LOOKS;
  // Vega catches errors and goes on, so it is stopped again and again.
  if (isOver && (wasStopped || isOver())) stop();
}

export function turn(count: number): void {
  if (count > MAX_LENGTH) stop();
  step();
}

/** Counts the length of something that is made in bulk, and gives it back. */
export function sized<T>(length: T): T {
  if (typeof length === 'number' && length > 0 && (length > MAX_LENGTH || (made += length) > MAX_MADE)) stop();
  return length;
}

/** Does one piece of work at a time, until it ends or `mustStop` says so. Gives nothing if it was stopped. */
export async function metered<T>(mustStop: () => boolean, work: () => Promise<T>): Promise<T | undefined> {
  [isOver, made, wasStopped] = [mustStop, 0, false];
  try {
    const result = await work();
    return wasStopped ? undefined : result;
  } catch (thrown) {
    if (wasStopped) return undefined;
    throw thrown;
  } finally {
    isOver = undefined;
  }
}
