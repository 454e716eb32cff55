// The longest task on the page's thread while `artifact-viewer` makes and shows the preview of a large page or drawing.
import { type Browser, chromium } from 'playwright-core';
import { launchOptions } from '../scripts/chromium.js';
import { contentOf, KINDS, type Kind } from './artifacts.ts';
import { table, whole } from './report.ts';
import { serve } from './server.ts';
import { readDist } from './site.ts';
import { median, sum } from './statistics.ts';

const SIZE = 1_000_000;
const MAX_TASK_MS = 200;
const QUIET_MS = 2500;
const PAGE = `<!doctype html><script type="module" src="dist/agent-ui-elements.js"></script>
  <artifact-viewer style="height: 700px"></artifact-viewer>`;

const PREVIEWS = {
  'HTML, paragraphs': KINDS.html,
  'HTML, one table': {
    mediaType: 'text/html',
    piece: (index) =>
      `<tr><td style="color: rgb(0 0 ${index % 255})">${index}<td><a href="/${index}">Item ${index}</a>\n`,
    around: ['<style>td { padding: calc(2px) }</style><main><table>', '</table></main>'],
  },
  'SVG, circles': KINDS.svg,
  'SVG, paths with a gradient': {
    mediaType: 'image/svg+xml',
    piece: (index) =>
      `<path d="M${index % 300} ${index % 140}l4 1 2 5-3 2-5-1z" fill="url(#g)" style="opacity: 0.8"/>\n`,
    around: [
      '<svg viewBox="0 0 300 150"><linearGradient id="g"><stop stop-color="teal"/></linearGradient><g>',
      '</g></svg>',
    ],
  },
} as Record<string, Omit<Kind, 'ready'>>;

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** The time on the thread's CPU clock, in microseconds. */
  tdur?: number;
}

async function tasksOf(browser: Browser, url: string, kind: Omit<Kind, 'ready'>): Promise<number[]> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(url);
  const artifact = { type: 'artifact', id: 'a', version: 1, mediaType: kind.mediaType, content: contentOf(kind, SIZE) };
  await page.evaluate(`window.given = ${JSON.stringify(artifact)}; 0`);
  const preview = page.locator('artifact-viewer :is(iframe, img)').first();
  // This installs Playwright's own script, which must not be counted.
  await preview.count();
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'] });
  await page.evaluate(`performance.mark('bench:start'); document.querySelector('artifact-viewer').artifact = given; 0`);
  await preview.waitFor({ timeout: 120_000 });
  await page.waitForLoadState();
  await page.waitForTimeout(QUIET_MS);
  await page.screenshot();
  const { traceEvents } = JSON.parse((await browser.stopTracing()).toString()) as { traceEvents: TraceEvent[] };
  const start = traceEvents.find(({ name }) => name === 'bench:start');
  const tasks = traceEvents.filter(
    ({ name, pid, tid }) => name === 'RunTask' && pid === start?.pid && tid === start.tid,
  );
  if (!tasks.some(({ tdur }) => tdur)) throw new Error('The trace has no thread clock.');
  return tasks.map(({ tdur = 0 }) => tdur / 1000);
}

export interface PreviewResult {
  name: string;
  longestMs: number;
  totalMs: number;
}

export async function measurePreviews(runs = 3): Promise<PreviewResult[]> {
  const server = await serve(new Map([...readDist(true), ['/index.html', Buffer.from(PAGE)]]));
  const results: PreviewResult[] = [];
  try {
    for (const [name, kind] of Object.entries(PREVIEWS)) {
      const all: number[][] = [];
      while (all.length < runs) {
        const browser = await chromium.launch(launchOptions());
        const tasks = await tasksOf(browser, server.url, kind).finally(() => browser.close());
        console.error(`${name}, run ${all.push(tasks)}: ${whole(Math.max(...tasks))} ms`);
      }
      results.push({ name, longestMs: median(all.map((tasks) => Math.max(...tasks))), totalMs: median(all.map(sum)) });
    }
  } finally {
    server.close();
  }
  return results;
}

export const previewTable = (results: PreviewResult[]): string =>
  table(
    ['1 MB of', 'Longest task, ms', 'All tasks, ms'],
    results.map(({ name, longestMs, totalMs }) => [name, whole(longestMs), whole(totalMs)]),
  );

export const judgePreviews = (results: PreviewResult[]): string =>
  table(
    ['Preview', `No task over ${MAX_TASK_MS} ms`],
    results.map(({ name, longestMs }) => [name, longestMs <= MAX_TASK_MS ? 'met' : 'missed']),
  );
