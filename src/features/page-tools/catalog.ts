import {
  isPageAnswered,
  type PageTool,
  type ToolDeclaration,
  type ToolGroup,
  type ToolHost,
} from '../../toolkit/tools.js';
import { connectTo, type McpConnection, serversIn } from './mcp-connection.js';

/** A tool that is only named here, and that the agent's server runs. */
const isServerTool = (tool: PageTool): boolean => !isPageAnswered(tool) && !tool.parameters;

/** Gathers the tools of the page, of the agent's server and of MCP servers, each under a name of its own. */
export class Catalog {
  #groups: readonly ToolGroup[] = [];
  /** What the groups were built from. */
  #sources: unknown[] = [];
  #named = new Map<string, PageTool>();
  #persistKey?: string;
  readonly #connections = new Map<string, McpConnection>();

  constructor(
    private readonly host: ToolHost,
    private readonly onChange: () => void,
  ) {}

  get(name: string): PageTool | undefined {
    return this.#named.get(name);
  }

  refresh(): void {
    const servers = serversIn(this.host.options);
    const { persistKey } = this.host.options;
    // The next person must not get the session, or the sign-in, of the last.
    this.#disconnect(({ url = '' }) => !servers.has(url) || persistKey !== this.#persistKey);
    this.#persistKey = persistKey;
    const onChange = (): void => this.update();
    for (const url of servers.keys()) {
      if (!this.#connections.has(url)) this.#connections.set(url, connectTo(url, this.host, onChange));
    }
    this.update();
  }

  reconnect(): void {
    this.#disconnect(({ status }) => status === 'failed');
    this.refresh();
  }

  close(): void {
    this.#disconnect(() => true);
    this.update();
  }

  async listed(): Promise<void> {
    // Each request tries again to load the MCP client.
    this.#disconnect(({ error }) => error?.code === 'missing_extra');
    this.refresh();
    await Promise.all([...this.#connections.values()].map(({ listed }) => listed));
  }

  async declare(): Promise<ToolDeclaration[]> {
    await this.listed();
    return this.#groups.flatMap(({ origin, status, tools }) =>
      tools
        .filter(({ name }) => status === 'ready' && this.host.isOn(name))
        .map(({ name, description = '', parameters = { type: 'object', properties: {} } }) =>
          origin === 'server' ? { name, description } : { name, description, parameters },
        ),
    );
  }

  update(): void {
    const { options, off } = this.host;
    const listed = [...serversIn(options).keys()].flatMap((url) => this.#connections.get(url)?.group ?? []);
    const own = options.tools ?? [];
    const sources = [...own, ...listed, JSON.stringify([...off])];
    if (sources.length === this.#sources.length && sources.every((item, at) => item === this.#sources[at])) return;
    this.#sources = sources;

    const named = (this.#named = new Map<string, PageTool>());
    const given = own
      .map((tool): PageTool => (typeof tool === 'string' ? { name: tool } : tool))
      .sort((a, b) => Number(isServerTool(a)) - Number(isServerTool(b)))
      .filter((tool) => !named.has(tool.name) && named.set(tool.name, tool));
    const local: ToolGroup[] = [
      { origin: 'page', status: 'ready', tools: given.filter((tool) => !isServerTool(tool)) },
      { origin: 'server', status: 'ready', tools: given.filter(isServerTool) },
    ];
    // An MCP server must not take over a name that the host, or an earlier server, has given a meaning.
    const rename = (tool: PageTool): PageTool => {
      const copy = { ...tool };
      for (let count = 2; named.has(copy.name); count++) copy.name = `${tool.name.slice(0, 59)}_${count}`;
      named.set(copy.name, copy);
      return copy;
    };
    const remote = listed.map((group) => ({ ...group, tools: group.tools.map(rename) }));
    this.#groups = [...local.filter(({ tools }) => tools.length), ...remote];
    this.host.onChange(this.#groups);
    this.onChange();
  }

  #disconnect(isUnwanted: (group: ToolGroup) => boolean): void {
    for (const [url, { group, close }] of this.#connections) {
      if (isUnwanted(group) && this.#connections.delete(url)) close();
    }
  }
}
