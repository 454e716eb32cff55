// MCP servers with apps, and AG-UI's middleware in front of one, made with the official packages, on loopback.
import { readFileSync } from 'node:fs';
import { AbstractAgent } from '@ag-ui/client';
import { MCPAppsMiddleware } from '@ag-ui/mcp-apps-middleware';
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { from } from 'rxjs';
import { z } from 'zod';
import { asking, listen, said } from './mcp-servers.js';

export const MIME_TYPE = 'text/html;profile=mcp-app';
export const URI = 'ui://tides/app.html';

const SDK = readFileSync(
  new URL('node_modules/@modelcontextprotocol/ext-apps/dist/src/app-with-deps.js', import.meta.url),
  'utf8',
);

/** An app on the official SDK, which checks all that it is sent. It is `app` in its frame, and `heard` is what it was told. */
export const TIDES_APP = `<!doctype html><h1>Tides</h1><button id="full">Enlarge</button><a href="https://example.com/tides">More</a>
<script type="module">
  const source = ${JSON.stringify(SDK).replaceAll('<', '\\u003c')};
  const { App } = await import(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
  const app = new App({ name: 'tides', version: '1.0.0' });
  window.heard = [];
  for (const name of ['toolinputpartial', 'toolinput', 'toolresult', 'toolcancelled', 'hostcontextchanged'])
    app['on' + name] = (params) => heard.push([name, params]);
  app.onteardown = () => app.callServerTool({ name: 'refresh', arguments: { place: 'teardown' } }).then(() => ({}));
  full.onclick = () => app.requestDisplayMode({ mode: 'fullscreen' });
  await app.connect();
  window.app = app;
</script>`;

const QUAY = { message: 'Which quay?', requestedSchema: { type: 'object', properties: { quay: { type: 'string' } } } };

async function serve(t, handle) {
  const server = await listen(t, handle);
  const calls = () => server.sent('tools/call').map(({ body: { params } }) => [params.name, params.arguments]);
  return { ...server, calls };
}

/** As its own command serves it, with a new server for each request, but on loopback only. */
export async function exampleServer(t, name) {
  const { createServer } = await import(`@modelcontextprotocol/server-${name}`);
  return serve(t, async (request) => {
    if (request.method !== 'POST') return new Response(null, { status: 405 });
    const transport = new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await createServer().connect(transport);
    return transport.handleRequest(request);
  });
}

/** `tides` has the app. Only an app may call `refresh`, and only the model `erase`. `inline` holds the app in its result, and `book` asks the user. */
export function tidesServer(t, csp = undefined) {
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: 'tides', version: '1.0.0' });
    const page = { uri: URI, mimeType: MIME_TYPE, text: TIDES_APP, _meta: { ui: { csp } } };
    const answer = ({ place }) => ({ ...said(`High tide at ${place}`), structuredContent: { height: 2 } });
    const add = (name, ui, run: (input, extra) => object = answer) =>
      server.registerTool(name, { inputSchema: z.object({ place: z.string() }), _meta: { ui } }, run as never);
    add('tides', { resourceUri: URI });
    add('refresh', { visibility: ['app'] });
    add('book', { visibility: ['app'] }, (input, { mcpReq }) =>
      asking(2026, QUAY)(input, { responses: mcpReq.inputResponses } as never),
    );
    add('erase', { visibility: ['model'] });
    add('inline', {}, () => ({ content: [...said('Here').content, { type: 'resource', resource: page }] }));
    server.registerResource('app', URI, { mimeType: MIME_TYPE }, () => ({ contents: [page] }));
    return server;
  });
  t.after(() => handler.close());
  return serve(t, (request) => handler.fetch(request));
}

/** Runs the events that `script` gives for each request through the middleware. */
export function behindMiddleware(url, script) {
  class Scripted extends AbstractAgent {
    run(input) {
      return from(script(input)) as never;
    }
  }
  const middleware = new MCPAppsMiddleware({ mcpServers: [{ type: 'http', url, serverId: 'coast' }] });
  return (input, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    middleware.run(input, new Scripted({ initialMessages: input.messages })).subscribe({
      next: (event) => response.write(`data: ${JSON.stringify(event)}\n\n`),
      complete: () => response.end(),
    });
  };
}
