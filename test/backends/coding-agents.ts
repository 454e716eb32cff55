// OpenCode and Qwen Code, each with a scratch home and project. Nothing in their environment leads off this machine.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { startRelay } from '../support/acp-relay.js';
import { sse } from '../support/backend.js';

const inPackages = (path) => fileURLToPath(new URL(`node_modules/${path}`, import.meta.url));

function write(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

const OPENCODE_OFF = 'AUTOUPDATE MODELS_FETCH DEFAULT_PLUGINS LSP_DOWNLOAD CLAUDE_CODE EXTERNAL_SKILLS PROJECT_CONFIG';

export const AGENTS = {
  OpenCode: {
    // Its own launcher needs an install script, and none is run.
    command: [
      inPackages(`opencode-${process.platform}-${process.arch}/bin/opencode`),
      'acp',
      '--hostname',
      '127.0.0.1',
    ],
    read: (filePath) => ['read', { filePath }],
    edit: (filePath, oldString, newString) => ['edit', { filePath, oldString, newString }],
    run: (command) => ['bash', { command, description: 'Run it' }],
    prepare: (_home, origin) => ({
      ...Object.fromEntries(OPENCODE_OFF.split(' ').map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
      OPENCODE_PURE: '1',
      // It tries to install a plugin all the same.
      npm_config_registry: `${origin}/registry/`,
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        provider: {
          scripted: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${origin}/v1`, apiKey: 'none' },
            models: { mock: { name: 'Mock', limit: { context: 100_000, output: 4_000 } } },
          },
        },
        model: 'scripted/mock',
        small_model: 'scripted/mock',
        enabled_providers: ['scripted'],
        permission: { edit: 'ask', bash: 'ask' },
        share: 'disabled',
        snapshot: false,
        lsp: false,
        formatter: false,
      }),
    }),
  },
  'Qwen Code': {
    command: [process.execPath, inPackages('@qwen-code/qwen-code/cli.js'), '--acp'],
    read: (path) => ['read_file', { file_path: path }],
    edit: (path, before, after) => ['edit', { file_path: path, old_string: before, new_string: after }],
    run: (command) => ['run_shell_command', { command, is_background: false }],
    prepare(home, origin) {
      const settings = {
        security: { auth: { selectedType: 'openai' } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false },
      };
      write(home, { '.qwen/settings.json': JSON.stringify(settings) });
      return { OPENAI_BASE_URL: `${origin}/v1`, OPENAI_API_KEY: 'none', OPENAI_MODEL: 'mock' };
    },
  },
};

/** The step of `script` that is due: that of the latest prompt, after the calls which followed it. */
function stepFor(messages, script) {
  const promptIn = ({ role, content }) =>
    role === 'user' && Object.keys(script).findLast((prompt) => JSON.stringify(content).includes(prompt));
  const at = messages.findLastIndex(promptIn);
  const done = messages.slice(at).filter(({ role }) => role === 'tool').length;
  return (at >= 0 && script[promptIn(messages[at])][done]) || { text: 'Done.' };
}

/** A step has `text`, and may have a `call`, or `hangs` to leave its response open. */
async function startModel(script) {
  const model = { heard: [], hanging: 0 };
  const server = createServer(async (request, response) => {
    if (request.url !== '/v1/chat/completions') return response.writeHead(404).end();
    const { messages, tools, stream } = await json(request);
    // The agents also ask for titles and the like, without their tools.
    const isTurn = tools?.some((tool) => tool.function.name === 'edit');
    if (isTurn) model.heard.push(JSON.stringify(messages));
    const { text, call, hangs } = isTurn ? stepFor(messages, script) : { text: 'The sum' };
    const fields = { id: randomUUID(), created: 1, model: 'mock' };
    if (!stream) {
      const choices = [{ index: 0, finish_reason: 'stop', message: { role: 'assistant', content: text } }];
      return response.setHeader('content-type', 'application/json').end(JSON.stringify({ ...fields, choices }));
    }
    const chunk = (delta, end?) => ({
      ...fields,
      object: 'chat.completion.chunk',
      choices: [{ index: 0, delta, finish_reason: end ?? null }],
      ...(end && { usage: { prompt_tokens: 1200, completion_tokens: 80, total_tokens: 1280 } }),
    });
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(sse(chunk({ role: 'assistant', content: text })));
    if (hangs) return (model.hanging++, response.on('close', () => model.hanging--));
    if (call) {
      const asked = { name: call[0], arguments: JSON.stringify(call[1]) };
      const id = `call_${randomUUID().slice(0, 8)}`;
      response.write(sse(chunk({ tool_calls: [{ index: 0, id, type: 'function', function: asked }] })));
    }
    response.end(sse(chunk({}, call ? 'tool_calls' : 'stop'), '[DONE]'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return Object.assign(model, { origin: `http://127.0.0.1:${server.address().port}`, close });
}

/** Starts the example's relay for an agent. `scriptFor` takes the project's folder. */
export async function startAgent(agent, files, scriptFor) {
  // Outside this repository, whose files an agent would otherwise take for its project's.
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'acp-')));
  const [home, project] = [join(scratch, 'home'), join(scratch, 'project')];
  mkdirSync(home);
  write(project, files);
  const model = await startModel(scriptFor(project));
  const env = { HOME: home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, ...agent.prepare(home, model.origin) };
  const relay = await startRelay(['--cwd', project, ...agent.command], env);
  const close = async () => {
    await relay.close();
    model.close();
    rmSync(scratch, { recursive: true, force: true });
  };
  return { url: relay.url, project, model, close };
}
