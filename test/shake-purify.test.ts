import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { withDefaults } from '../scripts/fold-purify.ts';
import { smallPurify, withoutHelpers } from '../scripts/shake-purify.ts';

const code = readFileSync('node_modules/dompurify/dist/purify.es.mjs', 'utf8');

test("DOMPurify loses its compiler's two helpers, and none of its own code", () => {
  const shaken = withoutHelpers(code);
  const ownCode = code.slice(code.indexOf('const entries = '));
  assert.doesNotMatch(shaken, /AsyncGenerator|return _iterableToArrayLimit/);
  assert.ok(ownCode.includes('function createDOMPurify') && shaken.endsWith(ownCode));
  assert.equal(shaken.split('\n').length, code.split('\n').length);
});

test('a helper stays once it has another use', () => {
  const changed = `${code}\nnew AsyncGenerator(_slicedToArray([], 3));`;
  assert.equal(withoutHelpers(changed), changed);
});

test('DOMPurify loses the options and methods that no caller names, and keeps its notice', () => {
  const small = smallPurify(code);
  assert.deepEqual(small.errors, []);
  assert.doesNotMatch(small.code, /SAFE_FOR_TEMPLATES|IN_PLACE|addHook|setConfig/, 'check the tables for this version');
  assert.match(small.code, /@license DOMPurify/);
});

test('an option or a method stays once a caller names it', () => {
  const kept = withDefaults(code, new Set(['IN_PLACE', 'addHook']));
  assert.match(kept, /IN_PLACE = cfg\.IN_PLACE/);
  assert.match(kept, /DOMPurify\.addHook = function/);
  assert.match(kept, /_executeHooks\(hooks\.beforeSanitizeElements/);
  assert.equal(kept.split('\n').length, code.split('\n').length);
});

test('another version of DOMPurify stays whole', () => {
  const other = code.replace('DOMPurify.version = "', '$&1');
  assert.equal(withDefaults(other, new Set()), other);
});
