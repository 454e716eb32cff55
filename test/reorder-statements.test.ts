import assert from 'node:assert/strict';
import { SourceMap } from 'node:module';
import { describe, it } from 'node:test';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { parseSync } from 'vite';
import { arrange, type Rule } from '../scripts/arrange.ts';
import { reorderStatements } from '../scripts/reorder-statements.ts';
import { orderRules } from '../scripts/statement-order.ts';
import { writeParts } from '../scripts/write-parts.ts';

const rulesOf = (lines: string[]): Rule[] =>
  orderRules(parseSync('test.js', lines.join(';')).program.body.filter(({ type }) => type !== 'EmptyStatement'));

function logOf(code: string): string {
  const log: unknown[] = [];
  runInNewContext(code, { log: (value: unknown) => log.push(value) });
  return JSON.stringify(log);
}

function* ordersThatKeep(rules: Rule[], rest: number[]): Generator<number[]> {
  if (!rest.length) yield [];
  for (const next of rest) {
    if (rules.some(([before, after]) => after === next && rest.includes(before))) continue;
    const others = rest.filter((index) => index !== next);
    for (const order of ordersThatKeep(rules, others)) yield [next, ...order];
  }
}

const PROGRAMS: Record<string, string[]> = {
  'calls that read a table through a function': ['var f = () => a', 'var a = [1]', 'log(0)', 'log(f())'],
  'a function that was stored earlier': ['var s = []', 's.push(() => a)', 'var a = 1', 'log(globalThis.s[0]())'],
  'a variable that changes': ['var a = 1', 'var b = [a]', 'a++', 'var c = [a]', '[a] = [5]', 'log([a, b, c])'],
  'a variable that is declared twice': ['var a = 1', 'var b = [a]', 'var a = 2', 'log([a, b])'],
  'a variable that is declared in a branch': ['if (log) { var a = 1 }', 'var b = [a]', 'log(b)'],
  'calls around a function whose name is assigned to': ['log(1)', 'function f(f) { f = 1 }', 'log(2)'],
  'a change beside a local of the same name': [
    'var a = 1',
    'var f = () => { { let a } a = 2 }',
    'f()',
    'var b = [a]',
    'log(b)',
  ],
  'an object that changes': ['var a = {}', 'var b = { ...a }', 'a.x = 1', 'var c = a.x', 'a.x = 2', 'log([b, c])'],
  'a shorthand and a computed key': ['var a = 1', 'var k = "x"', 'var b = { a, [k]: 2 }', 'log(b)'],
  'a tag that needs a class': ['class R {}', 'var t = () => new R()', 'var a = t`x`', 'log(a)'],
  'inherited styles': [
    'var a = 1',
    'class A { static { this.styles = [a] } }',
    'class B extends A { static { this.styles = [...A.styles, 2] } }',
    'log(B.styles)',
  ],
  'static code': ['log(1)', 'class A { static { log(2) } }', 'class B { static b = log(3) }', 'log(4)'],
};

describe('the order of statements in a built file', () => {
  for (const [name, lines] of Object.entries(PROGRAMS))
    it(`cannot change the result of ${name}`, () => {
      const expected = logOf(lines.join(';'));
      for (const order of ordersThatKeep(rulesOf(lines), [...lines.keys()]))
        assert.equal(logOf(order.map((index) => lines[index]).join(';')), expected, order.join());
    });

  it('leaves declarations free that need nothing of each other', () => {
    assert.deepEqual(rulesOf(['var a = () => b', 'log(1)', 'var b = new Set([1])', 'class C { c = a() }']), []);
  });

  it('is not held back by a change to a local of the same name', () => {
    assert.deepEqual(rulesOf(['log(1)', 'var a = 1', 'var f = (a) => a++', 'var g = () => { let a; a = 2 }']), []);
  });

  it('reaches into the function that a chunk is made into', () => {
    const { code } = reorderStatements(`export default (async (load) => { log(["${'x'.repeat(400)}"]); return {} });`);
    assert.match(code, /^export default \(async \(load\) => \{ var __operand.*return \{\}; \}\);$/);
  });

  it('keeps every rule and every text', () => {
    const below = (max: number): fc.Arbitrary<number> => fc.nat({ max: max - 1 });
    const topics = fc.array(below(8), { minLength: 40, maxLength: 40 });
    let moves = 0;
    const keeps = fc.property(topics, fc.array(fc.tuple(below(40), below(40))), (chosen, pairs) => {
      const texts = chosen.map((topic) =>
        [...Array(30).keys()]
          .map((n) => `w${n}_${topic}_ `)
          .join('')
          .padEnd(5000),
      );
      const rules = pairs.filter(([before, after]) => before < after);
      const order = arrange(texts, rules);
      moves += order.filter((index, rank) => index !== rank).length;
      assert.deepEqual(
        [...order].sort((a, b) => a - b),
        [...texts.keys()],
      );
      for (const [before, after] of rules) assert.ok(order.indexOf(before) < order.indexOf(after));
    });
    fc.assert(keeps, { numRuns: 30 });
    assert.ok(moves > 0);
  });

  it('names the large operands of calls and loops, and keeps comments', () => {
    const table = `{ text: "${'x'.repeat(400)}" }`;
    const code = `/** @license A */log(${table});for (const a of [1, ${table}]) log(a);/** @license B */log(${table})`;
    const { code: written } = reorderStatements(code);
    assert.equal(written.match(/var __operand/g)?.length, 3);
    assert.equal(written.match(/@license/g)?.length, 2);
    assert.equal(logOf(written), logOf(code));
  });

  it('makes arrows of functions, ahead of the code that could call them', () => {
    const code = `log(a(1)); var t = [b]; log(t[0]()); log(c() instanceof Promise);
      function a(x, y = (2)) { return b() + x + y } function b() { return 4 } async function c() {}`;
    const { code: written } = reorderStatements(code);
    assert.doesNotMatch(written, /function/);
    assert.equal(logOf(written), logOf(code));
  });

  it('keeps the functions that an arrow cannot stand for', () => {
    const code = `function a() { return this.x } function b() { return arguments[0] } function* c() {}
      function d() {} function e() {} function f() {} function g() {} function h() {} function i() { return new.target }
      log([a.call({ x: 1 }), b(2), [...c()], new d(), e.prototype, {} instanceof f, class extends g {}, h(), i()]); h = 1`;
    const { code: written } = reorderStatements(code);
    assert.equal(written.match(/function/g)?.length, 9);
    assert.equal(logOf(written), logOf(code));
  });

  it('maps each moved word back to its place', () => {
    const code = 'var first = `a\nb`; var second = 2;';
    const cut = code.indexOf('var second');
    const written = writeParts(code, [{ start: cut, end: code.length }, '\n;', { start: 0, end: cut }]);
    const map = new SourceMap(JSON.parse(written.map));
    const origin = (line: number, column: number): unknown => {
      const { originalLine, originalColumn } = map.findEntry(line, column) as Record<string, number>;
      return [originalLine, originalColumn];
    };
    assert.equal(written.code, 'var second = 2;\n;var first = `a\nb`; ');
    assert.deepEqual(
      [origin(0, 4), origin(1, 5), origin(2, 0)],
      [
        [1, 8],
        [0, 4],
        [1, 0],
      ],
    );
  });
});
