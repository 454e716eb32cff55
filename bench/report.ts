import { CAP_MS } from './measure.ts';
import { SUBJECTS, type Result } from './types.ts';

export function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const whole = (value: number): string => Math.round(value).toLocaleString('en');

export const describeDnf = (share: number): string => `DNF ${Math.floor(share * 100)}%`;

function cell(result: Result | undefined): string {
  if (!result) return '';
  const { cpuMs, p99Ms, growth, runs, finished, share, faults } = result;
  const figures = finished
    ? `${whole(cpuMs)} (${p99Ms.toFixed(1)}; ${growth.toFixed(1)}) n=${runs}`
    : describeDnf(share);
  return [figures, ...faults.map((fault) => `**${fault}**`)].join(' ');
}

export function report(results: Result[], environment: string): string {
  const subjects = SUBJECTS.filter((subject) => results.some((result) => result.subject === subject));
  const rows = [...new Set(results.map((result) => result.document))].map((document) => [
    document,
    ...subjects.map((subject) => cell(results.find((r) => r.document === document && r.subject === subject))),
  ]);
  return [
    'Main-thread CPU in ms (p99 step in ms; last tenth over first tenth), the median of n runs.\n' +
      `DNF: stopped after ${CAP_MS / 1000} s, with that share of the steps done.`,
    table(['Document', ...subjects], rows),
    environment,
  ].join('\n\n');
}
