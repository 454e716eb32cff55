/**
 * Shows other tabs that this one is reading a response. The browser releases a lock when its tab closes or crashes.
 * Web Locks need a secure context; elsewhere no response counts as live in another tab.
 */
export class LiveLock {
  #id?: string;
  #release?: () => void;

  constructor(private readonly scope: string) {}

  /** Give no id once the response has ended. */
  hold(id: string | undefined): void {
    if (id === this.#id) return;
    this.#release?.();
    this.#id = id;
    const released = new Promise<void>((resolve) => (this.#release = resolve));
    if (id) void this.#request(id, { mode: 'shared' }, () => released);
  }

  /** Gives nothing where it cannot tell. */
  async isHeldElsewhere(id: string): Promise<boolean | undefined> {
    return id === this.#id ? undefined : this.#request(id, { ifAvailable: true }, (lock) => !lock);
  }

  /** Resolves when no tab holds it any more. */
  whenFree(id: string): Promise<unknown> {
    return this.#request(id, {}, () => undefined);
  }

  async #request<T>(id: string, options: LockOptions, use: (lock: Lock | null) => T): Promise<T | undefined> {
    // A sandboxed frame is refused.
    return globalThis.navigator?.locks?.request(this.scope + id, options, use).catch(() => undefined);
  }
}
