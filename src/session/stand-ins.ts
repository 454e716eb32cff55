import type { Feature } from '../core/registry/registry.js';
import { LazyClient } from './lazy-client.js';
import { LazyStore } from './lazy-store.js';
import { LazyThreads } from './lazy-threads.js';

/** Register it wherever the client, history or the rare reducers are loaders. */
export default {
  services: {
    sessionParts: {
      createStore: () => new LazyStore(),
      createClient: (options, store, host) => new LazyClient(options, store, host),
      createThreads: (host) => new LazyThreads(host),
    },
    reducers: () => import('../core/store/rare-reducers.js'),
  },
} satisfies Feature;
