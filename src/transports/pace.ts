/** How long to read before yielding to the event loop: in a flood of pieces, and where a few pieces take long. */
const FLOOD_PIECES = 200;
const FLOOD_MS = 10;
const MAX_MS = 100;

/** What was read since the event loop was last seen to turn. */
let burst:
  { start: number; pieces: number; timer: ReturnType<typeof setTimeout>; nextTask?: Promise<void> } | undefined;

function endBurst(): void {
  clearTimeout(burst?.timer);
  burst = undefined;
}

function nextTask(): Promise<void> {
  // A message, since a hidden tab runs a timer only once a second.
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      endBurst();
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
  burst ??= { start: now, pieces: 0, timer: setTimeout(endBurst, FLOOD_MS / 2) };
  return now - burst.start > (++burst.pieces > FLOOD_PIECES ? FLOOD_MS : MAX_MS)
    ? (burst.nextTask ??= nextTask())
    : undefined;
}
