// Takes the README's picture, and pictures of the demo in each look: `npm run screenshots -- [FOLDER]`.
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { linesFor } from '../demo/agent/lines.js';
import { WORDS } from '../demo/page/words.js';
import { startDemo } from '../demo/server.js';
import { type StringKey, translatorFor } from '../src/ui/strings/strings.js';
import { launchOptions } from './chromium.js';

const LOOKS = [
  { name: 'light', width: 1280, height: 760, theme: 'light', lang: 'en', protocol: 'ag-ui' },
  { name: 'dark', width: 1280, height: 760, theme: 'dark', lang: 'en', protocol: 'ag-ui' },
  { name: 'narrow', width: 360, height: 740, theme: 'light', lang: 'en', protocol: 'agent-runtime' },
  { name: 'chinese', width: 1280, height: 760, theme: 'light', lang: 'zh-CN', protocol: 'agent-runtime' },
] as const;
const TYPED = {
  en: { addition: 'We should try it this week.', mail: 'Mail the report', markdown: 'Markdown' },
  'zh-CN': { addition: '建议本周开始试用。', mail: '用邮件发送报告', markdown: '公式' },
};

const README_PICTURE = 'docs/images/workspace.png';
const folder = process.argv[2] ?? '.cache/screenshots';

const settle = (page: Page): Promise<unknown> =>
  page.waitForFunction(() => !/submitted|streaming/.test(document.querySelector('agent-chat')?.status ?? ''));

async function send(page: Page, text: string): Promise<void> {
  await page.locator('agent-composer textarea').fill(text);
  await page.keyboard.press('Enter');
  await settle(page);
}

async function shootLook(page: Page, { name, lang }: (typeof LOOKS)[number]): Promise<void> {
  const shoot = async (scene: string): Promise<void> => {
    await page.waitForLoadState('networkidle');
    await page.screenshot({ path: join(folder, `${name}-${scene}.png`) });
  };
  const press = (key: StringKey, within = 'artifact-viewer'): Promise<void> =>
    page
      .locator(within)
      .getByRole('button', { name: translatorFor(lang)(key), exact: true })
      .last()
      .click();
  const [story = '', search = '', , failure = ''] = WORDS[lang].prompts;
  const isNarrow = name === 'narrow';

  await page.locator('[part=suggestion]').first().waitFor();
  await shoot('empty');
  await send(page, story);
  await shoot('answer');
  await page.locator('agent-stream task-panel').evaluate((plan) => plan.scrollIntoView({ block: 'center' }));
  await shoot('plan');
  await page.locator('[part=artifact]', { hasText: linesFor(story).chartTitle }).click();
  await page.locator('artifact-viewer img').waitFor();
  await shoot('chart');
  await page.getByRole('tab').first().click();
  await press('changes');
  await page.locator('artifact-viewer ins').first().waitFor();
  await shoot('changes');
  if (isNarrow) await press('artifactActions');
  await press('editArtifact');
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText(`\n${TYPED[lang].addition}`);
  await shoot('editor');
  await press('saveEdit');
  if (isNarrow) await press('back');
  await send(page, TYPED[lang].mail);
  await shoot('approval');
  await press('edit', 'tool-call-card');
  await page.locator('tool-call-card').getByRole('textbox').first().fill('lead@example.org');
  await shoot('form');
  await press('approve', 'tool-call-card');
  await settle(page);
  await page.locator('#inspect').click();
  await shoot('inspector');
  await page.locator('#inspect').click();

  await page.evaluate(() => document.querySelector('agent-chat')?.threads.open());
  for (const [scene, prompt] of Object.entries({ search, failure, markdown: TYPED[lang].markdown })) {
    await send(page, prompt);
    if (scene === 'markdown') await page.locator('.diagram img').waitFor();
    await shoot(scene);
  }
}

/** The story on a light desktop, beside an approval on a dark phone. */
async function shootReadme(browser: Browser, url: string): Promise<void> {
  const [story = '', , mail = ''] = WORDS.en.prompts;
  const open = async (theme: string, width: number, height: number): Promise<Page> => {
    const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: 2, reducedMotion: 'reduce' });
    await page.goto(`${url}?theme=${theme}`);
    await page.locator('body > header').evaluate((header) => header.replaceWith(document.createElement('div')));
    return page;
  };
  const imageOf = async (page: Page): Promise<string> => {
    await page.evaluate(() => (document.activeElement as HTMLElement).blur());
    await page.waitForLoadState('networkidle');
    return `<img src="data:image/png;base64,${(await page.screenshot()).toString('base64')}" width="${page.viewportSize()?.width}">`;
  };

  const desktop = await open('light', 1130, 866);
  await send(desktop, story);
  await desktop.locator('[part=scroller]').press('Home');
  await desktop.locator('[part=scroll-button]').evaluate((button: HTMLElement) => (button.hidden = true));
  const phone = await open('dark', 400, 866);
  await send(phone, mail);

  const sheet = await browser.newPage({ viewport: { width: 1650, height: 946 }, deviceScaleFactor: 1.5 });
  await sheet.setContent(`<style>
    body { display: flex; gap: 40px; align-items: center; justify-content: center; height: 100vh; margin: 0; background: #e9ecf2 }
    img { border-radius: 14px; box-shadow: 0 0 0 1px #0000001a, 0 10px 30px #0000001f }
    img + img { border-radius: 28px }
  </style>${await imageOf(desktop)}${await imageOf(phone)}`);
  await sheet.screenshot({ path: README_PICTURE });
}

const demo = await startDemo({ port: 0, outbox: await mkdtemp(join(tmpdir(), 'outbox-')), paceMs: 2 });
const browser = await chromium.launch(launchOptions());
try {
  await shootReadme(browser, demo.url);
  for (const look of LOOKS) {
    const { width, height, theme, lang, protocol } = look;
    const page = await browser.newPage({ viewport: { width, height }, reducedMotion: 'reduce' });
    await page.goto(`${demo.url}?${new URLSearchParams({ theme, lang, protocol }).toString()}`);
    await shootLook(page, look);
    await page.close();
  }
  console.log(`The pictures are in ${folder}.`);
} finally {
  await browser.close();
  demo.close();
}
