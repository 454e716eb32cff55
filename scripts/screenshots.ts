// Takes the README's picture, and contact sheets of the demo's scenes: `npm run screenshots -- [FOLDER] [LOOK…]`.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { WORDS } from '../demo/page/words.js';
import { startDemo } from '../demo/server.js';
import { launchOptions } from './chromium.js';

const DESKTOP = { width: 1180, height: 800 };
const PHONE = { width: 360, height: 740 };
/** The demo speaks no Arabic, so that look has the elements in Arabic around English answers. */
const LOOKS = [
  { name: 'light', viewport: DESKTOP, theme: 'light', lang: 'en', protocol: 'ag-ui' },
  { name: 'dark', viewport: DESKTOP, theme: 'dark', lang: 'en', protocol: 'ai-sdk' },
  { name: 'narrow', viewport: PHONE, theme: 'light', lang: 'en', protocol: 'ag-ui' },
  { name: 'chinese', viewport: DESKTOP, theme: 'light', lang: 'zh-CN', protocol: 'ai-sdk' },
  { name: 'arabic', viewport: DESKTOP, theme: 'light', lang: 'en', protocol: 'ag-ui' },
] as const;
type Look = (typeof LOOKS)[number];

const README_PICTURE = 'docs/images/workspace.png';
const SHEET_WIDTH = 2400;
const [folder = '.cache/screenshots', ...wanted] = process.argv.slice(2);
const isWanted = (name: string): boolean => !wanted.length || wanted.includes(name);

const settle = (page: Page): Promise<unknown> =>
  page.waitForFunction(() => !/submitted|streaming/.test(document.querySelector('agent-chat')?.status ?? ''));

async function type(page: Page, text: string): Promise<void> {
  await page.locator('agent-composer textarea').fill(text);
  await page.keyboard.press('Enter');
}

/** Starts a new conversation, and waits until the agent has finished or asks. */
async function play(page: Page, prompt: string): Promise<void> {
  await page.evaluate(() => document.querySelector('agent-chat')?.threads.open());
  await type(page, prompt);
  await page.locator('[part~=assistant-message]').first().waitFor();
  await settle(page);
}

async function imageOf(page: Page, path?: string): Promise<string> {
  await page.mouse.move(0, 0);
  // Views that load on need show a placeholder until then.
  await page.waitForTimeout(600);
  const picture = await page.screenshot({ path });
  return `<img src="data:image/png;base64,${picture.toString('base64')}" width="${page.viewportSize()?.width}">`;
}

async function shootScenes(page: Page, { name, lang }: Look): Promise<string[]> {
  const { prompts } = WORDS[lang];
  const images: string[] = [];
  const shoot = async (scene: string): Promise<unknown> =>
    images.push(await imageOf(page, join(folder, `${name}-${scene}.png`)));

  await shoot('empty');
  await play(page, prompts.report);
  await shoot('report');
  await page.locator('[part=scroller]').press('Home');
  await page.locator('[part=artifact]').first().click();
  await page.locator('artifact-viewer img').waitFor();
  await shoot('chart');
  await page.keyboard.press('Escape');

  await play(page, prompts.fix);
  await shoot('diff');
  await page.locator('tool-call-card .primary').click();
  await page.locator('[part=changed-files] button').first().click();
  await shoot('fixed');

  await play(page, prompts.subagents);
  await page.locator('tool-call-card [part=head]').first().click();
  await shoot('subagents');

  for (const scene of ['form', 'mail', 'search', 'failure', 'markdown'] as const) {
    await play(page, prompts[scene]);
    if (scene === 'markdown') await page.locator('.diagram img').waitFor();
    await shoot(scene);
  }

  await page.evaluate(() => document.querySelector('agent-chat')?.threads.open());
  await type(page, prompts.queue);
  await page.locator('tool-call-card').waitFor();
  await type(page, prompts.search);
  await page.keyboard.type('/f');
  await shoot('queue');
  return images;
}

async function shootSheet(browser: Browser, url: string, look: Look): Promise<void> {
  const { name, viewport, theme, lang, protocol } = look;
  const page = await browser.newPage({ viewport, reducedMotion: 'reduce' });
  await page.goto(`${url}?${new URLSearchParams({ theme, lang, protocol }).toString()}`);
  if (name === 'arabic')
    await page.evaluate(() => void Object.assign(document.documentElement, { lang: 'ar', dir: 'rtl' }));
  const images = await shootScenes(page, look);
  await page.close();

  const sheet = await browser.newPage({ viewport: { width: SHEET_WIDTH, height: viewport.height } });
  await sheet.setContent(`<style>
    body { display: grid; grid-template-columns: repeat(${viewport === PHONE ? 6 : 3}, 1fr); gap: 12px; margin: 12px; background: #888 }
    img { width: 100% }
  </style>${images.join('')}`);
  await sheet.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
  await sheet.close();
}

/** The report on a light desktop, beside a coding agent's approval on a dark phone. */
async function shootReadme(browser: Browser, url: string): Promise<void> {
  const shoot = async (theme: string, width: number, prompt: string): Promise<string> => {
    const viewport = { width, height: 1024 };
    const page = await browser.newPage({ viewport, deviceScaleFactor: 2, reducedMotion: 'reduce' });
    await page.goto(`${url}?theme=${theme}`);
    await page.locator('body > header').evaluate((header) => header.replaceWith(document.createElement('div')));
    await page.locator('agent-chat').evaluate((chat) => void Object.assign(chat, { followUps: false }));
    await play(page, prompt);
    for (const plan of await page.locator('task-panel [part=head]').all()) await plan.click();
    await page.evaluate(() => (document.activeElement as HTMLElement).blur());
    const image = await imageOf(page);
    await page.close();
    return image;
  };
  const images = [await shoot('light', 1130, WORDS.en.prompts.report), await shoot('dark', 400, WORDS.en.prompts.fix)];

  const sheet = await browser.newPage({ viewport: { width: 1650, height: 1104 }, deviceScaleFactor: 1.5 });
  await sheet.setContent(`<style>
    body { display: flex; gap: 40px; align-items: center; justify-content: center; height: 100vh; margin: 0; background: #e9ecf2 }
    img { border-radius: 14px; box-shadow: 0 0 0 1px #0000001a, 0 10px 30px #0000001f }
    img + img { border-radius: 28px }
  </style>${images.join('')}`);
  await sheet.screenshot({ path: README_PICTURE });
}

const outbox = await mkdtemp(join(tmpdir(), 'outbox-'));
const demo = await startDemo({ port: 0, outbox, paceMs: 2 });
const browser = await chromium.launch(launchOptions());
try {
  if (isWanted('readme')) await shootReadme(browser, demo.url);
  for (const look of LOOKS) if (isWanted(look.name)) await shootSheet(browser, demo.url, look);
  console.log(`The pictures are in ${folder}.`);
} finally {
  await browser.close();
  demo.close();
  await rm(outbox, { recursive: true });
}
