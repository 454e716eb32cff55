import { agentError, describeThrown, Failure, load, lookup, ownError } from '../../toolkit/core.js';
import type { McpHost, ToolGroup, ToolHost, McpServer } from '../../toolkit/tools.js';

/** How long a request waits for an MCP server to list its tools, before it goes without them. */
const LISTING_WAIT_MS = 10_000;

export interface McpConnection {
  group: ToolGroup;
  /** Resolves once the server has listed its tools, has failed, or has taken too long. */
  listed: Promise<void>;
  close(): void;
}

/** The servers that the options name, by absolute URL, so that two spellings of one are one server. */
export function serversIn({ mcp, mcpServers, baseURI }: ToolHost['options']): Map<string, McpServer> {
  const named = (mcp ?? '').split(/[,;]?(?:\s+|$)|[,;](?=https?:)/i).filter(Boolean);
  return new Map(
    [...named.map((url) => ({ url })), ...(mcpServers ?? [])].map((server) => {
      const url = URL.canParse(server.url, baseURI) ? new URL(server.url, baseURI).href : server.url;
      return [url, { ...server, url }];
    }),
  );
}

async function loadMcp(): Promise<{ connect(host: McpHost): void }> {
  try {
    const service = lookup('services', 'mcp');
    if (service) return await load(service);
    throw new Error('Import "agent-ui-elements/extras/mcp".');
  } catch (thrown) {
    throw new Failure(ownError('missing_extra', { name: 'mcp', detail: describeThrown(thrown) }));
  }
}

/** Connects to one server through the service `mcp`, and keeps its group of tools up to date. */
export function connectTo(url: string, { options, store }: ToolHost, onChange: () => void): McpConnection {
  const controller = new AbortController();
  const { signal } = controller;
  let stopWaiting: () => void;
  const connection: McpConnection = {
    group: { origin: 'mcp', url, status: 'connecting', tools: [] },
    listed: new Promise((resolve) => {
      const timer = setTimeout(resolve, LISTING_WAIT_MS);
      signal.onabort = stopWaiting = () => resolve(clearTimeout(timer));
    }),
    close: () => controller.abort(),
  };
  const update = (fields: Partial<ToolGroup>): void => {
    connection.group = { ...connection.group, ...fields };
    onChange();
    if (fields.status) stopWaiting();
  };
  let lastKnown: McpServer = { url };
  const host: McpHost = {
    // A server that was just removed from the options still needs its headers to end its session.
    server: () => (lastKnown = serversIn(options).get(url) ?? { ...lastKnown, trusted: false }),
    limits: () => store.limits,
    store,
    persistKey: options.persistKey,
    onAccount: update,
    onTools: (tools, name) => update({ status: 'ready', error: undefined, name, tools }),
    // The tools stay, so that a call which is already under way gets a result.
    onError: (thrown) =>
      update({
        status: 'failed',
        error: thrown instanceof Failure ? thrown.error : agentError(describeThrown(thrown), 'mcp'),
      }),
    signal,
  };
  loadMcp()
    .then((mcp) => signal.aborted || mcp.connect(host))
    .catch(host.onError);
  return connection;
}
