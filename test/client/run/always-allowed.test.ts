import assert from 'node:assert/strict';
import { test } from 'node:test';
import { reply } from '../../support/backend.js';
import { connect } from '../../support/client.js';
import { agUi, PROTOCOLS } from '../../support/frames.js';

const ALWAYS = { approved: true, always: true };
const asks = (wire, id, name = 'ping') => reply(...wire.start, ...wire.call(id, name, {}), ...wire.ask(id));
const says = (wire, ...frames) => reply(...wire.start, ...frames, ...wire.finish);
const waitingIn = ({ store }) => store.getSnapshot().waiting.map(({ id }) => id);

function allowing(wire, ...replies) {
  const connected = connect(wire.name, ...replies);
  connected.client.options.alwaysAllow = true;
  return connected;
}

for (const wire of PROTOCOLS) {
  test(`${wire.name}: approves later calls of that tool once each, and of no other`, async () => {
    const { client, requests } = allowing(wire, asks(wire, 'a'), asks(wire, 'b'), asks(wire, 'c', 'other'));
    const answered = [];
    client.store.onEvent(({ type, id }) => type === 'answer' && answered.push(id));
    await client.send('Go');
    assert.equal((await client.respond('a', ALWAYS)).status, 'waiting_confirmation');
    assert.deepEqual([answered, waitingIn(client), requests.length], [['a', 'b'], ['c'], 3]);
  });
}

test('runs page tools, with those that already wait', async () => {
  const call = (id) => agUi.call(id, 'ping', { id });
  const { client } = allowing(agUi, says(agUi, ...call('a'), ...call('b')), says(agUi, ...call('c')), says(agUi));
  const ran = [];
  client.options.tools = [{ name: 'ping', needsApproval: true, execute: ({ id }) => ran.push(id) }];
  await client.send('Go');
  const ended = new Promise((resolve) => (client.onRunEnd = resolve));
  await client.respond('a', ALWAYS);
  assert.deepEqual([await ended, ran], [{ status: 'completed' }, ['a', 'b', 'c']]);
});

const endings = {
  'it is revoked': (client) => client.alwaysAllowed.revoke('ping'),
  'the conversation changes': (client) => client.restore({ version: 1, id: 'other', messages: [], state: {} }),
  'the host turns it off': (client) => (client.options.alwaysAllow = false),
};
for (const [when, end] of Object.entries(endings)) {
  test(`asks again when ${when}`, async () => {
    const { client } = allowing(agUi, asks(agUi, 'a'), says(agUi, ...agUi.result('a', 'ok')), asks(agUi, 'b'));
    await client.send('Go');
    await client.respond('a', ALWAYS);
    end(client);
    await client.send('Again');
    assert.deepEqual(waitingIn(client), ['b']);
  });
}

test('leaves an answer that could not be sent to the user', async () => {
  const { client, requests } = allowing(agUi, asks(agUi, 'a'), asks(agUi, 'b'), new TypeError('offline'));
  await client.send('Go');
  assert.equal((await client.respond('a', ALWAYS)).status, 'failed');
  assert.deepEqual([waitingIn(client), requests.length], [['b'], 3]);
});

test('asks again after as many rounds as toolRounds allows', async () => {
  const { client } = allowing(agUi, ...['a', 'b', 'c', 'd'].map((id) => asks(agUi, id)));
  client.store.limits = { toolRounds: 2 };
  await client.send('Go');
  await client.respond('a', ALWAYS);
  assert.deepEqual(waitingIn(client), ['d']);
});
