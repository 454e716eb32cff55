import type { CallToolResult, Tool } from '@modelcontextprotocol/client';
import { asRecord, asString, type JsonObject } from '../../toolkit/core.js';
import type { AppServer, McpHost, McpServer, PageTool, ToolContext } from '../../toolkit/tools.js';
import { wireOfResult } from './images.js';
import { describeResult } from './results.js';

const MAX_NAME_LENGTH = 64;

export type Call = (tool: Tool, input: JsonObject, context: ToolContext) => Promise<CallToolResult>;

function hashOf(text: string): string {
  let hash = 0;
  for (const character of text) hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) >>> 0;
  return hash.toString(36);
}

/** Providers take up to 64 letters, digits, `_` and `-`, and some only a letter or `_` first. */
function acceptedName(name: string): string {
  const plain = name.replace(/[^\w-]+/g, '_').replace(/^(?![a-z_])/i, '_');
  if (plain.length <= MAX_NAME_LENGTH && /^[ -~]+$/.test(name)) return plain;
  // Shortening or replacing characters can make two names equal, so a hash keeps them apart.
  const hash = hashOf(name);
  return `${plain.slice(0, MAX_NAME_LENGTH - hash.length - 1)}_${hash}`;
}

/** A tool may be meant only for the model, or only for the server's own apps. */
function isVisibleTo(audience: 'model' | 'app', { _meta }: Tool): boolean {
  return [asRecord(_meta?.ui).visibility ?? audience].flat().includes(audience);
}

/** Older servers have the flat key. */
const resourceUriOf = ({ _meta }: Tool): string | undefined =>
  asString(asRecord(_meta?.ui).resourceUri ?? _meta?.['ui/resourceUri']);

/** Only the page decides this, never the server. A string given in place of the list must not match by substring. */
function isTrusted({ trusted }: McpServer, { name }: Tool): boolean {
  return trusted === true || (Array.isArray(trusted) && trusted.includes(name));
}

function toPageTool(tool: Tool, host: McpHost, call: Call): PageTool<JsonObject> {
  const url = new URL(host.server().url);
  const name = acceptedName(tool.name);
  return {
    name,
    // A hash, since it is stored with an approval and a URL may hold a secret.
    key: `${hashOf(url.href)} ${tool.name}`,
    title: tool.title || tool.annotations?.title || (name === tool.name ? undefined : tool.name),
    description: tool.description,
    // Some providers refuse an object schema without `properties`.
    parameters: { ...tool.inputSchema, properties: tool.inputSchema.properties ?? {} } as JsonObject,
    needsApproval: () => !isTrusted(host.server(), tool),
    impact: `MCP · ${url.host}`,
    execute: (input, context) => call(tool, input, context),
  };
}

/** The tools for the model. Each leads to its server, where an app finds those that are meant for it. */
export function toPageTools(listed: Tool[], host: McpHost, call: Call, request: AppServer['request']): PageTool[] {
  const distinct = new Map(listed.map((tool) => [tool.name, tool]));
  const findTool = (name: string): PageTool | undefined => {
    const tool = distinct.get(name);
    return tool && isVisibleTo('app', tool) ? toPageTool(tool, host, call) : undefined;
  };
  const server = { findTool, request };
  const visible = [...distinct.values()].filter((tool) => isVisibleTo('model', tool));
  return visible.map((tool): PageTool<JsonObject> => ({
    ...toPageTool(tool, host, call),
    server,
    resourceUri: resourceUriOf(tool),
    async execute(input, context) {
      const result = await call(tool, input, context);
      if (result.isError) throw new Error(describeResult(result));
      return result;
    },
    describeOutput: (output) => describeResult(output as CallToolResult),
    wireOf: (output) => wireOfResult(output as CallToolResult),
  }));
}
