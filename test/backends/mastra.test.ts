import { describe } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { itHandlesApprovals } from './approvals.js';
import { useBackend } from './chat.js';
import { sample, startServer } from './servers.js';
import { itAsksInSubagents, itNestsSubagents, scriptFor } from './subagents.js';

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

const SUPERVISOR = [
  ['const mastra =', `${sample('mastra.md', 'Subagents')}\n//`],
  ["agentId: 'assistant'", "agentId: 'supervisor'"],
  ["getAgentById('assistant')", "getAgentById('supervisor'), subagentVisibility: 'attributed'"],
];
const UNASKED = ['requireApproval: true,', ''];
const LIVE = [
  ['{ handleChatStream }', '{ toAISdkStream }'],
  [
    /await handleChatStream.*/.exec(sample('mastra.md', 'Server', ...SUPERVISOR))[0],
    "toAISdkStream(await supervisor.stream(request.body.messages), { from: 'agent', includeSubAgentMetadata: true });",
  ],
];
const script = scriptFor((prompt) => ({ name: 'agent-assistant', input: { prompt } }));
const useSupervisor = (options, ...changes) =>
  useBackend(open, { protocol: 'ai-sdk', script, start: serverWith(...SUPERVISOR, ...changes), ...options });

describe('Mastra’s subagents through handleChatStream', () => {
  itNestsSubagents(useSupervisor({}, UNASKED), { isLive: false });
  itAsksInSubagents(useSupervisor({}));
  itAsksInSubagents(useSupervisor({}, ['params: request.body', "params: request.body, version: 'v6'"]));
});

describe('Mastra’s subagents through toAISdkStream', () => itNestsSubagents(useSupervisor({}, UNASKED, ...LIVE)));

describe('Mastra’s subagents through @ag-ui/mastra', () => {
  const options = { protocol: 'ag-ui', path: '/api/ag-ui' };
  itNestsSubagents(useSupervisor(options, UNASKED));
  itAsksInSubagents(useSupervisor(options));
});
