import { setTimeout as delay } from 'node:timers/promises';

/** Waits for a condition, and gives its value. */
export async function poll(get, what = String(get), timeout = 30_000) {
  for (const end = Date.now() + timeout; Date.now() < end; await delay(30)) {
    const value = await get();
    if (value) return value;
  }
  throw new Error(`Never true: ${what}`);
}
