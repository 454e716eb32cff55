import assert from 'node:assert/strict';
import { test } from 'node:test';
import { nameValues } from '../scripts/name-values.ts';

const run = (code) => Function(code)();

test('a common value is written once, but stays where it is a key or the name of a type', () => {
  const line = 'all.push({ "string": "string" }, typeof all === "string", Object.keys(all).length, void 0);';
  const code = `var all = []; ${line.repeat(14)} return all;`;
  const named = nameValues(code).code;
  assert.deepEqual(run(named), run(code));
  assert.deepEqual(
    ['"string"', 'Object.keys', 'void 0'].map((text) => named.split(text).length - 1),
    [29, 1, 1],
  );
});

test('a pattern moves to its one use, unless it has state or its name means more', () => {
  const code = `var once = /a/, sticky = /a/y, key = /b/, twice = /c/;
    function next() { return [once.test("a"), sticky.test("a"), { key }, twice, twice]; }
    return [next(), next()];`;
  const named = nameValues(code).code;
  assert.deepEqual(run(named), run(code));
  assert.match(named, /once = 0, sticky = \/a\/y, key = \/b\/, twice = \/c\//);
});
