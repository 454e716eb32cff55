import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { compareLines, compareWords } from '../../../src/features/coding/compare.js';

const without = (runs, type) => runs.flatMap((run) => (run.type === type ? [] : run.lines));

describe('comparing versions', () => {
  it('accounts for every line of both', () => {
    const lines = fc.array(fc.constantFrom('a', 'b', 'c', 'd', 'e'));
    const holds = (before, after) => {
      const runs = compareLines(before.join('\n'), after.join('\r\n'));
      assert.deepEqual([without(runs, 'added'), without(runs, 'removed')], [before, after]);
    };
    fc.assert(fc.property(lines, lines, holds), { seed: 1 });
  });

  it('finds each of thousands of changed lines', () => {
    const text = (mark) => Array.from({ length: 20_000 }, (_, at) => `${at}${at % 4 ? '' : mark}`).join('\n');
    const added = compareLines(text(''), text('!')).filter(({ type }) => type === 'added');
    assert.deepEqual([added.length, added[1]], [5000, { type: 'added', lines: ['4!'], before: 6, after: 5 }]);
  });

  it('marks changed words, and single Chinese characters', () => {
    const marked = (...pair) => compareWords(...pair).flatMap(({ text, isChanged }) => (isChanged ? text : []));
    assert.deepEqual(marked('We got 500 tickets', 'We got 412 tickets'), ['500']);
    assert.deepEqual(marked('本周工单增加', '本月工单增加'), ['周']);
  });
});
