import { type PersistOptions, startTimer, type ThreadInfo } from '../../toolkit/history.js';
import { ttlIn } from './location.js';

/** Timers stand still while a computer sleeps, so the clock is read again this often. */
const CHECK_MS = 10_000;

/** Calls back whenever a conversation, or the user, has been idle for `persist-ttl`. */
export class ExpiryTimer {
  #activeAt = Date.now();
  #calledAt = Date.now();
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
      (time) => time + ttl > this.#calledAt,
    );
    const earliest = times.reduce((a, b) => Math.min(a, b), Infinity);
    const check = (): void => {
      if (!this.hasExpired(earliest)) return this.watch(threads);
      this.#calledAt = Date.now();
      this.onExpiry();
    };
    if (times.length) this.#timer = startTimer(check, Math.min(earliest + ttl - Date.now() + 1, CHECK_MS));
  }
}
