import { LitElement } from 'lit';
import { property } from 'lit/decorators.js';
import type { AnyProtocol, ClientOptions, Fetch, PerRequest, ProtocolName, Transport } from '../../client/options.js';
import type { Upload } from '../../core/files/attachments.js';
import type { JsonObject } from '../../core/json/json.js';
import type { Permission } from '../../core/permissions.js';
import type { Agent, ContextItem } from '../../core/request.js';
import type { McpServer, PageTool } from '../../core/tools.js';
import type { HistoryStorage } from '../../session/history-storage.js';
import type { PersistOptions } from '../../session/persist.js';
import type { Strings } from '../../ui/strings/strings.js';
import type { Choices, Command, Mention } from '../../ui/element/composer-settings.js';
import type {
  DataRenderers,
  FenceRenderers,
  FollowUps,
  MessageRenderers,
  ModelOption,
  ToolRenderers,
} from '../../ui/element/session-context.js';

const readNumber = (value: string | null): number | undefined => (value?.trim() ? Number(value) : undefined);

/** The settings of a session. The client reads them from the element, so a change applies to the next request. */
export class SessionSettings extends LitElement implements ClientOptions {
  /** The agent's URL. `ws:` or `wss:` selects WebSocket. */
  @property() src = '';
  /** The wire format that the agent speaks. As a property, it may be one of your own. */
  @property() protocol: ProtocolName | AnyProtocol = 'ag-ui';
  #model?: string;
  /** The model to ask for. Without it, the first of `models`. */
  @property()
  set model(model: string) {
    this.#model = model;
  }
  get model(): string {
    return this.#model || (this.models?.[0]?.id ?? '');
  }
  /** The models that the composer offers. With their `contextWindow`, it also shows how full the context is. */
  @property({ type: Array }) models?: readonly ModelOption[];
  /** Shows the tokens of each answer, as `models` does. */
  @property({ attribute: 'show-usage', type: Boolean }) showUsage = false;
  /** The system prompt, where the protocol has a place for it. */
  @property() instructions = '';
  /** The most tokens that an assistant message may take, where the protocol has a place for it. */
  @property({ attribute: 'max-tokens', converter: readNumber }) maxTokens?: number;
  /** For `acp`: the absolute path of the agent's working folder. */
  @property() cwd = '';
  /** `all` sends the whole conversation, and `new` sends only what the server has not seen. */
  @property() history: 'all' | 'new' = 'all';
  /** `auto` tries to resume a dropped stream with a GET; `off` fails at once. */
  @property() resume: 'auto' | 'off' = 'auto';
  /** The URLs of MCP servers, separated by spaces. Their tools are offered to the agent, and ask before they run. */
  @property() mcp = '';
  /** Where conversations are kept: in IndexedDB (empty or `local`), in the tab (`session`), by a LangGraph server or an ACP agent (`server`), or nowhere (`off`). */
  @property() persist?: PersistOptions['persist'];
  /** Separates histories, usually by user id. Each value has its own conversations. */
  @property({ attribute: 'persist-key' }) persistKey = '';
  /** Seconds of idleness after which a stored conversation is deleted. */
  @property({ attribute: 'persist-ttl', converter: readNumber }) persistTtl?: number;
  /** The files that may be attached, as for a file input: `image/*,.pdf`. Any by default. */
  @property() accept = '';
  /** Takes the picker, paste and drop of files out of the composer. */
  @property({ attribute: 'no-attachments', type: Boolean }) noAttachments = false;
  /** What the composer does with a message during a run: stop the run and send it, or send it afterwards. */
  @property({ attribute: 'while-running' }) whileRunning: 'interrupt' | 'queue' = 'interrupt';
  /** Shows a microphone button where the browser recognises speech. The browser may send the audio to its maker. */
  @property({ type: Boolean }) dictation = false;
  /** Offers "Always allow in this conversation" on approvals. */
  @property({ attribute: 'always-allow', type: Boolean }) alwaysAllow = false;
  /** Shows thumbs under each answer, which store its `rating`, take a comment and fire `agent-feedback`. */
  @property({ type: Boolean }) feedback = false;
  /** Which of `copy`, `edit` and `regenerate` the messages offer. Without it, all three. */
  @property({ attribute: 'message-actions' }) messageActions?: string;
  /** Whether requests to the agent carry cookies, as for `fetch`. */
  @property() credentials?: RequestCredentials;
  /** Where `agent-runtime` approvals are answered, resolved against `src`. `confirm` by default. */
  @property({ attribute: 'confirm-src' }) confirmSrc = '';
  /** Hosts whose images load unasked, separated by spaces. `self` is the page's own; `*.example.com` its subdomains. */
  @property({ attribute: 'image-hosts' }) imageHosts = '';
  /** Whether an HTML artifact's scripts wait for `Run`, start unasked, or never run. */
  @property({ attribute: 'artifact-scripts' }) artifactScripts: 'ask' | 'allow' | 'deny' = 'ask';
  /** The address of `sandbox.html`, for a page whose policy forbids inline scripts or styles. */
  @property({ attribute: 'sandbox-src' }) sandboxSrc = '';
  /** The hosts that an MCP App may reach if it declares them, written as for `image-hosts`. None by default. */
  @property({ attribute: 'app-hosts' }) appHosts = '';
  /** Shows raw HTML in Markdown, sanitised, in place of its source. */
  @property({ attribute: 'allow-html', type: Boolean }) allowHtml = false;
  /** Lets new text fade in as it arrives. */
  @property({ attribute: 'fade-text', type: Boolean }) fadeText = false;
  /** Forces a colour scheme, or with `auto` follows the system's. Without it, the page's `color-scheme` applies. */
  @property({ reflect: true }) theme?: 'light' | 'dark' | 'auto';

  /** Replaces `fetch` for every request to the agent. */
  @property({ attribute: false }) fetch?: Fetch;
  /** Extra headers for the agent: an object, or a function that is called for each request. */
  @property({ attribute: false }) headers?: PerRequest<HeadersInit>;
  /** Extra body fields (`forwardedProps` in AG-UI): an object, or a function that is called for each request. */
  @property({ attribute: false }) body?: PerRequest<JsonObject>;
  /** What the page tells the agent, where the protocol has a place for it. */
  @property({ attribute: false }) context?: PerRequest<ContextItem[]>;
  /** Tools that run in the page. A string names a tool that the server has. */
  @property({ attribute: false }) tools?: readonly (PageTool | string)[];
  /** MCP servers with headers, or with tools that are trusted to run unasked. */
  @property({ attribute: false }) mcpServers?: readonly McpServer[];
  /** Rules by which calls are approved without asking, in every conversation. */
  @property({ attribute: false }) permissions?: readonly Permission[];
  /** What a `/` at the start of a message offers: a list, or a function of the query. */
  @property({ attribute: false }) commands?: Choices<Command>;
  /** What an `@` at the start of a word offers: a list, or a function of the query. The agent gets the ids. */
  @property({ attribute: false }) mentions?: Choices<Mention>;
  /** Stores an attached file and gives its URL. Without it, files travel as `data:` URLs. */
  @property({ attribute: false }) upload?: Upload;
  /** Your own history store, in place of IndexedDB. It needs no `persist`. */
  @property({ attribute: false }) storage?: HistoryStorage;
  /** Your own way to carry requests and events, in place of `src`. */
  @property({ attribute: false }) transport?: Transport;
  /** A backend of your own, in place of `src`. */
  @property({ attribute: false }) agent?: Agent;
  /** Your own words for strings of the interface, by key, in every element of this session. */
  @property({ attribute: false }) strings?: Partial<Strings>;
  /** What the interface calls each tool, by tool name. */
  @property({ attribute: false }) toolTitles?: Record<string, string>;
  /** Your own views of tool calls, or the names of built-in ones, by tool name. */
  @property({ attribute: false }) renderers?: ToolRenderers;
  /** Your own views of data parts, by name. */
  @property({ attribute: false }) dataRenderers?: DataRenderers;
  /** Your own views of code fences, by language. */
  @property({ attribute: false }) fenceRenderers?: FenceRenderers;
  /** Your own `avatar`, `actions` and `footer` for each answer. */
  @property({ attribute: false }) messageRenderers?: MessageRenderers;
  /** Shows the agent's suggestions after the last answer. A list or a function gives yours, for when it has none. */
  @property({ attribute: 'follow-ups', type: Boolean }) followUps?: FollowUps;
}
