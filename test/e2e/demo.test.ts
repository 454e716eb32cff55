import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { partsIn, press, say, seen, serveSite, statusIs, useBrowser } from '../support/browser.js';
import { sse } from '../support/backend.js';
import { demoFor } from '../support/demo.js';

const callsIn = async (page) => (await partsIn(page, 'tool')).map(({ name, status }) => `${name} ${status}`);

describe('the demo', () => {
  const open = useBrowser();

  for (const protocol of ['ai-sdk', 'ag-ui', 'agent-runtime']) {
    it(`holds a whole conversation over ${protocol}`, async (context) => {
      const { url, mails } = await demoFor(context);
      const page = await open(`${url}?protocol=${protocol}`);
      await page.getByText('scripted model').waitFor();

      await say(page, 'How are images kept safe?');
      await page
        .locator('[part=text]')
        .getByRole('link', { name: /^Source 1: / })
        .waitFor();
      await statusIs(page, 'idle');
      assert.equal(await page.locator('.math').count(), 0);

      await say(page, 'Mail ops@example.org', 'waiting_confirmation');
      assert.deepEqual(mails(), []);
      await page.getByRole('button', { name: 'Approve' }).dblclick();
      await seen(page, 'It is in the outbox');
      await statusIs(page, 'idle');

      await say(page, 'Mail the team', 'waiting_confirmation');
      await press(page, 'Deny');
      await seen(page, 'not sent');
      await statusIs(page, 'idle');

      await say(page, 'Mail the team', 'waiting_confirmation');
      await say(page, 'Show me a failure', 'waiting_confirmation');
      await press(page, 'Send now');
      await statusIs(page, 'error');
      assert.match(await page.getByRole('alert').textContent(), /overloaded/);
      await press(page, 'Retry');
      await seen(page, 'This time it went through');
      assert.doesNotMatch(JSON.stringify(await partsIn(page, 'text')), /break off on purpose/);

      assert.deepEqual(
        mails().map(({ to }) => to),
        ['ops@example.org'],
      );
      assert.deepEqual(await callsIn(page), [
        'web_search completed',
        'send_mail completed',
        'send_mail denied',
        'send_mail canceled',
      ]);
    });

    it(`stops in the middle of a call over ${protocol}, and goes on in Chinese`, async (context) => {
      const { url, mails } = await demoFor(context, { paceMs: 25 });
      const page = await open(`${url}?protocol=${protocol}&lang=zh`);
      await page.evaluate(() => {
        const chat = document.querySelector('agent-chat');
        const unlisten = chat.store.onEvent(({ type }) => type.startsWith('tool-input') && (unlisten(), chat.stop()));
      });
      await say(page, '给团队发一封邮件');
      await seen(page, '邮件如下');
      assert.deepEqual(await callsIn(page), ['send_mail canceled']);
      await say(page, '演示一次故障', 'error');
      await page.getByRole('button', { name: '重试' }).waitFor();
      assert.deepEqual(mails(), []);
    });
  }

  it("runs on a model behind OpenAI's API when the environment names one", async (context) => {
    const asked = [];
    const call = {
      index: 0,
      id: 'c1',
      type: 'function',
      function: { name: 'web_search', arguments: '{"query":"images"}' },
    };
    const provider = await serveSite(context, {
      body: '',
      api: (body, response, { headers }) => {
        asked.push({ ...body, authorization: headers.authorization });
        const delta = asked.length === 1 ? { tool_calls: [call] } : { content: `Reply ${asked.length}` };
        const chunk = { id: `r${asked.length}`, choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] };
        response.writeHead(200, { 'content-type': 'text/event-stream' }).end(sse(chunk, '[DONE]'));
      },
    });
    const env = { OPENAI_API_KEY: 'test-key', OPENAI_BASE_URL: provider.url, OPENAI_MODEL: 'local-model' };
    const page = await open((await demoFor(context, { env })).url);
    await page.getByText('on local-model').waitFor();
    await say(page, 'Hello');
    await say(page, 'Again');
    await seen(page, 'Reply 3');
    const { model, authorization, messages } = asked[2];
    assert.deepEqual([model, authorization], ['local-model', 'Bearer test-key']);
    assert.deepEqual(
      messages.map(({ role }) => role),
      ['system', 'user', 'assistant', 'tool', 'assistant', 'user'],
    );
    assert.match(messages[3].content, /"url":"\/docs\/.+image/i);
  });

  it('tells a proxy not to buffer its streams', async (context) => {
    const { url } = await demoFor(context);
    const body = JSON.stringify({
      threadId: 't',
      runId: 'r',
      session_id: 's',
      tools: [],
      context: [],
      messages: [{ id: 'u', role: 'user', content: 'Hello' }],
    });
    for (const path of ['ag-ui', 'agent-runtime/chat']) {
      const headers = { 'content-type': 'application/json' };
      const response = await fetch(`${url}api/${path}`, { method: 'POST', body, headers });
      await response.text();
      assert.deepEqual([response.status, response.headers.get('x-accel-buffering')], [200, 'no']);
    }
  });

  it('refuses a form post and names what is wrong with a bad request', async (context) => {
    const { url } = await demoFor(context);
    const post = (type) => fetch(`${url}api/ag-ui`, { method: 'POST', body: '{}', headers: { 'content-type': type } });
    assert.equal((await post('text/plain')).status, 415);
    assert.match((await (await post('application/json')).json()).error.message, /threadId/);
  });
});
