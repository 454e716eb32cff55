import type { AgentEvent } from './events.js';
import type { JsonObject } from './json/json.js';
import type { AgentStore } from './store/store.js';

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
