import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { after, before, describe, it } from 'node:test';
import { chromium } from 'playwright-core';
import { launchOptions } from '../../scripts/chromium.js';
import { press, STRICT_POLICY } from '../support/browser.js';

/** A host page on loopback. Every address in these artifacts leads to its `/leak`, where requests are counted. */
async function serveHost(context, policy, attributes) {
  const leaks = [];
  const server = createServer(({ url }, response) => {
    const send = (type, body, headers) => response.writeHead(200, { 'content-type': type, ...headers }).end(body);
    if (url.endsWith('.js') && !url.includes('leak')) return send('text/javascript', readFileSync(`dist${url}`));
    if (url === '/sandbox.html') return send('text/html', readFileSync('dist/sandbox.html'));
    if (url === '/ping' || url === '/before') return send('text/html', '<link rel="icon" href="data:,">');
    if (url !== '/') return (leaks.push(url), response.writeHead(404).end());
    const page = `<!doctype html><title>Host</title><link rel="icon" href="data:,"><script type="module" src="agent-ui-elements.js"></script>
      <agent-session ${attributes}><artifact-viewer></artifact-viewer></agent-session>`;
    send('text/html', page, { 'set-cookie': 'secret=1', ...(policy && { 'content-security-policy': policy }) });
  });
  server.on('upgrade', ({ url }, socket) => (leaks.push(url), socket.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}/`;
  return { url, leak: `${url}leak`, leaks };
}

const passive = (leak) => `
  ${['stylesheet', 'prefetch', 'prerender', 'modulepreload', 'icon', 'manifest'].map((rel) => `<link rel="${rel}" href="${leak}-${rel}">`).join('')}
  <link rel="preload" as="image" href="${leak}-preload">
  <script type="speculationrules">{"prefetch":[{"urls":["${leak}-rule"]}]}</script>
  <meta http-equiv="Content-Security-Policy" content="default-src * 'unsafe-inline' blob:">
  <style>@import "${leak}-import"; @font-face { font-family: f; src: url(${leak}-font) } h1 { font-family: f; background: url(${leak}-css); color: rgb(1, 2, 3) }</style>
  <h1>Inert</h1><a href="${leak}-link" ping="${leak}-ping">Link</a> <a href="${leak}-top" target="_top">Top</a>
  <img src="${leak}-img" srcset="${leak}-srcset"><video src="${leak}-video" poster="${leak}-poster"></video>
  <iframe src="${leak}-frame"></iframe><object data="${leak}-object"></object><embed src="${leak}-embed">
  <iframe srcdoc="<img src='${leak}-nested'>"></iframe><svg><image href="${leak}-image"/><use href="${leak}-use#a"/></svg>
  <script src="${leak}-script"></script>`;

const active = (leak) => `<script type="module">
  const leak = '${leak}';
  const reached = Object.entries({
    parent: () => parent.document, top: () => (top.document.title = 'Owned'), address: () => top.location.href,
    cookie: () => document.cookie, storage: () => localStorage.length, database: () => indexedDB.open('a'),
    popup: () => open(leak).closed, leaveTop: () => (top.location = leak), leaveOuter: () => (parent.location = leak),
  }).flatMap(([name, act]) => { try { act(); return name; } catch { return []; } });
  history.back();
  const failure = (target) => new Promise((resolve) => (target.onerror = resolve));
  await Promise.allSettled([
    () => fetch(leak, { mode: 'no-cors', keepalive: true }), () => import(leak), () => navigator.sendBeacon(leak),
    () => { const request = new XMLHttpRequest(); request.open('GET', leak, false); request.send(); },
    () => failure(new WebSocket(leak.replace('http', 'ws'))), () => failure(new EventSource(leak)),
    () => failure(Object.assign(new Image(), { src: leak })), () => new FontFace('f', 'url(' + leak + ')').load(),
    () => failure(new Worker(URL.createObjectURL(new Blob(['fetch("' + leak + '")'])))),
    () => navigator.serviceWorker.register(leak),
    () => { document.querySelector('meta').remove(); return fetch(leak); },
  ].map(async (act) => act()));
  document.querySelector('h1').textContent = 'Reached: ' + (reached.join() || 'nothing');
</script>`;

const departures = (leak) => [
  `<script>location = '${leak}'</script>`,
  `<meta http-equiv="refresh" content="0;url=${leak}">`,
  `<form action="${leak}" method="post"></form><script>document.forms[0].submit()</script>`,
  `<script>Object.assign(document.createElement('a'), { href: '${leak}' }).click()</script>`,
];

const SETUPS = {
  'no page policy': [undefined, ''],
  'no page policy and sandbox-src': [undefined, 'sandbox-src="/sandbox.html"'],
  'a strict policy and sandbox-src': [STRICT_POLICY, 'sandbox-src="/sandbox.html"'],
};

describe('the sandbox', () => {
  let browser;
  let page;
  // A page for each case and a process for each frame cost more than the cases do. The sandbox must hold without them.
  before(async () => {
    const { args, ...options } = launchOptions();
    browser = await chromium.launch({ ...options, args: [...args, '--disable-site-isolation-trials'] });
    page = await browser.newPage({ viewport: { width: 800, height: 600 } });
    page.setDefaultTimeout(20_000);
  });
  after(() => browser.close());

  async function host(context, policy, attributes) {
    const site = await serveHost(context, policy, attributes);
    await page.goto(`${site.url}before`);
    await page.goto(site.url);
    const show = (content, mediaType = 'text/html') =>
      page
        .locator('agent-session')
        .evaluate((session, artifact) => session.store.apply({ type: 'artifact', artifact }), {
          id: 'a',
          mediaType,
          content,
        });
    const assertUntouched = async () => {
      // A request that started earlier has arrived by the end of this one.
      await page.evaluate(() => fetch('/ping'));
      const seen = [site.leaks, page.url(), await page.title(), page.context().pages().length];
      assert.deepEqual(seen, [[], site.url, 'Host', 1]);
    };
    const inner = page.frameLocator('iframe').frameLocator('iframe');
    return { ...site, show, inner, assertUntouched };
  }

  for (const [name, [policy, attributes]] of Object.entries(SETUPS)) {
    it(`holds a page before and after Run, with ${name}`, async (context) => {
      const { leak, show, inner, assertUntouched } = await host(context, policy, attributes);
      await show(passive(leak) + active(leak));
      for (const heading of ['Inert', 'Reached: nothing']) {
        const colour = await inner.getByText(heading).evaluate((node) => getComputedStyle(node).color);
        assert.equal(colour, 'rgb(1, 2, 3)');
        for (const link of ['Link', 'Top']) await inner.getByText(link, { exact: true }).click();
        assert.equal(await inner.locator('h1').textContent(), heading);
        await assertUntouched();
        if (heading === 'Inert') await press(page, 'Run');
      }
    });

    it(`lets no page navigate away, with ${name}`, async (context) => {
      const { leak, show, inner, assertUntouched } = await host(context, policy, attributes);
      for (const [index, departure] of departures(leak).entries()) {
        await show(`<h1>Page ${index}</h1>${departure}`);
        await inner.getByText(`Page ${index}`).waitFor();
        const refusal = page.waitForEvent('console', (message) => /frame-src|form-action/.test(message.text()));
        await Promise.all([refusal, press(page, 'Run')]);
        await assertUntouched();
      }
    });
  }

  it('holds a page under a strict policy alone, and says why its scripts do not run', async (context) => {
    const { leak, show, inner, assertUntouched } = await host(context, STRICT_POLICY, '');
    await show(passive(leak) + active(leak));
    await inner.getByText('Link', { exact: true }).click();
    const sizes = [
      await page.locator('iframe').boundingBox(),
      await page.frameLocator('iframe').locator('iframe').boundingBox(),
    ];
    assert.deepEqual(sizes[1], sizes[0]);
    await press(page, 'Run');
    await page.getByText('policy blocks scripts').waitFor();
    assert.equal(await inner.locator('h1').textContent(), 'Inert');
    await show(`<h1>Refresh</h1>${departures(leak)[1]}`);
    await inner.getByText('Refresh').waitFor();
    await Promise.all([
      page.waitForEvent('console', (message) => /frame-src/.test(message.text())),
      press(page, 'Run'),
    ]);
    await assertUntouched();
  });

  for (const policy of [undefined, STRICT_POLICY]) {
    it(`holds an SVG whatever artifact-scripts says, with ${policy ? 'a strict' : 'no'} policy`, async (context) => {
      const { leak, show, assertUntouched } = await host(context, policy, 'artifact-scripts="allow"');
      const svg = `<svg width="200" height="200" onload="top.document.title = 'Owned'"><script>fetch('${leak}'); top.location = '${leak}'</script>
        <style>@import "${leak}";</style><image href="${leak}"/><use href="${leak}#a"/><a href="${leak}"><rect width="200" height="200"/></a>
        <foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml" src="${leak}"/></foreignObject></svg>`;
      await show(svg, 'image/svg+xml');
      await page.locator('img').evaluate((image) => image.decode());
      await page.locator('img').click();
      assert.equal(await page.locator('iframe').count(), 0);
      await assertUntouched();
    });
  }

  it('runs an ordinary page unasked with allow, and never with deny', async (context) => {
    const { show, inner } = await host(context, undefined, 'artifact-scripts=" Allow "');
    await show(
      `<h1>Inert</h1><a href="#end">Jump</a><form onsubmit="document.querySelector('h1').append(location.hash); return false"><button>Add</button></form>`,
    );
    await inner.getByText('Jump').click();
    await inner.getByText('Add').click();
    await inner.getByText('Inert#end').waitFor();
    await page.locator('agent-session').evaluate((session) => session.setAttribute('artifact-scripts', 'deny'));
    await page.locator('iframe[sandbox=""]').waitFor();
    assert.equal(await page.getByRole('button', { name: /^(Run|Restart)$/ }).count(), 0);
  });
});
