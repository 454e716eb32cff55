// Measures the side lists of the built bundle with 10 entries and with 10,000.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { chromium, type Page } from 'playwright-core';
import { launchOptions } from '../../scripts/chromium.js';
import { describeEnvironment } from '../environment.ts';
import { table } from '../report.ts';
import { serve } from '../server.ts';
import { readDist } from '../site.ts';
import { median } from '../statistics.ts';
import type { Steps } from './page.ts';

const SIZES = [10, 10_000];
const PAGE = '<!doctype html><script type="module" src="page.js"></script>';

/** Gives one run's figures by the name of their row. */
async function measure(page: Page, url: string, size: number): Promise<Map<string, number>> {
  const figures = new Map<string, number>();
  const devtools = await page.context().newCDPSession(page);
  const metric = async (wanted: string): Promise<number> =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === wanted)?.value ?? NaN;
  const load = async (): Promise<void> => {
    await page.goto(url);
    await page.waitForFunction('window.steps');
    await devtools.send('Performance.enable');
  };
  const run = async (step: keyof Steps, given?: unknown): Promise<{ wall: number; cpu: number }> => {
    const before = await metric('ThreadTime');
    const wall = await page.evaluate<number>(
      `(async (start) => (await steps.${step}(${JSON.stringify(given)}), performance.now() - start))(performance.now())`,
    );
    return { wall, cpu: ((await metric('ThreadTime')) - before) * 1000 };
  };
  const note = (name: string, value: number): unknown => figures.set(name, value);
  const kept = async (name: string): Promise<number> => {
    await devtools.send('HeapProfiler.collectGarbage');
    return metric(name);
  };

  await load();
  await run('seed', size);
  await load();
  note('Conversations: first paint, ms', (await run('open')).wall);
  note('Conversations: an answer, CPU ms', (await run('answer')).cpu);
  await run('keystroke', 'item 999');
  note('Conversations: a keystroke, CPU ms', (await run('keystroke', 'item 9999')).cpu);
  await run('keystroke', '');
  const first = (await run('firstMatch', 'needle')).wall;
  note('Conversations: first match in a text, ms', first);
  note('Conversations: first whole search, ms', first + (await run('restOfSearch')).wall);
  note('Conversations: next whole search, ms', (await run('search', 'needles')).wall);
  note('Conversations: JS heap while searching, MB', (await kept('JSHeapUsedSize')) / 1e6);
  await run('keystroke', '');
  note('Conversations: 2,000 rows down, CPU ms', (await run('goDown')).cpu);
  note('Conversations: DOM nodes there', await kept('Nodes'));
  note('Conversations: `clearHistory()`, ms', (await run('clear')).wall);

  for (const [name, tag] of Object.entries({ 'Tool calls': 'tool-call-list', Sources: 'agent-sources' })) {
    await load();
    await run('load', [tag, size]);
    note(`${name}: first paint, ms`, (await run('show', tag)).wall);
    note(`${name}: an answer that adds ten, CPU ms`, (await run('answer')).cpu);
    await run('goDown');
    note(`${name}: DOM nodes far down`, await kept('Nodes'));
  }
  return figures;
}

/** A profile on disk, since a private window keeps IndexedDB in memory. */
async function inFreshProfile<T>(use: (page: Page) => Promise<T>): Promise<T> {
  const profile = mkdtempSync(join(tmpdir(), 'bench-lists-'));
  const context = await chromium.launchPersistentContext(profile, launchOptions());
  try {
    return await use(await context.newPage());
  } finally {
    await context.close();
    rmSync(profile, { recursive: true });
  }
}

export async function measureLists(rounds = 3): Promise<string> {
  const entryPoints = [fileURLToPath(new URL('page.ts', import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', write: false });
  const files = { '/index.html': PAGE, '/page.js': outputFiles[0]?.text ?? '' };
  const site = new Map(readDist(false));
  for (const [path, text] of Object.entries(files)) site.set(path, Buffer.from(text));
  const server = await serve(site);
  const cases = SIZES.map((size) => ({ size, runs: [] as Map<string, number>[] }));
  try {
    for (let round = 0; round < rounds; round++)
      for (const { size, runs } of cases) runs.push(await inFreshProfile((page) => measure(page, server.url, size)));
  } finally {
    server.close();
  }
  const whole = (value: number): string => Math.round(value).toLocaleString('en');
  const rows = [...(cases[0]?.runs[0]?.keys() ?? [])].map((name) => [
    name,
    ...cases.map(({ runs }) => whole(median(runs.map((figures) => figures.get(name) ?? NaN)))),
  ]);
  return [
    `The median of ${rounds} runs. Times are wall time unless they say CPU, which is the main thread's.`,
    table(['Entries', ...SIZES.map(whole)], rows),
    await describeEnvironment(),
  ].join('\n\n');
}
