// Drives the built catalogue in one page of Chromium, switching stories through Storybook's channel.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium, type Page, type Request } from 'playwright-core';
import { preview } from 'vite';
import { launchOptions } from './chromium.js';

export interface Entry {
  id: string;
  type: 'story' | 'docs';
}

export interface Catalogue {
  page: Page;
  entries: Entry[];
  /** Opens a story or a docs page, and waits until it has come to rest. */
  show(entry: Entry): Promise<void>;
  setGlobals(globals: Record<string, string>): Promise<void>;
  settle(): Promise<void>;
  close(): Promise<void>;
}

interface Channel {
  emit(event: string, payload: unknown): void;
  on(event: string, listener: (payload: unknown) => void): void;
  off(event: string, listener: (payload: unknown) => void): void;
}

declare const __STORYBOOK_ADDONS_CHANNEL__: Channel;
declare const __STORYBOOK_PREVIEW__: {
  currentRender?: { type: Entry['type']; story?: { parameters: { shows?: string } } };
};

const TIMEOUT_MS = 60_000;
const FAILURES = ['storyMissing', 'storyErrored', 'storyThrewException', 'playFunctionThrewException'];

/** In the page: sends an event, and waits for one of the replies. */
function ask([event, payload, replies, failures]: [string, unknown, string[], string[]]): Promise<void> {
  const channel = __STORYBOOK_ADDONS_CHANNEL__;
  return new Promise((resolve, reject) => {
    const listeners = [...replies, ...failures].map((name) => {
      const listener = (detail: unknown): void => {
        listeners.forEach((entry) => channel.off(...entry));
        if (replies.includes(name)) resolve();
        else reject(new Error(`${name}: ${JSON.stringify(detail)}`));
      };
      channel.on(name, listener);
      return [name, listener] as const;
    });
    channel.emit(event, payload);
  });
}

/** In the page: true if no agent runs, no element waits to draw, and a frame passes with no change. */
async function isAtRest(): Promise<boolean> {
  const read = (root: ParentNode): (Element & { isUpdatePending?: boolean; status?: unknown })[] =>
    [...root.querySelectorAll('*')].flatMap((node) => [node, ...(node.shadowRoot ? read(node.shadowRoot) : [])]);
  const before = read(document).length;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const elements = read(document);
  return (
    elements.length === before &&
    !elements.some(
      (element) =>
        (element.shadowRoot && element.isUpdatePending) ||
        element.status === 'submitted' ||
        element.status === 'streaming',
    )
  );
}

export async function openCatalogue(folder: string): Promise<Catalogue> {
  const index = JSON.parse(await readFile(join(folder, 'index.json'), 'utf8')) as { entries: Record<string, Entry> };
  const server = await preview({
    configFile: false,
    logLevel: 'error',
    appType: 'mpa',
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0 },
  });
  const browser = await chromium.launch(launchOptions());
  // Without motion, nothing is measured halfway through a fade.
  const page = await browser.newPage({ reducedMotion: 'reduce', viewport: { width: 1200, height: 800 } });
  page.setDefaultTimeout(TIMEOUT_MS);
  // tsx wraps named functions in this helper, also those that are sent to the page.
  await page.addInitScript('globalThis.__name = (value) => value');
  const loading = new Set<Request>();
  page.on('request', (request) => request.frame() === page.mainFrame() && loading.add(request));
  page.on('requestfinished', (request) => loading.delete(request));
  page.on('requestfailed', (request) => loading.delete(request));

  async function send(event: string, payload: unknown, ...replies: string[]): Promise<void> {
    const late = new Promise<never>((_, reject) => {
      setTimeout(() => reject(new Error(`Storybook did not answer ${event}.`)), TIMEOUT_MS).unref();
    });
    const question: Parameters<typeof ask>[0] = [event, payload, replies, FAILURES];
    await Promise.race([page.evaluate(ask, question), late]);
  }

  async function settle(): Promise<void> {
    // A story names what it draws late, such as a diagram, in its `shows` parameter.
    const late = await page.evaluate(() => {
      const { type, story } = __STORYBOOK_PREVIEW__.currentRender ?? {};
      return type === 'story' ? story?.parameters.shows : undefined;
    });
    if (late) await page.locator(late).first().waitFor({ state: 'attached' });
    const deadline = Date.now() + TIMEOUT_MS;
    while (!(await page.evaluate(isAtRest)) || loading.size) {
      if (Date.now() > deadline) throw new Error('It never came to rest.');
    }
  }

  const entries = Object.values(index.entries);
  const first = entries.find(({ type }) => type === 'story')?.id;
  await page.goto(`${server.resolvedUrls?.local[0]}iframe.html?id=${first}&globals=theme:system;pace:instant`);
  await page.waitForFunction('globalThis.__STORYBOOK_PREVIEW__?.currentRender?.phase === "finished"');

  return {
    page,
    entries,
    settle,
    async show({ id, type }) {
      const done = type === 'docs' ? 'docsRendered' : 'storyFinished';
      await send('setCurrentStory', { storyId: id, viewMode: type }, done, 'storyUnchanged');
      await settle();
    },
    setGlobals: (globals) => send('updateGlobals', { globals }, 'storyFinished'),
    async close() {
      await browser.close();
      await server.close();
    },
  };
}
