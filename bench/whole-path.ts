// Gives the first tables of docs/performance.md and the verdicts, from only the subjects that the targets need.
import { compare } from './compare.ts';
import { describeEnvironment } from './environment.ts';
import { judgePreviews, measurePreviews, previewTable } from './previews.ts';
import { describeDnf, table, whole } from './report.ts';
import { buildSite, type Site } from './site.ts';
import { judgeTargets, type Target, WHOLE_PATH_TARGETS } from './targets.ts';
import { measureThreads, SIZES } from './threads/compare.ts';
import { judgeThreads, threadTable } from './threads/report.ts';
import type { Result, SubjectName } from './types.ts';
import { type DocumentName, HIGHLIGHTED, loadWorkload } from './workloads.ts';

const NAMES: Partial<Record<DocumentName | SubjectName, string>> = {
  'answer-50k': 'A 50 KB answer',
  'answer-200k': 'A 200 KB answer',
  'fence-50k': '50 KB of plain code',
  'table-500-rows': 'A table of 500 rows',
  'list-1000-items': 'A list of 1,000 items',
  [HIGHLIGHTED]: '50 KB of highlighted code',
  ours: 'Deltas of 64',
  floor: 'The floor',
  'grouped-floor': 'The grouped floor',
  'use-chat': '`useChat` with Streamdown',
};

async function measureDocument(name: DocumentName, runs: number): Promise<Result[]> {
  const workload = loadWorkload(name);
  const sites = new Map<SubjectName, Site>();
  for (const { subject, against = subject } of WHOLE_PATH_TARGETS.filter(({ document }) => document === name)) {
    for (const needed of new Set([subject, against]))
      if (!sites.has(needed)) sites.set(needed, await buildSite(needed, workload.highlighted));
  }
  return compare(workload, sites, runs);
}

const timeOf = ({ finished, cpuMs, share, faults }: Result): string =>
  [finished ? whole(cpuMs) : describeDnf(share), ...faults.map((fault) => `**${fault}**`)].join(' ');

function ratioOf(ours: Result, other: Result): string {
  if (!ours.finished || !other.finished) return '';
  const ratio = ours.cpuMs / other.cpuMs;
  return ratio < 1 ? `${(1 / ratio).toFixed(1)}× faster` : `${ratio.toFixed(1)}× the time`;
}

function streamingRow({ document, subject, against }: Target, results: Result[]): string[] {
  const [ours, other] = [subject, against].map((name) =>
    results.find((result) => result.document === document && result.subject === name),
  ) as [Result, Result | undefined];
  return [
    `${NAMES[document]}${subject === 'ours-small-deltas' ? ', in deltas of 4, with `persist`' : ''}`,
    timeOf(ours),
    ours.p99Ms.toFixed(1),
    ...(other ? [`${NAMES[other.subject]}`, timeOf(other), ratioOf(ours, other)] : ['', '', '']),
  ];
}

export async function measureWholePath(runs = 3): Promise<string> {
  const environment = await describeEnvironment(['@ai-sdk/react', 'streamdown', 'react', 'deep-chat']);
  const streams: Result[] = [];
  for (const name of new Set(WHOLE_PATH_TARGETS.map(({ document }) => document)))
    streams.push(...(await measureDocument(name, runs)));
  const threads = await measureThreads(['ours', 'deep-chat'], SIZES.map(Number), runs);
  const previews = await measurePreviews(runs);
  return [
    `\nTimes are main-thread CPU, as medians of ${runs}.`,
    table(
      ['Streaming', '`agent-chat`, ms', 'p99 step, ms', 'Compared with', 'Its ms', 'Ratio'],
      WHOLE_PATH_TARGETS.map((target) => streamingRow(target, streams)),
    ),
    threadTable(threads),
    previewTable(previews),
    environment,
    judgeTargets(streams, WHOLE_PATH_TARGETS),
    judgeThreads(threads),
    judgePreviews(previews),
  ].join('\n\n');
}
