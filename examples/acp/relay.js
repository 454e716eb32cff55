// Whoever reaches the agent can run commands as you, so only this relay's own page may.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { runAgent } from './agent.js';
import { sendFile, sendPage } from './page.js';

export async function startRelay({ command, cwd, port = 0 }) {
  const token = randomBytes(32).toString('base64url');
  const server = createServer();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const { address, port: chosenPort } = server.address();
  const { host, origin } = new URL(`http://${address}:${chosenPort}`);

  /** Another site can give its own name this machine's address, and its requests then carry that name. */
  const urlOf = ({ headers, url }) => headers.host === host && URL.canParse(url, origin) && new URL(url, origin);
  const hasToken = (url) => {
    const given = Buffer.from(url.searchParams.get('token') ?? '');
    return given.length === token.length && timingSafeEqual(given, Buffer.from(token));
  };

  server.on('request', (request, response) => {
    const url = urlOf(request);
    if (url && url.pathname !== '/') sendFile(response, url.pathname);
    else if (url && hasToken(url)) sendPage(response, { src: `ws://${host}/acp?token=${token}`, cwd });
    else response.writeHead(403, { 'content-type': 'text/plain' }).end('Open the address that the relay printed.');
  });

  const sockets = new WebSocketServer({ noServer: true });
  const agents = new Set();
  server.on('upgrade', (request, connection, head) => {
    const url = urlOf(request);
    // A browser lets any site open a WebSocket, and says only which site that is.
    if (!url || request.headers.origin !== origin || !hasToken(url)) {
      connection.on('error', () => connection.destroy());
      return connection.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => connection.destroy());
    }
    sockets.handleUpgrade(request, connection, head, (socket) => {
      const ended = runAgent(socket, command, cwd).then(() => agents.delete(ended));
      agents.add(ended);
    });
  });

  return {
    url: `${origin}/?token=${token}`,
    /** Resolves when every process of the agent has ended. */
    async close() {
      server.close().closeAllConnections();
      for (const socket of sockets.clients) socket.terminate();
      await Promise.all(agents);
    },
  };
}
