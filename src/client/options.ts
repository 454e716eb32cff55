import type { AgentError } from '../core/errors.js';
import type { JsonObject } from '../core/json/json.js';
import type { Permission } from '../core/permissions.js';
import type { Agent, ContextItem, TurnBody } from '../core/request.js';
import type { McpServer, PageTool } from '../core/tools.js';
import type { FilePart } from '../core/transcript.js';
import type { AnyProtocol, Protocol, ProtocolName } from '../protocols/protocol.js';
import type { Fetch } from '../transports/http.js';

export type { AnyProtocol, Fetch, Protocol, ProtocolName };

/** Carries a request to the agent, and gives each event of the response, parsed or as text. It throws if that breaks off. */
export type Transport = (body: JsonObject, signal: AbortSignal) => AsyncIterable<JsonObject | string>;

/** A value, or a function that gives it afresh for each request. */
export type PerRequest<T> = T | (() => T | Promise<T>);

/** Where the agent is and how to speak to it. Each is read anew for every request. */
export interface ClientOptions {
  src?: string;
  /** A registered name, `ag-ui` by default, or a protocol itself. */
  protocol?: ProtocolName | AnyProtocol;
  model?: string;
  instructions?: string;
  maxTokens?: number;
  /** For `acp`: the absolute path of the agent's working folder. */
  cwd?: string;
  /** With `new`, a request has only what the server has not seen. */
  history?: 'all' | 'new';
  /** With `off`, a dropped stream fails at once. */
  resume?: 'auto' | 'off';
  /** Where `agent-runtime` decisions go, resolved against `src`. `confirm` by default. */
  confirmSrc?: string;
  /** What a relative `src` is relative to. */
  baseURI?: string;
  credentials?: RequestCredentials;
  fetch?: Fetch;
  headers?: PerRequest<HeadersInit>;
  /** Extra body fields; `forwardedProps` in AG-UI. */
  body?: PerRequest<JsonObject>;
  context?: PerRequest<ContextItem[]>;
  /** Tools that run in the page. A bare name offers a server's tool. */
  tools?: readonly (PageTool | string)[];
  /** Lets an approval say `always`, for the tool's other calls in the conversation. */
  alwaysAllow?: boolean;
  /** Rules by which calls are approved without asking, in every conversation. */
  permissions?: readonly Permission[];
  /** Called with all the rules in force, when one has been granted or revoked. */
  onPermissionsChange?: (permissions: Permission[]) => void;
  /** MCP servers: URLs separated by spaces, and servers with further settings. */
  mcp?: string;
  mcpServers?: readonly McpServer[];
  /** Your own way to the agent, in place of `src`. */
  transport?: Transport;
  /** For a runtime that has none of its own, such as Node 20. */
  WebSocket?: new (url: string) => WebSocket;
  /** A backend of your own, in place of `src`. */
  agent?: Agent;
}

export interface SendOptions {
  /** Extra body fields for this turn only: its first request, its follow-ups and its retries. */
  body?: TurnBody;
  /** Attachments. With any, the text may be blank. */
  files?: readonly Omit<FilePart, 'type'>[];
}

/** What a run needs from storage. Each method returns nothing if there is nothing to wait for. */
export interface Keeper {
  /** Writes the conversation before something that must not happen twice. If another tab came first, the run ends or this rejects. */
  save(): Promise<unknown> | undefined;
  loadAll(): Promise<unknown> | undefined;
  /** Finds out, before a turn's first request, whether another tab or device has gone on. If so, the run may end. */
  check?(): Promise<unknown> | undefined;
}

export interface RunResult {
  status: 'completed' | 'waiting_confirmation' | 'interrupted' | 'failed';
  error?: AgentError;
}

export async function valueOf<T>(option: PerRequest<T> | undefined): Promise<T | undefined> {
  return (typeof option === 'function' ? await (option as () => T | Promise<T>)() : option) ?? undefined;
}

/** A keyword setting, trimmed and in lower case. */
export const keywordIn = (option: unknown): string =>
  String(option ?? '')
    .trim()
    .toLowerCase();
