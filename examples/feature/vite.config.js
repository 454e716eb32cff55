import { json } from 'node:stream/consumers';
import { defineConfig } from 'vite';
import { answer } from './agent.js';

const agent = (request, response) =>
  json(request)
    .then((body) => answer(body, response))
    .catch(() => response.destroy());

export default defineConfig({
  plugins: [{ name: 'agent', configureServer: (server) => void server.middlewares.use('/api/tables', agent) }],
  server: { host: '127.0.0.1' },
});
