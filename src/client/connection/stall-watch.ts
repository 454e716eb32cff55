import { Failure, ownError } from '../../core/errors.js';
import type { AgentStore } from '../../core/store/store.js';
import type { Watch } from '../../transports/frames.js';
import { startTimer } from '../../core/util/timers.js';

/** Notices when every connection of a run is silent. It first reports a delay, and later fails the waits. */
export function watchForStalls(store: AgentStore, signal: AbortSignal): Watch {
  const waits = new Set<(failure: Failure) => void>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** When the silence will be long enough to report, and when the timer looks next. */
  let [dueAt, looksAt] = [0, Infinity];
  let isReported = false;

  const giveUp = (): void => {
    const error = ownError('stalled', { seconds: store.limits.stallTimeout / 1000 });
    // Views show the string of the code, so only the developer reads this.
    error.message += ' If a proxy buffers the reply, send "X-Accel-Buffering: no".';
    const failure = new Failure(error);
    for (const fail of waits) fail(failure);
  };
  const lookWhenDue = (): void => {
    clearTimeout(timer);
    looksAt = waits.size ? dueAt : Infinity;
    if (waits.size) timer = startTimer(notice, dueAt - performance.now());
  };
  const notice = (): void => {
    if (dueAt > looksAt || !waits.size) return lookWhenDue();
    looksAt = Infinity;
    const { running, waiting, delay } = store.getSnapshot();
    // A server that waits for the user has nothing to say.
    if (!running || waiting.length) return restart();
    const { stallNotice, stallTimeout } = store.limits;
    timer = startTimer(giveUp, stallTimeout - stallNotice);
    if (!delay) store.apply({ type: 'run-delay', delay: { reason: 'stalled' } });
    isReported = true;
  };
  /** It runs twice for each chunk, so it leaves alone a timer that looks early enough. */
  const restart = (): void => {
    if (signal.aborted) return;
    const { stallNotice, stallTimeout } = store.limits;
    dueAt = performance.now() + Math.min(stallNotice, stallTimeout);
    if (dueAt < looksAt || isReported) lookWhenDue();
    if (isReported && store.getSnapshot().delay?.reason === 'stalled') store.apply({ type: 'run-delay' });
    isReported = false;
  };
  signal.addEventListener('abort', () => clearTimeout(timer));

  return (waiting) =>
    new Promise((resolve, reject) => {
      const fail = (thrown: unknown): void => end(() => reject(thrown));
      const end = (settle: () => void): void => {
        if (waits.delete(fail)) restart();
        settle();
      };
      waits.add(fail);
      restart();
      waiting.then((value) => end(() => resolve(value)), fail);
    });
}

/** The items of an iterable, with the stall watch on each wait for one. */
export async function* watched<T>(items: AsyncIterable<T> | Iterable<T>, watch: Watch): AsyncGenerator<T> {
  const iterator = (async function* () {
    yield* items;
  })();
  try {
    for (let next; !(next = await watch(iterator.next())).done;) yield next.value;
  } finally {
    // Not awaited: an iterable that is stuck would delay the failure that reports it.
    iterator.return().catch(() => undefined);
  }
}
