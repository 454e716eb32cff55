// Takes pictures of the demo in each look: `npm run screenshots -- [FOLDER]`.
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { WORDS } from '../demo/page/words.js';
import { startDemo } from '../demo/server.js';
import { launchOptions } from './chromium.js';

const LOOKS = [
  { name: 'light', width: 1280, height: 760, theme: 'light', lang: 'en', protocol: 'ai-sdk' },
  { name: 'dark', width: 1280, height: 760, theme: 'dark', lang: 'en', protocol: 'ag-ui' },
  { name: 'narrow', width: 360, height: 740, theme: 'light', lang: 'en', protocol: 'agent-runtime' },
  { name: 'chinese', width: 1280, height: 760, theme: 'light', lang: 'zh-CN', protocol: 'agent-runtime' },
] as const;

const folder = process.argv[2] ?? '.cache/screenshots';

async function send(page: Page, text: string): Promise<void> {
  await page.getByRole('textbox').fill(text);
  await page.keyboard.press('Enter');
  await page.waitForFunction(() => !/submitted|streaming/.test(document.querySelector('agent-chat')?.status ?? ''));
}

const demo = await startDemo({ port: 0, outbox: await mkdtemp(join(tmpdir(), 'outbox-')), paceMs: 2 });
const browser = await chromium.launch(launchOptions());
for (const { name, width, height, ...query } of LOOKS) {
  const page = await browser.newPage({ viewport: { width, height }, reducedMotion: 'reduce' });
  const shoot = async (scene: string): Promise<void> => {
    await page.waitForLoadState('networkidle');
    await page.screenshot({ path: join(folder, `${name}-${scene}.png`) });
  };
  const [search = '', report = '', mail = '', failure = ''] = WORDS[query.lang].prompts;
  const scenes = { search, mail, failure, markdown: query.lang === 'en' ? 'Markdown' : '公式' };
  await page.goto(`${demo.url}?${new URLSearchParams(query).toString()}`);
  await shoot('empty');
  for (const [scene, prompt] of Object.entries(scenes)) {
    await send(page, prompt);
    if (scene === 'markdown') await page.locator('.diagram img').waitFor();
    await shoot(scene);
  }
  await page.reload();
  await send(page, report);
  // In a narrow chat the report opens only when asked.
  if (name === 'narrow') {
    await shoot('plan');
    await page.locator('[part=artifact]').click();
  }
  await page.locator('.tok-name').first().waitFor();
  await shoot('report');
  await page.close();
}
await browser.close();
demo.close();
console.log(`The pictures are in ${folder}.`);
