import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import client from '../../src/client/eager.js';
import { register } from '../../src/core/registry/registry.js';
import { Session } from '../../src/session/session.js';
import standIns from '../../src/session/stand-ins.js';
import { eventually } from '../support/memory.js';

for (const feature of [client, standIns]) register(feature);

const text = (text) => ({ type: 'text-delta', messageId: 'a', id: 't', text });
const artifact = { type: 'artifact', messageId: 'a', artifact: { id: 'doc', content: 'One' } };
const todos = {
  type: 'tool-input',
  toolCallId: 'c',
  name: 'write_todos',
  input: { todos: [{ content: 'Pack', status: 'in_progress' }] },
};
const call = { type: 'tool-input', toolCallId: 'd', name: 'search', input: {} };

/** A session whose rare reducers load when the test says so. `replies` are the events of each response in turn. */
function start(t, ...replies) {
  t.mock.method(console, 'warn', () => undefined);
  const attempts = [];
  const reducers = () => new Promise((resolve, reject) => attempts.push({ resolve, reject }));
  const unregister = register({ services: { reducers } });
  const requests = [];
  const session = new Session({
    async *agent(request) {
      yield* replies[requests.push(request) - 1];
    },
  });
  t.after(() => (session.close(), unregister()));
  const next = async () => {
    await eventually(() => attempts.length);
    return attempts.shift();
  };
  const { store } = session;
  return {
    ...{ session, store, attempts, requests },
    open: async () => (await next()).resolve(import('../../src/core/store/rare-reducers.js')),
    fail: async () => (await next()).reject(new Error('Offline, on purpose.')),
    types: () => store.getSnapshot().turn.flatMap(({ parts }) => parts.map(({ type }) => type)),
  };
}

/** The transcript after one response. */
async function recorded(t, events) {
  const { session, store, open } = start(t, events);
  await Promise.all([session.send('Hi'), open()]);
  return store.getTranscript();
}

describe('a store whose rare reducers have not loaded', () => {
  it('takes a plain answer with a call, and loads nothing', async (t) => {
    const { session, attempts, types } = start(t, [call, { type: 'tool-result', toolCallId: 'd' }, text('Hello')]);
    assert.deepEqual(await session.send('Hi'), { status: 'completed' });
    assert.deepEqual([types(), attempts], [['tool', 'text'], []]);
  });

  for (const [name, event, type] of [
    ['an artifact', artifact, 'artifact'],
    ['a mapped call', todos, 'task'],
    ['data that is a task', { type: 'data', name: 'Task', data: { title: 'Pack' } }, 'task'],
  ]) {
    it(`reads on after ${name} once they are there`, async (t) => {
      const { session, store, open, attempts, types } = start(t, [text('Hello'), event, call]);
      const result = session.send('Hi');
      await eventually(() => attempts.length);
      assert.deepEqual(types(), ['text']);
      await open();
      assert.deepEqual(await result, { status: 'completed' });
      assert.equal(store.getParts(type).length, 1);
      assert.equal(store.getParts('tool').at(-1).id, 'd');
    });
  }

  it('fails the run when two loads fail, and goes on after Retry', async (t) => {
    const { session, open, fail, types } = start(t, [artifact], [artifact]);
    const [failed] = await Promise.all([session.send('Hi'), fail().then(fail)]);
    assert.equal(failed.error.code, 'load_failed');
    const [retried] = await Promise.all([session.retry(), open()]);
    assert.deepEqual([retried.status, types()], ['completed', ['artifact']]);
  });

  it('keeps the order of what a page applies, through a failed load', async (t) => {
    const { store, open, fail } = start(t);
    store.apply({ type: 'state-snapshot', state: { list: [] } });
    store.apply({ type: 'state-patch', patch: [{ op: 'add', path: '/list/-', value: 1 }] });
    store.apply(text('Hello'));
    store.apply(artifact);
    await fail();
    await eventually(() => store.getSnapshot().error?.code === 'load_failed');
    const applied = [];
    store.onEvent(({ type }) => applied.push(type));
    await open();
    await eventually(() => applied.length);
    assert.deepEqual(applied, ['error-clear', 'state-patch', 'text-delta', 'artifact']);
    assert.deepEqual(store.getSnapshot().state, { list: [1] });
  });

  it('restores at once, and sends a message only after the edit before it', async (t) => {
    const transcript = await recorded(t, [artifact]);
    const { session, store, open } = start(t, [text('Good')]);
    session.restore(transcript);
    assert.deepEqual(store.getTranscript(), transcript);
    session.editArtifact('doc', 'Two');
    assert.throws(() => session.restore({}), TypeError);
    register({ services: { 'edit-notes': () => import('../../src/client/run/edit-notes.js') } });
    const [result] = await Promise.all([session.send('Look'), open()]);
    assert.equal(result.status, 'completed');
    const [, answer, message] = store.getSnapshot().messages;
    assert.deepEqual([answer.parts.at(-1).content, message.parts[0].text], ['Two', 'Look']);
  });

  it('regenerates once they are there', async (t) => {
    const { session, store, open, requests } = start(t, [text('One')], [text('Two')]);
    await session.send('Hi');
    const result = session.regenerate('a');
    assert.equal(requests.length, 1);
    await open();
    assert.deepEqual(await result, { status: 'completed' });
    assert.equal(store.getSnapshot().branches[0].messages[0].parts[0].text, 'One');
  });

  it('adds a call to the running step of a restored plan', async (t) => {
    const transcript = await recorded(t, [todos]);
    const { session, store, open } = start(t);
    session.restore(transcript);
    store.apply(call);
    await open();
    await eventually(() => store.getPart('tool', 'd'));
    assert.deepEqual(store.getParts('task')[0].steps[0].toolCallIds, ['d']);
  });
});
