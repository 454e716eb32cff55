import type { Request } from './probe.ts';
import type { Host } from './server.ts';
import { FIRST_WORDS } from './subjects.ts';
import { visit, type Visit } from './visit.ts';

export const WAITS = {
  composer: 'Inline chat: navigation to composer',
  textAtOnce: 'Enter to first text, sent at once',
  textSettled: 'Enter to first text, sent after a pause',
  button: 'Launcher: navigation to button',
  tapAtOnce: 'Tap to composer, tapped at once',
  tapSettled: 'Tap to composer, tapped after a pause',
};

/** One wait of a visitor, with the requests that ended in it. Their times count from its start. */
export interface Wait {
  ms: number;
  requests: Request[];
}

export type Waits = Partial<Record<keyof typeof WAITS, Wait>>;

/** The longest chain of requests in which each starts after the one before has ended. */
export function roundTrips({ requests }: Wait): number {
  let count = 0;
  let free = -Infinity;
  for (const { start, end } of requests.toSorted((a, b) => a.end - b.end)) {
    if (start < free) continue;
    free = end;
    count++;
  }
  return count;
}

function between(from: number, to: number, all: Request[]): Wait {
  const requests = all
    .filter(({ end }) => end > from && end <= to)
    .map(({ path, start, end }) => ({ path, start: start - from, end: end - from }));
  return { ms: to - from, requests };
}

async function useChat({ page, probe, settle, type }: Visit, sendKey: string, pauses: boolean): Promise<Waits> {
  const usable = await probe('fieldFocused');
  await type();
  if (pauses) await settle();
  const [answered] = await Promise.all([probe('textShown', 'h2, p, div', FIRST_WORDS), page.keyboard.press(sendKey)]);
  const requests = await probe('requests');
  const text = between(await probe('entered'), answered, requests);
  return pauses ? { textSettled: text } : { composer: between(0, usable, requests), textAtOnce: text };
}

async function useLauncher({ page, probe, settle, type }: Visit, pauses: boolean): Promise<Waits> {
  const shown = await probe('buttonShown');
  if (pauses) await settle();
  const centre = await probe('buttonCentre');
  const [usable] = await Promise.all([probe('fieldFocused'), page.touchscreen.tap(...centre)]);
  await type();
  const requests = await probe('requests');
  const tap = between(await probe('tapped'), usable, requests);
  return pauses ? { tapSettled: tap } : { button: between(0, shown, requests), tapAtOnce: tap };
}

/** Times each wait once. A visitor who pauses lets a product finish what it fetches ahead, and a hasty one does not. */
export async function timeWaits({ origin, subject }: Host): Promise<Waits> {
  const waits: Waits = {};
  for (const pauses of [false, true]) {
    Object.assign(waits, await visit(`${origin}/chat`, 'phone', (page) => useChat(page, subject.sendKey, pauses)));
    if (subject.launcher)
      Object.assign(waits, await visit(`${origin}/launcher`, 'phone', (page) => useLauncher(page, pauses)));
  }
  return waits;
}
