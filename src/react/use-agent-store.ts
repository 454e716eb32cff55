import { useMemo, useSyncExternalStore } from 'react';
import type { AgentStore, Snapshot } from '../core/store/store.js';

const firstSeen = new WeakMap<AgentStore, Snapshot>();

/** What the server drew from. A part of the page may hydrate late, when the store has moved on. */
export function hydrationSnapshotOf(store: AgentStore): Snapshot {
  const snapshot = firstSeen.get(store) ?? store.getSnapshot();
  if (typeof document !== 'undefined') firstSeen.set(store, snapshot);
  return snapshot;
}

/** React asks more than once and needs the same answer, even from a selector that builds an object. */
function remembering<T>(select: (snapshot: Snapshot) => T): (snapshot: Snapshot) => T {
  let last: { snapshot: Snapshot; value: T } | undefined;
  return (snapshot) => (last?.snapshot === snapshot ? last : (last = { snapshot, value: select(snapshot) })).value;
}

/** The store's snapshot, or what `select` picks from it. The component renders again when that changes. */
export function useAgentStore(store: AgentStore): Snapshot;
export function useAgentStore<T>(store: AgentStore, select: (snapshot: Snapshot) => T): T;
export function useAgentStore(store: AgentStore, select?: (snapshot: Snapshot) => unknown): unknown {
  const pick = useMemo(() => remembering(select ?? ((snapshot) => snapshot)), [select]);
  const first = hydrationSnapshotOf(store);
  return useSyncExternalStore(
    store.subscribe,
    () => pick(store.getSnapshot()),
    () => pick(first),
  );
}
