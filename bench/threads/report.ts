import { table } from '../report.ts';
import { isOurs } from '../types.ts';
import type { ThreadResult, ThreadSubject } from './types.ts';

const NAMES: Record<ThreadSubject, string> = {
  ours: '`agent-chat`',
  'ours-persist': '`agent-chat`, storing',
  'ours-stored': '`agent-chat`, from storage',
  'deep-chat': 'Deep Chat',
  'assistant-ui': 'assistant-ui',
};

const figure = (value: number | undefined, digits = 0): string =>
  value?.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? '';

export function judgeThreads(results: ThreadResult[]): string {
  const subjects = [...new Set(results.map(({ subject }) => subject))].filter(isOurs);
  const at = (subject: ThreadSubject, size: number, field: 'openMs' | 'nodes' | 'heapMb' | 'streamMs'): number => {
    const result = results.find((found) => found.subject === subject && found.size === size);
    // A figure from a run that failed a check proves nothing.
    return (result?.notes.some((note) => !note.startsWith('DNF')) ? undefined : result?.[field]) ?? NaN;
  };
  const targets: [string, (ours: ThreadSubject) => number, (value: number) => boolean, number][] = [
    [
      'Opens 100 in at most the time of deep-chat',
      (ours) => at(ours, 100, 'openMs') / at('deep-chat', 100, 'openMs'),
      (value) => value <= 1,
      2,
    ],
    [
      'Opens 10,000 at least 20 times faster than deep-chat',
      (ours) => at('deep-chat', 1e4, 'openMs') / at(ours, 1e4, 'openMs'),
      (value) => value >= 20,
      1,
    ],
    ['At most 5,000 DOM nodes', (ours) => at(ours, 1e4, 'nodes'), (value) => value <= 5000, 0],
    ['At most 50 MB of heap', (ours) => at(ours, 1e4, 'heapMb'), (value) => value <= 50, 1],
    [
      'Streams at most 1.25 times dearer than after 100',
      (ours) => at(ours, 1e4, 'streamMs') / at(ours, 100, 'streamMs'),
      (value) => value <= 1.25,
      2,
    ],
    [
      'Opens 100,000 at most 10 times dearer than 10,000',
      (ours) => at(ours, 1e5, 'openMs') / at(ours, 1e4, 'openMs'),
      (value) => value <= 10,
      1,
    ],
  ];
  const rows = targets.map(([name, measure, holds, digits]) => [
    name,
    ...subjects
      .map(measure)
      .map((value) =>
        Number.isNaN(value) ? 'not measured' : `${figure(value, digits)} ${holds(value) ? 'met' : '**missed**'}`,
      ),
  ]);
  return table(['Target', ...subjects], rows);
}

export function threadTable(results: ThreadResult[]): string {
  const rows = results.map(({ subject, size, openMs, nodes, heapMb, sendMs, streamMs, notes, runs }) => [
    NAMES[subject],
    ...[size, openMs, sendMs].map((value) => figure(value)),
    [figure(streamMs), ...notes].join(' ').trim(),
    figure(nodes),
    figure(heapMb, 1),
    String(runs),
  ]);
  return table(['Chat', 'Messages', 'Open, ms', 'Send, ms', 'Stream, ms', 'DOM nodes', 'JS heap, MB', 'Runs'], rows);
}
