import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { literal } from '../../demo/agent/turn.js';
import { sse } from '../support/backend.js';
import { partsIn, press, say, seen, serveSite, statusIs, useBrowser } from '../support/browser.js';
import { demoFor } from '../support/demo.js';
import { chunk } from '../support/frames.js';

const callsIn = async (page) => (await partsIn(page, 'tool')).map(({ name, status }) => `${name} ${status}`);
const threadOf = async (page) => (await partsIn(page, 'text')).map(({ text }) => text).join('\n');
const run = (page, method, ...given) =>
  page.locator('agent-chat').evaluate(async (chat, [name, rest]) => void (await chat[name](...rest)), [method, given]);

/** Stops the run once, as soon as this tool's `count`th call shows. */
const stopAt = (page, tool, count) =>
  page.evaluate(
    ([wanted, nth]) => {
      const chat = document.querySelector('agent-chat');
      const unlisten = chat.store.onEvent(() => {
        if (chat.store.getParts('tool').filter(({ name }) => name === wanted).length < nth) return;
        unlisten();
        chat.stop();
      });
    },
    [tool, count],
  );

describe('what the demo quotes', () => {
  it('has no entity or escape to show up in a copy', () => {
    assert.equal(
      literal('Cite [1, 2] or a*b, <T> and `x` for $5 in R&D, max_tokens and _this_.'),
      'Cite `[1, 2]` or `a*b`, `<T>` and ``` `x` ``` for $5 in R&D, max_tokens and `_this_`.',
    );
  });
});

for (const protocol of ['ag-ui', 'ai-sdk', 'agent-runtime']) {
  describe(`the demo over ${protocol}, when things go wrong`, () => {
    const open = useBrowser();

    async function start(context, options = {}, expected = undefined) {
      const demo = await demoFor(context, options);
      return { ...demo, page: await open(`${demo.url}?protocol=${protocol}`, { expected }) };
    }

    it('does each stopped step of the story again', async (context) => {
      const { page } = await start(context);
      await stopAt(page, 'web_search', 2);
      await run(page, 'send', 'Write a report');
      for (const [tool, count] of [
        ['measure_source', 1],
        ['write_artifact', 2],
      ]) {
        await stopAt(page, tool, count);
        await run(page, 'retry');
      }
      await run(page, 'retry');
      await seen(page, '4 of 4 · Done');
      const artifacts = await partsIn(page, 'artifact');
      assert.ok(JSON.parse(artifacts.findLast(({ id }) => id === 'chart').content).data.values.length > 5);
      assert.match(artifacts.at(-1).content, /\*\*[1-9][\d,]+ lines\*\*.* with \d+%/);
      const [first, second] = (await threadOf(page)).match(/(?<=\[)\d(?=\]$)/gm);
      assert.ok(first < second, 'Two sources have one number.');
    });

    it('drafts to the whole address, and asks nobody to approve a bad one', async (context) => {
      const { page, mails } = await start(context);
      await say(page, "Mail 'o'brien@example.com'.", 'waiting_confirmation');
      await press(page, 'Approve');
      await seen(page, "Sent to o'brien@example.com");
      await statusIs(page, 'idle');
      for (const address of ['a@b.c', 'josé@example.com', 'bob@localhost']) await run(page, 'send', `Mail ${address}`);
      const failed = (await partsIn(page, 'tool')).slice(1);
      assert.deepEqual(
        failed.map(({ status, approval, error }) => [status, approval, error]),
        Array(3).fill(['failed', undefined, 'The call failed. to: Enter an email address, such as name@example.com.']),
      );
      assert.equal((await threadOf(page)).match(/could not be sent/g).length, 3);
      assert.equal(mails().length, 1);
    });

    it('shows a mail that could not be written as failed, and keeps the conversation', async (context) => {
      const { page } = await start(context, { outbox: 'package.json/outbox' });
      await run(page, 'send', 'Write a report');
      await page.evaluate(() =>
        document.querySelector('agent-chat').store.apply({ type: 'artifact-edit', id: 'report', content: '# Mine' }),
      );
      const kept = () => Promise.all(['artifact', 'reasoning', 'source'].map((type) => partsIn(page, type)));
      const before = await kept();
      await say(page, 'Mail the report', 'waiting_confirmation');
      await press(page, 'Approve');
      await seen(page, 'could not be sent');
      const { status, error } = (await partsIn(page, 'tool')).at(-1);
      assert.equal(status, 'failed');
      assert.match(error, /^The call failed\. ENOTDIR.*$/);
      assert.deepEqual(await kept(), before);
      assert.doesNotMatch(await threadOf(page), /The user edited/);
      await seen(page, '4 of 4 · Done');
    });

    it('leaves no task behind a mail that was denied or passed over', async (context) => {
      const { page } = await start(context);
      await say(page, 'Mail the team', 'waiting_confirmation');
      await press(page, 'Deny');
      await seen(page, 'not sent');
      await say(page, 'Mail the team', 'waiting_confirmation');
      await run(page, 'send', 'Limits');
      await seen(page, 'The manual covers');
      assert.equal(await page.locator('task-panel:visible').count(), 0);
      assert.doesNotMatch(await threadOf(page), /&#|not sent[^]*not sent/);
    });

    it('asks again on Retry for a mail that was stopped before its approval', async (context) => {
      const { page, mails } = await start(context);
      await page.evaluate(() => {
        const chat = document.querySelector('agent-chat');
        const unlisten = chat.store.onEvent(({ type }) => type === 'approval-request' && (unlisten(), chat.stop()));
      });
      await run(page, 'send', 'Mail the team');
      await run(page, 'retry');
      await press(page, 'Approve');
      await seen(page, 'Sent to team@example.com');
      assert.equal(mails().length, 1);
    });

    for (const [isSent, words] of [
      [true, 'Sent to team@example.com'],
      [false, 'may have been sent'],
    ]) {
      it(`says "${words}" of an approved mail whose result never came, and does not ask again`, async (context) => {
        const { page, mails } = await start(context);
        for (const next of [['retry'], ['send', 'Did the mail go?']]) {
          await page.evaluate(() => document.querySelector('agent-chat').threads.open());
          await say(page, 'Mail the team', 'waiting_confirmation');
          const held = new Promise((resolve) => page.route('**/api/**', resolve, { times: 1 }));
          await press(page, 'Approve');
          const route = await held;
          if (isSent) await (await route.fetch()).body();
          await press(page, 'Stop');
          await run(page, ...next);
          await seen(page, words);
          assert.deepEqual(await callsIn(page), ['send_mail canceled']);
          assert.doesNotMatch(await threadOf(page), /not sent/);
        }
        assert.equal(mails().length, isSent ? 2 : 0);
      });
    }

    it('marks an answer that the token limit cut, and offers no half mail', async (context) => {
      const call = { name: 'send_mail', arguments: '{"to":"a@example.com","subject":"Hi","body":"Half' };
      const deltas = [
        { content: 'Half an' },
        { tool_calls: [{ index: 0, id: 'c', type: 'function', function: call }] },
      ];
      const api = (_body, response) => {
        const frames = [chunk({ role: 'assistant', ...deltas.shift() }), chunk({}, 'length')];
        const reply = frames.map((frame) => ({ id: `r${deltas.length}`, ...frame }));
        response.writeHead(200, { 'content-type': 'text/event-stream' }).end(sse(...reply, '[DONE]'));
      };
      const provider = await serveSite(context, { body: '', api });
      const env = { OPENAI_API_KEY: 'test-key', OPENAI_BASE_URL: provider.url, OPENAI_MODEL: 'local-model' };
      const { page } = await start(context, { env });
      await run(page, 'send', 'Hello');
      await seen(page, 'Half an');
      await page
        .getByText(/(token|length) limit/)
        .first()
        .waitFor();
      await run(page, 'send', 'Mail it');
      assert.deepEqual(await callsIn(page), protocol === 'agent-runtime' ? [] : ['send_mail canceled']);
    });

    if (protocol === 'agent-runtime') {
      it('keeps an approval open when its edit has a bad address', async (context) => {
        const { page, mails } = await start(context, {}, /status of 422/);
        await say(page, 'Mail the team', 'waiting_confirmation');
        await page.locator('tool-call-card').getByRole('button', { name: 'Edit' }).click();
        const recipient = page.getByRole('textbox', { name: 'To', exact: true });
        await recipient.fill('nobody');
        await press(page, 'Approve');
        await seen(page, 'Enter an email address');
        await recipient.fill('lead@example.org');
        await press(page, 'Approve');
        await seen(page, 'Sent to lead@example.org');
        assert.equal(mails().length, 1);
      });
    }
  });
}
