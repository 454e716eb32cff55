import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentStore } from '../../../src/entries/core.js';
import { ended, storeAfter, userMessage } from '../../support/client.js';

const artifact = (fields) => ({ type: 'data', name: 'artifact', data: { id: 'a', ...fields } });
const versionsIn = (store) =>
  store.getParts('artifact').map(({ id, version, content }) => `${id}${version} ${content}`);
const versionsAfter = (...events) => versionsIn(storeAfter(...events));

describe('an artifact', () => {
  it('gets a version for new content, but not for the same again', () => {
    const updates = ['one', 'one', 'two', 'one', ''].map((content) => artifact({ content }));
    assert.deepEqual(versionsAfter(...updates), ['a1 one', 'a2 two', 'a3 one', 'a4 ']);
  });

  it('appends a delta to the latest version of its own id', () => {
    const updates = [
      { content: 'x' },
      { content: 'y', delta: '1' },
      { id: 'b', delta: 'z' },
      { delta: '2' },
      { delta: '2' },
    ];
    assert.deepEqual(versionsAfter(...updates.map(artifact)), ['a1 x', 'a2 y122', 'b1 z']);
  });

  it('is one version when it is announced, streamed and then sent whole', () => {
    const updates = [{ title: 'Notes' }, { delta: 'a' }, { delta: 'b' }, { content: 'ab' }];
    assert.deepEqual(versionsAfter(...updates.map(artifact)), ['a1 ab']);
    assert.deepEqual(versionsAfter(artifact({ title: 'Notes' }), artifact({ content: 'ab' })), ['a1 ab']);
  });

  it('inherits the fields that a new version omits, and leaves the old version alone', () => {
    const first = { title: 'Tool', mediaType: 'text/x-python', language: 'python', content: 'one' };
    assert.deepEqual(storeAfter(artifact(first), artifact({ title: 'Script', content: 'two' })).getParts('artifact'), [
      { type: 'artifact', id: 'a', version: 1, ...first },
      { type: 'artifact', id: 'a', version: 2, ...first, title: 'Script', content: 'two' },
    ]);
  });

  it('guesses a missing type from the language or the title', () => {
    const typeFor = (fields) => storeAfter(artifact({ content: '', ...fields })).getPart('artifact', 'a').mediaType;
    assert.equal(typeFor({ title: 'Page.HTML' }), 'text/html');
    assert.equal(typeFor({ title: 'notes.md', language: 'python' }), 'text/plain');
    assert.equal(typeFor({ title: 'Plan for 2.0' }), 'text/markdown');
  });

  it('puts a version in the message that made it, and counts on after a restore', () => {
    const store = new AgentStore();
    store.apply({ type: 'restore', transcript: storeAfter(artifact({ content: 'one' }), ended()).getTranscript() });
    [userMessage('u2'), { type: 'run-start' }, artifact({ content: 'two' })].forEach(store.apply);
    const versions = store.getSnapshot().messages.map(({ parts }) => parts[0].version);
    assert.deepEqual(versions, [undefined, 1, undefined, 2]);
  });

  it('takes the id of its carrier, which may be sent again or patched', () => {
    const carried = (data) => ({ type: 'data', name: 'artifact', id: 'c', data });
    const store = storeAfter(carried({ content: 'x' }), carried({ delta: 'y' }), carried({ delta: 'y' }));
    store.apply({
      type: 'data-patch',
      name: 'artifact',
      id: 'c',
      patch: [{ op: 'add', path: '/title', value: 'New' }],
    });
    assert.deepEqual([versionsIn(store), store.getPart('artifact', 'c').title], [['c1 xyy'], 'New']);
    assert.deepEqual(store.getParts('data'), []);
  });

  it('leaves a value that is no update as data', () => {
    for (const data of [null, 'text', { id: 'a' }, { id: 'a', content: { rows: [] } }]) {
      const { parts } = storeAfter({ type: 'data', name: 'artifact', data }).getSnapshot().turn[0];
      assert.deepEqual(parts, [{ type: 'data', name: 'artifact', data }]);
    }
  });
});
