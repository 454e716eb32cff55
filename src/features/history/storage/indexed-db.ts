import { type IDBPDatabase, openDB, unwrap } from 'idb';
import { copyJson } from '../../../toolkit/core.js';
import type { Branch, HistoryStorage, ThreadChange, ThreadHead, ThreadPage } from '../../../toolkit/history.js';
import { follows } from './follows.js';
import { readMessages, writeMessages } from './message-records.js';

const NAME = 'agent-ui-elements';
const LAYOUT_VERSION = 1;
const STORES = ['threads', 'messages', 'branches'];

let opening: Promise<IDBPDatabase> | undefined;

function open(): Promise<IDBPDatabase> {
  const forget = (): void => void (opening = undefined);
  const connect = async (): Promise<IDBPDatabase> => {
    const database = await openDB(NAME, LAYOUT_VERSION, {
      upgrade: (created) => STORES.forEach((store) => created.createObjectStore(store)),
      // A newer release in another tab, or a deletion, must not have to wait for this one.
      blocking: () => (database.close(), forget()),
      terminated: forget,
    });
    await removeExpired(database);
    return database;
  };
  opening ??= connect();
  opening.catch(forget);
  return opening;
}

/** The keys that begin with these. An array sorts after every number and string. */
const under = (...prefix: string[]): IDBKeyRange => IDBKeyRange.bound(prefix, [...prefix, []]);

async function remove(database: IDBPDatabase, ranges: IDBKeyRange[]): Promise<void> {
  const transaction = database.transaction(STORES, 'readwrite');
  for (const store of STORES) for (const keys of ranges) unwrap(transaction.objectStore(store)).delete(keys);
  await transaction.done;
}

/** Of every scope, since the person whose history it is may never come back to have it deleted. */
async function removeExpired(database: IDBPDatabase): Promise<void> {
  const { store } = database.transaction('threads');
  const [keys, heads] = await Promise.all([store.getAllKeys(), store.getAll() as Promise<Partial<ThreadHead>[]>]);
  const expired = keys.filter((_, index) => (heads[index]?.expiresAt ?? Infinity) <= Date.now());
  if (expired.length)
    await remove(
      database,
      expired.map((key) => under(...(key as string[]))),
    );
}

/** The conversations of one agent and one person, in this browser. */
export class IndexedDbStorage implements HistoryStorage {
  constructor(private readonly scope: string) {}

  async list(): Promise<ThreadHead[]> {
    const { store } = (await open()).transaction('threads');
    const [keys, heads] = await Promise.all([store.getAllKeys(under(this.scope)), store.getAll(under(this.scope))]);
    // The key still names a conversation whose head is damaged.
    return heads.map((head, index) => ({ ...Object(head), id: (keys[index] as string[])[1] }) as ThreadHead);
  }

  async load(id: string): Promise<ThreadPage | undefined> {
    const key = [this.scope, id];
    const transaction = (await open()).transaction(STORES);
    const [head, messages, branches] = await Promise.all([
      transaction.objectStore('threads').get(key) as Promise<ThreadHead | undefined>,
      readMessages(transaction.objectStore('messages'), key),
      transaction.objectStore('branches').get(key) as Promise<Branch[] | undefined>,
    ]);
    if (head === undefined && !messages.length) return undefined;
    return { head: Object(head) as ThreadHead, start: 0, messages, branches };
  }

  async revisionOf(id: string): Promise<string | undefined> {
    const { store } = (await open()).transaction('threads');
    return ((await store.get([this.scope, id])) as ThreadHead | undefined)?.revision;
  }

  async save(change: ThreadChange): Promise<boolean> {
    const { head, branches } = change;
    const key = [this.scope, head.id];
    const transaction = (await open()).transaction(STORES, 'readwrite');
    const write = async (): Promise<boolean> => {
      const threads = transaction.objectStore('threads');
      const stored = (await threads.get(key)) as ThreadHead | undefined;
      if (!follows(change, stored)) return false;
      await writeMessages(transaction.objectStore('messages'), key, change, Number(stored?.length) || 0);
      unwrap(threads).put(copyJson(head), key);
      if (branches) unwrap(transaction.objectStore('branches')).put(copyJson(branches), key);
      return true;
    };
    const undo = (thrown: unknown): never => {
      // Only a request that fails ends its transaction by itself, and half a change must not stay.
      if (!transaction.error) transaction.abort();
      throw transaction.error ?? thrown;
    };
    const [isSaved] = await Promise.all([write().catch(undo), transaction.done]);
    return isSaved;
  }

  async delete(id: string): Promise<void> {
    await remove(await open(), [under(this.scope, id)]);
  }

  async clear(): Promise<void> {
    await remove(await open(), [under(this.scope)]);
  }
}
