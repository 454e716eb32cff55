import type { AgentEvent } from '../events.js';
import type { JsonObject } from '../json/json.js';
import { getOrCreate } from '../util/maps.js';
import type { AgentStore } from './store.js';

/** One frame of a response, as it arrived. */
export interface RawFrame {
  data: string;
  event?: string;
  code?: string;
}

/** Receives what passes between a store's client and its agent. It is never given headers. */
export interface Tap {
  request(src: string | undefined, body: JsonObject): void;
  frame(frame: RawFrame, events: readonly AgentEvent[]): void;
}

/** Who listens to each store's traffic. With nobody, nothing is copied or kept. */
export const taps = new WeakMap<AgentStore, Set<Tap>>();

/** The stores that show a recording. No client makes a request or runs a tool for one. */
export const replays = new WeakSet<AgentStore>();

/** Whether a store shows a recording. */
export const isReplay = (store: AgentStore | undefined): boolean => replays.has(store as AgentStore);

/** Marks a store as showing a recording, so that it is never stored and no request is made for it. */
export const markAsReplay = (store: AgentStore): void => void replays.add(store);

/** Calls back with each request and frame of a store's client. Returns the way to stop. */
export function watchTraffic(store: AgentStore, tap: Tap): () => void {
  const watching = getOrCreate(taps, store, () => new Set()).add(tap);
  return () => void watching.delete(tap);
}
