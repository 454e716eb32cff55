// Chromium and loopback servers for the end-to-end tests.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { after, afterEach, before } from 'node:test';
import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { launchOptions } from '../../scripts/chromium.js';

export const STRICT_POLICY = "default-src 'self'; img-src 'self' data: blob:; require-trusted-types-for 'script'";

/** Gives the way to open a page. A test fails on any error in it, a breach of its policy included, that it does not expect. */
export function useBrowser(...flags) {
  const { args, ...launch } = launchOptions();
  let browser;
  let pages = [];
  let faults = [];
  before(async () => (browser = await chromium.launch({ ...launch, args: [...args, ...flags] })));
  after(() => browser.close());
  afterEach(async () => {
    const found = faults;
    await Promise.all(pages.map((page) => page.close()));
    [pages, faults] = [[], []];
    assert.deepEqual(found, []);
  });
  return async (url, { expected = /^$/, ...options } = {}) => {
    const page = await browser.newPage(options);
    const note = (message) => expected.test(message) || faults.push(message);
    page.setDefaultTimeout(20_000);
    page.on('pageerror', ({ message }) => note(message));
    page.on('console', (message) => message.type() === 'error' && note(message.text()));
    pages.push(page);
    await page.goto(url);
    return page;
  };
}

/** Serves a page under the strict policy, with the files of a folder. `routes` answer their paths, and `api` any other POST. */
export async function serveSite(context, { body, folder = 'dist', api = undefined, routes = {}, pageDelayMs = 0 }) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    requests.push(pathname);
    server.emit(pathname, request);
    if (routes[pathname]) return routes[pathname](request, response);
    if (request.method === 'POST') return api(JSON.parse(await text(request)), response, request);
    const isFile = pathname.endsWith('.js') && existsSync(join(folder, pathname));
    if (isFile) return response.setHeader('content-type', 'text/javascript').end(readFileSync(join(folder, pathname)));
    if (pathname !== '/') return response.writeHead(404).end();
    if (pageDelayMs) await delay(pageDelayMs);
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'content-security-policy': STRICT_POLICY });
    response.end(
      `<!doctype html><link rel="icon" href="data:,"><script type="module" src="agent-ui-elements.js"></script>${body}`,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  context.after(() => server.close().closeAllConnections());
  // Asked of the server, because Playwright can miss the first requests of a sandboxed frame.
  const nextRequest = async (path) => (await once(server, path, { signal: AbortSignal.timeout(20_000) }))[0];
  return { url: `http://127.0.0.1:${server.address().port}/`, requests, nextRequest };
}

export const statusIs = (page, status) =>
  page.waitForFunction((wanted) => document.querySelector('agent-chat').status === wanted, status);

export async function say(page, message, status = 'idle') {
  await page.getByRole('textbox').fill(message);
  await page.keyboard.press('Enter');
  if (status) await statusIs(page, status);
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).last().click();

/** Text in the conversation itself, and not the copy of it that a screen reader is told. */
export const seen = (page, wanted) => page.locator('[part~=message]').getByText(wanted).last().waitFor();

export const partsIn = (page, type) =>
  page.evaluate((wanted) => document.querySelector('agent-chat').store.getParts(wanted), type);
