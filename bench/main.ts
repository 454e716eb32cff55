// node --import tsx bench/main.ts [--documents a,b] [--subjects a,b] [--runs N] [--profile]
import { compare } from './compare.ts';
import { describeEnvironment } from './environment.ts';
import { readOptions, type Options } from './options.ts';
import { profile } from './profile.ts';
import { report } from './report.ts';
import { buildSite, type Site } from './site.ts';
import type { Result, SubjectName, Workload } from './types.ts';
import { loadWorkload } from './workloads.ts';

interface Case {
  workload: Workload;
  sites: Map<SubjectName, Site>;
}

/** Builds everything first, so that a missing file shows before minutes of measuring. */
async function buildCases({ documents, subjects }: Options): Promise<Case[]> {
  const plain = new Map<SubjectName, Site>();
  for (const subject of subjects) plain.set(subject, await buildSite(subject, false));
  const cases: Case[] = [];
  for (const workload of documents.map(loadWorkload)) {
    if (!workload.highlighted) cases.push({ workload, sites: plain });
    else if (plain.has('ours')) cases.push({ workload, sites: new Map([['ours', await buildSite('ours', true)]]) });
  }
  if (cases.length === 0) throw new Error('The highlighted fence is measured only for "ours".');
  return cases;
}

async function main(): Promise<void> {
  const options = readOptions();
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
  console.log(`\n${report(results, environment)}`);
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
