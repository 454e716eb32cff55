import { parseArgs } from 'node:util';
import { DEGENERATE } from './degenerate.ts';
import { PRODUCT_NAMES, type ProductName } from './first-load/subjects.ts';
import { LARGE } from './large-cases.ts';
import { RUNS } from './long-runs.ts';
import { SIZES } from './threads/compare.ts';
import { THREAD_SUBJECTS, type ThreadSubject } from './threads/types.ts';
import { SUBJECTS, type SubjectName } from './types.ts';
import { DOCUMENTS } from './workloads.ts';

export interface Options {
  documents: string[];
  subjects: SubjectName[];
  runs: number | undefined;
  profile: boolean;
  degenerate: boolean;
  large: boolean;
  lists: boolean;
  longRuns: boolean;
  previews: boolean;
  wholePath: boolean;
  /** Present where the thread benchmark is to run. */
  threads?: { subjects: ThreadSubject[]; sizes: number[] };
  /** Present where the first-load benchmark is to run. */
  firstLoad?: ProductName[];
}

function choose<T extends string>(kind: string, list: string | undefined, known: readonly T[]): T[] {
  return [...new Set(list?.split(',') ?? known)].map((name) => {
    const match = known.find((candidate) => candidate === name);
    if (!match) throw new Error(`Unknown ${kind} "${name}". Choose from ${known.join(', ')}.`);
    return match;
  });
}

export function readOptions(): Options {
  const { values } = parseArgs({
    options: {
      documents: { type: 'string' },
      subjects: { type: 'string' },
      runs: { type: 'string' },
      degenerate: { type: 'boolean' },
      'first-load': { type: 'boolean' },
      large: { type: 'boolean' },
      lists: { type: 'boolean' },
      'long-runs': { type: 'boolean' },
      previews: { type: 'boolean' },
      profile: { type: 'boolean' },
      threads: { type: 'boolean' },
      'whole-path': { type: 'boolean' },
      sizes: { type: 'string' },
    },
  });
  const { runs, profile = false, degenerate = false, large = false, lists = false } = values;
  if (runs !== undefined && !/^[1-9]\d*$/.test(runs)) throw new Error('--runs takes a whole number, 1 or more.');
  const longRuns = values['long-runs'] ?? false;
  const isNamed = values.threads ?? values['first-load'];
  const runsAll = !(isNamed ?? values.documents ?? values.subjects ?? (profile || degenerate));
  return {
    firstLoad: (values['first-load'] ?? runsAll) ? choose('subject', values.subjects, PRODUCT_NAMES) : undefined,
    threads:
      (values.threads ?? runsAll)
        ? {
            subjects: choose('subject', values.subjects, THREAD_SUBJECTS),
            sizes: choose('size', values.sizes, SIZES).map(Number),
          }
        : undefined,
    documents: isNamed
      ? []
      : choose(
          'document',
          values.documents,
          longRuns ? Object.keys(RUNS) : large ? Object.keys(LARGE) : degenerate ? Object.keys(DEGENERATE) : DOCUMENTS,
        ),
    subjects: isNamed
      ? []
      : choose('subject', values.subjects ?? (degenerate ? 'ours-markdown' : profile ? 'ours' : undefined), SUBJECTS),
    runs: runs === undefined ? undefined : Number(runs),
    profile,
    degenerate,
    large,
    lists,
    longRuns,
    previews: values.previews ?? false,
    wholePath: values['whole-path'] ?? false,
  };
}
