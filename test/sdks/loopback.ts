import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { AgentClient } from '../../src/entries/core.js';
import { partsOf, textIn } from '../support/backend.js';

/** A server for one test, and a client for it. What the handler throws is a 400 with its message. */
export async function serve(t, protocol, handle) {
  const server = createServer(async (request, response) => {
    try {
      await handle(request.method === 'GET' ? undefined : await json(request), response, request);
    } catch (thrown) {
      if (!response.headersSent) response.writeHead(400);
      response.end(JSON.stringify({ message: thrown.message }));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = new AgentClient({ src: `http://127.0.0.1:${server.address().port}/`, protocol });
  t.after(() => {
    client.close();
    server.close().closeAllConnections();
  });
  const messages = () => client.store.getSnapshot().messages;
  return {
    client,
    text: () => textIn(messages()),
    calls: () => partsOf(messages(), 'tool'),
    statuses: () => partsOf(messages(), 'tool').map(({ status }) => status),
  };
}
