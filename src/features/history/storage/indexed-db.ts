import { copyJson } from '../../../toolkit/core.js';
import type { Branch, HistoryStorage, ThreadChange, ThreadHead, ThreadPage } from '../../../toolkit/history.js';
import { follows } from './follows.js';
import { readMessages, writeMessages } from './message-records.js';
import { readRange, resultOf, whenCommitted } from './requests.js';

const NAME = 'agent-ui-elements';
const LAYOUT_VERSION = 1;
const STORES = ['threads', 'messages', 'branches'];

let opening: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  const forget = (): void => void (opening = undefined);
  const connect = async (): Promise<IDBDatabase> => {
    const request = indexedDB.open(NAME, LAYOUT_VERSION);
    request.onupgradeneeded = () => STORES.forEach((store) => request.result.createObjectStore(store));
    const database = await resultOf(request);
    // A newer release in another tab, or a deletion, must not have to wait for this one.
    database.onversionchange = () => (database.close(), forget());
    database.onclose = forget;
    await removeExpired(database);
    return database;
  };
  opening ??= connect();
  opening.catch(forget);
  return opening;
}

const headsIn = (database: IDBDatabase): IDBObjectStore => database.transaction('threads').objectStore('threads');

/** The keys that begin with these. An array sorts after every number and string. */
const under = (...prefix: string[]): IDBKeyRange => IDBKeyRange.bound(prefix, [...prefix, []]);

async function remove(database: IDBDatabase, ranges: IDBKeyRange[]): Promise<void> {
  const transaction = database.transaction(STORES, 'readwrite');
  for (const store of STORES) for (const keys of ranges) transaction.objectStore(store).delete(keys);
  await whenCommitted(transaction);
}

/** Of every scope, since the person whose history it is may never come back to have it deleted. */
async function removeExpired(database: IDBDatabase): Promise<void> {
  const [keys, heads] = await readRange(headsIn(database));
  const expired = keys.filter(
    (_, index) => ((heads[index] as ThreadHead | undefined)?.expiresAt ?? Infinity) <= Date.now(),
  );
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
    const [keys, heads] = await readRange(headsIn(await open()), under(this.scope));
    // The key still names a conversation whose head is damaged.
    return heads.map((head, index) => ({ ...Object(head), id: (keys[index] as string[])[1] }) as ThreadHead);
  }

  async load(id: string): Promise<ThreadPage | undefined> {
    const key = [this.scope, id];
    const transaction = (await open()).transaction(STORES);
    const [head, messages, branches] = await Promise.all([
      resultOf<ThreadHead | undefined>(transaction.objectStore('threads').get(key)),
      readMessages(transaction.objectStore('messages'), key),
      resultOf<Branch[] | undefined>(transaction.objectStore('branches').get(key)),
    ]);
    if (head === undefined && !messages.length) return undefined;
    return { head: Object(head) as ThreadHead, start: 0, messages, branches };
  }

  async revisionOf(id: string): Promise<string | undefined> {
    const head = await resultOf<ThreadHead | undefined>(headsIn(await open()).get([this.scope, id]));
    return head?.revision;
  }

  async save(change: ThreadChange): Promise<boolean> {
    const { head, branches } = change;
    const key = [this.scope, head.id];
    const transaction = (await open()).transaction(STORES, 'readwrite');
    const write = async (): Promise<boolean> => {
      const threads = transaction.objectStore('threads');
      const stored = await resultOf<ThreadHead | undefined>(threads.get(key));
      if (!follows(change, stored)) return false;
      await writeMessages(transaction.objectStore('messages'), key, change, Number(stored?.length) || 0);
      threads.put(copyJson(head), key);
      if (branches) transaction.objectStore('branches').put(copyJson(branches), key);
      return true;
    };
    const undo = (thrown: unknown): never => {
      // Only a request that fails ends its transaction by itself, and half a change must not stay.
      if (!transaction.error) transaction.abort();
      throw transaction.error ?? thrown;
    };
    const [isSaved] = await Promise.all([write().catch(undo), whenCommitted(transaction)]);
    return isSaved;
  }

  async delete(id: string): Promise<void> {
    await remove(await open(), [under(this.scope, id)]);
  }

  async clear(): Promise<void> {
    await remove(await open(), [under(this.scope)]);
  }
}
