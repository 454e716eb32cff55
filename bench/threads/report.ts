import { table } from '../report.ts';
import { isOurs } from '../types.ts';
import { THREAD_SUBJECTS, type ThreadResult, type ThreadSubject } from './types.ts';

const OURS = THREAD_SUBJECTS.filter(isOurs);

const figure = (value: number | undefined, digits = 0): string =>
  value?.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits }) ?? '';

function judge(results: ThreadResult[]): string[][] {
  const at = (subject: ThreadSubject, size: number, field: 'openMs' | 'nodes' | 'heapMb' | 'streamMs'): number => {
    const result = results.find((found) => found.subject === subject && found.size === size);
    // A figure from a run that failed a check proves nothing.
    return (result?.notes.some((note) => !note.startsWith('DNF')) ? undefined : result?.[field]) ?? NaN;
  };
  const targets: [string, (ours: ThreadSubject) => number, (value: number) => boolean, number][] = [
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
  return targets.map(([name, measure, holds, digits]) => [
    name,
    ...OURS.map(measure).map((value) =>
      Number.isNaN(value) ? 'not measured' : `${figure(value, digits)} ${holds(value) ? 'met' : '**missed**'}`,
    ),
  ]);
}

export function reportThreads(results: ThreadResult[], environment: string): string {
  const rows = results.map(({ subject, size, openMs, nodes, heapMb, sendMs, streamMs, notes, runs }) => [
    subject,
    ...[size, openMs, nodes].map((value) => figure(value)),
    figure(heapMb, 1),
    figure(sendMs),
    [figure(streamMs), ...notes].join(' ').trim(),
    String(runs),
  ]);
  return [
    'Opening a conversation, sending a question and streaming answer-5k. Times are main-thread CPU in ms, the median of n runs.',
    table(['Subject', 'Messages', 'Open', 'DOM nodes', 'JS heap, MB', 'Send', 'Stream', 'n'], rows),
    environment,
    table(['Target', ...OURS], judge(results)),
  ].join('\n\n');
}
