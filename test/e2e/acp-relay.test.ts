// The guards of the relay in examples/acp, and the life of its agent's processes.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { get } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, it } from 'node:test';
import { startRelay } from '../support/acp-relay.js';
import { eventually } from '../support/memory.js';

const { WebSocket } = createRequire(new URL('../../examples/acp/', import.meta.url))('ws');

/** It notes its own and its child's process id, repeats each line, and has to be killed. */
const AGENT = `
  const child = require('child_process').spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)']);
  require('fs').writeFileSync(process.pid + ' ' + child.pid, '');
  process.on('SIGTERM', () => {});
  setInterval(() => {}, 1000);
  console.log('A notice');
  require('readline').createInterface({ input: process.stdin }).on('line', (line) => line === '{}' ? process.exit() : console.log(line));
`;

function scratch(t, name = 'relay-') {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), name)));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function relayFor(t, command = [process.execPath, '-e', AGENT], name?) {
  const cwd = scratch(t, name);
  const relay = await startRelay(['--cwd', cwd, ...command]);
  t.after(relay.close);
  const { origin, host, port, search } = new URL(relay.url);
  return {
    ...{ ...relay, origin, host, port, search },
    connect: (query = search, headers = { origin }) => new WebSocket(`ws://${host}/acp${query}`, { headers }),
    fetch: async (path, headers = {}) => (await once(get({ host: '127.0.0.1', port, path, headers }), 'response'))[0],
    pids: () => readdirSync(cwd).flatMap((file) => file.split(' ').map(Number)),
  };
}

async function echo(socket, message = '{"a":\n1}') {
  await once(socket, 'open');
  socket.send(message);
  return String((await once(socket, 'message'))[0]);
}

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // In a container, nobody may collect a process whose parent has gone.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

describe('the ACP example’s relay', () => {
  it('passes each message as one line, and keeps other output from the page', async (t) => {
    assert.equal(await echo((await relayFor(t)).connect()), '{"a": 1}');
  });

  it('listens on loopback, with a new token for each start', async (t) => {
    const relays = [await relayFor(t), await relayFor(t)];
    // It prints the address that its socket is bound to.
    assert.deepEqual(
      relays.map(({ url }) => new URL(url).hostname),
      ['127.0.0.1', '127.0.0.1'],
    );
    const [first, second] = relays.map(({ url }) => new URL(url).searchParams.get('token'));
    assert.ok(first.length >= 43 && first !== second);
  });

  it('starts no agent without the token, the origin and the host', async (t) => {
    const { connect, origin, port, search, pids } = await relayFor(t);
    const other = `other.test:${port}`;
    for (const [query, headers] of [
      ['', { origin }],
      ['?token=', { origin }],
      [`?token=${'é'.repeat(43)}`, { origin }],
      [`?token=${'a'.repeat(43)}`, { origin }],
      [search, {}],
      [search, { origin: 'null' }],
      [search, { origin: 'http://127.0.0.1:1' }],
      [search, { origin: `http://${other}`, host: other }],
      [search, { origin, host: other }],
    ]) {
      await assert.rejects(once(connect(query, headers), 'open'), /403/);
    }
    await echo(connect());
    assert.equal(pids().length, 2);
  });

  it('serves its page only with the token, and no file but the library’s', async (t) => {
    const { fetch, search } = await relayFor(t, undefined, 'a"<b>-');
    const page = await fetch(`/${search}`);
    assert.match(await text(page), /cwd="[^"<]*a&#34;&#60;b&#62;-/);
    assert.equal(page.headers['referrer-policy'], 'no-referrer');
    for (const [status, path, headers] of [
      [200, '/agent-ui-elements.js'],
      [403, '/'],
      [403, '/?token=wrong'],
      [403, `/${search}`, { host: 'other.test' }],
      [403, '//'],
      [404, '/../eslint.config.js'],
      [404, '/..%2Feslint.config.js'],
    ]) {
      assert.equal((await fetch(path, headers)).resume().statusCode, status, path);
    }
  });

  for (const [name, end] of Object.entries({
    'its socket closes': (_relay, socket) => socket.close(),
    'the relay is interrupted': ({ child, exited }) => (child.kill('SIGINT'), exited),
    'the relay is terminated': ({ close }) => close(),
    'the agent exits, and closes the socket': (_relay, socket) => (socket.send('{}'), once(socket, 'close')),
  })) {
    it(`stops the agent and its commands when ${name}`, async (t) => {
      const relay = await relayFor(t);
      const socket = relay.connect();
      await echo(socket);
      const pids = relay.pids();
      assert.deepEqual(pids.map(isRunning), [true, true]);
      await end(relay, socket);
      await eventually(() => !pids.some(isRunning));
    });
  }

  it('tells the page that the agent could not be started', async (t) => {
    const socket = (await relayFor(t, ['no-such-agent'])).connect();
    assert.match(JSON.parse((await once(socket, 'message'))[0]).error.message, /could not be started.*no-such-agent/);
  });

  it('explains wrong arguments', async (t) => {
    for (const [args, message] of [
      [[], /Usage/],
      [['--cwd', join(scratch(t), 'missing'), 'agent'], /There is no folder/],
      [['--host=any', 'agent'], /Unknown option/],
    ]) {
      const { exited, output } = await startRelay(args);
      assert.equal((await exited)[0], 1);
      assert.match(output(), message);
    }
  });
});
