import { describeThrown, Failure, ownError } from '../core/errors.js';
import { createExtraRegistry } from '../core/extras.js';
import type { JsonObject } from '../core/json.js';
import type { McpServer, PageTool } from '../core/tools.js';

export interface McpHost {
  /** The server's tools, once connected and after each change. `name` is what the server calls itself. */
  onTools(tools: PageTool[], name?: string): void;
  /** The connection could not be made, or is lost for good. */
  onError(thrown: unknown): void;
  /** Closes the connection. */
  signal: AbortSignal;
}

export interface ClientExtras {
  /** Reads length-prefixed AG-UI events. Throws a `Failure` for one that is cut, broken or over `maxSize` bytes. */
  protobuf: (chunks: AsyncIterable<Uint8Array>, maxSize: number) => AsyncIterable<JsonObject>;
  /** `server.url` is absolute. */
  mcp: (server: McpServer, host: McpHost) => void;
}

export const { extras, useExtra } = createExtraRegistry<ClientExtras>();

export async function loadExtra<Name extends keyof ClientExtras>(name: Name): Promise<ClientExtras[Name]> {
  try {
    const extra = extras[name];
    if (extra) return await extra.load();
    throw new Error(`Import "agent-ui-elements/extras/${name}".`);
  } catch (thrown) {
    throw new Failure(ownError('missing_extra', { name, detail: describeThrown(thrown) }));
  }
}
