import type { Feature } from '../core/registry/registry.js';
import { LazyClient } from './lazy-client.js';
import { LazyThreads } from './lazy-threads.js';

/** Register it wherever the client or history is a loader. */
export default { services: { standIns: { LazyClient, LazyThreads } } } satisfies Feature;
