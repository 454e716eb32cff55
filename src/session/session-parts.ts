// What a session needs of its store, its client and its conversations.
import type { AgentClient, ClientHost } from '../client/client.js';
import type { ClientOptions, RunResult, SendOptions } from '../client/options.js';
import type { ClientService } from '../client/service.js';
import { lookup, type Services } from '../core/registry/registry.js';
import type { AgentStore } from '../core/store/store.js';
import type { ThreadList } from '../core/threads.js';
import type { HistoryHost, SessionHistory } from './history-service.js';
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

export type ThreadsHost = Omit<HistoryHost, 'isPinned'>;

declare module '../core/registry/registry.js' {
  interface Services {
    /** An eager entry registers the parts themselves, and the lazy entry what stands in for them while they load. */
    sessionParts: {
      createStore(): AgentStore;
      createClient(options: ClientOptions, store: AgentStore, host: ClientHost): SessionClient;
      createThreads(host: ThreadsHost): SessionThreads;
    };
  }
}

/** It is never a loader, since a session has its store as soon as it is made. */
export const sessionParts = (): Services['sessionParts'] =>
  lookup('services', 'sessionParts') as Services['sessionParts'];
