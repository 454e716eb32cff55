import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import highlighting from '../../../src/features/highlight/highlighter.ts';

/** Whether the event loop turns before these lines are coloured, after a first one. */
async function waitsFor(lines) {
  const highlight = (await highlighting.grammarFor('json')()).createHighlighter();
  const [{ state }] = await highlight(['['], undefined);
  let hasTurned = false;
  setTimeout(() => (hasTurned = true));
  await highlight(lines, state);
  return hasTurned;
}

describe('the highlighter', () => {
  it('colours the lines of a token at once', async () => {
    assert.equal(await waitsFor(['"one",', '"tw']), false);
  });

  it('leaves many lines, or a few long ones, to a later task', async () => {
    assert.equal(await waitsFor(Array(24).fill('1,')), true);
    assert.equal(await waitsFor(Array(3).fill('1, '.repeat(300))), true);
  });
});
