import type * as api from './api.js';

/** `AgentClient`, `cancelTask` and `retryTask`. */
export type ClientService = typeof api;

declare module '../core/registry/registry.js' {
  interface Services {
    client: ClientService;
  }
}
