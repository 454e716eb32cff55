import assert from 'node:assert/strict';
import { once } from 'node:events';
import { describe, it } from 'node:test';
import { WebSocket, WebSocketServer } from 'ws';
import { AgentClient, AgentStore, Recorder } from '../../src/entries/core.js';
import { partsOf, textIn, until } from '../support/backend.js';
import { rpcProtocol } from '../support/duplex-protocols.js';
import { eventually } from '../support/sessions.js';

/** An agent that does the handshake, and leaves each prompt to `onPrompt`. */
async function start(t, onPrompt, limits?) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const [sockets, heard] = [[], []];
  server.on('connection', (socket) => {
    const sessionId = `s${sockets.push(socket)}`;
    const send = (message) => socket.send(JSON.stringify(message));
    let turn;
    socket.on('message', (text) => {
      const { id, method, params, result } = JSON.parse(text);
      heard.push(method ?? result.outcome);
      if (method === 'initialize' || method === 'session/new') send({ id, result: { sessionId } });
      else if (method === 'session/cancel') turn.onCancel?.();
      else if (!method) turn.onDecision?.(result.outcome, id);
      else {
        turn = {
          ...params,
          socket,
          update: (params) => send({ method: 'session/update', params }),
          say: (text) => turn.update({ text }),
          // Each side numbers its own requests, so this id is also the prompt's.
          ask: (call, askId = id) => send({ id: askId, method: 'session/request_permission', params: { call } }),
          end: (error?) => send(error ? { id, error } : { id, result: {} }),
        };
        onPrompt(turn);
      }
    });
  });
  const src = `ws://127.0.0.1:${server.address().port}/`;
  const client = new AgentClient({ src, protocol: rpcProtocol, WebSocket }, new AgentStore({ limits }));
  t.after(() => {
    client.close();
    for (const socket of sockets) socket.terminate();
    server.close();
  });
  const { store } = client;
  const messages = () => store.getTranscript().messages;
  return {
    client,
    store,
    sockets,
    heard,
    text: () => textIn(messages()),
    statuses: () => partsOf(messages(), 'tool').map(({ status }) => status),
    isClosed: (index) => eventually(() => sockets[index]?.readyState === WebSocket.CLOSED),
  };
}

function echo(turn) {
  turn.say(`${turn.sessionId}:${turn.prompt} `);
  turn.end();
}
const HANDSHAKE = ['initialize', 'session/new'];

describe('a duplex protocol on a WebSocket', () => {
  it('keeps one socket and one session across turns, and after the agent’s own error', async (t) => {
    const chat = await start(t, (turn) => (turn.prompt === 'b' ? turn.end({ message: 'Busy' }) : echo(turn)));
    assert.equal((await chat.client.send('a')).status, 'completed');
    assert.equal((await chat.client.send('b')).error.message, 'Busy');
    assert.equal((await chat.client.send('c')).status, 'completed');
    assert.equal(chat.text(), 's1:a s1:c ');
    assert.deepEqual(chat.heard, [...HANDSHAKE, ...Array(3).fill('session/prompt')]);
  });

  it('sends each decision once, in mid-turn, and shows what arrives meanwhile', async (t) => {
    const chat = await start(t, (turn) => {
      turn.ask('one');
      turn.ask('two', 99);
      turn.say('Waiting');
      turn.onDecision = (_outcome, id) => (id === 99 ? turn.end() : turn.update({ call: 'one', output: 'ok' }));
    });
    const result = chat.client.send('a');
    await until(chat.store, () => chat.text() === 'Waiting');
    assert.equal(chat.store.status, 'waiting_confirmation');
    void chat.client.respond('one', { approved: true });
    assert.equal((await chat.client.respond('one', { approved: false })).error.code, 'not_waiting');
    await until(chat.store, () => chat.statuses()[0] === 'completed');
    void chat.client.respond('two', { approved: false });
    assert.equal((await result).status, 'completed');
    assert.deepEqual(chat.statuses(), ['completed', 'denied']);
    assert.deepEqual(chat.heard, [...HANDSHAKE, 'session/prompt', 'allow', 'reject']);
  });

  it('cancels on Stop, and keeps the stopped turn’s late messages out of the next', async (t) => {
    const chat = await start(t, (turn) => {
      if (turn.prompt === 'b') return echo(turn);
      turn.ask('one');
      turn.onCancel = () => (turn.say('late'), turn.end());
    });
    const stopped = chat.client.send('a');
    await until(chat.store, ({ waiting }) => waiting.length);
    chat.client.stop();
    assert.equal(chat.store.status, 'idle');
    assert.equal((await chat.client.send('b')).status, 'completed');
    assert.equal((await stopped).status, 'interrupted');
    assert.equal(chat.text(), 's1:b ');
    assert.deepEqual(chat.heard, [...HANDSHAKE, 'session/prompt', 'session/cancel', 'cancelled', 'session/prompt']);
  });

  for (const [name, cancel] of [
    ['has no cancel', undefined],
    ['fails to cancel', () => Promise.reject(new Error('No'))],
    ['never finishes canceling', () => new Promise(() => undefined)],
  ]) {
    it(`connects anew after Stop if the protocol ${name}`, async (t) => {
      const chat = await start(t, (turn) => (turn.prompt === 'a' ? turn.say('half ') : echo(turn)));
      chat.client.options.protocol = { connect: (link) => ({ ...rpcProtocol.connect(link), cancel }) };
      void chat.client.send('a');
      await until(chat.store, chat.text);
      await chat.client.send('b');
      assert.equal(chat.text(), 'half s2:b ');
      await chat.isClosed(0);
    });
  }

  for (const [name, leave] of Object.entries({
    close: ({ client }) => client.close(),
    restore: ({ client }) => client.restore({ version: 1, id: 'other', messages: [] }),
    branch: ({ client, store }) => client.regenerate(store.getSnapshot().messages.at(-1).id),
    'a new src': ({ client }) => ((client.options.src += '?again'), client.send('again')),
  })) {
    it(`ends the connection and its state on ${name}`, async (t) => {
      const chat = await start(t, echo);
      await chat.client.send('a');
      await leave(chat);
      await chat.isClosed(0);
      await chat.client.send('b');
      assert.match(chat.text(), /s2:b $/);
    });
  }

  it('fails a turn whose socket closes, and connects anew for Retry', async (t) => {
    for (const close of [(socket) => socket.close(1000), (socket) => socket.close(1011)]) {
      const chat = await start(t, (turn) =>
        turn.sessionId === 's1' ? (turn.say('half'), close(turn.socket)) : echo(turn),
      );
      assert.equal((await chat.client.send('a')).error.code, 'cut_off');
      assert.equal(chat.text(), 'half');
      assert.equal((await chat.client.retry()).status, 'completed');
      assert.equal(chat.text(), 's2:a ');
    }
  });

  it('connects anew when the server closed between turns', async (t) => {
    const chat = await start(t, echo);
    const made = [];
    chat.client.options.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        made.push(this);
      }
    };
    await chat.client.send('a');
    chat.sockets[0].close();
    await once(made[0], 'close');
    await chat.client.send('b');
    assert.equal(chat.text(), 's1:a s2:b ');
  });

  for (const [code, limits, onPrompt] of [
    ['event_too_large', { eventSize: 200 }, (turn) => turn.say('x'.repeat(200))],
    ['reply_too_large', { replySize: 2000 }, (turn) => Array.from({ length: 50 }, () => turn.say('x'))],
    ['too_deep', { jsonDepth: 3 }, (turn) => turn.say([[[[]]]])],
    ['stalled', { stallNotice: 100, stallTimeout: 300 }, () => undefined],
  ]) {
    it(`fails with ${code}, and closes the socket`, async (t) => {
      const chat = await start(t, onPrompt, limits);
      assert.equal((await chat.client.send('a')).error.code, code);
      await chat.isClosed(0);
    });
  }

  it('holds each turn, and not the whole conversation, to the size limit', async (t) => {
    const chat = await start(t, echo, { replySize: 1000 });
    for (let turn = 0; turn < 10; turn++) assert.equal((await chat.client.send('a')).status, 'completed');
  });

  it('opens no socket to another origin', async (t) => {
    const [chat, other] = [await start(t, echo), await start(t, echo)];
    chat.client.options.protocol = {
      connect: (link) => rpcProtocol.connect({ ...link, socket: () => link.socket(other.client.options.src) }),
    };
    assert.match((await chat.client.send('a')).error.message, /not the origin of "src"/);
    assert.equal(other.sockets.length, 0);
  });

  it('shows both directions to the recorder', async (t) => {
    const chat = await start(t, echo);
    const recorder = new Recorder(chat.store);
    await chat.client.send('a');
    const { entries } = recorder.getRecording();
    const raw = (kind) =>
      entries
        .filter((entry) => entry.kind === kind)
        .map(({ raw }) => raw)
        .join();
    assert.match(raw('request'), /initialize[^]*session\/new[^]*session\/prompt/);
    assert.match(raw('frame'), /s1:a/);
  });
});
