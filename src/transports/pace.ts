/** How long a reply is read before the page gets a turn: in a flood of pieces, and where a few take long. */
const FLOOD_PIECES = 200;
const FLOOD_MS = 10;
const MAX_MS = 100;

/** The reading since the page last had a turn. */
let burst: { start: number; pieces: number; nextTurn: Promise<void> } | undefined;

function nextTurn(): Promise<void> {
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
 * Call it for each piece of a reply, and wait for what it gives. Pieces that have already arrived follow each other
 * without a break, in which no press of Stop would be heard. Throws once the signal has aborted.
 */
export function pace(signal: AbortSignal): Promise<void> | undefined {
  signal.throwIfAborted();
  const now = performance.now();
  burst ??= { start: now, pieces: 0, nextTurn: nextTurn() };
  return now - burst.start > (++burst.pieces > FLOOD_PIECES ? FLOOD_MS : MAX_MS) ? burst.nextTurn : undefined;
}
