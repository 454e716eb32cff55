import { describeDnf, table } from './report.ts';
import type { Result, Workload } from './types.ts';

const LIMIT_MS = 1000;
/** In steps of 64 characters the largest input would take over an hour of frames. */
const DELTAS = 50;
const ENDING = 'The answer goes on after that block';

const lines = (count: number, make: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => make(index)).join('\n');
const grid = (rows: number, columns: number): string =>
  lines(rows + 1, (row) => `${(row === 1 ? '|-' : '|a').repeat(columns)}|`);

/** What a looping model writes. */
export const DEGENERATE: Record<string, () => string> = {
  'quotes-20k': () => '>'.repeat(20_000),
  'brackets-50k': () => '['.repeat(50_000),
  'list-400-deep': () => lines(400, (level) => `${'  '.repeat(level)}- level ${level}`),
  'unclosed-emphasis-10k': () => '*a **b '.repeat(10_000),
  'table-3000x3000': () => grid(3000, 3000),
  'table-3000x400': () => grid(3000, 400),
  'table-20000x4': () => grid(20_000, 4),
  'nested-emphasis-20k': () => `${'*'.repeat(20_000)}a${'*'.repeat(20_000)}`,
  'unclosed-links-10k': () => '[a](b '.repeat(10_000),
  'unclosed-images-10k': () => '![a'.repeat(10_000),
  'unclosed-math-10k': () => '\\( $a '.repeat(10_000),
  'backtick-runs-300': () => lines(300, (length) => `a ${'`'.repeat(length + 1)}`),
  'angle-brackets-20k': () => '<a '.repeat(20_000),
  'at-signs-20k': () => 'a@'.repeat(20_000),
  'spaces-50k': () => `# a${' '.repeat(50_000)}b\n\na${' '.repeat(50_000)}b`,
  'one-word-100k': () => 'a'.repeat(100_000),
  'lines-10k': () => lines(10_000, () => 'again'),
  'paragraphs-10k': () => 'again\n\n'.repeat(10_000),
  'items-10k': () => lines(10_000, () => '- again'),
  'definitions-5k': () => lines(5000, (index) => `[${index}]: https://example.com`),
  'footnotes-2k': () => lines(2000, (index) => `a[^${index}]\n\n[^${index}]: b\n`),
  'fences-1k': () => lines(1000, () => '```\na\n```'),
  'formulas-2k': () => lines(2000, (index) => `$x^{${index}}$\n`),
};

/** One input, in one piece and streamed. A paragraph follows it, which must show. */
export function degenerateWorkloads(name: string): Workload[] {
  const source = `${DEGENERATE[name]?.()}\n\n${ENDING}`;
  // Notes are drawn after the last paragraph.
  const letters = name.startsWith('footnotes') ? 'b' : ENDING.replaceAll(' ', '');
  return [1, DELTAS].map((count) => ({
    name: `${name}.${count === 1 ? 'whole' : 'streamed'}`,
    source,
    letters,
    steps: Array.from({ length: count }, (_, index) => ({
      end: Math.ceil((source.length * (index + 1)) / count),
      letters: 0,
      checked: false,
    })),
    realFrames: true,
    highlighted: false,
  }));
}

function cell({ cpuMs, finished, share, faults }: Result): string {
  const figure = finished ? Math.round(cpuMs).toLocaleString('en') : describeDnf(share);
  return [figure, ...(finished && cpuMs <= LIMIT_MS ? [] : ['**missed**']), ...faults].join(' ');
}

export function reportDegenerate(results: Result[], environment: string): string {
  const rows = results.flatMap((whole) => {
    const [name, way] = whole.document.split('.');
    const streamed = results.find(
      ({ document, subject }) => document === `${name}.streamed` && subject === whole.subject,
    );
    return name && way === 'whole' && streamed
      ? [[name, whole.subject, cell(whole), cell(streamed), streamed.slowestMs.toFixed(0)]]
      : [];
  });
  return [
    `Main-thread CPU in ms, with extras, and with a real frame after each of ${DELTAS} deltas. The target is ${LIMIT_MS}.`,
    table(['Input', 'Subject', 'Whole', 'Streamed, in all', 'Slowest delta'], rows),
    environment,
  ].join('\n\n');
}
