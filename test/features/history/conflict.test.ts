import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { resolveConflict } from '../../../src/features/history/conflict.js';

const STORED = { version: 1, revision: 'theirs', pathId: 'p', toolRuns: 1 };
const LOCAL = { pathId: 'p', savedToolRuns: 1, hasUnsavedWork: true, uncertainRevisions: new Set() };
const OWN = { uncertainRevisions: new Set(['theirs']) };
const IDLE = { hasUnsavedWork: false };

const CASES = [
  ['a newer format', 'refuse', { version: 2 }, {}],
  ['a newer format, with nothing to lose', 'refuse', { version: 2 }, { ...IDLE, ...OWN }],
  ['its own unconfirmed write', 'retry', { pathId: 'q', toolRuns: 5 }, { ...IDLE, ...OWN }],
  ['the same path', 'retry', {}, {}],
  ['the same path, with nothing to lose', 'yield', {}, IDLE],
  ['the same path, where the other tab started a tool', 'yield', { toolRuns: 2 }, {}],
  ['another path', 'fork', { pathId: 'q' }, {}],
  ['another path, where the other tab started a tool', 'fork', { pathId: 'q', toolRuns: 2 }, {}],
  ['another path, with nothing to lose', 'yield', { pathId: 'q' }, IDLE],
  ['no path on either side', 'fork', { pathId: undefined }, { pathId: undefined }],
  ['a deletion', 'retry', undefined, {}],
  ['a deletion, with nothing to lose', 'yield', undefined, IDLE],
];

describe('a write conflict', () => {
  for (const [name, resolution, stored, local] of CASES)
    it(`gives ${resolution} for ${name}`, () => {
      assert.equal(resolveConflict(stored && { ...STORED, ...stored }, { ...LOCAL, ...local }), resolution);
    });
});
