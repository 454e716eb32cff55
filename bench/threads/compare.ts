import { describeEnvironment } from '../environment.ts';
import { buildPage } from '../site.ts';
import { median } from '../statistics.ts';
import { isOurs } from '../types.ts';
import { measureThread } from './measure.ts';
import { judgeThreads, threadTable } from './report.ts';
import type { ThreadResult, ThreadRun, ThreadSubject } from './types.ts';

export const SIZES = ['100', '10000', '100000'];
const MAX_PEER_SIZE = 10_000;
const RUNS = 3;
/** A case that takes longer than this is run once. */
const SLOW_MS = 5000;
const FIGURES = ['openMs', 'nodes', 'heapMb', 'sendMs', 'streamMs'] as const;

function mediansOf(runs: ThreadRun[]): ThreadRun {
  const result: ThreadRun = { notes: [...new Set(runs.flatMap(({ notes }) => notes))] };
  for (const name of FIGURES) {
    const values = runs.flatMap((run) => run[name] ?? []);
    if (values.length === runs.length) result[name] = median(values);
  }
  return result;
}

/** Runs the cases in rounds, so that a busy spell of the machine falls on all of them. */
export async function measureThreads(
  subjects: ThreadSubject[],
  sizes: number[],
  rounds?: number,
): Promise<ThreadResult[]> {
  const cases = [];
  for (const subject of subjects) {
    const file = `threads/subjects/${isOurs(subject) ? 'ours' : subject}.ts`;
    const site = await buildPage(`thread-${subject}`, file, isOurs(subject) && { withExtras: false });
    for (const size of sizes)
      if (isOurs(subject) || size <= MAX_PEER_SIZE) cases.push({ subject, size, site, runs: [] as ThreadRun[] });
  }
  for (let round = 0; round < (rounds ?? RUNS); round++) {
    for (const { subject, size, site, runs } of cases) {
      const { openMs = 0, streamMs = Infinity } = runs[0] ?? {};
      if (round && !rounds && openMs + streamMs > SLOW_MS) continue;
      const failed = (error: unknown): ThreadRun => ({ notes: [`**${String(error).split('\n')[0]}**`] });
      const run = await measureThread(site, subject, size).catch(failed);
      runs.push(run);
      console.error(subject, size, ...FIGURES.map((name) => `${name}=${run[name]?.toFixed(0)}`), ...run.notes);
    }
  }
  return cases.map(({ subject, size, runs }): ThreadResult => ({
    subject,
    size,
    runs: runs.length,
    ...mediansOf(runs),
  }));
}

export async function compareThreads(subjects: ThreadSubject[], sizes: number[], rounds?: number): Promise<string> {
  const results = await measureThreads(subjects, sizes, rounds);
  return [
    'Opening a conversation, sending a question and streaming answer-5k. Times are medians of main-thread CPU.',
    threadTable(results),
    await describeEnvironment(['deep-chat', '@assistant-ui/react', '@assistant-ui/react-markdown', 'react']),
    judgeThreads(results),
  ].join('\n\n');
}
