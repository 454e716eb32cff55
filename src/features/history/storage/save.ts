import { copyJson, newId } from '../../../toolkit/core.js';
import type { HistoryStorage, ThreadChange, ThreadHead } from '../../../toolkit/history.js';
import { IndexedDbStorage } from './indexed-db.js';

const RELABEL_TRIES = 3;

/** Whether it copies values on the way in and out. A host's storage may keep or share the objects themselves. */
export const makesCopies = (storage?: HistoryStorage): boolean => storage instanceof IndexedDbStorage;

export const saveIn = (storage: HistoryStorage, change: ThreadChange): Promise<boolean | undefined> =>
  storage.save(makesCopies(storage) ? change : copyJson(change));

/** The stored revision, where it can be read without the conversation. */
export async function revisionIn(storage: HistoryStorage | undefined, id: string): Promise<string | undefined> {
  return storage instanceof IndexedDbStorage ? storage.revisionOf(id) : undefined;
}

/** Changes only the title or the labels, even if another tab has written since `loaded`. Gives the new head. */
export async function relabelIn(
  storage: HistoryStorage,
  loaded: ThreadHead,
  fields: Pick<ThreadHead, 'title' | 'pinned' | 'isCopy'>,
): Promise<ThreadHead | undefined> {
  for (let tries = 0; tries < RELABEL_TRIES; tries++) {
    const stored = tries ? (await storage.load(loaded.id))?.head : loaded;
    if (!stored) return undefined;
    const head = { ...stored, ...fields, revision: newId() };
    if ((await saveIn(storage, { head, base: stored.revision, messages: [] })) !== false) return head;
  }
  throw new Error('The conversation changed meanwhile.');
}
