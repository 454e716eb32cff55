import { chromium, type Browser, type CDPSession, type Page } from 'playwright-core';
import { launchOptions } from '../scripts/chromium.js';
import { serve } from './server.ts';
import type { Site } from './site.ts';
import { lastTenthOverFirst, percentile } from './statistics.ts';
import { readTrace } from './trace.ts';
import type { Outcome, Run, Workload } from './types.ts';

export const CAP_MS = 25_000;
/** The page applies the cap between steps, which does not help if a step never ends. */
const HUNG_MS = CAP_MS * 3;

export interface Tab {
  browser: Browser;
  page: Page;
  cdp: CDPSession;
}

/** Mounts a subject in a fresh browser, and closes that after `use`. */
export async function withSubject<T>(
  site: Site,
  workload: Workload,
  use: (tab: Tab) => Promise<T>,
  hungMs = HUNG_MS,
): Promise<T> {
  const browser = await chromium.launch(launchOptions());
  const server = await serve(site);
  let watchdog: NodeJS.Timeout | undefined;
  try {
    const page = await browser.newPage({ viewport: { width: 1024, height: 768 } });
    const failure = new Promise<never>((_, reject) => {
      page.on('pageerror', reject);
      watchdog = setTimeout(() => reject(new Error(`The page hung for ${hungMs / 1000} s.`)), hungMs);
    });
    const work = async (): Promise<T> => {
      await page.goto(server.url);
      await page.evaluate((given) => window.bench.prepare(given), workload);
      const cdp = await page.context().newCDPSession(page);
      await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
      // The garbage of setting up is not the subject's.
      await cdp.send('HeapProfiler.collectGarbage');
      return use({ browser, page, cdp });
    };
    return await Promise.race([work(), failure]);
  } finally {
    clearTimeout(watchdog);
    server.close();
    await browser.close();
  }
}

/** Streams the document. `spentMs` gives the growth of a CDP Performance metric meanwhile. */
export async function stream({ page, cdp }: Tab): Promise<{ outcome: Outcome; spentMs: (metric: string) => number }> {
  const read = async (): Promise<Map<string, number>> =>
    new Map((await cdp.send('Performance.getMetrics')).metrics.map(({ name, value }) => [name, value]));
  const before = await read();
  const outcome = await page.evaluate((capMs) => window.bench.run(capMs), CAP_MS);
  const after = await read();
  return { outcome, spentMs: (metric) => ((after.get(metric) ?? NaN) - (before.get(metric) ?? NaN)) * 1000 };
}

export async function measureIn(tab: Tab): Promise<Run> {
  await tab.browser.startTracing(tab.page, { categories: ['-*', 'blink.user_timing'] });
  const { outcome, spentMs } = await stream(tab);
  const { stepsMs, checksMs } = readTrace(await tab.browser.stopTracing());
  return {
    ...outcome,
    cpuMs: spentMs('ThreadTime') - checksMs,
    p99Ms: percentile(stepsMs, 0.99),
    slowestMs: percentile(stepsMs, 1),
    growth: lastTenthOverFirst(stepsMs),
  };
}

export const measure = (site: Site, workload: Workload): Promise<Run> => withSubject(site, workload, measureIn);
