import type { ThreadInfo } from '../../core/threads.js';
import { startTimer } from '../wait.js';
import { type PersistOptions, ttlIn } from './place.js';

/** Keeps the time for `persist-ttl`, and calls back whenever something has been idle for that long. */
export class Idleness {
  #activeAt = Date.now();
  #watched?: readonly ThreadInfo[];
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly options: PersistOptions,
    private readonly onExpiry: () => void,
  ) {}

  /** Whether the user has typed, or opened the page, within the time to live. */
  get isActive(): boolean {
    return !this.hasExpired(this.#activeAt);
  }

  hasExpired(time: number): boolean {
    return time + ttlIn(this.options) <= Date.now();
  }

  touch(): void {
    this.#activeAt = Date.now();
    this.watch(this.#watched);
  }

  /** Without conversations to watch, it stops. */
  watch(threads: readonly ThreadInfo[] | undefined): void {
    clearTimeout(this.#timer);
    this.#watched = threads;
    const ttl = ttlIn(this.options);
    if (!threads || ttl === Infinity) return;
    const times = [...threads.map(({ updatedAt }) => updatedAt), this.#activeAt].filter(
      (time) => !this.hasExpired(time),
    );
    const earliest = times.reduce((a, b) => Math.min(a, b), Infinity);
    if (times.length) this.#timer = startTimer(this.onExpiry, earliest + ttl - Date.now() + 1);
  }
}
