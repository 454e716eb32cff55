// A session's parts on a page that has their code from the start.
import type { ClientHost } from '../client/client.js';
import type { ClientOptions } from '../client/options.js';
import type { ClientService } from '../client/service.js';
import { peek } from '../core/registry/loadable.js';
import { lookup, type Services } from '../core/registry/registry.js';
import { AgentStore } from '../core/store/store.js';
import { withoutHistory } from './no-history.js';
import type { ClientCall, SessionClient, SessionThreads, ThreadsHost } from './session-parts.js';

function createClient(options: ClientOptions, store: AgentStore, host: ClientHost): SessionClient {
  const service = peek(lookup('services', 'client')) as ClientService;
  const loaded = new service.AgentClient(options, store, host);
  const run = <T>(call: ClientCall<T>): T => call(loaded, service);
  return {
    ...{ loaded, run, retry: run, call: run },
    get bookmark() {
      return loaded.bookmark;
    },
    send: (text, options) => loaded.send(text, options),
    resume: (bookmark, isPassiveTab) => loaded.resume(bookmark, isPassiveTab),
    stop: () => loaded.stop(),
    suspend: () => loaded.suspend(),
  };
}

function createThreads(host: ThreadsHost): SessionThreads {
  const service = peek(lookup('services', 'history'));
  if (!service) return withoutHistory(host);
  const history = service.create({ ...host, isPinned: () => threads.isPinned }, { left: [] });
  const threads: SessionThreads = Object.assign(history, { history, isPinned: false });
  return threads;
}

export const loadedParts: Services['sessionParts'] = {
  createStore: () => new AgentStore(),
  createClient,
  createThreads,
};
