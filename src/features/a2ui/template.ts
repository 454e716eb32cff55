// Reads the `${…}` expressions of `formatString` into the JSON form that properties have.
import type { Json } from '../../toolkit/core.js';
import { MAX_DEPTH } from './budget.js';

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const LITERALS = new Map<string, Json>([
  ['true', true],
  ['false', false],
  ['null', ''],
]);
export const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** The texts and expressions of a template, in order. From an expression that cannot be read, the rest is text. */
export function parseTemplate(template: string): Json[] {
  let at = 0;

  function take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = at;
    const match = token.exec(template);
    if (match) at = token.lastIndex;
    return match;
  }

  function readCall(call: string, depth: number): Json | undefined {
    const args: [string, Json][] = [];
    while (!take(/\s*\)/y)) {
      const name = take(/\s*(\p{ID_Continue}+)\s*:/uy)?.[1];
      const value = name && readExpression(depth + 1);
      if (!name || value === undefined) return undefined;
      args.push([name, value]);
      take(/\s*,/y);
    }
    return { call, args: Object.fromEntries(args) };
  }

  function readExpression(depth: number): Json | undefined {
    if (depth > MAX_DEPTH) return undefined;
    if (take(/\s*\$\{/y)) {
      const inner = readExpression(depth + 1);
      return take(/\s*\}/y) ? inner : undefined;
    }
    const quoted = take(/\s*(['"])((?:\\.|(?!\1)[^\\])*)\1/sy)?.[2];
    if (quoted !== undefined) return quoted.replace(/\\(.)/gs, (_, letter: string) => ESCAPES[letter] ?? letter);
    const word = take(/\s*([\p{ID_Continue}/.~+-]*)/uy)?.[1] ?? '';
    if (take(/\s*\(/y)) return readCall(word, depth);
    return DECIMAL.test(word) ? Number(word) : (LITERALS.get(word) ?? (word && { path: word }));
  }

  const pieces: Json[] = [];
  for (let start; (start = template.indexOf('${', at)) >= 0;) {
    const isEscaped = template[start - 1] === '\\';
    pieces.push(template.slice(at, isEscaped ? start - 1 : start));
    at = isEscaped ? start + 2 : start;
    const piece = isEscaped ? '${' : readExpression(0);
    if (piece === undefined) return [...pieces, template.slice(start)];
    pieces.push(piece);
  }
  return [...pieces, template.slice(at)];
}
