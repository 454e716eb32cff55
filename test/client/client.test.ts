import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentClient } from '../../src/entries/core.js';
import { openReply, reply, sse, streamOf, textIn, until } from '../support/backend.js';
import { connect, play } from '../support/client.js';
import { agUi, aiSdk, MAIL } from '../support/frames.js';

const answer = (text) => reply(...agUi.start, ...agUi.text(text), ...agUi.finish);
const errorFor = async (response) => (await connect(agUi, response).client.send('Hi')).error;

describe('errors', () => {
  it('tells a network fault from an HTTP error and from the agent’s own', async () => {
    const replies = [
      new TypeError('Failed to fetch'),
      new Response('No', { status: 401 }),
      reply(...agUi.error('Busy')),
    ];
    const errors = await Promise.all(replies.map(errorFor));
    assert.deepEqual(
      errors.map(({ code, httpStatus }) => [code, httpStatus]),
      [
        ['network', undefined],
        ['http', 401],
        ['overloaded', undefined],
      ],
    );
  });

  const bodies = [
    '  额度已用完\n',
    '"额度已用完"',
    '{"error":"额度已用完"}',
    '{"error":{"message":"额度已用完","code":"quota"}}',
    '{"statusCode":429,"error":"Too Many Requests","message":["额度已用完"]}',
    '{"detail":[{"loc":["body"],"msg":"额度已用完"}]}',
    '{"title":"Too Many Requests","detail":"额度已用完"}',
    '{"errors":[{"message":"额度已用完"}]}',
    '{"code":1,"msg":"额度已用完"}',
    'event: error\r\ndata: {"type":"error","errorText":"额度已用完"}\r\n\r\n',
  ];
  for (const body of bodies) {
    it(`shows the server’s message in ${JSON.stringify(body)}`, async () => {
      assert.deepEqual(await errorFor(new Response(body, { status: 429 })), {
        code: 'http',
        message: '额度已用完',
        httpStatus: 429,
      });
    });
  }

  it('gives the status where an error page or an empty body says nothing', async () => {
    for (const body of ['<!doctype html><h1>Bad gateway</h1>', '', '{}']) {
      assert.equal((await errorFor(new Response(body, { status: 502 }))).message, 'The server answered with HTTP 502.');
    }
  });

  it('names an HTML page, even one that never ends', async () => {
    const page = openReply();
    page.writeRaw('\n<!DOCTYPE html>\n<title>Sign in</title>');
    assert.match((await errorFor(page)).message, /HTML page/);
    assert.ok(page.isCanceled);
  });

  it('shows the start of a response that is no stream, and an error inside a 200', async () => {
    assert.match((await errorFor(new Response('Hello there'))).message, /not an event stream.*Hello there/);
    assert.match((await errorFor(Response.json({ answer: 42 }))).message, /not an event stream.*"answer":42/);
    assert.equal((await errorFor(Response.json({ error: { message: 'No key' } }))).message, 'No key');
    assert.equal((await errorFor(streamOf(['event: error\ndata: It broke\n\n']))).message, 'It broke');
    assert.equal((await errorFor(new Response(null, { status: 204 }))).code, 'cut_off');
  });

  it('names what is wrong with the settings', async () => {
    const codeFor = async (options) => (await new AgentClient(options).send('Hi')).error.code;
    assert.equal(await codeFor({}), 'no_agent');
    assert.equal(await codeFor({ src: '/a', protocol: 'smoke-signals' }), 'unknown_protocol');
    assert.equal(await codeFor({ src: '/a', headers: () => Promise.reject(new Error('No token')) }), 'bad_request');
    assert.equal(await codeFor({ src: '/a', headers: { 'x-name': 'a\r\nb: c' } }), 'bad_request');
  });

  it('keeps the user’s message through a failure, and leaves nothing of an empty attempt after a retry', async () => {
    const chat = connect(agUi, new TypeError('offline'), answer('Back'));
    await chat.client.send('Hi');
    chat.client.clearError();
    assert.deepEqual(
      [chat.store.status, chat.messages().map(({ status }) => status)],
      ['idle', ['completed', 'failed']],
    );
    await chat.client.retry();
    assert.deepEqual(
      chat.messages().map(({ parts }) => parts[0].text),
      ['Hi', 'Back'],
    );
  });
});

describe('limits', () => {
  it('refuses an event past the size limit before it ends, and keeps what came first', async () => {
    const live = openReply(...agUi.text('kept'));
    const chat = connect(agUi, live);
    chat.store.limits = { eventSize: 2 ** 20 };
    live.writeRaw(`data: {"delta":"${'x'.repeat(2 ** 20)}`);
    assert.match((await chat.client.send('Hi')).error.message, /limit of 1 MB \(eventSize\)/);
    assert.equal(chat.text(), 'kept');
  });

  it('refuses a frame that nests too deeply, and only the card for input that does', async () => {
    const deep = '['.repeat(100_000) + ']'.repeat(100_000);
    assert.equal((await errorFor(reply(`{"type":"STATE_SNAPSHOT","snapshot":${deep}}`))).code, 'too_deep');
    const [start, args, end] = agUi.call('c', 'look', {});
    const chat = await play(agUi, [start, { ...args, delta: deep }, end], agUi.finish);
    assert.deepEqual([chat.result.status, chat.parts('tool')[0].cause.code], ['completed', 'too_deep']);
  });
});

describe('requests', () => {
  it('reads the protocol’s name in any case and with any separator', async () => {
    for (const name of ['AI-SDK', ' ai_sdk ', 'aisdk'])
      assert.equal((await play(name, aiSdk.finish)).result.status, 'completed');
  });

  it('asks for headers and body afresh, and lets the host’s headers win in any case', async () => {
    const chat = connect(agUi, answer('1'), answer('2'));
    let count = 0;
    Object.assign(chat.client.options, {
      credentials: 'include',
      headers: async () => ({ Authorization: `Bearer ${++count}`, accept: 'text/plain', skipped: undefined }),
      body: () => ({ tenant: 'a' }),
      context: [{ description: 'Page', value: { path: '/' } }],
    });
    await chat.client.send('1', { body: { mode: 'deep' } });
    await chat.client.send('2');
    const [first, second] = chat.requests;
    assert.deepEqual(second.init.headers, {
      'Content-Type': 'application/json',
      Authorization: 'Bearer 2',
      accept: 'text/plain',
    });
    assert.deepEqual(
      [first.body.forwardedProps, second.body.forwardedProps],
      [{ tenant: 'a', mode: 'deep' }, { tenant: 'a' }],
    );
    assert.deepEqual(
      [first.init.credentials, first.body.context],
      ['include', [{ description: 'Page', value: '{"path":"/"}' }]],
    );
    assert.equal(first.body.threadId, second.body.threadId);
    assert.notEqual(first.body.runId, second.body.runId);
  });

  it('sends nothing for blank text, or after a stop while the headers were awaited', async () => {
    const chat = connect(agUi);
    await chat.client.send(' \n');
    assert.deepEqual(chat.messages(), []);
    chat.client.options.headers = async () => (chat.client.stop(), {});
    assert.deepEqual(await chat.client.send('Hi'), { status: 'interrupted' });
    await new Promise(setImmediate);
    assert.equal(chat.requests.length, 0);
  });
});

describe('the end of a run', () => {
  it('goes from submitted through streaming to idle, and reports the end once', async () => {
    const chat = connect(agUi, answer('a'));
    const [seen, ends] = [new Set(), []];
    chat.client.onRunEnd = (result) => ends.push(result);
    const sent = chat.client.send('Hi');
    seen.add(chat.store.status);
    chat.store.subscribe(() => seen.add(chat.store.status));
    await sent;
    assert.deepEqual([[...seen], ends], [['submitted', 'streaming', 'idle'], [{ status: 'completed' }]]);
  });

  it('completes when the connection stays open, and still takes what comes later', async () => {
    const live = openReply(...aiSdk.text('a'), ...aiSdk.finish);
    const chat = connect(aiSdk, live);
    assert.deepEqual(await chat.client.send('Hi'), { status: 'completed' });
    live.write(...aiSdk.carry('title', 'A title'));
    live.close();
    await until(chat.store, ({ status }) => status === 'idle' && chat.parts('data').length);
    assert.deepEqual(
      chat.messages().map(({ status }) => status),
      ['completed', 'completed'],
    );
  });

  it('does not mind a connection that breaks after the finishing event', async () => {
    const live = openReply(...agUi.text('a'), ...agUi.finish);
    const chat = connect(agUi, live);
    const sent = chat.client.send('Hi');
    await until(chat.store, () => chat.text());
    await new Promise(setImmediate);
    live.break();
    assert.deepEqual(await sent, { status: 'completed' });
  });

  it('never writes into a conversation that was restored meanwhile, and runs on past a bad transcript', async () => {
    const live = openReply(...agUi.text('old'));
    const chat = connect(agUi, live);
    const sent = chat.client.send('Hi');
    await until(chat.store, () => chat.text());
    assert.throws(() => chat.client.restore({ version: 2 }), /newer/);
    assert.equal(chat.store.status, 'streaming');
    live.writeRaw(sse(...agUi.text(' more')));
    chat.client.restore({ version: 1, id: 'other', messages: [], state: {} });
    assert.deepEqual(await sent, { status: 'interrupted' });
    await new Promise(setImmediate);
    assert.deepEqual([chat.messages(), chat.store.status], [[], 'idle']);
  });

  it('lets a subscriber stop at one event, and send at the end', async () => {
    const chat = connect(agUi, reply(...agUi.text('a'), ...agUi.text('b')), answer('c'));
    const next = new Promise((resolve) =>
      chat.store.onEvent((event) => {
        if (event.text === 'a') chat.client.stop();
        if (event.status === 'interrupted') resolve(chat.client.send('2'));
      }),
    );
    assert.deepEqual([await chat.client.send('1'), await next], [{ status: 'interrupted' }, { status: 'completed' }]);
    assert.equal(chat.text(), 'ac');
  });
});

for (const p of [agUi, aiSdk]) {
  describe(`${p.name}: several approvals`, () => {
    const calls = [
      ...p.start,
      ...p.call('a', 'send_mail', MAIL),
      ...p.call('b', 'send_mail', MAIL),
      ...p.ask('a', 'b'),
    ];

    it('resumes once, when all are decided', async () => {
      const chat = connect(p, reply(...calls), reply(...p.result('b', 'Sent'), ...p.finish));
      await chat.client.send('Hi');
      assert.deepEqual(await chat.client.respond('b', { approved: true }), { status: 'waiting_confirmation' });
      assert.equal(chat.requests.length, 1);
      await chat.client.respond('a', { approved: false });
      assert.deepEqual(JSON.stringify(chat.requests[1].body).match(/"approved":\w+/g), [
        '"approved":false',
        '"approved":true',
      ]);
      assert.deepEqual(chat.statuses(), ['denied', 'completed']);
    });

    it('waits for the response to end when they are decided early', async () => {
      const live = openReply(...calls);
      const chat = connect(p, live, reply(...p.result('a', 'A'), ...p.result('b', 'B'), ...p.finish));
      const sent = chat.client.send('Hi');
      await until(chat.store, ({ waiting }) => waiting.length === 2);
      const statuses = new Set();
      chat.store.subscribe(() => chat.requests.length < 2 && statuses.add(chat.store.status));
      for (const id of ['a', 'b']) void chat.client.respond(id, { approved: true });
      live.close();
      assert.deepEqual([await sent, chat.requests.length, statuses.has('idle')], [{ status: 'completed' }, 2, false]);
    });

    it('does not run one that was approved when the user moves on from the other', async () => {
      const chat = connect(p, reply(...calls), reply(...p.finish));
      await chat.client.send('Hi');
      await chat.client.respond('a', { approved: true });
      await chat.client.send('Never mind');
      assert.deepEqual(chat.statuses(), ['canceled', 'canceled']);
      assert.doesNotMatch(JSON.stringify(chat.requests[1].body), /"approved":true|resolved|may or may not/);
    });
  });
}

describe('an agent of the host’s own', () => {
  it('gets the conversation and the answers, and completes by ending', async () => {
    const seen = [];
    const client = new AgentClient({
      async *agent({ trigger, messages, answers }) {
        seen.push([trigger, messages.length, answers]);
        if (trigger === 'answer') return yield { type: 'tool-result', toolCallId: 'c', output: 'Sent' };
        yield { type: 'text-delta', text: 'Sure.' };
        yield { type: 'tool-input', toolCallId: 'c', name: 'send_mail', input: MAIL };
        yield { type: 'approval-request', toolCallId: 'c', approval: { id: 'ap', editable: true } };
      },
    });
    await client.send('Hi');
    assert.deepEqual(await client.respond('ap', { approved: true, input: { to: 'b' } }), { status: 'completed' });
    assert.deepEqual(seen, [
      ['send', 1, []],
      ['answer', 2, [{ id: 'ap', answer: { approved: true, input: { to: 'b' } } }]],
    ]);
  });

  it('fails with what it throws, and keeps what it gave', async () => {
    const client = new AgentClient({
      async *agent() {
        yield { type: 'text-delta', text: 'half' };
        throw Object.assign(new Error('No credit'), { code: 'credit' });
      },
    });
    assert.deepEqual((await client.send('Hi')).error, { code: 'credit', message: 'No credit' });
    assert.equal(textIn(client.store.getSnapshot().messages), 'half');
  });
});
