// Which app a part has, where that comes from, and what it is told of the call.
import {
  asRecord,
  asRecords,
  asString,
  type DataPart,
  isRecord,
  type Json,
  type JsonObject,
  toText,
  type ToolPart,
} from '../../toolkit/core.js';
import { pageToolOf } from '../../toolkit/messages.js';
import type { AppServer, PageTool } from '../../toolkit/tools.js';
import type { Session } from '../../toolkit/ui.js';
import { proxiedServer, speaksAgUi } from './proxied-server.js';

export type AppPart = ToolPart | DataPart;

export interface AppSource {
  /** Names the server and the resource, or holds an embedded one's source. With another, it is another app. */
  id: string;
  uri: string;
  server?: AppServer;
  /** The tool of the session's own server that it belongs to. */
  tool?: PageTool;
  /** The resource, where a result holds it. A stream or a file can write one, so it is never trusted. */
  embedded?: JsonObject;
}

export const toolsOf = (session: Session): PageTool[] => session.toolbox.groups.flatMap(({ tools }) => tools);

export const needsApproval = ({ needsApproval: needs }: PageTool, input: Json): boolean =>
  Boolean(typeof needs === 'function' ? needs(input) : needs);

const isApp = ({ resource }: JsonObject): boolean => toText(asRecord(resource).uri).startsWith('ui:');

/** A result without the source of the app that it holds. */
export function withoutApp(output: Json | undefined): Json | undefined {
  const blocks = asRecords(asRecord(output).content);
  return blocks.some(isApp) ? { ...asRecord(output), content: blocks.filter((block) => !isApp(block)) } : output;
}

/** The AI SDK names only the resource, so its server is the session's that has a tool with it. */
function toolWithResource(call: ToolPart, session: Session): PageTool | undefined {
  const uri = asRecord(asRecord(call.wire?.toolMetadata).app).resourceUri;
  const tools = toolsOf(session).filter(({ resourceUri }) => uri && resourceUri === uri);
  if (new Set(tools.map(({ server }) => server)).size > 1) return undefined;
  return tools.find(({ name }) => name === call.name) ?? tools[0];
}

function sourceOfCall(call: ToolPart, session: Session): AppSource | undefined {
  // A name can pass to another server's tool, so once a call has a key, only that counts.
  const tool = call.appKey
    ? toolsOf(session).find(({ key }) => key === call.appKey)
    : asRecord(call.wire?.toolMetadata).app
      ? toolWithResource(call, session)
      : pageToolOf(call, session);
  if (tool?.resourceUri)
    return { id: `${tool.key} ${tool.resourceUri}`, uri: tool.resourceUri, server: tool.server, tool };
  const embedded = asRecords(asRecord(call.output).content).find(isApp)?.resource;
  if (!isRecord(embedded)) return undefined;
  const uri = toText(embedded.uri);
  const server = call.inPage ? tool?.server : undefined;
  return { id: `${uri} ${toText(embedded.text ?? embedded.blob)}`, uri, embedded, server };
}

export function sourceOf(part: AppPart, session: Session): AppSource | undefined {
  if (part.type === 'tool') return sourceOfCall(part, session);
  const activity = asRecord(part.data);
  const uri = asString(activity.resourceUri);
  const id = toText([activity.serverId ?? null, activity.serverHash ?? null, uri ?? null]);
  return uri && speaksAgUi(session) ? { id, uri, server: proxiedServer(session, activity) } : undefined;
}

/** An app gets a call's input, so it does not start while the user may still refuse that call, or has its tool off. */
export function mayStart(part: AppPart, { tool }: AppSource, { toolbox }: Session): boolean {
  if (part.type === 'data') return true;
  const { status, approval, input = {}, wire } = part;
  if (status === 'running' || status === 'completed' || approval?.approved) return true;
  // Of a call that the agent's server runs, nothing says beforehand that it will ask.
  return (
    !approval && (!tool || Boolean(wire?.toolMetadata) || (toolbox.isOn(tool.name) && !needsApproval(tool, input)))
  );
}

function resultOf(output: Json | undefined): JsonObject {
  if (isRecord(output) && Array.isArray(output.content)) return asRecord(withoutApp(output));
  return {
    content: [{ type: 'text', text: toText(output) }],
    structuredContent: isRecord(output) ? output : undefined,
  };
}

/** What an app should have been told of its call by now, in order, as the names and parameters of notifications. */
export function newsOf(part: AppPart): [name: string, params: JsonObject][] {
  if (part.type === 'data') {
    const { toolInput, result } = asRecord(part.data);
    const input: [string, JsonObject] = ['tool-input', { arguments: asRecord(toolInput) }];
    return result == null ? [input] : [input, ['tool-result', resultOf(result)]];
  }
  const input = { arguments: asRecord(part.input) };
  switch (part.status) {
    case 'streaming':
      return [['tool-input-partial', input]];
    case 'canceled':
    case 'denied':
      return [['tool-cancelled', { reason: part.status }]];
    case 'completed':
      return [
        ['tool-input', input],
        ['tool-result', resultOf(part.output)],
      ];
    case 'failed':
      return [
        ['tool-input', input],
        ['tool-result', { ...resultOf(part.error), isError: true }],
      ];
    default:
      return [['tool-input', input]];
  }
}
