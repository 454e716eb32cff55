import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { ended, storeAfter } from '../../support/client.js';
import { asJson, awkwardText, cut, jsonWith, pieceSizes, seeded } from '../../support/seeded.js';

const start = { type: 'tool-start', toolCallId: 'c', name: 'write' };
const delta = (text) => ({ type: 'tool-input-delta', toolCallId: 'c', text });
const end = { type: 'tool-input', toolCallId: 'c' };
const callIn = (store) => store.getPart('tool', 'c');

const keys = fc.oneof(awkwardText, fc.constantFrom('__proto__', 'constructor', 'toJSON', '\uE000'));
const escapeSome = (text) =>
  text.replace(/[_\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
const SPELLINGS = [
  (value) => JSON.stringify(value),
  (value) => JSON.stringify(value, null, '\t').replace(/\[\](?=,?$)/gm, '[ ]'),
  (value) => ` ${escapeSome(JSON.stringify(value, null, 1))}\r\n`,
];
const jsonText = fc
  .tuple(keys, jsonWith(keys), fc.constantFrom(...SPELLINGS))
  .map(([key, value, write]) => write({ [key]: value }));

/** Whether nothing in a value is made up: every key and item is in the whole, and every string begins one. */
function isStartOf(part, whole) {
  if (typeof part === 'string') return typeof whole === 'string' && whole.startsWith(part);
  if (typeof part === 'number') return typeof whole === 'number';
  if (typeof part !== 'object' || part === null) return part === whole;
  return Object.keys(part).every((key) => Object.hasOwn(whole, key) && isStartOf(part[key], whole[key]));
}

describe('tool input that is still arriving', () => {
  it('is plain JSON and a start of the whole at every prefix, and equals JSON.parse at the end', () => {
    const property = fc.property(jsonText, pieceSizes(3), (text, sizes) => {
      const whole = JSON.parse(text);
      const store = storeAfter(start);
      for (const piece of cut(text, sizes)) {
        store.apply(delta(piece));
        const { input = {} } = callIn(store);
        assert.deepEqual(input, asJson(input));
        assert.ok(isStartOf(input, whole), JSON.stringify(input));
      }
      assert.deepEqual([callIn(store).status, callIn(store).input], ['streaming', whole]);
      store.apply(end);
      assert.deepEqual([callIn(store).status, callIn(store).input], ['running', whole]);
    });
    fc.assert(property, seeded(300));
  });

  it('stays plain JSON, whatever the text', () => {
    const unit = fc.constantFrom(...'{}[]":,\\ -.e1u', '"a":', 'tru', 'null', 'NaN', 'Inf', '"__proto__":');
    const property = fc.property(fc.string({ unit, maxLength: 12 }), (text) => {
      const { input } = callIn(storeAfter(start, delta(text), ended('interrupted')));
      assert.deepEqual(input, asJson(input));
    });
    fc.assert(property, seeded(1000));
  });

  for (const [text, input] of [
    ['{"to":"ana@ex', { to: 'ana@ex' }],
    ['{"a":"one two ', { a: 'one two ' }],
    ['{"a":"x\\', { a: 'x' }],
    ['{"a":"x\\u00', { a: 'x' }],
    ['{"a":"x\\\\', { a: 'x\\' }],
    ['{"a":1,"b', { a: 1 }],
    ['{"a":1,"b":', { a: 1 }],
    ['{"a":[1,{"b":12', { a: [1, { b: 12 }] }],
    ['{"a":[ ],"b":"x', { a: [], b: 'x' }],
  ]) {
    it(`shows ${text} as far as it goes, and keeps that after a stop`, () => {
      const store = storeAfter(start, delta(text));
      assert.deepEqual(callIn(store).input, input);
      store.apply(ended('interrupted'));
      assert.deepEqual([callIn(store).status, callIn(store).input], ['canceled', input]);
    });
  }

  it('is {} when it ends empty', () => {
    for (const text of ['', ' \n', 'null']) assert.deepEqual(callIn(storeAfter(start, delta(text), end)).input, {});
  });

  it('fails its card when it ends broken, and keeps what could be read', () => {
    const { status, input, cause } = callIn(storeAfter(start, delta('{"a":1,"b":oops}'), end));
    assert.deepEqual([status, input, cause.code], ['failed', { a: 1 }, 'bad_input']);
  });

  it('keeps what it showed when it nests too deeply', () => {
    const store = storeAfter(start, delta('{"a":1,"b":'));
    assert.deepEqual(callIn(store).input, { a: 1 });
    store.apply(delta('['.repeat(100_000)));
    assert.deepEqual(callIn(store).input, { a: 1 });
  });

  it('is parsed less often as it grows, and is exact in a transcript', () => {
    const store = storeAfter(start, delta(`{"text":"${'x'.repeat(20_000)}`));
    const seen = new Set();
    for (let count = 0; count < 2000; count++) {
      store.apply(delta('0123456789'));
      seen.add(callIn(store).input);
    }
    assert.ok(seen.size > 5 && seen.size < 20, `${seen.size} parses`);
    assert.equal(store.getTranscript().messages[1].parts[0].input.text.length, 40_000);
  });
});
