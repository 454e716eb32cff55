/** How long to read before yielding to the event loop: in a flood of pieces, and where a few pieces take long. */
const FLOOD_PIECES = 200;
const FLOOD_MS = 10;
const MAX_MS = 100;

/** What was read since the last yield. */
let burst: { start: number; pieces: number; nextTask: Promise<void> } | undefined;

function nextTask(): Promise<void> {
  // A message, since a hidden tab runs a timer only once a second.
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      burst = undefined;
      resolve(port1.close());
    };
    port2.postMessage(0);
  });
}

/**
 * Call it for each piece of a response, and wait for what it gives. Without it, pieces that have already arrived
 * would block the page, and so the Stop button. Throws once the signal has aborted.
 */
export function pace(signal: AbortSignal): Promise<void> | undefined {
  signal.throwIfAborted();
  const now = performance.now();
  burst ??= { start: now, pieces: 0, nextTask: nextTask() };
  return now - burst.start > (++burst.pieces > FLOOD_PIECES ? FLOOD_MS : MAX_MS) ? burst.nextTask : undefined;
}
