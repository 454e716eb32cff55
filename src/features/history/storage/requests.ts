// IndexedDB's events as promises.

export function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Resolves once a transaction's writes are stored, and rejects if they were undone. */
export function whenCommitted(transaction: IDBTransaction): Promise<unknown> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error('The write was aborted.'));
  });
}

/** The keys in a range, and their values in the same order. */
export const readRange = (store: IDBObjectStore, range?: IDBKeyRange): Promise<[IDBValidKey[], unknown[]]> =>
  Promise.all([resultOf(store.getAllKeys(range)), resultOf(store.getAll(range))]);
