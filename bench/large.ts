// Streams large tool calls and artifacts into the built `agent-chat`, from the bytes of the reply on.
import { type Browser, chromium } from 'playwright-core';
import { launchOptions } from '../scripts/chromium.js';
import { describeEnvironment } from './environment.ts';
import { LARGE, type LargeCase, sse } from './large-cases.ts';
import { table } from './report.ts';
import { serve } from './server.ts';
import { readDist } from './site.ts';

const PATIENCE_MS = 120_000;
const PAGE = `<!doctype html><script type="module" src="dist/agent-ui-elements.js"></script>
  <agent-chat src="/agent" style="height: 700px"></agent-chat>`;

/** Text, since the compiler's helpers do not exist in the page. Every tool card is opened, as the costlier state. */
const START = `(steps) => {
  const chat = document.querySelector('agent-chat');
  const encoder = new TextEncoder();
  const queue = steps.map((chunks) => chunks.map((chunk) => encoder.encode(chunk)));
  const find = (root, selector) => root?.shadowRoot.querySelector(selector);
  let reply;
  const body = new ReadableStream({ start: (controller) => void (reply = controller) });
  chat.toolParts = { write_file: 'artifact' };
  chat.fetch = async () => new Response(body, { headers: { 'content-type': 'text/event-stream' } });
  chat.send('Go');
  window.step = async () => {
    for (const chunk of queue.shift() ?? []) reply.enqueue(chunk);
    find(find(find(chat, 'agent-stream'), 'tool-call-card'), '.head[aria-expanded=false]')?.click();
    do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    while (reply.desiredSize < 1 && chat.store.getSnapshot().running);
  };
}`;

interface Cost {
  totalMs: number;
  worstStepMs: number;
  /** From the end of the run until the result or preview shows. */
  endMs: number;
}

async function measure(browser: Browser, url: string, { steps, ready }: LargeCase, size: number): Promise<Cost> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.goto(url);
  const run = { threadId: 't', runId: 'r' };
  const all = [[sse({ type: 'RUN_STARTED', ...run })], ...steps(size), [sse({ type: 'RUN_FINISHED', ...run })]];
  const devtools = await page.context().newCDPSession(page);
  const evaluate = async (expression: string): Promise<void> => {
    const { exceptionDetails } = await devtools.send('Runtime.evaluate', { expression, awaitPromise: true });
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description);
  };
  const cpuMs = async (): Promise<number> => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN);
  };
  await evaluate(`(${START})(${JSON.stringify(all)}); step()`);
  const target = page.locator(ready).first();
  // This installs Playwright's own script, which must not be counted.
  await target.count();
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });

  const start = await cpuMs();
  let [streamed, worstStepMs] = [start, 0];
  for (let index = 1; index < all.length - 1; index++) {
    await evaluate('step()');
    const now = await cpuMs();
    [streamed, worstStepMs] = [now, Math.max(worstStepMs, now - streamed)];
  }
  await evaluate('step()');
  await target.waitFor({ state: 'attached', timeout: PATIENCE_MS });
  await evaluate('step()');
  const end = await cpuMs();
  await page.close();
  return { totalMs: end - start, worstStepMs, endMs: end - streamed };
}

const whole = (ms: number): string => Math.round(ms).toLocaleString('en');

export async function measureLarge(names = Object.keys(LARGE)): Promise<string> {
  const server = await serve(new Map([...readDist(true), ['/index.html', Buffer.from(PAGE)]]));
  const browser = await chromium.launch(launchOptions());
  const rows: string[][] = [];
  try {
    for (const [name, largeCase] of Object.entries(LARGE).filter(([name]) => names.includes(name))) {
      const [small, large] = largeCase.sizes;
      const quarter = await measure(browser, server.url, largeCase, small);
      const { totalMs, worstStepMs, endMs } = await measure(browser, server.url, largeCase, large);
      const growth = `${(totalMs / quarter.totalMs).toFixed(1)}×`;
      const row = [
        name,
        `${large / 1e6} MB`,
        whole(quarter.totalMs),
        whole(totalMs),
        growth,
        whole(worstStepMs),
        whole(endMs),
      ];
      rows.push(row);
      console.error(row.join('  '));
    }
  } finally {
    await browser.close();
    server.close();
  }
  return [
    'Main-thread CPU in ms, from one run each. Growth of 4× is linear.',
    table(['Case', 'Size', 'A quarter of it', 'All of it', 'Growth', 'Worst step', 'At the end'], rows),
    await describeEnvironment(),
  ].join('\n\n');
}
