import { type SessionHistory, type ThreadHead, waitAtMost } from '../../toolkit/history.js';
import type { LiveLock } from './live-lock.js';
import type { StorageLocation } from './location.js';
import { readInfo } from './storage/read-page.js';
import { makesCopies } from './storage/save.js';
import { STORAGE_TIMEOUT_MS, type ThreadWriter } from './thread-writer.js';

// Before a request leaves, its message is written. That shows whether another tab or device has gone on.

/** Makes a run again, on top of the version that its argument shows. */
export type Repeat = Parameters<SessionHistory['beforeRun']>[0];

/** A response that has stored nothing for this long is taken to have lost its page. */
const SILENCE_MS = 120_000;

/** Waits for a write and, if storage refused it, for the load of the later version. Each has its own time limit. */
export async function waitForCheck(writer: ThreadWriter, writing: Promise<void>): Promise<void> {
  await waitAtMost(STORAGE_TIMEOUT_MS, writing);
  if (writer.isBehind) await waitAtMost(STORAGE_TIMEOUT_MS, writing);
}

/** Whether another page is still writing the response that a stored head has as live. */
export async function isStillLive(head: ThreadHead, lock: LiveLock, location?: StorageLocation): Promise<boolean> {
  const isHeld = await lock.isHeldElsewhere(head.id);
  // Only tabs write to IndexedDB, so there the lock settles it. It says nothing of other devices.
  if (isHeld || (isHeld === false && makesCopies(location?.storage))) return isHeld;
  return !head.live?.isLeft && Date.now() - readInfo(head).updatedAt < SILENCE_MS;
}
