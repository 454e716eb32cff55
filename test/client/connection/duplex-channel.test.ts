import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { describe, it } from 'node:test';
import { AgentClient, AgentStore } from '../../../src/entries/core.js';
import { register } from '../../../src/entries/extend.js';
import { partsOf, streamOf, textIn, until } from '../../support/backend.js';
import { threadProtocol } from '../../support/duplex-protocols.js';
import { eventually } from '../../support/sessions.js';

const event = (name, data) => `event: ${name}\ndata: ${JSON.stringify(data)}\n\n`;
const say = (text) => event('messages', [text, {}]);
const END = event('lifecycle', 'completed');

/** A server with one thread. `onCommand` gives what to write to its event stream, and `routes` replace its own. */
async function serve(t, onCommand, routes = {}) {
  const [requests, streams] = [[], []];
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    const route = request.url.split('/').at(-1);
    requests.push({ route, url: request.url, method: request.method, headers: request.headers, body });
    if (routes[route]) return routes[route](response);
    if (route === 'events') {
      streams.push(response);
      return response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
    }
    if (route === 'cancel') streams.at(-1).write(say('late') + END);
    if (route === 'commands') streams.at(-1).write(onCommand(body));
    response.end(route === 'cancel' ? '' : JSON.stringify({ url: 'threads/t', runId: 'r1' }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return {
    src: `http://127.0.0.1:${server.address().port}/api/`,
    requests,
    streams,
    routes: () => requests.map(({ route }) => route),
  };
}

function connect(t, { src }, options = {}, limits?) {
  const client = new AgentClient({ src, protocol: threadProtocol, ...options }, new AgentStore({ limits }));
  t.after(() => client.close());
  const messages = () => client.store.getTranscript().messages;
  return { client, store: client.store, text: () => textIn(messages()), calls: () => partsOf(messages(), 'tool') };
}

const echo = ({ input }) => say(input) + END;

describe('a duplex protocol over HTTP', () => {
  it('holds one event stream across turns, under a registered name', async (t) => {
    t.after(register({ protocols: { 'my-threads': async () => ({ default: threadProtocol }) } }));
    const server = await serve(t, echo);
    const chat = connect(t, server, { protocol: 'MyThreads' });
    await chat.client.send('a');
    assert.equal((await chat.client.send('b')).status, 'completed');
    assert.equal(chat.text(), 'ab');
    assert.deepEqual(server.routes(), ['threads', 'events', 'commands', 'commands']);
    chat.client.close();
    await eventually(() => server.streams[0].destroyed);
  });

  it('carries a decision in the next request, also after a reload', async (t) => {
    const server = await serve(t, ({ answers }) => (answers ? event('tools', 'sent') : event('input', 'i1')) + END);
    const before = connect(t, server);
    assert.equal((await before.client.send('a')).status, 'waiting_confirmation');
    const chat = connect(t, server);
    chat.client.restore(before.store.getTranscript());
    assert.equal((await chat.client.respond('i1', { approved: true })).status, 'completed');
    assert.deepEqual(server.requests.at(-1).body, { answers: [{ id: 'i1', answer: { approved: true } }] });
    assert.deepEqual(
      chat.calls().map(({ output }) => output),
      ['sent'],
    );
  });

  it('cancels on Stop, even if the client closes at once', async (t) => {
    const server = await serve(t, () => say('half'));
    const chat = connect(t, server);
    void chat.client.send('a');
    await until(chat.store, chat.text);
    chat.client.stop();
    chat.client.close();
    await eventually(() => server.streams[0].destroyed);
    const { method, url } = server.requests.at(-1);
    assert.equal(`${method} ${url}`, 'POST /api/threads/t/runs/r1/cancel');
    assert.equal(chat.text(), 'half');
  });

  it('cancels nothing on close, and resumes the response on a later page', async (t) => {
    const replay = (response) => response.end(say('One ') + say('two') + END);
    const server = await serve(t, () => say('One '), { replay });
    const before = connect(t, server);
    void before.client.send('a');
    await until(before.store, before.text);
    const [transcript, { bookmark }] = [before.store.getTranscript(), before.client];
    before.client.close();
    await eventually(() => server.streams[0].destroyed);
    const chat = connect(t, server);
    chat.client.restore(transcript);
    chat.client.resume(bookmark);
    await until(chat.store, ({ turn }) => turn.at(-1)?.status === 'completed');
    assert.equal(chat.text(), 'One two');
    assert.deepEqual(server.routes(), ['threads', 'events', 'commands', 'replay']);
  });

  it('gives every request the host’s headers, credentials and fetch', async (t) => {
    const server = await serve(t, echo);
    const seen = [];
    let tokens = 0;
    const chat = connect(t, server, {
      headers: () => ({ 'X-Key': String(++tokens) }),
      credentials: 'include',
      fetch: (url, init) => (seen.push(init.credentials), fetch(url, init)),
    });
    await chat.client.send('a');
    assert.deepEqual(seen, Array(3).fill('include'));
    assert.deepEqual(
      server.requests.map(({ headers }) => `${headers['x-key']} ${headers['thread-version']} ${headers.accept}`),
      ['1 1 application/json', '2 1 text/event-stream', '3 1 application/json'],
    );
  });

  it('gives none of them to another origin that the server names', async (t) => {
    const other = await serve(t, echo);
    const server = await serve(t, echo, { threads: (response) => response.end(`{"url":"${other.src}t"}`) });
    const { mock } = t.mock.method(globalThis, 'fetch');
    const chat = connect(t, server, {
      headers: { 'X-Key': 'secret' },
      credentials: 'include',
      fetch: (url, init) => fetch(url, { ...init, headers: { ...init.headers, 'X-Wrapper': 'secret' } }),
    });
    assert.equal((await chat.client.send('a')).status, 'completed');
    assert.deepEqual(other.routes(), ['events', 'commands']);
    assert.doesNotMatch(JSON.stringify(other.requests), /secret/);
    assert.deepEqual(
      mock.calls.map(({ arguments: [, init] }) => init.credentials),
      ['include', 'omit', 'omit'],
    );
  });

  for (const [name, options] of [
    ['headers', { headers: { 'X-Key': 'secret' } }],
    ['fetch', { fetch: (url, init) => fetch(url, { ...init, headers: { 'X-Key': 'secret' } }) }],
  ]) {
    it(`follows no redirect with the host’s ${name}`, async (t) => {
      const other = await serve(t, echo);
      const threads = (response) => response.writeHead(307, { location: `${other.src}threads` }).end();
      const chat = connect(t, await serve(t, echo, { threads }), options);
      assert.equal((await chat.client.send('a')).error.code, 'network');
      assert.deepEqual(other.requests, []);
    });
  }

  it('cancels on the old server with the old token, after the agent was changed', async (t) => {
    const [old, next] = [await serve(t, () => say('a')), await serve(t, echo)];
    const chat = connect(t, old, { headers: { 'X-Key': 'old' } });
    void chat.client.send('a');
    await eventually(() => chat.text() === 'a');
    Object.assign(chat.client.options, { src: next.src, headers: { 'X-Key': 'next' } });
    await chat.client.send('b');
    await eventually(() => old.routes().includes('cancel'));
    assert.deepEqual([...new Set(old.requests.map(({ headers }) => headers['x-key']))], ['old']);
  });

  for (const [code, routes, limits] of [
    ['http', { commands: (response) => response.writeHead(409).end('{"detail":"Busy"}') }],
    ['html_reply', { threads: (response) => response.end(' <html>Sign in') }],
    ['html_reply', { events: (response) => response.end('<html>Sign in'), commands: (response) => response.end() }],
    ['cut_off', { events: (response) => response.end(say('a')), commands: (response) => response.end() }],
    ['event_too_large', { threads: (response) => response.end(`"${'x'.repeat(200)}"`) }, { eventSize: 100 }],
    ['stalled', { threads: () => undefined }, { stallNotice: 50, stallTimeout: 100 }],
  ]) {
    it(`fails with ${code} from ${Object.keys(routes)[0]}, and Retry starts afresh`, async (t) => {
      const chat = connect(t, await serve(t, echo, routes), {}, limits);
      const { error } = await chat.client.send('a');
      assert.equal(error.code, code);
      if (code === 'http') assert.deepEqual([error.message, error.httpStatus], ['Busy', 409]);
      for (const route of Object.keys(routes)) routes[route] = undefined;
      chat.store.limits.stallTimeout = Infinity;
      assert.equal((await chat.client.retry()).status, 'completed');
      assert.equal(chat.text(), 'a');
    });
  }

  it('takes an SSE comment for a sign of life', async (t) => {
    const server = await serve(t, () => say('a'));
    const chat = connect(t, server, {}, { stallNotice: 20 });
    void chat.client.send('a');
    await until(chat.store, ({ delay }) => chat.text() && delay?.reason === 'stalled');
    const cleared = until(chat.store, ({ delay }) => !delay);
    server.streams[0].write(': ping\n\n');
    assert.equal((await cleared).running, true);
  });

  it('hears Stop during a flood', async (t) => {
    const fetch = async (url) =>
      url.endsWith('events') ? streamOf([say('x').repeat(200_000) + END]) : Response.json({ url: 't' });
    const chat = connect(
      t,
      { src: 'http://agent.test/' },
      { fetch, protocol: { connect: (link) => ({ run: threadProtocol.connect(link).run }) } },
    );
    const result = chat.client.send('a');
    await until(chat.store, chat.text);
    setTimeout(() => chat.client.stop());
    assert.equal((await result).status, 'interrupted');
  });

  it('reopens an approval whose decision could not be sent in mid-turn', async (t) => {
    let failures = 1;
    let decide;
    const decided = new Promise((resolve) => (decide = resolve));
    const agent = {
      async *run() {
        yield { type: 'tool-input', toolCallId: 'c', name: 'mail', input: {} };
        yield { type: 'approval-request', toolCallId: 'c', approval: { id: 'c' }, pauses: true };
        yield { type: 'tool-result', toolCallId: 'c', output: await decided };
        yield { type: 'run-end', status: 'completed' };
      },
      async answer(_id, answer) {
        if (failures--) throw new Error('Try again');
        decide(answer);
      },
    };
    const chat = connect(t, { src: 'http://agent.test/' }, { protocol: { connect: () => agent } });
    void chat.client.send('a');
    await until(chat.store, ({ waiting }) => waiting.length);
    assert.equal((await chat.client.respond('c', { approved: true })).error.message, 'Try again');
    assert.equal(chat.calls()[0].status, 'waiting_confirmation');
    assert.equal((await chat.client.retry()).status, 'completed');
    assert.deepEqual(chat.calls()[0].output, { approved: true });
  });
});
