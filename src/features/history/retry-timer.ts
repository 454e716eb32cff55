const FIRST_PAUSE_MS = 5_000;
const LONGEST_PAUSE_MS = 60_000;

/** Calls back after pauses that grow, for as long as something keeps failing. */
export class RetryTimer {
  #timer?: ReturnType<typeof setTimeout>;
  #tries = 0;

  constructor(private readonly retry: () => Promise<unknown>) {}

  set(isFailing: boolean): void {
    if (isFailing && this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!isFailing) return void (this.#tries = 0);
    const fire = (): void => {
      this.#timer = undefined;
      void this.retry();
    };
    this.#timer = setTimeout(fire, Math.min(FIRST_PAUSE_MS * 2 ** this.#tries++, LONGEST_PAUSE_MS));
    // In Node, a store that is down must not keep the process alive.
    (this.#timer as { unref?(): void }).unref?.();
  }
}
