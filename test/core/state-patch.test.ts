import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentStore } from '../../src/core.js';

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
