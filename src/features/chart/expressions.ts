// A chart's expressions reach the browser's own functions for text, lists and patterns, which the meter cannot see into.
import { expressionInterpreter } from 'vega-interpreter';
import { sized, stop } from './meter.js';

/** Characters in one value. */
const MAX_SIZE = 1_000_000;
/** Backtracking steps in one match of a pattern, on the main thread. */
const MAX_WAYS = 1e8;

const sizes = new WeakMap<unknown[], number>();

/** The size of a value as text. A list that is referenced twice counts twice. */
function sizeOf(value: unknown): number {
  if (!Array.isArray(value)) return typeof value === 'string' ? value.length : 1;
  if (!sizes.has(value))
    sizes.set(
      value,
      value.reduce((sum: number, item) => sum + sizeOf(item), sized(value.length)),
    );
  return sizes.get(value) ?? 0;
}

function bounded(value: unknown): unknown {
  if (sizeOf(value) > MAX_SIZE) stop();
  if (typeof value === 'string') sized(value.length);
  return value;
}

/** An upper bound on the backtracking steps of a pattern on a text. */
function waysToMatch({ source }: RegExp, length: number): number {
  const bare = source.replace(/\\.|\[(\\.|[^\]])*\]/gs, 'x').replaceAll('(?', '(');
  const count = (pattern: RegExp): number => bare.match(pattern)?.length ?? 0;
  const choices = 1 + count(/\|/g);
  if (/\)[*+{]/.test(bare)) return (choices + count(/[*+{?]/g)) ** length * (length + 1) ** count(/[*+{]/g);
  const starts = bare[0] === '^' && choices === 1 ? 1 : length;
  return starts * (length + 1) ** count(/[*+{]/g) * 2 ** count(/\?/g) * choices ** (1 + count(/\(/g));
}

function safe<T>(pattern: T, text: string): T {
  // A worker can be ended from outside.
  if ('document' in globalThis && pattern instanceof RegExp && waysToMatch(pattern, text.length) > MAX_WAYS) stop();
  return pattern;
}

const FUNCTIONS = {
  bounded,
  test: (pattern: string, text: unknown) => safe(RegExp(pattern), `${text}`).test(`${text}`),
  replace: (text: unknown, pattern: string, by: unknown) => `${text}`.replace(safe(pattern, `${text}`), `${by}`),
  split: (text: unknown, pattern: string, limit?: number) => `${text}`.split(safe(pattern, `${text}`), limit),
};

const guarded = new WeakSet<object>();

/** Puts `bounded(…)` around each part of a syntax tree whose value can be larger than what it is made from. */
function guard(tree: unknown): void {
  if (typeof tree !== 'object' || !tree || guarded.has(tree)) return;
  guarded.add(tree);
  Object.values(tree).forEach(guard);
  const { type, operator } = tree as { type?: string; operator?: string };
  if (type !== 'CallExpression' && type !== 'ArrayExpression' && operator !== '+') return;
  Object.assign(tree, { type: 'CallExpression', callee: { name: 'bounded' }, arguments: [{ ...tree }] });
}

type Compile = (context: { functions: object }, expression: unknown) => unknown;

/** Runs expressions without `eval`, and within bounds. */
export const interpreter = Object.fromEntries(
  Object.entries(expressionInterpreter as unknown as Record<string, Compile>).map(
    ([kind, compile]): [string, Compile] => [
      kind,
      ({ functions }, expression) => {
        guard(expression);
        return compile({ functions: Object.assign(Object.create(functions) as object, FUNCTIONS) }, expression);
      },
    ],
  ),
);
