// What a session needs of its client and its conversations, and the plain forms of both for when their code is there.
import type { AgentClient, ClientHost } from '../client/client.js';
import type { ClientOptions, RunResult, SendOptions } from '../client/options.js';
import type { ClientService } from '../client/service.js';
import { peek } from '../core/registry/loadable.js';
import { lookup, type Services } from '../core/registry/registry.js';
import { AgentStore } from '../core/store/store.js';
import type { ThreadList } from '../core/threads.js';
import type { HistoryHost, SessionHistory } from './history-service.js';
import { withoutHistory } from './no-history.js';
import type { PersistOptions } from './persist.js';

export const INTERRUPTED: RunResult = { status: 'interrupted' };

export type ClientCall<T> = (client: AgentClient, service: ClientService) => T;

export interface SessionClient extends Pick<AgentClient, 'bookmark' | 'resume' | 'stop' | 'suspend'> {
  readonly loaded?: AgentClient;
  send(text: string, options: SendOptions): Promise<RunResult>;
  /** For a method that starts a run. Retry makes the call `again` if the client fails to load. */
  run(call: ClientCall<Promise<RunResult>>, again?: ClientCall<Promise<RunResult>>): Promise<RunResult>;
  /** Repeats what a failed load ended, if anything, and otherwise makes the call. */
  retry(call: ClientCall<Promise<RunResult>>): Promise<RunResult>;
  /** For a method that gives nothing. `prepare` loads what it needs beside the client. */
  call(call: ClientCall<void>, prepare?: () => Promise<unknown>): void;
  /** The conversation is being left, so nothing that waits may reach the next one. */
  dropQueue?(): void;
}

export interface SessionThreads extends ThreadList, Pick<SessionHistory, 'configure' | 'save' | 'close'> {
  /** The page named the conversation, so its id stays whatever else changes. */
  isPinned: boolean;
  /** Absent until it has loaded. */
  readonly history?: SessionHistory;
  /** `options` are those to delete under, if they were read before the call. */
  clear(options?: PersistOptions): Promise<void>;
}

type ThreadsHost = Omit<HistoryHost, 'isPinned'>;

declare module '../core/registry/registry.js' {
  interface Services {
    /** What stands in for the client, the store and history while those load. Only the lazy entry needs it. */
    standIns: {
      LazyClient: new (options: ClientOptions, store: AgentStore, host: ClientHost) => SessionClient;
      LazyStore: new () => AgentStore;
      LazyThreads: new (host: ThreadsHost) => SessionThreads;
    };
  }
}

const standIns = (): Services['standIns'] | undefined => peek(lookup('services', 'standIns'));

export const createStore = (): AgentStore => new (standIns()?.LazyStore ?? AgentStore)();

export function createClient(options: ClientOptions, store: AgentStore, host: ClientHost): SessionClient {
  const { LazyClient } = standIns() ?? {};
  if (LazyClient) return new LazyClient(options, store, host);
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

export function createThreads(host: ThreadsHost): SessionThreads {
  const { LazyThreads } = standIns() ?? {};
  if (LazyThreads) return new LazyThreads(host);
  const service = peek(lookup('services', 'history'));
  if (!service) return withoutHistory(host);
  const history = service.create({ ...host, isPinned: () => threads.isPinned }, { left: [] });
  const threads: SessionThreads = Object.assign(history, { history, isPinned: false });
  return threads;
}
