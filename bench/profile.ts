import { writeFileSync } from 'node:fs';
import type { Profiler, Runtime } from 'node:inspector';
import { SourceMap, type SourceMapPayload } from 'node:module';
import { join, relative } from 'node:path';
import { stream, withSubject } from './measure.ts';
import { describeDnf, table } from './report.ts';
import { CACHE, type Site } from './site.ts';
import type { SubjectName, Workload } from './types.ts';

const SAMPLE_MICROSECONDS = 200;
const TOP_FUNCTIONS = 25;
const TOTALS = {
  'Main thread': 'ThreadTime',
  'Script, without microtasks': 'ScriptDuration',
  Style: 'RecalcStyleDuration',
  Layout: 'LayoutDuration',
};

/** The bundles are minified, so a function is best known by its place in the source. */
function frameDescriber(site: Site): (frame: Runtime.CallFrame) => string {
  const maps = new Map<string, SourceMap>();
  return ({ functionName, url, lineNumber, columnNumber }) => {
    const name = functionName || '(anonymous)';
    if (!URL.canParse(url)) return name;
    const { pathname } = new URL(url);
    const payload = site.get(`${pathname}.map`);
    if (payload && !maps.has(url)) maps.set(url, new SourceMap(JSON.parse(payload.toString()) as SourceMapPayload));
    const entry = maps.get(url)?.findEntry(lineNumber, columnNumber);
    if (!entry || !('originalSource' in entry && entry.originalSource))
      return `${name} ${pathname}:${lineNumber + 1}:${columnNumber + 1}`;
    return `${name} ${entry.originalSource.replace(/^(\.\.\/)+/, '')}:${entry.originalLine + 1}`;
  };
}

export function selfTimes({ nodes, samples = [], timeDeltas = [] }: Profiler.Profile, site: Site): [string, number][] {
  const describe = frameDescriber(site);
  const names = new Map(nodes.map(({ id, callFrame }) => [id, describe(callFrame)]));
  const times = new Map<string, number>();
  for (const [index, id] of samples.entries()) {
    const name = names.get(id) ?? '(unknown)';
    // A delta is the time before its sample.
    times.set(name, (times.get(name) ?? 0) + (timeDeltas[index + 1] ?? 0) / 1000);
  }
  times.delete('(idle)');
  return [...times].sort(([, a], [, b]) => b - a);
}

/** Runs once under the sampling profiler, saves the profile and returns a summary. */
export function profile(subject: SubjectName, site: Site, workload: Workload): Promise<string> {
  return withSubject(site, workload, async (tab) => {
    await tab.cdp.send('Profiler.enable');
    await tab.cdp.send('Profiler.setSamplingInterval', { interval: SAMPLE_MICROSECONDS });
    await tab.cdp.send('Profiler.start');
    const { outcome, spentMs } = await stream(tab);
    const recorded = (await tab.cdp.send('Profiler.stop')).profile;
    const file = join(CACHE, `${workload.name}.${subject}.cpuprofile`);
    writeFileSync(file, JSON.stringify(recorded));

    const notes = [...(outcome.finished ? [] : [describeDnf(outcome.share)]), ...outcome.faults];
    const totals = Object.entries(TOTALS).map(([label, metric]) => [label, spentMs(metric).toFixed(0)]);
    // ScriptDuration leaves out microtasks, which is where the steps run and Lit draws.
    const rest = spentMs('ThreadTime') - spentMs('RecalcStyleDuration') - spentMs('LayoutDuration');
    totals.push(['All but style and layout', rest.toFixed(0)]);
    const top = selfTimes(recorded, site).slice(0, TOP_FUNCTIONS);
    return [
      `## ${[workload.name, subject, ...notes].join(', ')}`,
      `Saved as ${relative('.', file)}. These times include the profiler and the checks.`,
      table(['Total', 'CPU ms'], totals),
      table(
        ['Function', 'Self, wall ms'],
        top.map(([name, ms]) => [name, ms.toFixed(1)]),
      ),
    ].join('\n\n');
  });
}
