// Recordings of OpenCode and Qwen Code: a fix, a denial and a Stop, and then the same session loaded.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { AgentThreads } from '../../../src/features/acp/threads.js';
import { persistScopeOf } from '../../../src/session/persist.js';
import { chatWith, socketsFor } from '../../support/acp.js';
import { partsOf, textIn, until } from '../../support/backend.js';
import { memory } from '../../support/memory.js';

const SHARED = new URL('../../../../shared/fixtures/frameworks/', import.meta.url);

/** Plays the agent's side, each part once the page has sent what the recorded client sent before it. */
function recorded(name) {
  const text = readFileSync(new URL(`acp-${name}.jsonl`, SHARED), 'utf8');
  const lines = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const { WebSocket } = socketsFor((message, socket) => {
    const expected = lines.shift().message;
    delete expected.params?.clientInfo;
    assert.deepEqual(message, expected);
    while (lines[0]?.from === 'agent') socket.say(lines.shift().message);
  });
  return {
    options: { src: 'ws://agent.test/', protocol: 'acp', cwd: '/project', WebSocket },
    left: () => lines.length,
  };
}

const sum = (sign) => `export function sum(a, b) {\n  return a ${sign} b;\n}\n`;
const outline = (messages) => partsOf(messages, 'tool').map(({ kind, status }) => `${kind} ${status}`);
const stepsIn = (messages) =>
  partsOf(messages, 'task').flatMap(({ steps }) => steps.map(({ title, status }) => `${title}: ${status}`));
const FIXED = ['read completed', 'edit completed', 'execute completed'];
const STEPS = ['Fix sum(): completed', 'Run the tests: completed'];

for (const [name, { tokens, settings, command, used, denied }] of Object.entries({
  opencode: { tokens: 1280, settings: ['model', 'effort', 'mode'], command: 'init', used: 1200, denied: 'failed' },
  qwen: { tokens: 6 * 1280, settings: ['mode', 'model'], command: 'status', used: undefined, denied: 'canceled' },
})) {
  describe(`the recordings of ${name}`, { skip: !existsSync(SHARED) && 'there is no ../shared' }, () => {
    it('play through, with the same messages from the page', async (t) => {
      const chat = chatWith(t, recorded(`${name}-session`));
      const { client, store } = chat;
      const decide = async (approved) => (
        await until(store, ({ waiting }) => waiting.length),
        void chat.decide({ approved })
      );
      const fixed = client.send('The sum test fails. Fix it.');
      await until(store, ({ waiting }) => waiting.length);
      const diffs = [{ path: '/project/src/sum.js', oldText: sum('-'), newText: sum('+') }];
      assert.deepEqual(store.getSnapshot().waiting[0].diffs, diffs);
      await decide(true);
      await decide(true);
      assert.equal((await fixed).status, 'completed');
      const [, edit, run] = chat.parts('tool');
      assert.deepEqual([edit.diffs, run.input.command, run.output.exitCode], [diffs, 'sh test.sh', 0]);
      assert.equal(edit.title, undefined);
      assert.match(run.output.output, /^\S*ok.* adds two numbers\n[^]*3 passed\n?$/);
      assert.deepEqual(stepsIn(chat.messages()), STEPS);
      const { usage, state } = store.getTranscript();
      assert.deepEqual([usage.totalTokens, state.acp.usage?.used], [tokens, used]);
      assert.deepEqual(chat.messages().at(-1).usage, usage);
      assert.deepEqual(
        state.acp.settings.map(({ id }) => id),
        settings,
      );
      assert.ok(state.acp.commands.some((one) => one.name === command));

      const again = client.send('Run the tests again.');
      await decide(false);
      assert.equal((await again).status, 'completed');
      void client.send('Explain it at length.');
      await until(store, () => chat.text().endsWith('the user will '));
      client.stop();
      await null;
      assert.deepEqual([outline(chat.messages()), chat.left()], [[...FIXED, 'execute denied'], 0]);
    });

    it('load as the same conversation', async () => {
      const { options } = recorded(`${name}-load`);
      const threads = new AgentThreads(options, memory(), persistScopeOf(options));
      let unsubscribe;
      await new Promise((resolve) => (unsubscribe = threads.subscribe(resolve)));
      const id = name === 'qwen' ? '72c39f27-13f0-4f54-8a4f-bd468372f693' : 'ses_d401432b3ffeoSBHR1Q5WWFgeU';
      const { messages } = await threads.load(id);
      unsubscribe();
      assert.deepEqual(messages.map(({ role }) => role[0]).join(''), 'uauaua');
      assert.deepEqual([outline(messages), stepsIn(messages)], [[...FIXED, `execute ${denied}`], STEPS]);
      assert.equal(partsOf(messages, 'tool')[1].diffs[0].path, '/project/src/sum.js');
      assert.match(textIn(messages), /All \*\*3\*\* tests pass.*the user will/);
    });
  });
}
