// Measures what the targets for the whole path need, and nothing else.
import { compare } from './compare.ts';
import { describeEnvironment, PACKAGES } from './environment.ts';
import { report } from './report.ts';
import { buildSite, type Site } from './site.ts';
import { judgeTargets, WHOLE_PATH_TARGETS } from './targets.ts';
import { measureThreads } from './threads/compare.ts';
import type { Result, SubjectName } from './types.ts';
import { type DocumentName, loadWorkload } from './workloads.ts';

const MESSAGES = 100;

async function measureDocument(name: DocumentName, runs?: number): Promise<Result[]> {
  const workload = loadWorkload(name);
  const sites = new Map<SubjectName, Site>();
  for (const { subject, against = subject } of WHOLE_PATH_TARGETS.filter(({ document }) => document === name)) {
    for (const needed of new Set([subject, against]))
      if (!sites.has(needed)) sites.set(needed, await buildSite(needed, workload.highlighted));
  }
  return compare(workload, sites, runs);
}

async function judgeOpening(runs = 3): Promise<string[]> {
  const results = await measureThreads(['ours', 'deep-chat'], [MESSAGES], runs);
  const [ours = NaN, peer = NaN] = results.map(({ openMs }) => openMs);
  const notes = results.flatMap(({ notes }) => notes).join(', ');
  return [
    `Opening ${MESSAGES} messages`,
    'ours',
    'at most 1× deep-chat',
    `${(ours / peer).toFixed(2)}× (${ours.toFixed(0)} and ${peer.toFixed(0)} ms)`,
    notes ? `undecided: ${notes}` : ours <= peer ? 'met' : 'missed',
  ];
}

export async function measureWholePath(runs?: number): Promise<string> {
  const results: Result[] = [];
  for (const name of new Set(WHOLE_PATH_TARGETS.map(({ document }) => document)))
    results.push(...(await measureDocument(name, runs)));
  const targets = judgeTargets(results, WHOLE_PATH_TARGETS, await judgeOpening(runs));
  return `\n${report(results, await describeEnvironment([...PACKAGES, 'deep-chat']))}\n\n${targets}`;
}
