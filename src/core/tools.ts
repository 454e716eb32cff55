import type { AgentError } from './errors.js';
import type { Answer } from './events.js';
import type { Json, JsonObject } from './json/json.js';
import type { Progress, QuestionPart } from './transcript.js';

/** What a page tool's `execute` gets beside its input. */
export interface ToolContext {
  /** Aborts on Stop, and when a new message supersedes the run. */
  signal: AbortSignal;
  toolCallId: string;
  /** Shows on the call's card how far it is. */
  progress(progress: Progress): void;
  /**
   * Puts a server's question to the user, for a call that is no part of the conversation.
   * @internal
   */
  ask?(question: Omit<QuestionPart, 'type' | 'status'>, signal: AbortSignal): Promise<Answer>;
}

/** A tool that runs in the page. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- each tool's schema decides the type of its input
export interface PageTool<Input = any> {
  name: string;
  /** Tells it from another tool that later gets its name, which must not inherit an approval or the user's choice. */
  key?: string;
  /** What the interface calls it. */
  title?: string;
  description?: string;
  /** A JSON Schema. Input that does not fit it fails the call, and the tool does not run. */
  parameters?: JsonObject;
  /** Gives the result, as JSON. What it throws goes to the agent as a failed call. Without it, calls stay pending. */
  execute?(input: Input, context: ToolContext): unknown;
  /** The user gives the result, in the tool's view or else in a form. Such a tool needs no `execute`. */
  answeredByUser?: boolean;
  /** The JSON Schema that this form is made from. Without it, the form has one text field. */
  outputSchema?: JsonObject;
  /** The text that the agent gets in place of the result, where that holds more than a model should read. */
  describeOutput?(output: Json): string;
  /**
   * What a protocol needs, beside that text, to send the result.
   * @internal
   */
  wireOf?(output: Json): JsonObject | undefined;
  needsApproval?: boolean | ((input: Input) => boolean | Promise<boolean>);
  /** What the approval card says will happen. */
  impact?: string | ((input: Input) => string);
  /**
   * The resource with the MCP App that shows its calls.
   * @internal
   */
  resourceUri?: string;
  /**
   * The MCP server that it is from.
   * @internal
   */
  server?: AppServer;
}

/** What an MCP App can reach of the server that it came from. */
export interface AppServer {
  /** The tool that the server calls by this name, if an app may call it. Its `execute` gives the server's own result. */
  findTool(name: string): PageTool | undefined;
  request(method: 'resources/read' | 'resources/list', params: JsonObject, signal: AbortSignal): Promise<JsonObject>;
}

/** An MCP server whose tools are offered to the agent. */
export interface McpServer {
  url: string;
  /** Sent to this server only: an object, or a function that is called for each request. */
  headers?: HeadersInit | (() => HeadersInit | Promise<HeadersInit>);
  /** The tools that run without approval: all of them, or those named as the server names them. */
  trusted?: boolean | readonly string[];
  /**
   * For signing in: the id of a client that you registered, where the server registers none itself, and the page of
   * this origin that the sign-in window returns to. That is the current page by default.
   */
  oauth?: { clientId?: string; redirectUrl?: string };
}

/** Tools from one place: the page, the agent's server, or an MCP server. */
export interface ToolGroup {
  origin: 'page' | 'server' | 'mcp';
  /** An MCP server's URL, and the name that it gives itself. */
  url?: string;
  name?: string;
  status: 'connecting' | 'ready' | 'failed';
  error?: AgentError;
  tools: readonly PageTool[];
  /** Present while an MCP server waits for the user to sign in. It opens a window, so call it from a click. */
  signIn?: () => void;
  /** Present while the user is signed in to it. */
  signOut?: () => void;
}

/** The tools on offer, and the user's choice among them. */
export interface ToolOffer {
  /** The same array until something in it, or the choice, changes. No two tools have one name. */
  readonly groups: readonly ToolGroup[];
  isOn(name: string): boolean;
  /** A tool that is off is not offered to the agent, and a call to it fails. */
  setOn(name: string, isOn: boolean): void;
  /** Connects again to the MCP servers that failed. */
  reconnect(): void;
  subscribe(listener: () => void): () => void;
}

/** Whether the page gives this tool's results. */
export const isPageAnswered = (tool: PageTool | undefined): unknown => tool?.execute ?? tool?.answeredByUser;

/** What a tool says that it will do with this input. Its function gets a copy, so that it cannot change what runs. */
export function impactOfTool({ impact }: PageTool, input: Json): string | undefined {
  return typeof impact === 'function' ? impact(structuredClone(input)) : impact;
}
