import type { Frame, FrameStream } from '../../protocols/duplex.js';
import type { RawFrame } from '../../transports/frames.js';
import { pace } from '../../transports/pace.js';

/** Rejects as soon as the signal aborts. The work itself goes on. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Lets one loop after another read the same frames. A frame that an abandoned loop waited for goes to the next. */
export function frameStream(
  frames: AsyncIterator<RawFrame>,
  closed: AbortSignal,
  receive: (frame: RawFrame) => Frame,
): FrameStream['read'] {
  let pending: Promise<IteratorResult<RawFrame>> | undefined;
  return async function* (signal) {
    const stop = signal ? AbortSignal.any([signal, closed]) : closed;
    try {
      for (;;) {
        await pace(stop);
        const next = (pending ??= frames.next());
        const { done, value } = await untilAborted(next, stop);
        stop.throwIfAborted();
        if (done) return;
        // Another loop has taken this frame.
        if (pending !== next) continue;
        pending = undefined;
        yield receive(value);
      }
    } catch (thrown) {
      // A stream that was closed from this side just ends.
      if (signal?.aborted || !closed.aborted) throw thrown;
    }
  };
}
