import { diffArrays } from 'diff';

/**
 * Consecutive lines that are all added, removed or unchanged, or are a note about the others. `before` and `after` are
 * the first one's line numbers, where those are known.
 */
export interface Run {
  type: 'same' | 'added' | 'removed' | 'note';
  lines: string[];
  before?: number;
  after?: number;
}

export const isChange = (run?: Run): boolean => run?.type === 'added' || run?.type === 'removed';

/** The search costs the square of the number of differences. Past this many, a stretch shows as replaced whole. */
const MAX_EDITS = 1500;
const MAX_WORD_EDITS = 100;
const MAX_MARKED_LENGTH = 2000;

const linesOf = (text: string): string[] => (text ? text.replace(/(\r\n?|\n)$/, '').split(/\r\n?|\n/) : []);

/** The pairs of lines that are the same in both. Lines that only one side has are left out of the search. */
function commonLines(before: string[], after: string[]): [number, number][] {
  const shared = (lines: string[], other: Set<string>): number[] =>
    lines.flatMap((line, at) => (other.has(line) ? at : []));
  const [left, right] = [shared(before, new Set(after)), shared(after, new Set(before))];
  const changes = diffArrays(
    left.map((at) => before[at]),
    right.map((at) => after[at]),
    { maxEditLength: MAX_EDITS },
  );
  const pairs: [number, number][] = [];
  let [a, b] = [0, 0];
  for (const { added, removed, count } of changes ?? []) {
    for (let step = 0; !added && !removed && step < count; step++)
      pairs.push([left[a + step] ?? 0, right[b + step] ?? 0]);
    if (!added) a += count;
    if (!removed) b += count;
  }
  return pairs;
}

/** Compares two texts by line. The kind of line end makes no difference. */
export const compareLines = (older: string, newer: string): Run[] => runsBetween(linesOf(older), linesOf(newer));

/** The same for an edit, of which nothing may be lost: a line end that comes, goes or changes its kind is a change. */
export function compareExactly(older: string, newer: string): Run[] {
  const texts = [older, newer];
  const end = texts.some((text) => /(?<!\r)\n/.test(text)) ? '\n' : '\r\n';
  const isClosed = texts.every((text) => !text || text.endsWith(end));
  const split = (text: string): string[] => (text ? text.split(end).slice(0, isClosed ? -1 : undefined) : []);
  return runsBetween(split(older), split(newer));
}

function runsBetween(before: string[], after: string[]): Run[] {
  const runs: Run[] = [];
  let [a, b] = [0, 0];
  const add = (type: Run['type'], lines: string[]): void => {
    const last = runs.at(-1);
    if (type === 'same' && last?.type === type) last.lines.push(...lines);
    else if (lines.length) runs.push({ type, lines, before: a + 1, after: b + 1 });
    if (type !== 'added') a += lines.length;
    if (type !== 'removed') b += lines.length;
  };
  for (const [nextA, nextB] of [...commonLines(before, after), [before.length, after.length] as const]) {
    add('removed', before.slice(a, nextA));
    add('added', after.slice(b, nextB));
    add('same', before.slice(a, a + 1));
  }
  return runs;
}

/** Splits a line into words, and marks those that its counterpart lacks. If the lines have little in common, none is. */
export function compareWords(line: string, counterpart: string | undefined): { text: string; isChanged?: boolean }[] {
  const wordsOf = (text: string): string[] =>
    text.match(/[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{M}\d_]+|\s+|./gsu) ?? [];
  const changes =
    counterpart !== undefined &&
    line.length + counterpart.length < 2 * MAX_MARKED_LENGTH &&
    diffArrays(wordsOf(counterpart), wordsOf(line), { maxEditLength: MAX_WORD_EDITS });
  const pieces = (changes || []).flatMap(({ value, added, removed }) =>
    removed ? [] : { text: value.join(''), isChanged: added },
  );
  const kept = pieces.reduce((sum, { text, isChanged }) => sum + (isChanged ? 0 : text.trim().length), 0);
  return kept * 3 > line.length ? pieces : [{ text: line }];
}
