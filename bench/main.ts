// README.md has the options.
import { compare } from './compare.ts';
import { degenerateWorkloads, reportDegenerate } from './degenerate.ts';
import { describeEnvironment } from './environment.ts';
import { compareFirstLoad } from './first-load/compare.ts';
import { measureLarge } from './large.ts';
import { measureLists } from './lists/measure.ts';
import { measureLongRuns } from './long-runs.ts';
import { readOptions, type Options } from './options.ts';
import { judgePreviews, measurePreviews, previewTable } from './previews.ts';
import { profile } from './profile.ts';
import { report } from './report.ts';
import { buildSite, type Site } from './site.ts';
import { judgeTargets } from './targets.ts';
import { compareThreads } from './threads/compare.ts';
import { isOurs, type Result, type SubjectName, type Workload } from './types.ts';
import { measureWholePath } from './whole-path.ts';
import { type DocumentName, loadWorkload } from './workloads.ts';

interface Case {
  workload: Workload;
  sites: Map<SubjectName, Site>;
}

/** Builds everything first, so that a missing file shows before minutes of measuring. */
async function buildCases({ documents, subjects, degenerate }: Options): Promise<Case[]> {
  const plain = new Map<SubjectName, Site>();
  const rich = new Map<SubjectName, Site>();
  for (const subject of subjects) {
    plain.set(subject, await buildSite(subject, false));
    if (isOurs(subject)) rich.set(subject, await buildSite(subject, true));
  }
  const workloads = degenerate
    ? documents.flatMap(degenerateWorkloads)
    : (documents as DocumentName[]).map(loadWorkload);
  const cases = workloads
    .map((workload) => ({ workload, sites: degenerate || workload.highlighted ? rich : plain }))
    .filter(({ sites }) => sites.size > 0);
  if (cases.length === 0) throw new Error('That is measured only for our own subjects.');
  return cases;
}

async function compareDocuments(options: Options): Promise<void> {
  const cases = await buildCases(options);
  if (options.profile) {
    for (const { workload, sites } of cases) {
      for (const [subject, site] of sites) console.log(`${await profile(subject, site, workload)}\n`);
    }
    return;
  }
  const environment = await describeEnvironment();
  const results: Result[] = [];
  for (const { workload, sites } of cases) results.push(...(await compare(workload, sites, options.runs)));
  console.log(`\n${(options.degenerate ? reportDegenerate : report)(results, environment)}`);
  if (!options.degenerate) console.log(`\n${judgeTargets(results)}`);
  if (process.argv.length === 2) console.log(`\n${await measureLarge()}`);
}

async function main(): Promise<void> {
  const options = readOptions();
  if (options.wholePath) return console.log(await measureWholePath(options.runs));
  if (options.previews) {
    const results = await measurePreviews(options.runs);
    return console.log([previewTable(results), await describeEnvironment([]), judgePreviews(results)].join('\n\n'));
  }
  if (options.lists) return console.log(await measureLists(options.runs));
  if (options.longRuns) return console.log(await measureLongRuns(options.documents, options.runs, options.profile));
  if (options.large) return console.log(await measureLarge(options.documents));
  const { documents, threads, firstLoad, runs } = options;
  if (documents.length) await compareDocuments(options);
  if (threads) console.log(`\n${await compareThreads(threads.subjects, threads.sizes, runs)}`);
  if (firstLoad) console.log(`\n${await compareFirstLoad(firstLoad, runs, options.profile)}`);
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
