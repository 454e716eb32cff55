import { describe } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { itHandlesApprovals } from './approvals.js';
import { useBackend } from './chat.js';
import { sample, startServer } from './servers.js';

const open = useBrowser();

const serverWith =
  (...changes) =>
  async (env) => [await startServer({ 'server.mjs': sample('mastra.md', 'Server', ...changes) }, env)];

describe('Mastra’s handleChatStream', () => {
  itHandlesApprovals(useBackend(open, { protocol: 'ai-sdk', start: serverWith() }), { name: 'mastra' });
});

describe('Mastra’s handleChatStream with version v6', () => {
  const start = serverWith(['params: request.body', "params: request.body, version: 'v6'"]);
  itHandlesApprovals(useBackend(open, { protocol: 'ai-sdk', start }), { name: 'mastra-v6' });
});

describe('Mastra through @ag-ui/mastra', () => {
  const openChat = useBackend(open, { protocol: 'ag-ui', path: '/api/ag-ui', start: serverWith() });
  itHandlesApprovals(openChat, { name: 'mastra-ag-ui', passesReason: false });
});
