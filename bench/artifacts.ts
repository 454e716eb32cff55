// Streams large artifacts into the built bundle: node --import tsx bench/artifacts.ts [name...]
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chromium } from 'playwright-core';
import { launchOptions } from '../scripts/chromium.js';

const SIZES = [250_000, 1_000_000];
const DELTA_LENGTH = 50;
const DELTAS_PER_FRAME = 80;

interface Kind {
  mediaType: string;
  piece: (index: number) => string;
  around?: [string, string];
  /** What shows once the artifact is complete. */
  ready: string;
  showsSource?: boolean;
}

const prose = (index: number): string => `## Part ${index}\n\nSome **bold** words, and a [link](/a) in a sentence.\n\n`;
const point = (index: number): string => `{"day":${index % 30},"count":${index},"note":"a row of data"},`;
const KINDS: Record<string, Kind> = {
  markdown: { mediaType: 'text/markdown', piece: prose, ready: '.page' },
  source: { mediaType: 'text/markdown', piece: prose, ready: '.source', showsSource: true },
  code: {
    mediaType: 'text/x-python',
    piece: (index) => `total_${index} = compute("item", ${index})  # note\n`,
    ready: 'pre',
  },
  html: {
    mediaType: 'text/html',
    piece: (index) => `<p>Paragraph ${index} has <b>some</b> words in it.</p>\n`,
    ready: 'iframe',
  },
  svg: {
    mediaType: 'image/svg+xml',
    piece: (index) => `<circle cx="${index % 300}" cy="${index % 140}" r="2"/>\n`,
    around: ['<svg>', '</svg>'],
    ready: 'img',
  },
  'json-one-line': { mediaType: 'application/json', piece: point, around: ['[', '0]'], ready: '.listing' },
  csv: { mediaType: 'text/csv', piece: (index) => `${index},"Item, ${index}",${index * 1.5}\n`, ready: 'table' },
  chart: {
    mediaType: 'application/vnd.vegalite+json',
    piece: (index) => `${point(index)}\n`,
    around: ['{"mark":"bar","encoding":{"x":{"field":"day"},"y":{"aggregate":"count"}},"data":{"values":[', '{}]}}'],
    ready: 'img',
  },
  mermaid: {
    mediaType: 'text/vnd.mermaid',
    piece: (index) => `a${index} --> b\n`,
    around: ['flowchart TD\n', ''],
    ready: '[part=notice], img',
  },
  image: { mediaType: 'image/png', piece: () => 'AAAA', ready: '.picture' },
};

function contentOf({ piece, around: [start, end] = ['', ''] }: Kind, size: number): string {
  let content = start;
  for (let index = 0; content.length < size; index++) content += piece(index);
  return content + end;
}

/** Text, since the compiler's helpers do not exist in the page. */
const STREAM = `async ({ content, mediaType, showsSource, ready }) => {
  const { store } = document.querySelector('agent-session');
  const root = document.querySelector('artifact-viewer').shadowRoot;
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  store.apply({ type: 'run-start' });
  store.apply({ type: 'artifact', artifact: { id: 'a', mediaType } });
  await frame();
  if (showsSource) root.querySelectorAll('.switch button')[1].click();
  for (let at = 0, count = 1; at < content.length; at += ${DELTA_LENGTH}, count++) {
    store.apply({ type: 'artifact', artifact: { id: 'a', delta: content.slice(at, at + ${DELTA_LENGTH}) } });
    if (count % ${DELTAS_PER_FRAME} === 0) await frame();
  }
  await frame();
  window.finish = async () => {
    store.apply({ type: 'run-end', status: 'completed' });
    do await frame(); while (!root.querySelector(ready));
    await frame();
  };
}`;

const PAGE = `<!doctype html><script type="module" src="agent-ui-elements.js"></script>
  <agent-session><artifact-viewer style="height: 700px; width: 700px"></artifact-viewer></agent-session>`;
const server = createServer(({ url = '' }, response) => {
  if (url.endsWith('.js')) response.setHeader('content-type', 'text/javascript').end(readFileSync(`dist${url}`));
  else response.setHeader('content-type', 'text/html').end(PAGE);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const browser = await chromium.launch(launchOptions());
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(KINDS);
const results = [];
for (const [name, kind] of Object.entries(KINDS).filter(([name]) => names.includes(name))) {
  for (const size of SIZES) {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const cpuMs = async (): Promise<number> => {
      const { metrics } = await devtools.send('Performance.getMetrics');
      return Math.round(1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN));
    };
    await page.evaluate(`(${STREAM})(${JSON.stringify({ ...kind, content: contentOf(kind, size) })})`);
    const streamingMs = await cpuMs();
    await page.evaluate('finish()');
    const perFrameMs = Number((streamingMs / (size / DELTA_LENGTH / DELTAS_PER_FRAME)).toFixed(1));
    results.push({ name, size, streamingMs, perFrameMs, previewMs: (await cpuMs()) - streamingMs });
    await page.close();
  }
}
console.table(results);
await browser.close();
server.close();
