import { registerReducers } from './rare-reducers.js';
import { AgentStore as Store } from './store.js';

/** Holds one conversation. Events go in through `apply`; snapshots come out. */
// Whoever imports it from here brings all reducers along. The annotation lets a bundler drop them otherwise.
export const AgentStore: typeof Store = /* @__PURE__ */ (() => (registerReducers(), Store))();
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- a class's type is an interface, which can be augmented
export interface AgentStore extends Store {}
