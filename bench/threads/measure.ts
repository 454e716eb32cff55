import { CAP_MS, measureIn, type Tab, withSubject } from '../measure.ts';
import { describeDnf } from '../report.ts';
import type { Site } from '../site.ts';
import { loadWorkload } from '../workloads.ts';
import type { ThreadRun, ThreadSubject } from './types.ts';

const answer = loadWorkload('answer-5k');
/** A peer cannot be stopped while it opens, so the whole of a run gets this long. */
const HUNG_MS = CAP_MS * 24;

async function metrics({ cdp }: Tab): Promise<Record<string, number | undefined>> {
  const { metrics } = await cdp.send('Performance.getMetrics');
  return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
}

async function cpuMsOf(tab: Tab, phase: 'open' | 'ask'): Promise<number> {
  await tab.cdp.send('HeapProfiler.collectGarbage');
  const before = await metrics(tab);
  await tab.page.evaluate((name) => window.thread[name](), phase);
  return (Number((await metrics(tab)).ThreadTime) - Number(before.ThreadTime)) * 1000;
}

/** Opens a conversation in a fresh browser, sends a question and streams its answer. */
export function measureThread(site: Site, subject: ThreadSubject, size: number): Promise<ThreadRun> {
  const use = async (tab: Tab): Promise<ThreadRun> => {
    const { page, cdp } = tab;
    const load = (as: ThreadSubject): Promise<void> =>
      page.evaluate((given) => window.thread.load(given.size, given.as), { size, as });
    if (subject === 'ours-stored') {
      await load('ours-persist');
      await page.evaluate(() => window.thread.open());
      await page.reload();
      await page.evaluate((given) => window.bench.prepare(given), answer);
    }
    await load(subject);
    const openMs = await cpuMsOf(tab, 'open');
    const notes = (await page.evaluate(() => window.thread.showsEnd())) ? [] : ['did not show the end'];
    await cdp.send('HeapProfiler.collectGarbage');
    const { Nodes: nodes, JSHeapUsedSize: heap } = await metrics(tab);
    const sendMs = await cpuMsOf(tab, 'ask');
    await cdp.send('HeapProfiler.collectGarbage');
    const { cpuMs, finished, share, faults } = await measureIn(tab);
    notes.push(...faults, ...(finished ? [] : [describeDnf(share)]));
    return { openMs, nodes, heapMb: Number(heap) / 1e6, sendMs, streamMs: finished ? cpuMs : undefined, notes };
  };
  return withSubject(site, answer, use, HUNG_MS);
}
