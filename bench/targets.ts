import { OURS, type Result, type SubjectName } from './types.ts';
import { HIGHLIGHTED, type DocumentName } from './workloads.ts';

interface Target {
  document: DocumentName;
  wording: string;
  /** The other subject that the figure needs. */
  against?: SubjectName;
  figure(ours: Result, other: Result): number;
  unit: string;
  isMet(figure: number): boolean;
  /** A goal beyond the target. */
  aim?: number;
}

const nearFloor = (document: DocumentName, limit: number): Target => ({
  document,
  wording: `at most ${limit}× the floor`,
  against: 'floor',
  figure: (ours, floor) => ours.cpuMs / floor.cpuMs,
  unit: '×',
  isMet: (ratio) => ratio <= limit,
});

const speedUp = (ours: Result, other: Result): number => other.cpuMs / ours.cpuMs;

const TARGETS: Target[] = [
  nearFloor('answer-50k', 1.5),
  {
    document: 'answer-50k',
    wording: 'at least 5× faster than streamdown',
    against: 'streamdown',
    figure: speedUp,
    unit: '×',
    isMet: (ratio) => ratio >= 5,
  },
  ...(['answer-200k', 'fence-50k', 'table-500-rows', 'list-1000-items'] as const).map((document): Target => ({
    document,
    wording: 'faster than streaming-markdown',
    against: 'streaming-markdown',
    figure: speedUp,
    unit: '×',
    isMet: (ratio) => ratio > 1,
    aim: 2,
  })),
  nearFloor('paragraph-20k', 2),
  {
    document: 'answer-200k',
    wording: 'last tenth at most 2× the first',
    figure: (ours) => ours.growth,
    unit: '×',
    isMet: (ratio) => ratio <= 2,
  },
  {
    document: HIGHLIGHTED,
    wording: 'p99 step at most 16 ms',
    figure: (ours) => ours.p99Ms,
    unit: ' ms',
    isMet: (ms) => ms <= 16,
  },
];

function judge(target: Target, results: Result[], own: SubjectName): [measured: string, verdict: string] {
  const find = (subject: SubjectName): Result | undefined =>
    results.find((result) => result.document === target.document && result.subject === subject);
  const ours = find(own);
  const other = find(target.against ?? own);
  if (!ours || !other) return ['', 'not measured'];
  if (!ours.finished) return ['DNF', 'missed'];

  const figure = target.figure(ours, other);
  const measured = figure.toFixed(2) + target.unit;
  if (ours.faults.length > 0) return [measured, `missed: ${ours.faults.join(', ')}`];
  const met = target.isMet(figure);
  // The other subject did less than the whole job, so the figure can only understate ours.
  if (!other.finished || other.faults.length > 0) {
    return [`${measured} or better (${other.subject} ${other.finished ? 'lags' : 'DNF'})`, met ? 'met' : 'undecided'];
  }
  if (!met) return [measured, 'missed'];
  return [measured, target.aim ? `met; aim of ${target.aim}× ${figure >= target.aim ? 'met' : 'missed'}` : 'met'];
}

/** One row for each target: document, wording, and the figure and verdict for each of our subjects. */
export function judgeTargets(results: Result[]): string[][] {
  return TARGETS.map((target) => [
    target.document,
    target.wording,
    ...OURS.map((own) => judge(target, results, own).filter(Boolean).join(': ')),
  ]);
}
