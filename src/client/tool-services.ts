// The contract between the client and the features that bring tools. The client imports neither feature.
import type { AgentError } from '../core/errors.js';
import type { Json } from '../core/json/json.js';
import type { Limits } from '../core/limits.js';
import type { AgentRequest, ToolDeclaration } from '../core/request.js';
import type { AgentStore } from '../core/store/store.js';
import type { McpServer, PageTool, ToolGroup } from '../core/tools.js';
import type { ToolPart } from '../core/transcript.js';
import type { ClientOptions } from './options.js';

/** What a toolbox gives the service `pageTools`. */
export interface ToolHost {
  options: Pick<ClientOptions, 'tools' | 'mcp' | 'mcpServers' | 'baseURI'> & { persistKey?: string };
  store: AgentStore;
  /** The tools that are turned off, by key or else by name. */
  off: ReadonlySet<string>;
  isOn(name: string): boolean;
  /** The groups, or the user's choice, have changed. */
  onChange(groups: readonly ToolGroup[]): void;
}

/** The tools of the page, of the agent's server and of MCP servers. */
export interface ToolCatalog {
  /** The tool that is offered under this name. */
  get(name: string): PageTool | undefined;
  /** Rebuilds the groups if the options or the user's choice have changed. It connects to nothing. */
  update(): void;
  refresh(): void;
  reconnect(): void;
  close(): void;
  listed(): Promise<void>;
  declare(): Promise<ToolDeclaration[]>;
}

/** What a run gives the calls that it starts. */
export interface CallContext {
  signal: AbortSignal;
  /** Whether this call may run now. If not, the user has to approve it. */
  mayRun(call: ToolPart, tool: PageTool): Promise<boolean>;
  /** Stores the conversation, so that a reload does not run a tool twice. */
  save(): Promise<unknown> | undefined;
}

/** Runs the calls of the latest turn that the page has tools for. */
export interface CallRunner {
  /** The calls that can go on now. */
  readonly due: ToolPart[];
  /** Whether there are results to send, and no unanswered call beside them. */
  readonly haveResults: boolean;
  /** Takes each call to its result or to an approval, in parallel. */
  run(calls: ToolPart[], context: CallContext): Promise<void>;
  /** Why a tool may not run with this input, if it may not. Throws if the input cannot be checked. */
  checkInput(schema: Json | undefined, input: Json): AgentError | undefined;
}

/** The service `pageTools`, which lists and runs the tools of one toolbox. */
export interface PageToolsService {
  create(host: ToolHost): { catalog: ToolCatalog; calls: CallRunner };
}

/** What the service `mcp` is given for one server. */
export interface McpHost {
  /** The current settings. The server's `url` is absolute. */
  server(): McpServer;
  limits(): Limits;
  /** Where the server's questions are asked. */
  store: AgentStore;
  /** Whose sign-in to use. A connection serves one person. */
  persistKey?: string;
  /** The user has signed in or out, is asked to, or could not. */
  onAccount(actions: Pick<ToolGroup, 'signIn' | 'signOut' | 'error'>): void;
  /** The server's tools, once connected and after each change. `name` is what the server calls itself. */
  onTools(tools: PageTool[], name?: string): void;
  /** The connection could not be made, or is lost for good. */
  onError(thrown: unknown): void;
  /** Closes the connection. */
  signal: AbortSignal;
}

declare module '../core/registry/registry.js' {
  interface Services {
    pageTools: PageToolsService;
    /** Adds what apps and surfaces have to tell the agent. Each feature that registers it calls the one before. */
    appContext: { addTo(request: AgentRequest, store: AgentStore): AgentRequest };
    /** Gives an edit of a user message the ids of the mentions that it still has. It comes with the composer's mentions. */
    mentions: { keepIds(edited: string, original: string): string };
    mcp: { connect(host: McpHost): void; withRecentImages?(request: AgentRequest): AgentRequest };
  }
}
