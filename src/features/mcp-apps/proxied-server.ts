// AG-UI's middleware keeps its MCP servers to itself. A request reaches one as a run with `__proxiedMCPRequest`.
import { asRecord, type JsonObject, load, lookup, newId, parseIfJson, toText } from '../../toolkit/core.js';
import type { openLink } from '../../toolkit/protocols.js';
import type { AppServer } from '../../toolkit/tools.js';
import type { Session } from '../../toolkit/ui.js';

/** A session is also the options of its client. */
export type SessionWithOptions = Session & Parameters<typeof openLink>[0];

export function speaksAgUi(session: Session): boolean {
  const { agent, protocol } = session as SessionWithOptions;
  const isNamed = !protocol || (typeof protocol === 'string' && /^(agui)?$/i.test(protocol.replace(/[\s_-]/g, '')));
  return !agent && (isNamed || protocol === lookup('protocols', 'ag-ui'));
}

async function* eventsOf(session: SessionWithOptions, body: JsonObject, signal: AbortSignal): AsyncGenerator<unknown> {
  if (session.transport) {
    for await (const event of session.transport(body, signal))
      yield typeof event === 'string' ? parseIfJson(event, session.store.limits.jsonDepth) : event;
    return;
  }
  // It comes with the client, so that a page with only tool cards need not bundle that.
  const link = (await load(lookup('services', 'duplex')))?.openLink(session);
  if (!link) throw new Error('The page has no client.');
  const socket = link.src.protocol.startsWith('ws') ? await link.socket() : undefined;
  socket?.send(body);
  const stream = socket ?? (await link.stream(link.src, { body, signal }));
  try {
    for await (const { data } of stream.read(signal)) yield data;
  } finally {
    stream.close();
  }
}

async function proxy(session: SessionWithOptions, request: JsonObject, signal: AbortSignal): Promise<JsonObject> {
  const { body: extra, store } = session;
  const forwardedProps = { ...(typeof extra === 'function' ? await extra() : extra), __proxiedMCPRequest: request };
  const empty = { state: {}, messages: [], tools: [], context: [] };
  const body = { threadId: store.getSnapshot().id, runId: newId(), ...empty, forwardedProps };
  for await (const event of eventsOf(session, body, signal)) {
    const { type, result, message } = asRecord(event);
    const error = type === 'RUN_ERROR' ? message : asRecord(result).error;
    if (type === 'RUN_ERROR' || error) throw new Error(toText(error));
    if (type === 'RUN_FINISHED') return asRecord(result);
  }
  throw new Error('The agent gave no answer.');
}

/** The server that an activity names. Its tools always ask, unless a rule with their key covers them. */
export function proxiedServer(session: Session, { serverHash, serverId }: JsonObject): AppServer {
  const request = (method: string, params: JsonObject, signal: AbortSignal): Promise<JsonObject> =>
    proxy(session, { serverHash, serverId, method, params }, signal);
  const label = toText(serverId ?? serverHash);
  return {
    request,
    findTool: (name) => ({
      name,
      key: `ag-ui ${label} ${name}`,
      needsApproval: true,
      impact: serverId ? `MCP · ${label}` : 'MCP',
      execute: (input: JsonObject, { signal }) => request('tools/call', { name, arguments: input }, signal),
    }),
  };
}
