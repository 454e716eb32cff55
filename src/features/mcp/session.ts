import {
  type CallToolResult,
  Client,
  type jsonSchemaValidator,
  SdkHttpError,
  type StreamableHTTPClientTransport,
  type Tool,
} from '@modelcontextprotocol/client';
import type { Json, JsonObject } from '../../toolkit/core.js';
import { type AppServer, explainProblems, type McpHost, type ToolContext } from '../../toolkit/tools.js';
import type { Account } from './account.js';
import { Calls } from './calls.js';
import { failMcp, lacksSession } from './errors.js';
import { createTransport } from './transport.js';

const CLIENT_INFO = { name: 'agent-ui-elements', version: '0.1.0' };
const MAX_PAGES = 1000;
const END_SESSION_MS = 2000;

export interface SessionHooks {
  /** The list of tools has changed, or may have. */
  onChange(): void;
  /** The server's notifications no longer arrive. */
  onNotificationsLost(): void;
}

/** Checks results against a tool's output schema. The client's own validators cannot be stopped. */
const validator: jsonSchemaValidator = {
  getValidator: (schema) => (value) => {
    const errorMessage = explainProblems(schema as Json, value as Json, true);
    return errorMessage
      ? { valid: false, data: undefined, errorMessage }
      : { valid: true, data: value as never, errorMessage: undefined };
  },
};

/** One connection to a server, in whichever revision it speaks. */
export class Session {
  readonly #client: Client;
  readonly #transport: StreamableHTTPClientTransport;
  readonly #calls: Calls;
  readonly #pending = new Set<Promise<unknown>>();

  constructor(
    private readonly host: McpHost,
    private readonly hooks: SessionHooks,
    account?: Account,
  ) {
    this.#client = new Client(CLIENT_INFO, {
      capabilities: {
        elicitation: { form: {}, url: {} },
        extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } },
      },
      versionNegotiation: { mode: 'auto' },
      jsonSchemaValidator: validator,
    });
    this.#transport = createTransport(
      host,
      {
        onReopened: hooks.onChange,
        onNotificationsLost: hooks.onNotificationsLost,
      },
      account,
    );
    this.#calls = new Calls(this.#client, host, () => this.name);
    this.#client.setNotificationHandler('notifications/tools/list_changed', hooks.onChange);
  }

  get name(): string | undefined {
    const info = this.#client.getServerVersion();
    return info?.title || info?.name;
  }

  /** Whether this error says that the server has forgotten the session. */
  isLostBy(thrown: unknown): boolean {
    return this.#transport.sessionId !== undefined && lacksSession(thrown);
  }

  async open(): Promise<void> {
    const client = this.#client;
    try {
      await client.connect(this.#transport);
    } catch (thrown) {
      const isAfterHandshake = this.#transport.protocolVersion && !this.#transport.sessionId;
      const isHidden = isAfterHandshake && thrown instanceof SdkHttpError && thrown.status === 400;
      throw isHidden ? failMcp('mcp_session') : thrown;
    }
    if (client.getProtocolEra() !== 'modern' || !client.getServerCapabilities()?.tools?.listChanged) return;
    // Tools work without it, so nothing waits for it, and a refusal is no failure.
    void client.listen({ toolsListChanged: true }).then(
      ({ closed }) => closed.then(this.hooks.onNotificationsLost),
      () => undefined,
    );
  }

  async listTools(): Promise<Tool[]> {
    if (!this.#client.getServerCapabilities()?.tools) return [];
    const pages: Tool[][] = [];
    const cursors = new Set<string>();
    for (let cursor: string | undefined; ;) {
      // A cursor is opaque, so an empty one leads to a page too.
      const params = cursor === undefined ? undefined : { cursor };
      const page = await this.#client.request({ method: 'tools/list', params });
      pages.push(page.tools);
      cursor = page.nextCursor;
      if (cursor === undefined || cursors.has(cursor)) return pages.flat();
      if (cursors.add(cursor).size >= MAX_PAGES) throw failMcp('mcp_pages', { limit: MAX_PAGES });
    }
  }

  call(tool: Tool, input: JsonObject, context: ToolContext): Promise<CallToolResult> {
    return this.#calls.run(tool, input, context);
  }

  readonly request: AppServer['request'] = (method, params, signal) =>
    this.#client.request({ method, params }, { signal }) as Promise<JsonObject>;

  /** Keeps `retire` from closing the session under this work. */
  hold<T>(work: Promise<T>): Promise<T> {
    this.#pending.add(work);
    return work.finally(() => this.#pending.delete(work));
  }

  /** Lets the work that is under way end, and then closes. */
  async retire(): Promise<void> {
    await Promise.allSettled(this.#pending);
    await this.close();
  }

  async close(): Promise<void> {
    // Closing also aborts the request that ends the session, so a server that ignores it holds nothing open.
    const timer = setTimeout(() => void this.#transport.close(), END_SESSION_MS);
    await this.#transport.terminateSession().catch(() => undefined);
    clearTimeout(timer);
    await Promise.allSettled([this.#client.close(), this.#transport.close()]);
  }
}
