import { describe } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { itHandlesApprovals } from './approvals.js';
import { useBackend } from './chat.js';
import { sample, startServer } from './servers.js';

const open = useBrowser();

describe('the AI SDK’s ToolLoopAgent', () => {
  const start = async (env) => [await startServer({ 'server.mjs': sample('ai-sdk.md', 'ToolLoopAgent') }, env)];
  itHandlesApprovals(useBackend(open, { protocol: 'ai-sdk', start }), { name: 'ai-sdk' });
});
