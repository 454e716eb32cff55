import { agentError, describeThrown, Failure } from '../core/errors.js';
import { Listeners } from '../core/listeners.js';
import type { ToolDeclaration } from '../core/request.js';
import type { AgentStore } from '../core/store/store.js';
import { explainProblems, type McpServer, type PageTool, type ToolGroup, type ToolOffer } from '../core/tools.js';
import { fail, loadExtra } from './extras.js';
import type { ClientOptions } from './options.js';

/** How long a request waits for MCP servers to list their tools, before it goes without them. */
const LISTING_WAIT_MS = 10_000;

interface McpLink {
  group: ToolGroup;
  controller: AbortController;
  listed: Promise<void>;
}

/** Gathers the tools of the page, of the agent's server and of MCP servers. */
export class Toolbox implements ToolOffer {
  #groups: readonly ToolGroup[] = [];
  /** What `groups` was made from. */
  #sources: unknown[] = [];
  #named = new Map<string, PageTool>();
  /** Keys, and the names of tools that have none or were not listed yet. */
  readonly #off = new Set<string>();
  readonly #links = new Map<string, McpLink>();
  readonly #listeners = new Listeners<[]>();

  constructor(
    private readonly options: ClientOptions,
    private readonly store: AgentStore,
  ) {}

  get groups(): readonly ToolGroup[] {
    return this.#groups;
  }

  isOn(name: string): boolean {
    return !this.#off.has(name) && !this.#off.has(this.#named.get(name)?.key ?? name);
  }

  setOn(name: string, isOn: boolean): void {
    this.#off.delete(name);
    this.#off[isOn ? 'delete' : 'add'](this.#named.get(name)?.key ?? name);
    this.#gather();
  }

  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }

  reconnect(): void {
    this.#drop(({ group }) => group.status === 'failed');
    this.refresh();
  }

  /** Takes up the present settings: connects to new MCP servers, and leaves those that are gone. */
  refresh(): void {
    const servers = this.#servers;
    this.#drop(({ group }) => !servers.has(group.url));
    for (const { url } of servers.values()) if (!this.#links.has(url)) this.#links.set(url, this.#connect(url));
    this.#gather();
  }

  close(): void {
    this.#drop(() => true);
    this.#gather();
  }

  /** The tool that answers calls of this name. */
  find(name: string): PageTool | undefined {
    const tool = this.#named.get(name);
    return tool?.execute && tool;
  }

  /** Resolves once each MCP server has listed its tools, has failed, or has taken too long. */
  async listed(): Promise<void> {
    this.#drop(({ group }) => group.error?.code === 'missing_extra');
    this.refresh();
    await Promise.all([...this.#links.values()].map(({ listed }) => listed));
  }

  /** What the agent is offered now. */
  async declare(): Promise<ToolDeclaration[]> {
    await this.listed();
    return this.#groups.flatMap(({ origin, status, tools }) =>
      tools
        .filter(({ name }) => status === 'ready' && this.isOn(name))
        .map(({ name, description = '', parameters = { type: 'object', properties: {} } }) =>
          origin === 'server' ? { name, description } : { name, description, parameters },
        ),
    );
  }

  /** By absolute URL, so that two spellings of one are one server. */
  get #servers(): Map<string | undefined, McpServer> {
    const { mcp, mcpServers, baseURI } = this.options;
    const named = (mcp ?? '').split(/[,;]?(?:\s+|$)|[,;](?=https?:)/i).filter(Boolean);
    return new Map(
      [...named.map((url) => ({ url })), ...(mcpServers ?? [])].map((server) => {
        const url = URL.canParse(server.url, baseURI) ? new URL(server.url, baseURI).href : server.url;
        return [url, { ...server, url }];
      }),
    );
  }

  #drop(isUnwanted: (link: McpLink) => boolean): void {
    for (const [url, link] of this.#links) if (isUnwanted(link) && this.#links.delete(url)) link.controller.abort();
  }

  #connect(url: string): McpLink {
    const controller = new AbortController();
    const { signal } = controller;
    let stopWaiting: () => void;
    const listed = new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, LISTING_WAIT_MS);
      signal.onabort = stopWaiting = () => resolve(clearTimeout(timer));
    });
    const group: ToolGroup = { origin: 'mcp', url, status: 'connecting', tools: [] };
    const link: McpLink = { controller, listed, group };
    const update = (fields: Partial<ToolGroup>): void => {
      link.group = { ...link.group, ...fields };
      this.#gather();
      stopWaiting();
    };
    const onTools = (tools: PageTool[], name?: string): void =>
      update({ status: 'ready', error: undefined, name, tools });
    // The tools stay, so that a call which is already on its way gets an outcome.
    const onError = (thrown: unknown): void =>
      update({
        status: 'failed',
        error: thrown instanceof Failure ? thrown.error : agentError(describeThrown(thrown), 'mcp'),
      });
    // A server that was just taken out of the settings still needs its headers for the goodbye.
    let known: McpServer = { url };
    const server = (): McpServer => (known = this.#servers.get(url) ?? { ...known, trusted: false });
    loadExtra('mcp')
      .then((connect) => {
        if (!signal.aborted)
          connect({ server, limits: () => this.store.limits, fail, explainProblems, onTools, onError, signal });
      })
      .catch(onError);
    return link;
  }

  #gather(): void {
    const listed = [...this.#servers.values()].flatMap(({ url }) => this.#links.get(url)?.group ?? []);
    const own = this.options.tools ?? [];
    const sources = [...own, ...listed, JSON.stringify([...this.#off])];
    if (sources.length === this.#sources.length && sources.every((item, at) => item === this.#sources[at])) return;
    this.#sources = sources;

    const named = (this.#named = new Map<string, PageTool>());
    const given = own
      .map((tool): PageTool => (typeof tool === 'string' ? { name: tool } : tool))
      .sort((a, b) => Number(isServers(a)) - Number(isServers(b)))
      .filter((tool) => !named.has(tool.name) && named.set(tool.name, tool));
    const hosts: ToolGroup[] = [
      { origin: 'page', status: 'ready', tools: given.filter((tool) => !isServers(tool)) },
      { origin: 'server', status: 'ready', tools: given.filter(isServers) },
    ];
    // An MCP server must not take over a name that the host, or an earlier server, has given a meaning.
    const rename = (tool: PageTool): PageTool => {
      const copy = { ...tool };
      for (let count = 2; named.has(copy.name); count++) copy.name = `${tool.name.slice(0, 59)}_${count}`;
      named.set(copy.name, copy);
      return copy;
    };
    const remote = listed.map((group) => ({ ...group, tools: group.tools.map(rename) }));
    this.#groups = [...hosts.filter(({ tools }) => tools.length), ...remote];
    this.#listeners.call();
  }
}

function isServers({ execute, parameters }: PageTool): boolean {
  return !execute && !parameters;
}
