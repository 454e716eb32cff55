import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { AgentStore } from '../../../src/entries/core.js';
import { share } from '../../../src/core/json/drafts.js';
import { applyPatch } from '../../../src/core/json/json-patch.js';
import { ended, play, storeAfter } from '../../support/client.js';
import { agUi } from '../../support/frames.js';
import { asJson, seeded } from '../../support/seeded.js';

function patched(state, patch, limits?) {
  const store = new AgentStore({ limits });
  store.apply({ type: 'state-snapshot', state });
  store.apply({ type: 'state-patch', patch });
  return store.getSnapshot().state;
}

const sample = () => ({ list: ['a', 'b'], user: { name: 'Ana', age: 30 }, none: null });

describe('a state patch', () => {
  const FITTING = {
    'adds a field': [{ op: 'add', path: '/user/city', value: null }, { user: { name: 'Ana', age: 30, city: null } }],
    'adds over a field': [{ op: 'add', path: '/user', value: 0 }, { user: 0 }],
    'inserts an item': [{ op: 'add', path: '/list/1', value: 'x' }, { list: ['a', 'x', 'b'] }],
    'appends by index': [{ op: 'add', path: '/list/2', value: 'x' }, { list: ['a', 'b', 'x'] }],
    'appends by -': [{ op: 'add', path: '/list/-', value: 'x' }, { list: ['a', 'b', 'x'] }],
    'reads escapes, once': [{ op: 'add', path: '/a~1b~01', value: 1 }, { 'a/b~1': 1 }],
    'takes an empty key': [{ op: 'add', path: '/', value: 1 }, { '': 1 }],
    'takes - for a key of an object': [{ op: 'add', path: '/-', value: 1 }, { '-': 1 }],
    'removes a field': [{ op: 'remove', path: '/user/age' }, { user: { name: 'Ana' } }],
    'removes an item': [{ op: 'remove', path: '/list/0' }, { list: ['b'] }],
    'replaces null': [{ op: 'replace', path: '/none', value: false }, { none: false }],
    'moves an item to the end': [{ op: 'move', from: '/list/0', path: '/list/-' }, { list: ['b', 'a'] }],
    'moves an item by index': [{ op: 'move', from: '/list/0', path: '/list/1' }, { list: ['b', 'a'] }],
    'moves a value over its parent': [{ op: 'move', from: '/user/name', path: '/user' }, { user: 'Ana' }],
    'moves a value onto itself': [{ op: 'move', from: '/user', path: '/user' }, {}],
    'copies into a list': [{ op: 'copy', from: '/user/age', path: '/list/0' }, { list: [30, 'a', 'b'] }],
    'tests, whatever the order of keys': [{ op: 'test', path: '/user', value: { age: 30, name: 'Ana' } }, {}],
    'tests for null': [{ op: 'test', path: '/none', value: null }, {}],
  };
  for (const [name, [operation, change]] of Object.entries(FITTING)) {
    it(name, () => {
      const before = sample();
      const after = patched(before, [operation, { op: 'add', path: '/done', value: true }]);
      assert.deepEqual(after, { ...sample(), ...change, done: true });
      assert.deepEqual(before, sample());
    });
  }

  it('replaces the whole state, whatever that is', () => {
    for (const op of ['add', 'replace']) {
      for (const state of [sample(), [], null]) assert.deepEqual(patched(state, [{ op, path: '', value: [1] }]), [1]);
    }
  });

  it('leaves the branches that it does not touch identical, and a copy apart from its source', () => {
    const before = sample();
    const after = patched(before, [
      { op: 'copy', from: '/user', path: '/twin' },
      { op: 'replace', path: '/twin/name', value: 'Bo' },
    ]);
    assert.equal(after.list, before.list);
    assert.deepEqual([after.user.name, after.twin.name], ['Ana', 'Bo']);
  });

  const UNFITTING = {
    'a failed test': { op: 'test', path: '/user/age', value: '30' },
    'a test of a list against an object': { op: 'test', path: '/list', value: { 0: 'a', 1: 'b' } },
    'a missing field': { op: 'replace', path: '/nope', value: 1 },
    'a missing item': { op: 'remove', path: '/list/2' },
    'a missing source': { op: 'copy', from: '/nope', path: '/a' },
    'a missing parent': { op: 'add', path: '/nope/a', value: 1 },
    'a parent that is a string': { op: 'add', path: '/user/name/0', value: 1 },
    'a parent that is null': { op: 'add', path: '/none/a', value: 1 },
    'an index past the end': { op: 'add', path: '/list/3', value: 1 },
    'a negative index': { op: 'add', path: '/list/-1', value: 1 },
    'a word for an index': { op: 'add', path: '/list/first', value: 1 },
    'the length of a list': { op: 'replace', path: '/list/length', value: 0 },
    'a move into itself': { op: 'move', from: '/user', path: '/user/self' },
    'the removal of everything': { op: 'remove', path: '' },
    'no value': { op: 'add', path: '/a' },
    'no path': { op: 'add', value: 1 },
    'no pointer': { op: 'add', path: 'a', value: 1 },
    'an unknown operation': { op: 'merge', path: '/user', value: {} },
    'an inherited field': { op: 'copy', from: '/user/constructor', path: '/a' },
    'a way into the prototype': { op: 'add', path: '/__proto__/polluted', value: 1 },
    'a way into it by constructor': { op: 'add', path: '/constructor/prototype/polluted', value: 1 },
  };
  for (const [name, operation] of Object.entries(UNFITTING)) {
    it(`is skipped whole for ${name}`, (t) => {
      const warn = t.mock.method(console, 'warn', () => {});
      assert.deepEqual(patched(sample(), [{ op: 'add', path: '/first', value: 1 }, operation]), sample());
      assert.equal(warn.mock.callCount(), 1);
      assert.equal({}.polluted, undefined);
    });
  }

  it('cannot nest the state past the limit, by a value or by moving what is there', (t) => {
    t.mock.method(console, 'warn', () => {});
    const state = { a: { b: {} }, c: { d: {} } };
    const attempt = (operation) => patched(state, [{ path: '/a/b/x', ...operation }], { jsonDepth: 4 });
    assert.deepEqual(attempt({ op: 'add', value: {} }).a, { b: { x: {} } });
    assert.deepEqual(attempt({ op: 'add', value: { d: {} } }), state);
    assert.deepEqual(attempt({ op: 'copy', from: '/c' }), state);
    assert.deepEqual(attempt({ op: 'move', from: '/c' }), state);
  });

  for (const key of ['__proto__', 'constructor', 'prototype', 'toString', 'length', '\uE000a']) {
    it(`treats the key ${JSON.stringify(key)} as data`, () => {
      const state = patched({}, [
        { op: 'add', path: `/${key}`, value: JSON.parse(`{"${key}":1}`) },
        { op: 'add', path: `/${key}/polluted`, value: 2 },
        { op: 'copy', from: `/${key}`, path: '/twin' },
        { op: 'remove', path: `/twin/${key}` },
      ]);
      assert.deepEqual(state, JSON.parse(`{"${key}":{"${key}":1,"polluted":2},"twin":{"polluted":2}}`));
      assert.equal({}.polluted, undefined);
    });
  }
});

/** The two things that patches change, each with the way to start, patch and read it. */
const DOCUMENTS = {
  state: {
    put: (state) => ({ type: 'state-snapshot', state }),
    patch: (...patch) => ({ type: 'state-patch', patch }),
    read: (snapshot) => snapshot.state,
  },
  activity: {
    put: (data) => ({ type: 'data', name: 'plan', id: 'p', data }),
    patch: (...patch) => ({ type: 'data-patch', name: 'plan', id: 'p', patch }),
    read: (snapshot) => snapshot.turn[0].parts[0].data,
  },
};
const doublings = Array.from({ length: 40 }, (_, n) => ({ op: 'copy', from: '', path: `/${n}` }));
const wide = (length) => Object.fromEntries(Array.from({ length }, (_, n) => [`k${n}`, n]));

for (const [name, { put, patch, read }] of Object.entries(DOCUMENTS)) {
  describe(`patches of the ${name}`, () => {
    it('are refused whole where their copies are too large, and the run says so', () => {
      const store = storeAfter(put({ a: 1 }), patch(...doublings), patch({ op: 'add', path: '/b', value: 2 }), ended());
      assert.deepEqual(read(store.getSnapshot()), { a: 1, b: 2 });
      assert.deepEqual([store.status, store.getSnapshot().turn[0].error.code], ['error', 'copy_too_large']);
    });

    it('cannot pass that limit one copy at a time, or with a long text', () => {
      for (const start of [{}, { text: 'x'.repeat(100_000) }]) {
        const store = storeAfter(put(start), ...doublings.slice(0, 24).map((copy) => patch(copy)), ended());
        assert.equal(store.getSnapshot().error.code, 'copy_too_large');
        assert.ok(JSON.stringify(read(store.getSnapshot())).length < store.limits.copySize);
      }
    });

    it('may copy without end over what they copied before', () => {
      const backups = Array(200).fill(patch({ op: 'copy', from: '/draft', path: '/backup' }));
      assert.equal(storeAfter(put({ draft: 'x'.repeat(1e6) }), ...backups, ended()).status, 'idle');
    });

    it('copy a wide object once, even if a snapshot is taken after each', (t) => {
      const store = storeAfter(put({ map: wide(1000), list: [] }));
      const keys = t.mock.method(Object, 'keys');
      for (let n = 0; n < 100; n++) {
        store.apply(patch({ op: 'add', path: `/map/n${n}`, value: n }, { op: 'add', path: '/list/-', value: n }));
        store.getSnapshot();
      }
      assert.equal(keys.mock.calls.filter(({ result }) => result.length >= 1000).length, 1);
      assert.equal(read(store.getSnapshot()).map.n99, 99);
    });

    it('never change a snapshot, whenever it is read', (t) => {
      t.mock.method(console, 'warn', () => {});
      const pointer = fc.constantFrom('/a', '/b', '/a/a', '/a/b', '/b/a', '/l', '/l/0', '/l/-', '/l/0/a', '/a/a/a');
      const operation = fc.record({
        op: fc.constantFrom('add', 'add', 'replace', 'remove', 'copy', 'move'),
        path: pointer,
        from: fc.oneof(pointer, pointer, fc.constant('')),
        value: fc.constantFrom(1, {}, { a: {} }, [{}]),
      });
      const step = fc.tuple(fc.array(operation, { maxLength: 2 }), fc.constantFrom('unseen', 'taken', 'taken', 'read'));
      fc.assert(
        fc.property(fc.array(step, { minLength: 15 }), (steps) => {
          let expected = { ...wide(300), a: {}, b: {}, l: [] };
          const store = storeAfter(put(asJson(expected)));
          const taken = [];
          for (const [operations, fate] of steps) {
            store.apply(patch(...operations));
            try {
              const alone = (value, one) => asJson(applyPatch(value, [one], { maxDepth: 256 }));
              expected = share(operations.reduce(alone, expected));
            } catch {
              // It is skipped whole.
            }
            if (fate !== 'unseen') taken.push([store.getSnapshot(), expected]);
            if (fate === 'read') read(store.getSnapshot());
          }
          for (const [snapshot, then] of taken) assert.deepEqual(read(snapshot), then);
        }),
        seeded(40),
      );
    });

    it('leave what the next response overwrites as it was', () => {
      const add = (key) => patch({ op: 'add', path: `/${key}`, value: 1 });
      const store = storeAfter(put({}), add('a'), { type: 'run-continue' }, add('b'), add('c'));
      const { state, revised } = store.getOverwritten();
      assert.deepEqual(state ?? revised[0].data, { a: 1 });
    });
  });
}

it('fails a run whose patch was refused, and keeps the rest of its response', async () => {
  const chat = await play(agUi, agUi.start, { type: 'STATE_DELTA', delta: doublings }, agUi.text('Done'), agUi.finish);
  assert.deepEqual([chat.result.status, chat.result.error.code, chat.text()], ['failed', 'copy_too_large', 'Done']);
});
