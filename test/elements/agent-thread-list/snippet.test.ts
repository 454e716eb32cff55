import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { normalise } from '../../../src/elements/agent-thread-list/normalise.js';
import { snippetOf } from '../../../src/elements/agent-thread-list/snippet.js';

const afterMatchIn = (shown) => snippetOf({ shown, plain: normalise(shown) }, ['FIND'])[2];

describe('the text after a match', () => {
  it('ends with a whole word and an ellipsis where it is cut', () => {
    assert.match(afterMatchIn(`find ${'elephants '.repeat(20)}`.replace(' ', ' an ')), / elephants…$/);
    assert.match(afterMatchIn(`find${'北'.repeat(200)}`), /^北+…$/);
  });

  it('keeps a question apart from its answer, and has no mark at the end of the conversation', () => {
    assert.equal(afterMatchIn('Can you find it?\n\nYes.\n'), ' it? · Yes.');
  });
});
