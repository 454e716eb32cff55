import { table } from './report.ts';
import type { Result, SubjectName } from './types.ts';
import { HIGHLIGHTED, type DocumentName } from './workloads.ts';

export interface Target {
  document: DocumentName;
  subject: SubjectName;
  wording: string;
  /** The other subject that the figure needs. */
  against?: SubjectName;
  figure(ours: Result, other: Result): number;
  unit: string;
  isMet(figure: number): boolean;
}

type Rule = Omit<Target, 'document' | 'subject'>;

const atMost = (limit: number, against: SubjectName): Rule => ({
  wording: `at most ${limit}× ${against}`,
  against,
  figure: (ours, other) => ours.cpuMs / other.cpuMs,
  unit: '×',
  isMet: (ratio) => ratio <= limit,
});

const fasterThan = (against: SubjectName, times = 1): Rule => ({
  wording: `${times > 1 ? `${times}× ` : ''}faster than ${against}`,
  against,
  figure: (ours, other) => other.cpuMs / ours.cpuMs,
  unit: '×',
  isMet: (ratio) => ratio >= times,
});

const FITS_A_FRAME: Rule = {
  wording: 'p99 step at most 16 ms',
  figure: (ours) => ours.p99Ms,
  unit: ' ms',
  isMet: (ms) => ms <= 16,
};

const STAYS_LEVEL: Rule = {
  wording: 'last tenth at most 2× the first',
  figure: (ours) => ours.growth,
  unit: '×',
  isMet: (ratio) => ratio <= 2,
};

const LONG = ['answer-200k', 'fence-50k', 'table-500-rows', 'list-1000-items'] as const;

const target = (subject: SubjectName, document: DocumentName, rule: Rule): Target => ({ subject, document, ...rule });

export const WHOLE_PATH_TARGETS: Target[] = [
  target('ours', 'answer-50k', atMost(1.5, 'floor')),
  target('ours', 'answer-50k', fasterThan('use-chat', 6)),
  ...LONG.map((document) => target('ours', document, atMost(2, 'grouped-floor'))),
  target('ours-small-deltas', 'answer-50k', atMost(1.3, 'ours')),
  target('ours', HIGHLIGHTED, FITS_A_FRAME),
];

const TARGETS: Target[] = [
  ...WHOLE_PATH_TARGETS,
  target('ours-markdown', 'answer-50k', atMost(1.5, 'floor')),
  target('ours-markdown', HIGHLIGHTED, FITS_A_FRAME),
  ...(['ours', 'ours-markdown'] as const).flatMap((subject) => [
    target(subject, 'answer-50k', fasterThan('streamdown', 5)),
    ...LONG.map((document) => target(subject, document, fasterThan('streaming-markdown'))),
    target(subject, 'paragraph-20k', atMost(2, 'floor')),
    target(subject, 'answer-200k', STAYS_LEVEL),
  ]),
];

function judge(target: Target, results: Result[]): [measured: string, verdict: string] | undefined {
  const find = (subject: SubjectName): Result | undefined =>
    results.find((result) => result.document === target.document && result.subject === subject);
  const ours = find(target.subject);
  const other = find(target.against ?? target.subject);
  if (!ours || !other) return undefined;
  if (!ours.finished) return ['DNF', 'missed'];

  const figure = target.figure(ours, other);
  const measured = figure.toFixed(2) + target.unit;
  if (ours.faults.length > 0) return [measured, `missed: ${ours.faults.join(', ')}`];
  const met = target.isMet(figure);
  // The other subject did less than the whole job, so the figure can only understate ours.
  if (!other.finished || other.faults.length > 0) {
    return [`${measured} or better (${other.subject} ${other.finished ? 'lags' : 'DNF'})`, met ? 'met' : 'undecided'];
  }
  return [measured, met ? 'met' : 'missed'];
}

/** A table of the targets whose subjects were measured. */
export function judgeTargets(results: Result[], targets = TARGETS): string {
  const rows = targets.flatMap((target) => {
    const judged = judge(target, results);
    return judged ? [[target.document, target.subject, target.wording, ...judged]] : [];
  });
  return table(['Work', 'Subject', 'Target', 'Measured', 'Verdict'], rows);
}
