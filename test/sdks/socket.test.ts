import assert from 'node:assert/strict';
import { once } from 'node:events';
import { describe, it } from 'node:test';
import { WebSocket, WebSocketServer } from 'ws';
import { AgentClient } from '../../src/entries/core.js';
import { partsOf, textIn, until } from '../support/backend.js';
import { agentRuntime, agUi, aiSdk, ALL_PROTOCOLS } from '../support/frames.js';

/** A real server that answers each message with the next script: frames to send, and functions to call. */
async function serve(t, p, ...scripts) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  const heard = [];
  server.on('connection', (socket) =>
    socket.on('message', (data) => {
      heard.push({ socket, body: JSON.parse(data) });
      for (const step of scripts.shift() ?? []) {
        if (typeof step === 'function') step(socket);
        else
          socket.send(typeof step === 'string' || Buffer.isBuffer(step) ? step : (step.line ?? JSON.stringify(step)));
      }
    }),
  );
  await once(server, 'listening');
  const client = new AgentClient({ src: `ws://127.0.0.1:${server.address().port}`, protocol: p.name, WebSocket });
  t.after(() => (client.close(), server.close()));
  const messages = () => client.store.getSnapshot().messages;
  return { client, server, heard, text: () => textIn(messages()), calls: () => partsOf(messages(), 'tool') };
}

const closed = (socket) => socket.readyState === WebSocket.CLOSED || once(socket, 'close');
const close = (code?, reason?) => (socket) => socket.close(code, reason);

describe('WebSocket', { concurrency: true }, () => {
  for (const p of ALL_PROTOCOLS) {
    const answer = (text) => [...p.start, ...p.text(text), ...p.finish];

    it(`${p.name}: goes three turns, one with a page tool, whether or not the server closes`, async (t) => {
      for (const end of [[], ['[DONE]', close()]]) {
        const calling = [...p.start, ...p.call('c1', 'now', {}), ...p.finish];
        const scripts = [answer('一'), calling, answer('二'), answer('三')].map((frames) => [...frames, ...end]);
        const chat = await serve(t, p, ...scripts);
        chat.client.options.tools = [{ name: 'now', execute: () => 'noon' }];
        for (const text of ['a', 'b', 'c']) assert.deepEqual(await chat.client.send(text), { status: 'completed' });
        assert.deepEqual([chat.text(), chat.heard.length], ['一二三', 4]);
        assert.match(JSON.stringify(chat.heard[2].body), /noon/);
      }
    });

    it(`${p.name}: fails on a close in mid-run, and keeps the text`, async (t) => {
      for (const end of [close(), close(1011, 'Restarting')]) {
        const chat = await serve(t, p, [...p.start, ...p.text('half'), end]);
        assert.deepEqual([(await chat.client.send('Hi')).error.code, chat.text()], ['cut_off', 'half']);
      }
    });
  }

  for (const p of [agUi, aiSdk, agentRuntime]) {
    it(`${p.name}: sends an approval's answer as the next message on the socket`, async (t) => {
      const asking = [...p.start, ...p.call('c1', 'pay', {}), ...p.ask('c1')];
      const chat = await serve(t, p, asking, [...p.result('c1', 'paid'), ...p.finish]);
      void chat.client.send('Hi');
      await until(chat.client.store, ({ status }) => status === 'waiting_confirmation');
      assert.deepEqual(await chat.client.respond('c1', { approved: true }), { status: 'completed' });
      assert.deepEqual([chat.calls()[0].output, chat.heard[1].socket], ['paid', chat.heard[0].socket]);
      assert.match(JSON.stringify(chat.heard[1].body), /"approved":true/);
    });
  }

  it('cancels an open approval before a new message', async (t) => {
    const p = agentRuntime;
    const chat = await serve(t, p, [...p.call('c1', 'pay', {}), ...p.ask('c1')], p.text('unheard'), [
      ...p.text('ok'),
      close(),
    ]);
    void chat.client.send('Hi');
    await until(chat.client.store, ({ waiting }) => waiting.length);
    assert.equal((await chat.client.send('No')).status, 'completed');
    assert.deepEqual([chat.heard[1].body.approved, chat.text()], [false, 'ok']);
  });

  it('closes the socket on Stop, and when the turn is over', async (t) => {
    const chat = await serve(t, agUi, agUi.text('a'), agUi.finish);
    void chat.client.send('Hi');
    await until(chat.client.store, () => chat.text());
    chat.client.stop();
    await closed(chat.heard[0].socket);
    assert.equal((await chat.client.send('Again')).status, 'completed');
    await closed(chat.heard[1].socket);
  });

  it('closes the socket of a waiting approval when another version is shown', async (t) => {
    const asking = [...agUi.start, ...agUi.call('c1', 'pay', {}), ...agUi.ask('c1')];
    const { client, heard } = await serve(t, agUi, [...agUi.start, ...agUi.text('One'), ...agUi.finish], asking);
    await client.send('Hi');
    const answerId = () => client.store.getSnapshot().turn[0].id;
    await client.regenerate(answerId());
    client.selectVersion(answerId(), 0);
    await closed(heard[1].socket);
    assert.equal(client.store.status, 'idle');
  });

  it('reads binary messages and SSE frames, and refuses one that is too large', async (t) => {
    const [a, b, long] = ['你', '好', 'x'.repeat(200)].map((text) => JSON.stringify(agUi.text(text)[0]));
    const chat = await serve(t, agUi, [Buffer.from(a), `data: ${b}\n\n`, long]);
    chat.client.store.limits = { eventSize: 100 };
    assert.deepEqual([(await chat.client.send('Hi')).error.code, chat.text()], ['event_too_large', '你好']);
  });

  it('tells a server that cannot be reached from one that hung up', async (t) => {
    const chat = await serve(t, agUi);
    chat.server.shouldHandle = () => false;
    assert.equal((await chat.client.send('Hi')).error.code, 'network');
  });
});
