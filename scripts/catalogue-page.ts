// Drives the built catalogue in one page of Chromium, switching stories through Storybook's channel.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { preview } from 'vite';
import { launchOptions } from './chromium.js';
import { openPage, TIMEOUT_MS, wordsIn } from './page-rest.js';
import type { Snippet } from './paste-snippets.js';

export interface Entry {
  id: string;
  type: 'story' | 'docs';
}

export interface Catalogue {
  browser: Browser;
  page: Page;
  entries: Entry[];
  /** Opens a story or a docs page, and waits until it has come to rest. */
  show(entry: Entry): Promise<void>;
  setGlobals(globals: Record<string, string>): Promise<void>;
  /** The code that the story or the docs page on show offers to copy. */
  snippets(entry: Entry): Promise<Snippet[]>;
  settle(): Promise<void>;
  close(): Promise<void>;
}

interface Story {
  playFunction?: unknown;
  parameters: {
    shows?: string;
    copy?: unknown;
    isVirtual?: boolean;
    docs: { codePanel: boolean; source: { code?: string } };
  };
}

interface Channel {
  emit(event: string, payload: unknown): void;
  on(event: string, listener: (payload: unknown) => void): void;
  off(event: string, listener: (payload: unknown) => void): void;
}

declare global {
  var storyCodes: Record<string, string | undefined>;
}
declare const __STORYBOOK_ADDONS_CHANNEL__: Channel;
declare const __STORYBOOK_PREVIEW__: {
  currentRender?: { type: Entry['type']; story?: Story };
};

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

/** In the page: keeps each story's code, which Storybook sends some time after the story. */
function collectCodes(): void {
  globalThis.storyCodes = {};
  __STORYBOOK_ADDONS_CHANNEL__.on('storybook/docs/snippet-rendered', (detail) => {
    const { id, source } = detail as { id: string; source?: string };
    storyCodes[id] = source;
  });
}

/** In the page: what "Copy code" gives for the story on show, once it is known, and whether that should look alike. */
function readCode(id: string): { code: string; isAlike: boolean } | undefined {
  const { parameters, playFunction } = __STORYBOOK_PREVIEW__.currentRender?.story ?? {};
  if (!parameters?.docs.codePanel) return { code: '', isAlike: false };
  const code = parameters.docs.source.code ?? storyCodes[id];
  if (!code) return undefined;
  // A story's own agent is not in its code, and a virtual list draws only what fits.
  const hasAgent = code.includes('/api/chat') && !code.includes('.restore(');
  return { code, isAlike: !playFunction && !parameters.copy && !parameters.isVirtual && !hasAgent };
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
  const { page, rest } = await openPage(browser);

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
    await rest();
  }

  const entries = Object.values(index.entries);
  const first = entries.find(({ type }) => type === 'story')?.id;
  await page.goto(`${server.resolvedUrls?.local[0]}iframe.html?id=${first}&globals=theme:system;pace:instant`);
  await page.waitForFunction('globalThis.__STORYBOOK_PREVIEW__?.currentRender?.phase === "finished"');
  await page.evaluate(collectCodes);

  return {
    browser,
    page,
    entries,
    settle,
    async show({ id, type }) {
      const done = type === 'docs' ? 'docsRendered' : 'storyFinished';
      await send('setCurrentStory', { storyId: id, viewMode: type }, done, 'storyUnchanged');
      await settle();
    },
    async snippets({ id, type }) {
      if (type === 'docs')
        return (await page.locator('pre .language-html').allTextContents()).map((code) => ({ code }));
      const { code, isAlike } = (await (await page.waitForFunction(readCode, id)).jsonValue()) ?? {};
      const words = isAlike ? await page.locator('#storybook-root').evaluate(wordsIn) : undefined;
      return code ? [{ code, words }] : [];
    },
    setGlobals: (globals) => send('updateGlobals', { globals }, 'storyFinished'),
    async close() {
      await browser.close();
      await server.close();
    },
  };
}
