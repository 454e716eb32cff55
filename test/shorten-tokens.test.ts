import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tokenShortener } from '../scripts/shorten-tokens.ts';

test('a private custom property gets one short name in every file, and others keep theirs', () => {
  const sources = ['--_text:var(--agent-color-text);--_text-muted:red', 'var(--_text-muted) var(--_panel-size)'];
  assert.deepEqual(sources.map(tokenShortener(sources)), [
    '--_1:var(--agent-color-text);--_2:red',
    'var(--_2) var(--_panel-size)',
  ]);
});

test('a name that is put together as the page runs fails the build', () => {
  for (const source of ["'--_' + name", '`--_${name}`', '`--_space${size}`', "'--_space-' + size"])
    assert.throws(() => tokenShortener([source]), /in full/);
});
