// Streams one turn with 200 tool calls, and one with 2,000, into the built `agent-chat`.
import type { Profiler } from 'node:inspector';
import { chromium } from 'playwright-core';
import { launchOptions } from '../scripts/chromium.js';
import { describeEnvironment } from './environment.ts';
import { sse } from './large-cases.ts';
import { selfTimes } from './profile.ts';
import { table } from './report.ts';
import { serve } from './server.ts';
import { readDist, type Site } from './site.ts';
import { median } from './statistics.ts';

const SIZES = [200, 2000] as const;
/** The cost of one more call is that of the last so many. */
const LAST = 50;
const TOP_FUNCTIONS = 25;
const PAGE = `<!doctype html><script type="module" src="dist/agent-ui-elements.js"></script>
  <agent-chat src="/agent" protocol="ai-sdk" style="height: 700px"></agent-chat>`;

interface RunCase {
  text?: boolean;
  fails?: boolean;
  ownMessages?: boolean;
  persist?: boolean;
}

export const RUNS: Record<string, RunCase> = {
  'in-a-row': {},
  'text-between': { text: true },
  failed: { fails: true },
  'message-each': { ownMessages: true },
  persist: { text: true, persist: true },
};

/** What arrives before each of a call's two frames: the call, and then its result. */
function framesOf({ text, fails, ownMessages }: RunCase, n: number): string[] {
  const [toolCallId, id] = [`c${n}`, `t${n}`];
  const words = [
    { type: 'text-start', id },
    { type: 'text-delta', id, delta: `Now I will look at **part ${n}** of the project.` },
    { type: 'text-end', id },
  ];
  const call = [
    ...(ownMessages ? [{ type: 'start', messageId: `m${n}` }] : []),
    ...(text ? words : []),
    { type: 'tool-input-available', toolCallId, toolName: 'look_up', input: { query: `part ${n}`, limit: 5 } },
  ];
  const result = fails
    ? { type: 'tool-output-error', toolCallId, errorText: `There is no part ${n}.` }
    : { type: 'tool-output-available', toolCallId, output: `Part ${n} has nothing unusual in it. `.repeat(5) };
  return [call.map(sse).join(''), sse(result)];
}

/** Text, since the compiler's helpers do not exist in the page. */
const START = `async (frames, persist) => {
  const chat = document.querySelector('agent-chat');
  let reply;
  const body = new ReadableStream({ start: (controller) => void (reply = controller) });
  chat.persist = persist ? 'local' : undefined;
  chat.fetch = async () => new Response(body, { headers: { 'content-type': 'text/event-stream' } });
  chat.send('Go');
  window.feed = async (calls, atOnce) => {
    const next = frames.splice(0, calls * 2);
    for (const frame of atOnce ? [next.join('')] : next) {
      reply.enqueue(new TextEncoder().encode(frame));
      do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      while (reply.desiredSize < 1);
    }
  };
  const count = (node) => [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])].reduce((sum, child) => sum + count(child), 1);
  window.census = () => [count(chat), chat.store.getParts('tool').length, chat.store.getSnapshot().turn.length];
}`;

interface Cost {
  perCallMs: number;
  lastMs: number;
  nodes: number;
  profile?: Profiler.Profile;
}

async function measure(url: string, runCase: RunCase, size: number, withProfile = false): Promise<Cost> {
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.goto(url);
    const devtools = await page.context().newCDPSession(page);
    const cpuMs = async (): Promise<number> =>
      1000 *
      ((await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN);
    const frames = Array.from({ length: size }, (_, n) => framesOf(runCase, n)).flat();
    await page.evaluate(`(${START})(${JSON.stringify(frames)}, ${Boolean(runCase.persist)})`);
    await devtools.send('Performance.enable');
    const start = await cpuMs();
    // A profile is only of the last calls, so it need not wait for a frame after each of the others.
    await page.evaluate(`feed(${size - 2 * LAST}, ${withProfile}).then(() => feed(${LAST}))`);
    if (withProfile) for (const step of ['Profiler.enable', 'Profiler.start'] as const) await devtools.send(step);
    const beforeLast = await cpuMs();
    await page.evaluate(`feed(${LAST})`);
    const end = await cpuMs();
    const profile = withProfile ? (await devtools.send('Profiler.stop')).profile : undefined;
    const [nodes = NaN, calls, messages] = await page.evaluate<number[]>('census()');
    if (calls !== size || messages !== (runCase.ownMessages ? size : 1))
      throw new Error(`The turn has ${calls} calls in ${messages} messages.`);
    return { perCallMs: (end - start) / size, lastMs: (end - beforeLast) / LAST, nodes, profile };
  } finally {
    await browser.close();
  }
}

async function profileOf(url: string, site: Site, name: string): Promise<string> {
  const { profile } = await measure(url, RUNS[name] as RunCase, SIZES[1], true);
  const top = selfTimes(profile as Profiler.Profile, site).slice(0, TOP_FUNCTIONS);
  return table(
    [`${name}: the last ${LAST} calls`, 'Self, wall ms'],
    top.map(([place, ms]) => [place, ms.toFixed(1)]),
  );
}

async function rowOf(url: string, name: string, rounds: number): Promise<string[]> {
  const [short, long]: [Cost[], Cost[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    short.push(await measure(url, RUNS[name] as RunCase, SIZES[0]));
    long.push(await measure(url, RUNS[name] as RunCase, SIZES[1]));
  }
  const compare = (field: 'perCallMs' | 'lastMs'): string[] => {
    const [few = NaN, many = NaN] = [short, long].map((costs) => median(costs.map((cost) => cost[field])));
    return [few.toFixed(1), many.toFixed(1), `${(many / few).toFixed(2)}×`];
  };
  const nodes = Math.max(...long.map((cost) => cost.nodes));
  const row = [name, ...compare('perCallMs'), ...compare('lastMs'), nodes.toLocaleString('en')];
  console.error(row.join('  '));
  return row;
}

export async function measureLongRuns(names: string[], rounds = 1, withProfile = false): Promise<string> {
  const site: Site = new Map([...readDist(true), ['/index.html', Buffer.from(PAGE)]]);
  const server = await serve(site);
  try {
    const [profiles, rows]: [string[], string[][]] = [[], []];
    for (const name of names) {
      if (withProfile) profiles.push(await profileOf(server.url, site, name));
      else rows.push(await rowOf(server.url, name, rounds));
    }
    if (withProfile) return profiles.join('\n\n');
    return [
      `Main-thread CPU in ms for each call, the median of ${rounds}.`,
      table(['Case', 'Of 200', 'Of 2,000', 'Ratio', 'Near 200', 'Near 2,000', 'Ratio', 'DOM nodes'], rows),
      await describeEnvironment([]),
    ].join('\n\n');
  } finally {
    server.close();
  }
}
