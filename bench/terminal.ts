// Streams 100,000 lines into a terminal of the built `agent-chat`. Each update holds all the output so far.
// Run it with `node --import tsx bench/terminal.ts`, after a build.
import { chromium } from 'playwright-core';
import { launchOptions } from '../scripts/chromium.js';
import { table } from './report.ts';
import { serve } from './server.ts';
import { readDist } from './site.ts';

const PAGE = `<!doctype html><script type="module" src="dist/agent-ui-elements.js"></script>
  <agent-chat style="height: 700px"></agent-chat>`;
const [LINES_PER_UPDATE, UPDATES_PER_ROW, ROWS] = [500, 40, 5];

/** Text, since the compiler's helpers do not exist in the page. The output is made first, so that this is not counted. */
const START = `(() => {
  const { store } = document.querySelector('agent-chat');
  const drawn = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const ends = [];
  let [all, update] = ['', 0];
  for (let line = 1; line <= ${LINES_PER_UPDATE * UPDATES_PER_ROW * ROWS}; line++) {
    all += '\\x1b[32mok\\x1b[0m test/case-' + line + '.test.ts \\x1b[2m(3 tests)\\x1b[0m\\n';
    if (line % ${LINES_PER_UPDATE} === 0) ends.push(all.length);
  }
  store.apply({ type: 'run-start' });
  store.apply({ type: 'tool-input', toolCallId: 'c', name: 'bash', input: { command: 'npm test' } });
  const give = (output, preliminary) => (store.apply({ type: 'tool-result', toolCallId: 'c', output, preliminary }), drawn());
  window.stream = async (count) => {
    while (count--) await give(all.slice(0, ends[update++]), true);
  };
  window.finish = () => give({ output: all, exitCode: 1 }, false);
  return give(all.slice(0, 7), true);
})()`;

const server = await serve(new Map([...readDist(true), ['/index.html', Buffer.from(PAGE)]]));
const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(server.url);
  await page.evaluate(START);
  await page.locator('.output').waitFor();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const cpuMs = async (): Promise<number> => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN);
  };
  const rows: string[][] = [];
  const measure = async (name: string, expression: string, updates: number): Promise<void> => {
    const start = await cpuMs();
    await page.evaluate(expression);
    const cost = ((await cpuMs()) - start) / updates;
    rows.push([name, cost.toFixed(1), String(await page.locator('.output *').count())]);
  };
  for (let row = 1; row <= ROWS; row++) {
    const lines = (row * UPDATES_PER_ROW * LINES_PER_UPDATE).toLocaleString('en');
    await measure(lines, `stream(${UPDATES_PER_ROW})`, UPDATES_PER_ROW);
  }
  await measure('The final result', 'finish()', 1);
  console.log(table(['Lines so far', 'CPU for one update (ms)', 'Elements'], rows));
} finally {
  await browser.close();
  server.close();
}
