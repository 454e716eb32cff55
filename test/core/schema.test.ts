import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { checkSchema } from '../../src/core/schema.js';
import { inputError } from '../../src/core/tools.js';

const around = (a) => ({ type: 'object', properties: { a }, $defs: { n: { type: 'number' } } });

describe("a tool's input", () => {
  for (const [name, schema, good, bad] of [
    ['format', { type: 'string', format: 'date-time' }, ['2026-01-02 10:00'], [1]],
    ['nullable', { type: 'string', enum: ['x'], nullable: true }, [null, 'x'], ['y', 1]],
    ['a nullable reference', { allOf: [{ $ref: '#/$defs/n' }], nullable: true }, [null, 1], ['x']],
    ['a foreign pattern', { type: 'string', pattern: '(?P<x>a)' }, ['a'], [1]],
    [
      'a foreign pattern of keys',
      { type: 'object', patternProperties: { '(?P<x>a)': {} }, additionalProperties: false },
      [{ a: 1 }],
      [1],
    ],
    ['a pattern of keys', { patternProperties: { '^a': {} }, additionalProperties: false }, [{ a: 1 }], [{ b: 1 }]],
    [
      'bounds of OpenAPI 3.0',
      { minimum: 0, exclusiveMinimum: true, maximum: 1, exclusiveMaximum: false },
      [0.5, 1],
      [0, 2],
    ],
    ['required as a flag', { type: 'object', required: true }, [{}], [1]],
    ['a type in capitals', { type: 'STRING' }, ['x'], [1]],
    ['keywords that are null', { type: 'number', enum: null, maximum: null }, [5], ['x']],
    [
      'fields named as keywords',
      { properties: { format: { type: 'string' }, enum: { nullable: true, type: 'string' } } },
      [{ enum: null }],
      [{ format: 1 }],
    ],
    ['keywords inside data', { const: { format: 'x', pattern: '(' } }, [{ format: 'x', pattern: '(' }], [{}]],
  ]) {
    it(`is checked against a schema with ${name}`, () => {
      const codes = (values) => values.map((a) => inputError(around(schema), { a })?.code);
      assert.deepEqual([codes(good), codes(bad)], [good.map(() => undefined), bad.map(() => 'invalid_input')]);
    });
  }
});

it('names the cause for a form, which enforces formats too', () => {
  const keywords = (a) =>
    checkSchema(around({ type: 'string', format: 'email', nullable: true }), { a }).map(({ keyword }) => keyword);
  assert.deepEqual([keywords('ana'), keywords(1), keywords(null)], [['format'], ['type'], []]);
});
