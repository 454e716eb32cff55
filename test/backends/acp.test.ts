// Real coding agents fix a failing test through the page of examples/acp.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { partsIn, press, say, seen, statusIs, useBrowser } from '../support/browser.js';
import { becomes } from './chat.js';
import { AGENTS, startAgent } from './coding-agents.js';

const open = useBrowser();

const FILES = {
  'src/sum.mjs': 'export function sum(a, b) {\n  return a - b;\n}\n',
  'test.mjs': `import { sum } from './src/sum.mjs';
const passes = sum(2, 3) === 5;
console.log(passes ? '\\x1b[32mok\\x1b[0m adds two numbers' : 'not ok');
process.exitCode = passes ? 0 : 1;
`,
};

const scriptOf = ({ read, edit, run }, file) => ({
  'The sum test fails': [
    { text: 'Reading the file.', call: read(file) },
    { text: 'One line is wrong.', call: edit(file, 'return a - b;', 'return a + b;') },
    { text: 'I will clean up first.', call: run('rm test.mjs') },
  ],
  'Keep that file': [{ text: 'Running the test.', call: run('node test.mjs') }, { text: 'The test passes.' }],
  'Explain it at length': [{ text: 'This is a long answer', hangs: true }],
  'Leave a mark': [{ text: 'Leaving one.', call: run('touch mark') }],
  'What did you change': [{ text: 'One sign.' }],
});

/** Presses the button of the agent's own choice to allow or to reject this once. */
async function decide(page, approved) {
  const { approval } = (await partsIn(page, 'tool')).at(-1);
  await press(page, approval.options.find((option) => option.approved === approved && !option.always).label);
}

for (const [name, agent] of Object.entries(AGENTS)) {
  describe(name, () => {
    it('fixes a failing test, is stopped, and keeps its session across a reload', async (t) => {
      const { url, project, model, close } = await startAgent(agent, FILES, (folder) =>
        scriptOf(agent, join(folder, 'src/sum.mjs')),
      );
      t.after(close);
      const onDisk = (path) => readFileSync(join(project, path), 'utf8');
      const start = async () => {
        const opened = await open(url);
        opened.setDefaultTimeout(90_000);
        return opened;
      };
      let page = await start();
      const calls = async () => (await partsIn(page, 'tool')).map(({ kind, status }) => `${kind} ${status}`);
      const card = () => page.locator('tool-call-card').last();

      await say(page, 'The sum test fails. Fix it.', 'waiting_confirmation');
      assert.deepEqual(await calls(), ['read completed', 'edit waiting_confirmation']);
      assert.match((await partsIn(page, 'tool'))[0].output, /return a - b;/);
      await card().locator('del', { hasText: 'return a - b;' }).waitFor();
      await card().locator('ins', { hasText: 'return a + b;' }).waitFor();
      assert.equal(onDisk('src/sum.mjs'), FILES['src/sum.mjs']);
      await decide(page, true);

      await card().getByText('rm test.mjs').first().waitFor();
      await becomes(calls, ['read completed', 'edit completed', 'execute waiting_confirmation']);
      assert.equal(onDisk('src/sum.mjs'), 'export function sum(a, b) {\n  return a + b;\n}\n');
      await decide(page, false);
      await statusIs(page, 'idle');
      assert.equal(onDisk('test.mjs'), FILES['test.mjs']);

      await say(page, 'Keep that file, and run it.', 'waiting_confirmation');
      await decide(page, true);
      await seen(page, 'The test passes.');
      await statusIs(page, 'idle');
      const fixed = ['read completed', 'edit completed', 'execute denied', 'execute completed'];
      assert.deepEqual(await calls(), fixed);
      const result = (await partsIn(page, 'tool')).at(-1).output;
      assert.match(result.output, /ok.* adds two numbers/);
      assert.equal(result.exitCode, 0);

      await say(page, 'Explain it at length.', 'streaming');
      await seen(page, 'This is a long answer');
      await press(page, 'Stop');
      await becomes(() => model.hanging, 0);

      await say(page, 'Leave a mark.', 'waiting_confirmation');
      await press(page, 'Stop');
      await becomes(calls, [...fixed, 'execute canceled']);
      await say(page, 'What did you change?');
      await seen(page, 'One sign.');
      assert.equal(existsSync(join(project, 'mark')), false);

      await page.reload();
      await seen(page, 'One sign.');
      assert.deepEqual(await calls(), [...fixed, 'execute canceled']);
      await page.getByRole('combobox', { name: /Mode$/ }).selectOption('plan');
      await say(page, 'What did you change, again?');
      assert.match(model.heard.at(-1), /plan mode/i);
      // Only the agent's own session has the calls and their results.
      assert.match(model.heard.at(-1), /The sum test fails.*return a - b.*adds two numbers.*again\?/);
      const listed = () => page.evaluate(() => document.querySelector('agent-chat').threads.items.map(({ id }) => id));
      assert.equal((await listed()).length, 1);

      // Another browser has nothing stored, so all that it shows comes from the agent.
      await page.close();
      page = await start();
      await becomes(async () => (await listed()).length, 1);
      await page
        .locator('agent-thread-list')
        .getByText(/The sum/)
        .click();
      await seen(page, 'One sign.');
      assert.deepEqual((await calls()).slice(0, 2), fixed.slice(0, 2));
      await say(page, 'What did you change, once more?');
      assert.match(model.heard.at(-1), /adds two numbers.*again\?.*once more\?/);
      assert.equal((await listed()).length, 1);
    });
  });
}
