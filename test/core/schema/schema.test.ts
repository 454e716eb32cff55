import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Validator } from '@cfworker/json-schema';
import fc from 'fast-check';
import { z } from 'zod';
import { checkSchema } from '../../../src/core/schema/schema.js';
import { inputError } from '../../../src/features/page-tools/input-error.js';
import { asJson, jsonWith, seeded } from '../../support/seeded.js';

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

const fits = (schema, value) => !checkSchema(schema, value).length;

describe('a schema', () => {
  it('is judged as @cfworker/json-schema judges it', () => {
    const key = fc.constantFrom('a', 'b', 'ab');
    const small = fc.nat(3);
    const simple = fc.constantFrom(null, true, 0, 1, 1.5, 3, '', 'a', 'ab', [], [1], { a: 1 });
    const value = fc.oneof(simple, fc.array(simple), fc.dictionary(key, simple), jsonWith(key));
    const type = fc.constantFrom('null', 'boolean', 'integer', 'number', 'string', 'array', 'object');
    const named = (names, bound) => names.split(' ').map((name) => bound.map((given) => ({ [name]: given })));
    const rule = fc.oneof(
      ...named('type', fc.oneof(type, fc.array(type, { minLength: 1, maxLength: 3 }))),
      ...named('minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength', small),
      ...named('minItems maxItems minProperties maxProperties', small),
      ...named('multipleOf', fc.constantFrom(0.5, 0.1, 2)),
      ...named('const', simple),
      ...named('enum', fc.array(simple, { minLength: 1 })),
      ...named('required', fc.array(key, { maxLength: 2 })),
      ...named('dependentRequired dependencies', fc.dictionary(key, fc.array(key, { maxLength: 1 }))),
      ...named('pattern', fc.constantFrom('^a', 'b$')),
      fc.constantFrom({ uniqueItems: true }, { $ref: '#/$defs/n' }, { $ref: '#word' }, { $ref: 'other#/$defs/x' }),
    );
    const { schema } = fc.letrec((tie) => ({
      schema: fc.oneof({ maxDepth: 3 }, rule, fc.boolean(), { weight: 4, arbitrary: tie('several') }),
      several: fc
        .array(fc.oneof(rule, tie('nest'), tie('nest')), { maxLength: 3 })
        .map((all) => Object.assign({}, ...all)),
      nest: fc.oneof(
        ...named('not items propertyNames additionalProperties', tie('schema')),
        ...named('allOf anyOf oneOf prefixItems', fc.array(tie('schema'), { minLength: 1, maxLength: 2 })),
        ...named('properties patternProperties dependentSchemas', fc.dictionary(key, tie('schema'), { maxKeys: 2 })),
        fc.record({ if: tie('schema'), then: tie('schema'), else: tie('schema') }),
        fc.record({ contains: tie('schema'), minContains: small, maxContains: small }),
      ),
    }));
    const $defs = {
      n: { type: 'number' },
      word: { $anchor: 'word', type: 'string' },
      other: { $id: 'other', $defs: { x: { $ref: '#/$defs/n' }, n: { type: 'array' } } },
    };
    fc.assert(
      fc.property(schema, schema, fc.array(value, { minLength: 5 }), (inner, rest, values) => {
        // Only at the root: further in, that library lets these two see what a neighbouring schema has dealt with.
        const root = asJson({ $defs, allOf: [inner], unevaluatedProperties: rest, unevaluatedItems: rest });
        const theirs = new Validator(asJson(root), '2020-12', false);
        for (const one of asJson(values))
          assert.equal(fits(root, one), theirs.validate(one).valid, JSON.stringify(one));
      }),
      seeded(500),
    );
  });

  it('cannot be used if it refers to what it does not hold', () => {
    for (const $ref of ['https://example.com/a.json', '#/$defs/none', '#none', '#/constructor'])
      assert.throws(() => checkSchema({ $ref }, 1), /Unresolved \$ref/);
  });

  it('gives the right answer where backtracking would never end', () => {
    const pattern = '^(\\w+\\s?)*$';
    const [good, bad] = ['a'.repeat(200), `${'a'.repeat(200)}!`];
    const uses = [
      (text) => fits({ pattern }, text),
      (text) => fits({ propertyNames: { pattern } }, { [text]: 1 }),
      (text) => fits({ patternProperties: { [pattern]: true }, additionalProperties: false }, { [text]: 1 }),
      (text) => fits({ format: 'url' }, `https://${text.replace('!', ' ')}.com`),
    ];
    for (const use of uses) assert.deepEqual([use(good), use(bad)], [true, false]);
  });

  it('takes large input, however slow the machine is', (t) => {
    let now = Date.now() - 1e6;
    t.mock.method(Date, 'now', () => (now += 5000));
    const rows = Array.from({ length: 10_000 }, (_, id) => ({ id, to: `ana${id}@example.com` }));
    const items = z.toJSONSchema(z.object({ id: z.int(), to: z.email() }));
    assert.ok(fits({ items, uniqueItems: true }, rows));
    assert.ok(!fits({ uniqueItems: true }, [...rows, { to: rows[0].to, id: 0 }]));
    assert.ok(fits(z.toJSONSchema(z.base64()), 'QUJD'.repeat(50_000)));
  });

  it('takes a deep value of a recursive union, and names the tag that no branch has', () => {
    const node = (op) => ({ properties: { args: { items: { $ref: '#' } }, op: { const: op } } });
    const schema = { anyOf: [...'abcdef'].map(node) };
    const chain = (depth, op) => (depth ? { args: [chain(depth - 1, op)], op: 'f' } : { op });
    assert.deepEqual(checkSchema(schema, chain(40, 'a')), []);
    assert.ok(checkSchema(schema, chain(0, 'z')).some(({ path }) => path[0] === 'op'));
  });

  it('follows a reference whose name has a percent sign', () => {
    const schema = { $defs: { 'Page é%': { type: 'string' } }, $ref: '#/$defs/Page é%' };
    assert.deepEqual([checkSchema(schema, 'a').length, checkSchema(schema, 1).length], [0, 1]);
  });

  it('names a format in place of the pattern that spells it out', () => {
    const told = (schema, a) => inputError(around(schema), { a }).message.split('schema. ')[1];
    for (const address of ['ana', 'ana@example'])
      assert.equal(told(z.toJSONSchema(z.email()), address), 'a: Enter an email address.');
    assert.equal(told(z.toJSONSchema(z.uuid()), '1'), 'a: Must be a valid uuid.');
    const own = { format: 'email', pattern: '@example\\.com$' };
    assert.equal(told(own, 'ana'), 'a: Enter an email address.');
    assert.equal(told(own, 'ana@example.org'), 'a: Does not match its pattern.');
  });

  it('that takes too long is no pass, even under `not`', () => {
    const levels = Array.from({ length: 60 }, (_, n) => ({ allOf: Array(2).fill({ $ref: `#/$defs/${n + 1}` }) }));
    const costly = [
      [{ $defs: { ...[...levels, {}] }, not: { $ref: '#/$defs/0' } }, 1],
      [{ $ref: '#' }, 1],
      [{ $defs: { ...[...levels, { type: Array(50_000).fill('null') }] }, $ref: '#/$defs/0' }, 1],
      [{ pattern: `${'(?='.repeat(5000)}a${')'.repeat(5000)}` }, 'b'],
      [{ pattern: '^((((a?){99}){99}){99}){99}b' }, 'a'],
      [{ pattern: '(.*)(.*)(.*)(.*)\\1\\2\\3\\4!' }, 'a'.repeat(500)],
    ];
    for (const [schema, value] of costly)
      assert.throws(
        () => inputError(schema, value),
        ({ error }) => error.code === 'check_too_slow',
      );
    assert.ok(fits(z.toJSONSchema(z.email()), 'ana@example.com'));
  });
});
