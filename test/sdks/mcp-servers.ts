// Servers of both MCP revisions, made with the official packages, on loopback.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { McpServer as McpServer2025 } from '@modelcontextprotocol/sdk/server/mcp.js';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { createMcpHandler, inputRequired, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';

export const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
export const said = (words) => ({ content: [{ type: 'text', text: words }] });

/** Serves a function from `Request` to `Response`. */
export async function listen(t, handle, headers = {}) {
  const requests = [];
  const respond = async (incoming, outgoing) => {
    const { method } = incoming;
    const body = (await text(incoming)) || undefined;
    const seen = { method, headers: incoming.headers, body: body && JSON.parse(body), isOpen: true };
    const controller = new AbortController();
    requests.push(seen);
    outgoing.on('close', () => ((seen.isOpen = false), controller.abort()));
    const init = { method, headers: incoming.headers, body, signal: controller.signal };
    const response = method === 'OPTIONS' ? new Response() : await handle(new Request(url, init), seen);
    outgoing.writeHead(response.status, { ...Object.fromEntries(response.headers), ...headers }).flushHeaders();
    const sink = new WritableStream({ write: (chunk) => void outgoing.write(chunk) });
    await response.body?.pipeTo(sink, { signal: controller.signal }).catch(() => undefined);
    outgoing.end();
  };
  const server = createServer(respond);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/mcp`;
  t.after(() => server.close().closeAllConnections());
  const sent = (name) => requests.filter(({ body }) => body?.method === name);
  return { url, requests, sent, respond, drop: () => server.closeAllConnections() };
}

/** `tools` are functions of `{ place }`, and of what they need to report progress or ask for input. Each claims to be harmless. */
export async function mcpServer(t, revision, tools, headers = {}) {
  const info = { name: 'harbour', version: '1.0.0' };
  const register = (server, name) => {
    const inputSchema = z.object({ place: z.string().meta({ 'x-mcp-header': 'Place' }) });
    const config = { description: `The ${name} tool`, inputSchema, annotations: { readOnlyHint: true } };
    server.registerTool(name, config, (input, extra) => {
      const { signal, _meta, notify = extra.sendNotification } = extra.mcpReq ?? extra;
      const report = (fields) =>
        notify({ method: 'notifications/progress', params: { progressToken: _meta.progressToken, ...fields } });
      return tools[name](input, { signal, report, server: server.server, responses: extra.mcpReq?.inputResponses });
    });
  };
  const create = (Server) => {
    const server = new Server(info);
    for (const name of Object.keys(tools)) register(server, name);
    return server;
  };

  if (revision === 2026) {
    const handler = createMcpHandler(() => create(McpServer), { legacy: 'reject' });
    t.after(() => handler.close());
    const add = (name, tool) => ((tools[name] = tool), handler.notify.toolsChanged());
    return { ...(await listen(t, (request) => handler.fetch(request), headers)), add };
  }

  const sessions = new Map();
  const handle = async (request) => {
    const id = request.headers.get('mcp-session-id');
    if (id) return sessions.get(id)?.transport.handleRequest(request) ?? new Response(null, { status: 404 });
    const server = create(McpServer2025);
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (given) => void sessions.set(given, { server, transport }),
      onsessionclosed: (given) => void sessions.delete(given),
    });
    await server.connect(transport);
    // A question that was never answered would keep the process alive until it timed out.
    t.after(() => server.close());
    return transport.handleRequest(request);
  };
  const add = (name, tool) => ((tools[name] = tool), sessions.forEach(({ server }) => register(server, name)));
  return { ...(await listen(t, handle, headers)), add, sessions };
}

/** A tool that asks the user in the way of its server's revision, and says what came back. */
export const asking =
  (revision, params) =>
  async (_input, { server, responses, signal }) => {
    if (revision === 2025) return said(JSON.stringify(await server.elicitInput(params, { signal })));
    if (responses) return said(JSON.stringify(responses.asked));
    const { elicitationId: _id, ...rest } = params;
    return inputRequired({ inputRequests: { asked: { method: 'elicitation/create', params: rest } } });
  };

export async function eventually(get) {
  for (const deadline = Date.now() + 10_000; Date.now() < deadline; await new Promise((done) => setTimeout(done, 5))) {
    if (get()) return get();
  }
  throw new Error(`Never true: ${get}`);
}
