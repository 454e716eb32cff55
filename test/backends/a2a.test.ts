import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { request as httpRequest } from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, it } from 'node:test';
import { SendMessageRequest } from '@a2a-js/sdk';
import { ClientFactory, JsonRpcTransportFactory } from '@a2a-js/sdk/client';
import { partsIn, press, say, seen, serveSite, statusIs, useBrowser } from '../support/browser.js';
import { sample, startServer } from './servers.js';

const open = useBrowser();

const CARD = '/.well-known/agent-card.json';
const QUESTION = 'Which branch should the report cover?';
const REPORT = '# Tests on main\n\nAll 3 tests pass.\n';

// Changes to the manual's server.
const HELD = [
  ['await delay(300);', 'if (index) await released;'],
  [
    'console.log(origin);',
    "const released = new Promise((resolve) => app.get('/release', (_, reply) => resolve(reply.end())));\nconsole.log(origin);",
  ],
];
const NO_STREAMING = [['streaming: true', 'streaming: false']];
const OLD = [
  ["protocolVersion: '1.0'", "protocolVersion: '0.3'"],
  ['userBuilder:', 'legacyCompat: { enabled: true }, userBuilder:'],
];

/** The server, and a page whose origin passes the agent's paths on to it. */
async function start(t, { changes = [], src = '/a2a', entry = 'agent-ui-elements.js' } = {}) {
  const server = await startServer({ 'server.mjs': sample('a2a.md', 'Server', ...changes) });
  t.after(server.close);
  const calls = [];
  const routes = {
    async '/a2a'(request, response) {
      const body = await text(request);
      calls.push(JSON.parse(body));
      const onward = httpRequest(`${server.origin}/a2a`, { method: 'POST', headers: request.headers }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      );
      onward.on('error', () => response.destroy()).end(body);
      response.on('close', () => onward.destroy());
    },
    async [CARD](_request, response) {
      const card = await (await fetch(server.origin + CARD)).text();
      response.end(card.replaceAll(`${server.origin}/`, site.url));
    },
    '/chat': (_request, response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(`<!doctype html><link rel="icon" href="data:,"><script type="module" src="${entry}"></script>${body}`),
  };
  const body = `<agent-chat src="${src}" protocol="a2a" persist></agent-chat>`;
  const site = await serveSite(t, { body, routes });
  const page = await open(entry === 'agent-ui-elements.js' ? site.url : `${site.url}chat`);
  const rpc = async (method, params) => {
    const headers = { 'content-type': 'application/json', 'A2A-Version': '1.0' };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
    return (await (await fetch(`${server.origin}/a2a`, { method: 'POST', headers, body })).json()).result;
  };
  const composer = page.getByRole('textbox', { name: 'Message' });
  return {
    page,
    server,
    site,
    calls,
    methods: () => calls.map(({ method }) => method),
    task: (id = calls[1].params.message.taskId) => rpc('GetTask', { id }),
    release: () => fetch(`${server.origin}/release`),
    async ask(words = 'Write a test report.') {
      await composer.fill(words);
      await composer.press('Enter');
      await statusIs(page, 'waiting_confirmation');
    },
    async answer() {
      await page.getByRole('group', { name: 'Question' }).getByRole('textbox').fill('main');
      await press(page, 'Submit');
    },
  };
}

async function showsReportOnce(page) {
  await seen(page, 'The report is ready.');
  await statusIs(page, 'idle');
  const fields = async (type, read) => (await partsIn(page, type)).map(read);
  assert.deepEqual(await fields('artifact', ({ title, content, incomplete }) => [title, content, !incomplete]), [
    ['report.md', REPORT, true],
  ]);
  assert.deepEqual(await fields('question', ({ message, answer }) => [message, answer]), [[QUESTION, 'main']]);
  assert.deepEqual(await fields('task', ({ status, steps }) => [status, ...steps.map(({ title }) => title)]), [
    ['completed', 'Reading the test runs.', 'Writing the report.'],
  ]);
}

/** Waits for the two chunks that a held server writes. */
async function reportBegins(page) {
  await page.getByText('All 3 tests').waitFor();
}

/** A value with each id replaced by the order in which it first appears. */
function withNumberedIds(value) {
  const ids = new Map();
  const number = (id) => ids.get(id) ?? ids.set(id, ids.size).get(id);
  const sorted = (item) => (item?.constructor === Object ? Object.fromEntries(Object.entries(item).sort()) : item);
  return JSON.parse(
    JSON.stringify(value, (key, item) => (/^(id|(message|task|context)Id)$/.test(key) ? number(item) : sorted(item))),
  );
}

describe('an agent of the A2A SDK', () => {
  it('gets the requests, and keeps the history, that the official client leads to', async (t) => {
    const chat = await start(t);
    await chat.page
      .locator('agent-composer input[type=file]')
      .setInputFiles({ name: 'runs.csv', mimeType: 'text/csv', buffer: Buffer.from('a,b\n') });
    await chat.page.getByText('runs').first().waitFor();
    await chat.ask();
    await chat.answer();
    await showsReportOnce(chat.page);
    await chat.ask('Another, please.');
    const ours = chat.calls.splice(0);

    const client = await new ClientFactory({ transports: [new JsonRpcTransportFactory()] }).createFromUrl(
      chat.site.url,
    );
    const send = async (parts, ids) => {
      const message = { messageId: randomUUID(), role: 'ROLE_USER', parts, ...ids };
      const events = [];
      for await (const { payload } of client.sendMessageStream(SendMessageRequest.fromJSON({ message })))
        events.push(payload.value);
      return events[0];
    };
    const file = { raw: btoa('a,b\n'), filename: 'runs.csv', mediaType: 'text/csv' };
    const { id: taskId, contextId } = await send([{ text: 'Write a test report.' }, file]);
    await send([{ text: 'main' }], { taskId, contextId });
    await send([{ text: 'Another, please.' }], { contextId });

    assert.deepEqual(withNumberedIds(ours), withNumberedIds(chat.calls));
    const [left, leftByClient] = [await chat.task(ours[1].params.message.taskId), await chat.task(taskId)];
    assert.equal(left.history.length, 6);
    assert.deepEqual(withNumberedIds(left), withNumberedIds(leftByClient));
  });

  for (const [name, options, methods] of [
    ['on the lazy entry', { entry: 'agent-ui-elements.lazy.js' }, ['SendStreamingMessage']],
    ['by its card', { src: CARD }, ['SendStreamingMessage']],
    ['without streaming', { changes: NO_STREAMING }, ['SendStreamingMessage', 'SendMessage']],
    ['without streaming, by its card', { changes: NO_STREAMING, src: CARD }, ['SendMessage']],
    ['in 0.3', { changes: OLD }, ['SendStreamingMessage', 'message/stream']],
    ['in 0.3, by its card', { changes: OLD, src: CARD }, ['message/stream']],
    [
      'in 0.3 without streaming',
      { changes: [...OLD, ...NO_STREAMING] },
      ['SendStreamingMessage', 'message/stream', 'message/send'],
    ],
  ]) {
    it(`is answered after a reload, ${name}`, async (t) => {
      const chat = await start(t, options);
      await chat.ask();
      await chat.page.reload();
      await chat.answer();
      await showsReportOnce(chat.page);
      assert.deepEqual(chat.methods(), [...methods, ...methods]);
    });
  }

  it('is rejoined after a reload in the middle of its report', async (t) => {
    const chat = await start(t, { changes: HELD });
    await chat.ask();
    await chat.answer();
    await reportBegins(chat.page);
    await chat.page.reload();
    await statusIs(chat.page, 'streaming');
    await chat.release();
    await showsReportOnce(chat.page);
    assert.deepEqual(chat.methods().slice(2), ['SubscribeToTask']);
  });

  it('gives the report that it finished while the page was closed', async (t) => {
    const chat = await start(t, { changes: HELD });
    await chat.ask();
    await chat.answer();
    await reportBegins(chat.page);
    await chat.page.goto('about:blank');
    await chat.release();
    await chat.page.goto(chat.site.url);
    await showsReportOnce(chat.page);
    assert.deepEqual(chat.methods().slice(2), ['SubscribeToTask', 'GetTask']);
  });

  it('cancels the task on Stop, and starts another in the same context', async (t) => {
    const chat = await start(t, { changes: HELD });
    await chat.ask();
    await chat.answer();
    await reportBegins(chat.page);
    await press(chat.page, 'Stop');
    await chat.ask('Start again.');
    const { status, contextId } = await chat.task();
    assert.equal(status.state, 'TASK_STATE_CANCELED');
    assert.deepEqual(chat.methods().slice(2), ['CancelTask', 'SendStreamingMessage']);
    const { message } = chat.calls.at(-1).params;
    assert.deepEqual([message.contextId, message.taskId], [contextId, undefined]);
  });

  it('cancels the task when its question is skipped', async (t) => {
    const chat = await start(t);
    await chat.ask();
    await press(chat.page, 'Skip');
    await statusIs(chat.page, 'idle');
    assert.equal((await chat.task(chat.calls[1].params.id)).status.state, 'TASK_STATE_CANCELED');
  });

  it('shows the error of an executor that throws', async (t) => {
    const chat = await start(t, { changes: [['if (!task) return', "throw new Error('No test runs.');"]] });
    await say(chat.page, 'Write a test report.', 'error');
    assert.match(await chat.page.getByRole('alert').first().innerText(), /No test runs\./);
  });
});
