import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { withoutHelpers } from '../scripts/shake-purify.ts';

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
