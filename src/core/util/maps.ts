interface MapLike<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** The value under a key, which is made and kept if there is none. */
export function getOrCreate<K, V>(map: MapLike<K, V>, key: NoInfer<K>, create: () => NoInfer<V>): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

/** Adds an item to the list under a key. */
export function addToList<K, V>(lists: Map<K, V[]>, key: K, item: V): void {
  getOrCreate(lists, key, () => []).push(item);
}
