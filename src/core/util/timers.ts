const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A timer with a longer delay than it can count would fire at once. */
export function startTimer(callback: () => void, milliseconds: number): ReturnType<typeof setTimeout> {
  return setTimeout(callback, Math.max(0, Math.min(milliseconds, LONGEST_TIMER_MS)));
}

/** Rejects when the signal aborts. */
export function wait(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const timer = startTimer(resolve, milliseconds);
    signal.addEventListener('abort', () => reject(clearTimeout(timer) ?? signal.reason));
  });
}

/** Waits for some work, but no longer than this. */
export function waitAtMost(milliseconds: number, work: Promise<unknown>, onLate?: () => void): Promise<void> {
  return new Promise((resolve) => {
    const timer = startTimer(() => resolve(onLate?.()), milliseconds);
    void work.finally(() => resolve(clearTimeout(timer)));
  });
}
