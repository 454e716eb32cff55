import { copyJson, newId } from '../../../toolkit/core.js';
import type { HistoryStorage, ThreadChange, ThreadHead } from '../../../toolkit/history.js';
import { IndexedDbStorage } from './indexed-db.js';

const RENAME_TRIES = 3;

/** Whether it copies values on the way in and out. A host's storage may keep or share the objects themselves. */
export const makesCopies = (storage?: HistoryStorage): boolean => storage instanceof IndexedDbStorage;

export const saveIn = (storage: HistoryStorage, change: ThreadChange): Promise<boolean | undefined> =>
  storage.save(makesCopies(storage) ? change : copyJson(change));

/** Changes the title alone, also of a conversation that another tab has written since `loaded`. Gives the new head. */
export async function renameIn(
  storage: HistoryStorage,
  loaded: ThreadHead,
  title?: string,
): Promise<ThreadHead | undefined> {
  for (let tries = 0; tries < RENAME_TRIES; tries++) {
    const stored = tries ? (await storage.load(loaded.id))?.head : loaded;
    if (!stored) return undefined;
    const head = { ...stored, title, revision: newId() };
    if ((await saveIn(storage, { head, base: stored.revision, messages: [] })) !== false) return head;
  }
  throw new Error('The conversation changed meanwhile.');
}
