import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentClient } from '../../../src/entries/core.js';
import { openReply, reply, sse, streamOf, textIn, until } from '../../support/backend.js';
import { connect } from '../../support/client.js';
import { agentRuntime, agUi, aiSdk } from '../../support/frames.js';

const texts = (p, ...pieces) => pieces.flatMap((piece) => p.text(piece));
const numbered = (frames, from) => frames.map((frame, index) => `id: ${from + index}\n${sse(frame)}`).join('');
const delayIs = (reason) => (snapshot) => snapshot.delay?.reason === reason;
const headerOf = ({ init }, name) => new Headers(init.headers).get(name);

describe('resuming', () => {
  const head = [...aiSdk.start, ...texts(aiSdk, 'ha', 'ha'), ...aiSdk.call('c1', 'look', {}), ...aiSdk.result('c1', 1)];
  const tail = [...aiSdk.text('End', '1'), ...aiSdk.finish];
  const resumptions = {
    'a replay from the start': [...head, ...tail],
    'a replay in other pieces': [
      { type: 'start', messageId: 'new' },
      head[1],
      ...texts(aiSdk, 'h', 'aha'),
      ...head.slice(4),
      ...tail,
    ],
    'the rest alone': tail,
  };
  for (const [name, frames] of Object.entries(resumptions)) {
    it(`takes ${name} with nothing twice and no second run`, async () => {
      const chat = connect(aiSdk, streamOf([`${sse(...head)}data: {"type":"te`]));
      chat.resumed.push(reply(...frames));
      let token = 0;
      chat.client.options.headers = async () => ({ Authorization: `Bearer ${++token}` });
      assert.deepEqual(await chat.client.send('Hi'), { status: 'completed' });
      assert.deepEqual([chat.text(), chat.statuses(), chat.messages().length], ['hahaEnd', ['completed'], 2]);
      assert.equal(chat.gets[0].url, `http://agent.test/api/chat/${chat.store.getSnapshot().id}/stream`);
      assert.deepEqual([chat.requests.length, headerOf(chat.gets[0], 'authorization')], [1, 'Bearer 2']);
    });
  }

  it('goes by Last-Event-ID, whether the server goes on, overlaps or starts over', async () => {
    const frames = [...agUi.start, ...texts(agUi, 'a', 'a', 'a', 'b'), ...agUi.finish];
    for (const from of [3, 2, 1, 0]) {
      const chat = connect(agUi, streamOf([numbered(frames.slice(0, 3), 0)]));
      chat.resumed.push(streamOf([numbered(frames.slice(from), from)]));
      assert.equal((await chat.client.send('Hi')).status, 'completed');
      assert.deepEqual([chat.text(), headerOf(chat.gets[0], 'last-event-id')], ['aaab', '2']);
    }
  });

  it('skips the events without an id that followed the last one with one', async () => {
    const chat = connect(agUi, streamOf([numbered(agUi.start, 0), sse(...texts(agUi, 'a', 'a'))]));
    chat.resumed.push(reply(...texts(agUi, 'a', 'a', 'a'), ...agUi.finish));
    await chat.client.send('Hi');
    assert.equal(chat.text(), 'aaa');
  });

  it('reports the cut at once where the server cannot resume', async () => {
    const refusals = [
      new Response(null, { status: 204 }),
      new Response(null, { status: 405 }),
      new Response('<!doctype html>'),
      Response.json({ error: 'Not found' }),
      reply(...head),
    ];
    for (const refusal of refusals) {
      const chat = connect(aiSdk, reply(...head));
      chat.resumed.push(refusal);
      assert.equal((await chat.client.send('Hi')).error.code, 'cut_off');
      assert.deepEqual([chat.text(), chat.gets.length, chat.store.getSnapshot().delay], ['haha', 1, undefined]);
    }
  });

  it('makes no try when told not to, or where there is no way', async () => {
    for (const [p, resume] of [[aiSdk, 'off'], [agUi]]) {
      const chat = connect(p, reply(...p.start, ...p.text('a')));
      chat.client.options.resume = resume;
      assert.deepEqual([(await chat.client.send('Hi')).error.code, chat.gets], ['cut_off', []]);
    }
  });

  it('backs off, says so, and lets Stop end it', async () => {
    const chat = connect(aiSdk, reply(...head));
    const live = openReply(...head, tail[0]);
    chat.resumed.push(new Response(null, { status: 503 }), live, new TypeError('offline'));
    const result = chat.client.send('Hi');
    await until(chat.store, delayIs('reconnecting'));
    await until(chat.store, ({ messages, delay }) => !delay && textIn(messages) === 'hahaEnd');
    live.break();
    await until(chat.store, delayIs('reconnecting'));
    chat.client.stop();
    assert.deepEqual([await result, chat.text(), chat.requests.length], [{ status: 'interrupted' }, 'hahaEnd', 1]);
  });
});

describe('stalls', () => {
  it('are reported, until any byte arrives', async () => {
    const live = openReply(...agUi.start);
    const chat = connect(agUi, live);
    chat.store.limits = { stallNotice: 5 };
    const result = chat.client.send('Hi');
    await until(chat.store, delayIs('stalled'));
    live.writeRaw(': still here\n\n');
    await until(chat.store, delayIs(undefined));
    live.write(...agUi.finish);
    live.close();
    assert.equal((await result).status, 'completed');
  });

  it('fail the run in the end, and keep the text', async () => {
    const never = () => new Promise(() => undefined);
    async function* agent() {
      yield { type: 'text-delta', text: 'a' };
      await never();
    }
    const live = openReply(...agUi.start, ...agUi.text('a'));
    for (const [first, options, text] of [
      [live, {}, 'a'],
      [never, {}, ''],
      [never, { agent }, 'a'],
    ]) {
      const chat = connect(agUi, first);
      Object.assign(chat.client.options, options);
      chat.store.limits = { stallTimeout: 20 };
      assert.match((await chat.client.send('Hi')).error.message, /0.02 seconds \(stallTimeout\).*X-Accel-Buffering/);
      assert.equal(chat.text(), text);
    }
    assert.equal(live.isCanceled, true);
  });

  it('are not reported while an approval waits', async (t) => {
    t.mock.timers.enable({ apis: ['setTimeout'] });
    const chat = connect(agentRuntime, openReply(...agentRuntime.call('c1', 'pay', {}), ...agentRuntime.ask('c1')));
    void chat.client.send('Hi');
    await until(chat.store, ({ waiting }) => waiting.length);
    for (let minute = 0; minute < 20; minute++)
      await new Promise((resolve) => (t.mock.timers.tick(60_000), setImmediate(resolve)));
    assert.deepEqual([chat.store.status, chat.store.getSnapshot().delay], ['waiting_confirmation', undefined]);
    chat.client.stop();
  });
});

describe('Retry-After', () => {
  const busy = (headers) => new Response('{"error":{"message":"Slow down"}}', { status: 429, headers });

  it('gives way to a valid retry-after-ms', async () => {
    for (const [value, seconds] of [['1500', 1.5], ['0'], ['', 30], ['soon', 30], ['-5', 30], ['Infinity', 30]]) {
      const { error } = await connect(agUi, busy({ 'Retry-After': '30', 'retry-after-ms': value })).client.send('Hi');
      assert.equal(error.retryAfter, seconds);
    }
  });

  it("is read as seconds or as a date by the server's clock", async () => {
    const date = 'Mon, 01 Jan 2024 00:00:00 GMT';
    const cases = [['30', 30], ['1.5', 1.5], ['Mon, 01 Jan 2024 00:02:00 GMT', 120], ['soon'], ['0'], ['-5']];
    for (const [value, seconds] of cases) {
      const { error } = await connect(agUi, busy({ 'Retry-After': value, date })).client.send('Hi');
      assert.deepEqual([error.message, error.retryAfter], ['Slow down', seconds]);
    }
  });

  it('holds the next request until then', async () => {
    let sentAt;
    const chat = connect(agUi, busy({ 'Retry-After': '0.1' }), () => ((sentAt = Date.now()), reply(...agUi.finish)));
    const { error } = await chat.client.send('Hi');
    assert.equal((await chat.client.retry()).status, 'completed');
    assert.ok(sentAt >= error.retryAt);
  });

  it('lets Stop end the wait, however long', async () => {
    const chat = connect(agUi, busy({ 'Retry-After': '9999999999' }));
    await chat.client.send('Hi');
    const result = chat.client.send('Again');
    await until(chat.store, delayIs('held'));
    chat.client.stop();
    assert.deepEqual([await result, chat.requests.length], [{ status: 'interrupted' }, 1]);
  });
});

describe("a host's own", () => {
  const protocol = {
    encode: ({ messages, maxTokens }) => ({ question: textIn([{ ...messages.at(-1), role: 'assistant' }]), maxTokens }),
    createDecoder: () => ({
      decode: ({ word, last }) => [
        last ? { type: 'run-end', status: 'completed' } : { type: 'text-delta', text: word },
      ],
    }),
  };

  it('protocol works over HTTP', async () => {
    const chat = connect(agUi, reply({ word: 'Yes' }, { last: true }));
    Object.assign(chat.client.options, { protocol, maxTokens: 5 });
    assert.equal((await chat.client.send('Hi')).status, 'completed');
    assert.deepEqual([chat.text(), chat.requests[0].body], ['Yes', { question: 'Hi', maxTokens: 5 }]);
  });

  it('transport carries any protocol, and its faults are told apart', async () => {
    const cases = [
      [[...agUi.text('a'), JSON.stringify(agUi.finish[0]), new Error('unread')], undefined],
      [agUi.text('a'), 'cut_off'],
      [[...agUi.text('a'), new Error('port closed')], 'cut_off'],
      [[new Error('no port')], 'network'],
    ];
    for (const [events, code] of cases) {
      const client = new AgentClient({
        async *transport() {
          for (const event of events) yield event instanceof Error ? Promise.reject(event) : event;
        },
      });
      assert.equal((await client.send('Hi')).error?.code, code);
      assert.equal(textIn(client.store.getSnapshot().messages), code === 'network' ? '' : 'a');
    }
  });

  it('token limit is refused unless it is a whole number', async () => {
    const chat = connect(agUi);
    chat.client.options.maxTokens = NaN;
    assert.match((await chat.client.send('Hi')).error.message, /max-tokens/);
  });
});
