import { agentError, describeThrown, Failure } from '../core/errors.js';
import { Listeners } from '../core/listeners.js';
import type { ToolDeclaration } from '../core/request.js';
import type { McpServer, PageTool, ToolGroup, ToolOffer } from '../core/tools.js';
import { loadExtra } from './extras.js';
import type { ClientOptions } from './options.js';

/** How long a request waits for MCP servers to list their tools, before it goes without them. */
const LISTING_WAIT_MS = 10_000;

interface McpLink {
  server: McpServer;
  group: ToolGroup;
  controller: AbortController;
  listed: Promise<void>;
}

/** Gathers the tools of the page, of the agent's server and of MCP servers. */
export class Toolbox implements ToolOffer {
  #groups: readonly ToolGroup[] = [];
  readonly #off = new Set<string>();
  readonly #links = new Map<string, McpLink>();
  readonly #listeners = new Listeners<[]>();

  constructor(private readonly options: ClientOptions) {}

  get groups(): readonly ToolGroup[] {
    return this.#groups;
  }

  isOn(name: string): boolean {
    return !this.#off.has(name);
  }

  setOn(name: string, isOn: boolean): void {
    this.#off[isOn ? 'delete' : 'add'](name);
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
    const { mcp, mcpServers } = this.options;
    const named = (mcp ?? '').match(/\S+/g)?.map((url): McpServer => ({ url: url.replace(/[,;]$/, '') }));
    const servers = new Map([...(named ?? []), ...(mcpServers ?? [])].map((server) => [server.url, server]));
    this.#drop(({ server }) => !servers.has(server.url));
    for (const [url, server] of servers) {
      const link = this.#links.get(url);
      // The connection reads `headers` and `trusted` from its own copy each time that it needs them.
      if (link) Object.assign(link.server, { headers: server.headers, trusted: server.trusted });
      else this.#links.set(url, this.#connect({ ...server }));
    }
    this.#gather();
  }

  close(): void {
    this.#drop(() => true);
    this.#gather();
  }

  /** The tool that answers calls of this name. */
  find(name: string): PageTool | undefined {
    return this.#groups.flatMap(({ tools }) => tools).find((tool) => tool.name === name && tool.execute);
  }

  /** What the agent is offered now. */
  async declare(): Promise<ToolDeclaration[]> {
    this.refresh();
    await Promise.all([...this.#links.values()].map(({ listed }) => listed));
    return this.#groups.flatMap(({ origin, tools }) =>
      tools
        .filter(({ name }) => this.isOn(name))
        .map(({ name, description = '', parameters = { type: 'object', properties: {} } }) =>
          origin === 'server' ? { name, description } : { name, description, parameters },
        ),
    );
  }

  #drop(isUnwanted: (link: McpLink) => boolean): void {
    for (const [url, link] of this.#links) if (isUnwanted(link) && this.#links.delete(url)) link.controller.abort();
  }

  #connect(server: McpServer): McpLink {
    const { url } = server;
    const controller = new AbortController();
    const { signal } = controller;
    let stopWaiting: () => void;
    const listed = new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, LISTING_WAIT_MS);
      signal.onabort = stopWaiting = () => resolve(clearTimeout(timer));
    });
    const link: McpLink = {
      server,
      controller,
      listed,
      group: { origin: 'mcp', url, status: 'connecting', tools: [] },
    };
    const update = (fields: Partial<ToolGroup>): void => {
      link.group = { ...link.group, ...fields };
      this.#gather();
      stopWaiting();
    };
    const onTools = (tools: PageTool[], name?: string): void =>
      update({ status: 'ready', error: undefined, name, tools });
    const onError = (thrown: unknown): void => {
      const error = thrown instanceof Failure ? thrown.error : agentError(describeThrown(thrown), 'mcp');
      update({ status: 'failed', error, tools: [] });
    };
    loadExtra('mcp')
      .then((connect) => {
        const absolute = Object.create(server, {
          url: { value: new URL(url, this.options.baseURI).href },
        }) as McpServer;
        if (!signal.aborted) connect(absolute, { onTools, onError, signal });
      })
      .catch(onError);
    return link;
  }

  #gather(): void {
    const given = (this.options.tools ?? []).map((tool): PageTool =>
      typeof tool === 'string' ? { name: tool } : tool,
    );
    const isServers = ({ execute, parameters }: PageTool): boolean => !execute && !parameters;
    const all: ToolGroup[] = [
      { origin: 'page', status: 'ready', tools: given.filter((tool) => !isServers(tool)) },
      { origin: 'server', status: 'ready', tools: given.filter(isServers) },
      ...[...this.#links.values()].map(({ group }) => group),
    ];
    // An MCP server must not take over a name that the host, or an earlier server, has given a meaning.
    const taken = new Set<string>();
    const named = (tool: PageTool, isMcp: boolean): PageTool[] => {
      let { name } = tool;
      for (let count = 2; isMcp && taken.has(name); count++) name = `${tool.name.slice(0, 60)}_${count}`;
      return taken.has(name) ? [] : (taken.add(name), [name === tool.name ? tool : { ...tool, name }]);
    };
    this.#groups = all
      .map((group) => ({ ...group, tools: group.tools.flatMap((tool) => named(tool, group.origin === 'mcp')) }))
      .filter(({ origin, tools }) => origin === 'mcp' || tools.length);
    this.#listeners.call();
  }
}
