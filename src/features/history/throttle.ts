import { waitAtMost } from '../../toolkit/history.js';

/** The pause after a run, as a multiple of the time that the run took. */
const PAUSE_FACTOR = 4;
const MAX_PAUSE_MS = 1_000;

/** Lets calls that come in a burst share one run of `work`, which starts after the last of them. */
export function throttle(work: () => Promise<unknown>): () => Promise<unknown> {
  let ready: Promise<unknown> = Promise.resolve();
  let next: Promise<unknown> | undefined;
  return () => {
    if (next) return next;
    let began = 0;
    const run = (next = ready.then(() => {
      next = undefined;
      began = performance.now();
      return work();
    }));
    const pause = (): Promise<void> =>
      new Promise((resolve) => setTimeout(resolve, Math.min(PAUSE_FACTOR * (performance.now() - began), MAX_PAUSE_MS)));
    // A run that never ends must not hold up those after it.
    ready = waitAtMost(
      MAX_PAUSE_MS,
      run.catch(() => undefined),
    ).then(pause);
    return run;
  };
}
