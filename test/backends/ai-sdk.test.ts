import { describe } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { itHandlesApprovals } from './approvals.js';
import { useBackend } from './chat.js';
import { sample, startServer } from './servers.js';
import { itNestsSubagents, scriptFor } from './subagents.js';

const open = useBrowser();

describe('the AI SDK’s ToolLoopAgent', () => {
  const start = async (env) => [await startServer({ 'server.mjs': sample('ai-sdk.md', 'ToolLoopAgent') }, env)];
  itHandlesApprovals(useBackend(open, { protocol: 'ai-sdk', start }), { name: 'ai-sdk' });
});

describe('the AI SDK’s subagents', () => {
  const source = sample(
    'ai-sdk.md',
    'ToolLoopAgent',
    ['const agent =', `${sample('ai-sdk.md', 'Subagents')}\nconst replaced =`],
    ['ToolLoopAgent }', 'readUIMessageStream, ToolLoopAgent }'],
  );
  const start = async (env) => [await startServer({ 'server.mjs': source }, env)];
  const script = scriptFor((prompt) => ({ name: 'mailer', input: { prompt } }));
  itNestsSubagents(useBackend(open, { protocol: 'ai-sdk', script, start }));
});
