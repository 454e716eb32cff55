const PIECE_LENGTH = 6;
const PIECE_MS = 25;

/** Set from the toolbar. At the instant pace, a story goes straight to where it ends. */
export const pace = { isInstant: false };

export async function pause(ms: number): Promise<void> {
  if (!pace.isInstant) await new Promise((resolve) => setTimeout(resolve, ms));
}

/** Gives out a text a few characters at a time, as a model would. */
export async function* pieces(text: string, signal?: AbortSignal): AsyncGenerator<string> {
  for (let start = 0; start < text.length && !signal?.aborted; start += PIECE_LENGTH) {
    await pause(PIECE_MS);
    yield text.slice(start, start + PIECE_LENGTH);
  }
}
