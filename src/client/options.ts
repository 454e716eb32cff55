import type { AgentError } from '../core/errors.js';
import type { JsonObject } from '../core/json.js';
import type { Agent, ContextItem } from '../core/request.js';
import type { ProtocolName } from '../protocols/index.js';
import type { Fetch } from '../transports/http.js';

export type { Fetch, ProtocolName };

/** A value, or a function that gives it afresh for each request. */
export type PerRequest<T> = T | (() => T | Promise<T>);

/** Where the agent is and how to speak to it. Each is read anew for every request. */
export interface ClientOptions {
  src?: string;
  /** `ag-ui` by default. */
  protocol?: ProtocolName;
  /** Where `agent-runtime` answers go, resolved against `src`. `confirm` by default. */
  confirmSrc?: string;
  /** What a relative `src` is relative to. */
  baseURI?: string;
  credentials?: RequestCredentials;
  fetch?: Fetch;
  headers?: PerRequest<HeadersInit>;
  /** Extra body fields; `forwardedProps` in AG-UI. */
  body?: PerRequest<JsonObject>;
  context?: PerRequest<ContextItem[]>;
  /** A backend of your own, in place of `src`. */
  agent?: Agent;
}

export interface SendOptions {
  /** Extra body fields for this turn only: its first request, its follow-ups and its retries. */
  body?: JsonObject;
}

export interface RunResult {
  status: 'completed' | 'waiting_confirmation' | 'interrupted' | 'failed';
  error?: AgentError;
}

export async function valueOf<T>(option: PerRequest<T> | undefined): Promise<T | undefined> {
  return (typeof option === 'function' ? await (option as () => T | Promise<T>)() : option) ?? undefined;
}
