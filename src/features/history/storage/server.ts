import { load } from '../../../toolkit/core.js';
import type { HistoryStorage, PersistOptions } from '../../../toolkit/history.js';
import { protocolFor } from '../../../toolkit/protocols.js';
import { IndexedDbStorage } from './indexed-db.js';

/** The conversations that the agent's server keeps, through its protocol, which may have yet to load. */
export function serverStorage(options: PersistOptions, scope: string): HistoryStorage {
  let storage: HistoryStorage | undefined;
  const open = async (): Promise<HistoryStorage> => {
    const protocol = await load(protocolFor(options as object));
    storage ??= protocol?.createStorage?.(options, new IndexedDbStorage(scope + 'server'), scope);
    if (!storage) throw new Error('This protocol has no "persist=server".');
    return storage;
  };
  return {
    list: async () => (await open()).list(),
    load: async (id, before) => (await open()).load(id, before),
    save: async (change) => (await open()).save(change),
    delete: async (id) => (await open()).delete(id),
    subscribe(listener) {
      // A failure to open is reported by whatever reads or writes.
      const subscribed = open().then(
        (opened) => opened.subscribe?.(listener),
        () => undefined,
      );
      return () => void subscribed.then((unsubscribe) => unsubscribe?.());
    },
  };
}
