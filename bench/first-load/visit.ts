import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { chromium, type Page } from 'playwright-core';
import { launchOptions } from '../../scripts/chromium.js';
import type { Probe } from './probe.ts';

export const PHONE = { latencyMs: 150, downBits: 1_600_000, upBits: 750_000, slowdown: 4, width: 360, height: 640 };
const QUIET_MS = 1000;
const LIMIT_MS = 60_000;
const QUESTION = 'How is the weather?';
// Playwright's own routing would turn off the HTTP cache, and with it a product's prefetching.
const LOOPBACK_ONLY = ['--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];

export interface Visit {
  page: Page;
  /** Reads a member of the probe in the page, and calls it if it is a function. */
  probe<K extends keyof Probe>(name: K, ...args: string[]): Promise<Outcome<Probe[K]>>;
  /** Waits until no request has been open for a second. */
  settle(): Promise<void>;
  /** Types a question where the focus is, and checks that the composer has it. */
  type(): Promise<void>;
}

type Outcome<T> = Awaited<T extends (...args: never[]) => infer Result ? Result : T>;

function probeSource(): string {
  const entryPoints = [fileURLToPath(new URL('probe.ts', import.meta.url))];
  return buildSync({ entryPoints, bundle: true, write: false }).outputFiles[0]?.text ?? '';
}

async function throttle(page: Page): Promise<void> {
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Network.enable');
  await cdp.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: PHONE.latencyMs,
    downloadThroughput: PHONE.downBits / 8,
    uploadThroughput: PHONE.upBits / 8,
  });
  await cdp.send('Emulation.setCPUThrottlingRate', { rate: PHONE.slowdown });
}

function drive(page: Page): Visit {
  const open = new Set<unknown>();
  let lastEnd = 0;
  const finish = (request: unknown): void => {
    open.delete(request);
    lastEnd = performance.now();
  };
  page.on('request', (request) => open.add(request));
  page.on('requestfinished', finish).on('requestfailed', finish);
  const probe: Visit['probe'] = (name, ...args) =>
    page.evaluate(`typeof probe.${name} === 'function' ? probe.${name}(...${JSON.stringify(args)}) : probe.${name}`);
  return {
    page,
    probe,
    async settle() {
      lastEnd = performance.now();
      while (!page.isClosed() && (open.size > 0 || performance.now() - lastEnd < QUIET_MS)) await sleep(50);
    },
    async type() {
      await page.keyboard.insertText(QUESTION);
      if ((await probe('fieldText')) !== QUESTION) throw new Error('The composer did not take the text.');
    },
  };
}

/** Opens a page on a phone's screen, in a new browser so that every cache is cold. */
export async function visit<T>(url: string, speed: 'phone' | 'full', use: (visit: Visit) => Promise<T>): Promise<T> {
  const options = launchOptions();
  const browser = await chromium.launch({ ...options, args: [...(options.args ?? []), ...LOOPBACK_ONLY] });
  const limit = setTimeout(() => void browser.close({ reason: `Not done in ${LIMIT_MS / 1000} s.` }), LIMIT_MS);
  try {
    const viewport = { width: PHONE.width, height: PHONE.height };
    const page = await browser.newPage({ viewport, isMobile: true, hasTouch: true, deviceScaleFactor: 2 });
    await page.addInitScript(probeSource());
    if (speed === 'phone') await throttle(page);
    const driver = drive(page);
    await page.goto(url, { waitUntil: 'commit' });
    return await use(driver);
  } finally {
    clearTimeout(limit);
    await browser.close();
  }
}
