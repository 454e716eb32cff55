import { measure } from './measure.ts';
import type { Site } from './site.ts';
import { median } from './statistics.ts';
import type { Result, Run, SubjectName, Workload } from './types.ts';

const DEFAULT_RUNS = 3;

function summarize(document: string, subject: SubjectName, runs: Run[]): Result {
  const finished = runs.every((run) => run.finished);
  // A whole run and a part of one have no meaningful median.
  const alike = runs.filter((run) => run.finished === finished);
  const middle = (key: 'cpuMs' | 'p99Ms' | 'slowestMs' | 'growth' | 'share'): number =>
    median(alike.map((run) => run[key]));
  return {
    document,
    subject,
    runs: alike.length,
    finished,
    faults: [...new Set(runs.flatMap((run) => run.faults))],
    share: middle('share'),
    cpuMs: middle('cpuMs'),
    p99Ms: middle('p99Ms'),
    slowestMs: middle('slowestMs'),
    growth: middle('growth'),
  };
}

/** Measures the subjects in turns, so that a busy spell on the machine falls on all of them. A DNF runs once. */
export async function compare(
  workload: Workload,
  sites: Map<SubjectName, Site>,
  count = DEFAULT_RUNS,
): Promise<Result[]> {
  const entries = [...sites].map(([subject, site]) => ({ subject, site, runs: [] as Run[] }));
  for (let round = 1; round <= count; round++) {
    for (const { subject, site, runs } of entries) {
      if (runs[0]?.finished === false) continue;
      process.stderr.write(`${workload.name}, ${subject}, run ${round}: `);
      const run = await measure(site, workload);
      console.error([`${run.cpuMs.toFixed(0)} ms`, ...(run.finished ? [] : ['DNF']), ...run.faults].join(', '));
      runs.push(run);
    }
  }
  return entries.map(({ subject, runs }) => summarize(workload.name, subject, runs));
}
