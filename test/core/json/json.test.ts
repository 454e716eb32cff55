import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { copyJson } from '../../../src/core/json/json.js';
import { seeded } from '../../support/seeded.js';

describe('copyJson', () => {
  it('gives what a trip through JSON gives', () => {
    const kinds = { withDate: true, withMap: true, withBoxedValues: true, withNullPrototype: true };
    const value = fc.anything({
      ...kinds,
      withSparseArray: true,
      key: fc.constantFrom('a', 'constructor', '__proto__'),
    });
    fc.assert(
      fc.property(value, (given) => assert.deepEqual(copyJson([given]), JSON.parse(JSON.stringify([given])))),
      seeded(500),
    );
  });

  it('names a cycle', () => {
    const loop = {};
    Object.assign(loop, { left: loop, right: [loop] });
    assert.throws(() => copyJson(loop), /circular/);
  });
});
