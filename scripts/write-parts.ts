import type { ESTree } from 'vite';

/** New text, or a stretch of the code. */
export type Part = string | ESTree.Span;

const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const TOKENS = /[\w$]+|[^]/g;

/** A number as a source map writes it. */
function encode(value: number): string {
  let text = '';
  let rest = value < 0 ? (-value << 1) | 1 : value << 1;
  for (; rest > 31; rest >>= 5) text += BASE64.charAt((rest & 31) | 32);
  return text + BASE64.charAt(rest);
}

/** Joins the parts, with a source map that leads from each word and sign back to its place in the code. */
export function writeParts(code: string, parts: Part[]): { code: string; map: string } {
  const lineStarts = [0, ...[...code.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const lines: string[][] = [[]];
  let [written, column, lastColumn, lastSourceLine, lastSourceColumn] = ['', 0, 0, 0, 0];
  for (const part of parts) {
    const isNew = typeof part === 'string';
    const text = isNew ? part : code.slice(part.start, part.end);
    let line = isNew ? 0 : lineStarts.findLastIndex((start) => start <= part.start);
    for (const { 0: token, index } of text.matchAll(TOKENS)) {
      if (token === '\n') {
        lines.push([]);
        [column, lastColumn, line] = [0, 0, line + 1];
        continue;
      }
      if (!isNew) {
        const sourceColumn = part.start + index - (lineStarts[line] ?? 0);
        const steps = [column - lastColumn, 0, line - lastSourceLine, sourceColumn - lastSourceColumn];
        lines.at(-1)?.push(steps.map(encode).join(''));
        [lastColumn, lastSourceLine, lastSourceColumn] = [column, line, sourceColumn];
      }
      column += token.length;
    }
    written += text;
  }
  const mappings = lines.map((segments) => segments.join()).join(';');
  return { code: written, map: JSON.stringify({ version: 3, sources: ['chunk.js'], names: [], mappings }) };
}
