import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { build } from 'vite';
import { linkedProject } from '../entries/project.js';
import { sse } from '../support/backend.js';
import { say, seen, serveSite, STRICT_POLICY, useBrowser } from '../support/browser.js';
import { agUi } from '../support/frames.js';

const CHART = 'application/vnd.vegalite+json';
const TOO_COSTLY = 'It needs too much time or memory.';

const list = (length, item) => Array.from({ length }, (_, n) => item(n));
const chart = (x = {}, more = {}) => ({
  data: { values: [{ n: 1200 }, { n: 25_000_000 }] },
  mark: 'point',
  encoding: { x: { field: 'n', type: 'quantitative', ...x } },
  ...more,
});
const calculating = (...steps) => chart({}, { transform: steps.map((calculate) => ({ calculate, as: 's' })) });
const BINS = chart({ bin: { step: 1 } });
const COSTLY = [
  BINS,
  chart({ axis: { tickCount: 1e9 } }),
  chart({ axis: { format: '500000000d' } }),
  chart({}, { width: 1e9 }),
  calculating('sequence(0, 1e9)'),
  calculating("'ab'", ...list(40, () => 'upper(datum.s + datum.s)')),
  calculating(...list(40, () => '[datum.s, datum.s]'), "'' + datum.s"),
];
/** These would run until their time is up, which in a worker is long. */
const SLOW = [
  { repeat: { row: list(300, String), column: list(300, String) }, spec: chart() },
  calculating(`test(/^(a+)+$/, '${'a'.repeat(50)}!')`),
];

describe('costly input', () => {
  const open = useBrowser();

  function show(page, content, mediaType = CHART) {
    const text = typeof content === 'string' ? content : JSON.stringify(content);
    const artifact = { id: String(Math.random()), version: 1, title: 'Work', mediaType, content: text };
    return page.locator('artifact-viewer').evaluate((viewer, given) => {
      viewer.artifact = given;
      return viewer.updateComplete;
    }, artifact);
  }
  async function draws(page) {
    await show(page, calculating("replace('a-b', /-\\w+/, '')"));
    await page.getByRole('img', { name: 'Work' }).waitFor();
  }
  async function refuses(page, ...charts) {
    for (const costly of charts) {
      await show(page, costly);
      await page.getByText(TOO_COSTLY).waitFor();
      await page.getByText('"encoding"').waitFor();
    }
  }
  function countWorkers(page) {
    const workers = [];
    page.on('worker', (worker) => workers.push(worker));
    return workers;
  }

  /** A page that takes the bundle from another origin. */
  async function fromCdn(context, policyFor, options?) {
    const send = (request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/javascript', 'access-control-allow-origin': '*' })
        .end(readFileSync(`dist${request.url}`));
    const cdn = await serveSite(context, { body: '', routes: new Proxy({}, { get: () => send }) });
    const page = (_request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/html', 'content-security-policy': policyFor(cdn.url) })
        .end(
          `<link rel="icon" href="data:,"><script type="module" src="${cdn.url}agent-ui-elements.js"></script><artifact-viewer></artifact-viewer>`,
        );
    return open((await serveSite(context, { body: '', routes: { '/': page } })).url, options);
  }

  it('in a chart is stopped in a worker, under the strict policy', async (context) => {
    const page = await open((await serveSite(context, { body: '<artifact-viewer></artifact-viewer>' })).url);
    const workers = countWorkers(page);
    await refuses(page, ...COSTLY);
    await draws(page);
    assert.equal(workers.length, COSTLY.length + 1);
  });

  it('is no reason to cut a label that fits: the worker measures text', async (context) => {
    const page = await open((await serveSite(context, { body: '<artifact-viewer></artifact-viewer>' })).url);
    const n = 'i'.repeat(30);
    await show(page, chart({ type: 'nominal' }, { data: { values: [{ n }] } }));
    assert.match(
      decodeURIComponent(await page.getByRole('img', { name: 'Work' }).getAttribute('src')),
      RegExp(`>${n}<`),
    );
  });

  it('in a chart is stopped in a worker from another origin', async (context) => {
    const names = 'trusted-types lit-html dompurify agent-ui-elements';
    const page = await fromCdn(context, (cdn) => `${STRICT_POLICY}; script-src ${cdn} blob:; ${names}`);
    const workers = countWorkers(page);
    await refuses(page, BINS);
    assert.equal(workers.length, 1);
    await draws(page);
  });

  it('in a chart is stopped on the page, where the policy allows no worker', async (context) => {
    const page = await fromCdn(context, (cdn) => `${STRICT_POLICY}; script-src ${cdn}`, { expected: /worker from/ });
    await refuses(page, ...COSTLY, ...SLOW);
    await draws(page);
  });

  it("in a chart is stopped in a bundler's build, with and without a worker", async (context) => {
    const project = linkedProject();
    project.write({
      'main.js': "import 'agent-ui-elements/elements/artifact-viewer'; import 'agent-ui-elements/extras/chart';",
    });
    const rolldownOptions = { input: project.path('main.js'), output: { entryFileNames: 'agent-ui-elements.js' } };
    await build({ root: project.folder, logLevel: 'silent', build: { minify: false, rolldownOptions } });
    const site = { body: '<artifact-viewer></artifact-viewer>', folder: project.path('dist') };
    const page = await open((await serveSite(context, site)).url);
    const workers = countWorkers(page);
    await draws(page);
    await page.evaluate(() => delete window.Worker);
    await refuses(page, BINS);
    await draws(page);
    assert.equal(workers.length, 1);
  });

  it('in a table or a drawing gives a note above the source', async (context) => {
    const page = await open((await serveSite(context, { body: '<artifact-viewer></artifact-viewer>' })).url);
    await show(page, list(100_000, String).join(), 'text/csv');
    await page.getByText('5,000 columns').waitFor();
    await page.getByText('0,1,2,3,').waitFor();
    await show(page, `a,b\n${'long '.repeat(400_000)},short`, 'text/csv');
    await page.getByRole('cell', { name: 'short' }).waitFor();
    assert.match(await page.locator('td').first().textContent(), /^.{499000,500000}…$/);
    const uses = list(9, (n) => `<g id="a${n + 1}" style="color: red">${`<use href="#a${n}"/>`.repeat(10)}</g>`);
    await show(page, `<svg>${uses.join('\n')}</svg>`, 'image/svg+xml');
    await page.getByText(TOO_COSTLY).waitFor();
  });

  async function markdown(context, text) {
    const page = await open((await serveSite(context, { body: '<agent-markdown></agent-markdown>' })).url);
    const write = (given) =>
      page.locator('agent-markdown').evaluate((element, text) => void (element.text = text), given);
    await write(text);
    return { page, write };
  }

  it('in many drawings shares one limit, and the rest load on request', async (context) => {
    const uses = list(4, (n) => `<g id="a${n + 1}">${`<use href="#a${n}"/>`.repeat(11)}</g>`).join('');
    const image = (name, body) =>
      `![${name}](data:image/svg+xml;base64,${btoa(`<svg xmlns="http://www.w3.org/2000/svg" id="${name}">${body}</svg>`)})\n\n`;
    const heavy = (name) => image(name, `<rect id="a0"/>${uses}`);
    const { page, write } = await markdown(context, list(6, heavy).join('') + image('plain', '<rect/>'));
    await page.getByRole('img', { name: 'plain' }).waitFor();
    assert.equal(await page.locator('img').count(), 3);
    await page.getByRole('button', { name: 'Load image' }).last().click();
    await page.getByRole('img', { name: '5' }).waitFor();
    await write(heavy('later'));
    await page.getByRole('img', { name: 'later' }).waitFor();
  });

  it('in many formulas is drawn in turns, to the last', async (context) => {
    const { page, write } = await markdown(context, '$a$');
    await page.locator('math').waitFor();
    const drawnAtOnce = await page.locator('agent-markdown').evaluate(async (element) => {
      // A clock that runs fast makes this the same on every device.
      let now = 0;
      performance.now = () => (now += 5);
      element.text = '$x^2$ and\n\n'.repeat(500);
      await element.updateComplete;
      return element.shadowRoot.querySelectorAll('math').length;
    });
    assert.ok(drawnAtOnce > 5 && drawnAtOnce < 50, `${drawnAtOnce} at once`);
    await page.locator('math').nth(499).waitFor({ state: 'attached' });

    await write(`$$\\begin{matrix}${'&'.repeat(60)}${'\\\\'.repeat(8)}x\\end{matrix}$$\n\n`.repeat(100) + '$z$');
    await page.locator('mi', { hasText: 'z' }).waitFor({ state: 'attached' });
    assert.ok((await page.locator('.math .remark').count()) > 0);
  });

  async function reloadedAfter(context, ...frames) {
    const api = (_body, response) =>
      response
        .writeHead(200, { 'content-type': 'text/event-stream' })
        .end(sse(...[agUi.start, ...frames, agUi.finish].flat()));
    const body = '<agent-chat src="/api" protocol="ag-ui" persist></agent-chat>';
    const page = await open((await serveSite(context, { body, api })).url);
    await say(page, 'Go', null);
    await page.waitForFunction(() =>
      document
        .querySelector('agent-chat')
        .store.getSnapshot()
        .turn.at(-1)
        ?.status.match(/completed|failed/),
    );
    await page.evaluate(() => document.querySelector('agent-chat').threads.save());
    await page.reload();
    return page;
  }

  it('in a stored conversation lets the next visit open', async (context) => {
    const page = await reloadedAfter(
      context,
      { type: 'STATE_DELTA', delta: list(40, (n) => ({ op: 'copy', from: '', path: `/${n}` })) },
      agUi.text('Kept'),
      agUi.carry('artifact', { id: 'a', title: 'Bins', mediaType: CHART, content: JSON.stringify(BINS) }),
    );
    await seen(page, 'Kept');
    await seen(page, 'An update was skipped: it is too large.');
    await page.locator('[part=artifact]').click();
    await page.getByText(TOO_COSTLY).waitFor();
  });

  it('in a very long answer is drawn on request', async (context) => {
    const text = `${`${'word '.repeat(2000)}\n\n`.repeat(410)}The end`;
    const page = await reloadedAfter(
      context,
      agUi.text('The start'),
      { type: 'TEXT_MESSAGE_END', messageId: 'm1' },
      agUi.call('c', 'look', {}),
      agUi.text(text),
    );
    await page.locator('button', { hasText: 'Show more' }).click();
    await seen(page, 'The end');
    assert.equal(await page.locator('[part~=message]').getByText('The start').count(), 0);
    await page.locator('button', { hasText: 'Show all' }).click();
    await seen(page, 'The start');
  });
});
