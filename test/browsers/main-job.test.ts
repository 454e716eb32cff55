// The built bundle under the strict policy, in the engine that `ENGINE` names.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { startDemo } from '../../demo/server.js';
import { sse, textIn } from '../support/backend.js';
import { serveSite } from '../support/browser.js';
import { agUi, aiSdk } from '../support/frames.js';
import { historySite, OWN_STORE, RELOADER } from '../support/history-site.js';
import { startEngine } from './support/engine.js';
import { userOf } from './support/user.js';

const name = process.env.ENGINE;
const SCREENSHOTS = '.cache/browsers';

describe(`the main job in ${name}`, () => {
  let engine;
  let user;
  before(async () => {
    engine = await startEngine(name);
    user = userOf(engine);
    console.log(`${name} ${engine.version}`);
    await engine.setViewport({ width: 1280, height: 860 });
    mkdirSync(SCREENSHOTS, { recursive: true });
  });
  after(() => engine?.close());

  const photograph = async (what) => writeFileSync(`${SCREENSHOTS}/${name}-${what}.png`, await engine.screenshot());
  const hasNoFaults = async () => assert.deepEqual(await user.run(() => window.faults), []);

  async function openDemo(context, query) {
    const outbox = mkdtempSync(join(tmpdir(), 'outbox-'));
    const demo = await startDemo({ port: 0, outbox, paceMs: 2 });
    context.after(() => (demo.close(), rmSync(outbox, { recursive: true })));
    await user.open(`${demo.url}?${query}`);
    return outbox;
  }

  it('streams Markdown with highlighting, math and a diagram', async (context) => {
    await openDemo(context, 'protocol=ai-sdk&theme=dark');
    await user.say('Show markdown');
    await user.sees('math[display=block] mfrac');
    await user.until(
      ({ findAll }) => new Set(findAll('pre span').map((span) => getComputedStyle(span).color)).size > 2,
    );
    await user.until(({ findAll }) => findAll('img').some(({ naturalWidth }) => naturalWidth > 100));
    await user.statusIs('idle');
    await photograph('markdown');
    const atEnd = await user.run(({ findAll }) =>
      findAll('.scroller').map((box) => box.scrollHeight - box.scrollTop - box.clientHeight < 1),
    );
    assert.deepEqual(atEnd, [true], 'The end of the answer is in view.');
    await hasNoFaults();
  });

  it('shows tool cards, a task and artifacts, and sends a mail once it is approved', async (context) => {
    const outbox = await openDemo(context, 'protocol=ag-ui&theme=light');
    await user.say('Write a report');
    await user.sees('tool-call-card');
    await user.statusIs('idle');
    await user.sees('task-panel');
    await user.sees('artifact-viewer');
    await user.sees('td', 'elements');
    await photograph('report');

    await user.say('Mail the team');
    await user.sees('button', 'Approve');
    await photograph('approval');
    assert.deepEqual(readdirSync(outbox), []);
    await user.click('button', 'Approve');
    await user.sees('[part~=message]', 'outbox');
    await user.statusIs('idle');
    assert.equal(readdirSync(outbox).length, 1);
    await hasNoFaults();
  });

  for (const protocol of [agUi, aiSdk]) {
    it(`brings back half an answer as interrupted after a slow reload, over ${protocol.name}`, async (context) => {
      const site = await serveSite(context, {
        body: `<agent-chat persist src="/api" protocol="${protocol.name}"></agent-chat>`,
        api: (_, response) =>
          response
            .writeHead(200, { 'content-type': 'text/event-stream' })
            .write(sse(...protocol.start, ...protocol.text('Half an answer'))),
        // The old page lives on until the new one arrives, which is time enough to store a false failure.
        pageDelayMs: 1_500,
      });
      await user.open(site.url);
      await user.say('Go');
      await user.sees('[part~=message]', 'Half an answer');
      await engine.reload();
      await user.sees('button', 'Retry');
      const { messages, status } = await user.run(({ chat }) => ({ ...chat.getTranscript(), status: chat.status }));
      assert.deepEqual(
        [textIn(messages), messages.at(-1).status, messages.at(-1).error, status],
        ['Half an answer', 'interrupted', undefined, 'idle'],
      );
      assert.equal(site.requests.filter((path) => path === '/api').length, 1);
    });
  }

  const linesIn = () =>
    user.until(
      ({ chat }) =>
        chat?.threads && !chat.threads.opening && chat.getTranscript().messages.map(({ parts }) => parts[0]?.text),
    );
  const CHAT = '<agent-chat persist src="/api"></agent-chat>';

  for (const [where, body] of [
    ['IndexedDB', CHAT],
    ['the tab', CHAT.replace('persist', 'persist="session"')],
    ['a server', CHAT + OWN_STORE],
  ]) {
    it(`loses no word and no draft to reloads in mid-stream, in ${where}`, async (context) => {
      await user.open((await historySite(context, body + RELOADER)).url);
      for (const [round, count] of [1, 2, 9, 30, 95].entries()) {
        await linesIn();
        await user.run(({ findAll }, words) => {
          window.isOld = true;
          findAll('agent-composer')[0].value = `Draft ${words}`;
          setTimeout(window.reloadAt, 0, words);
        }, count);
        await user.until(() => !window.isOld && Boolean(window.reloadAt));
        const lines = (await linesIn()).slice(2 * round);
        assert.deepEqual(lines, [`Count ${count}`, await user.run(() => sessionStorage.shown)]);
        await user.until(({ findAll }, draft) => findAll('textarea')[0]?.value === draft, `Draft ${count}`);
      }
      assert.equal(await user.run(({ chat }) => chat.threads.items.length), 1);
    });
  }

  it('keeps what a server refused through a reload', async (context) => {
    const site = await historySite(context, CHAT + OWN_STORE);
    site.refuses = 'PUT';
    await user.open(site.url);
    await user.say('One');
    await user.sees('[part~=message]', 'Answer 1');
    await user.statusIs('idle');
    await engine.reload();
    assert.deepEqual(await linesIn(), ['One', 'Answer 1']);
    site.refuses = '';
    await user.until(({ chat }) => chat.threads.retry());
  });

  it('has asked for nothing beyond loopback', () => assert.deepEqual(engine.refused, []));
});
