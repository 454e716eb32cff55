import { within } from '../../core/timers.js';

/** The rest after a turn of work, as a multiple of the time that it took. */
const REST = 4;
const MAX_REST_MS = 1_000;

/** Lets calls that come in a burst share one turn of `work`, which begins after the last of them. */
export function sparingly(work: () => Promise<void>): () => Promise<void> {
  let rested: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    if (next) return next;
    let began = 0;
    const turn = (next = rested.then(() => {
      next = undefined;
      began = performance.now();
      return work();
    }));
    const rest = (): Promise<void> =>
      new Promise((resolve) => setTimeout(resolve, Math.min(REST * (performance.now() - began), MAX_REST_MS)));
    // A turn that never ends must not hold up those after it.
    rested = within(
      MAX_REST_MS,
      turn.catch(() => undefined),
    ).then(rest);
    return turn;
  };
}
