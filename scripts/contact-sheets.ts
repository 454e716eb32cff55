// Pictures of the built catalogue, one sheet for each look. It needs ImageMagick's `montage`.
// `npm run contact-sheets -- [STORY PATTERN] [LOOK PATTERN]`
import { execFileSync } from 'node:child_process';
import { mkdir, rm } from 'node:fs/promises';
import { openCatalogue } from './catalogue-page.js';

interface Look {
  width: number;
  height?: number;
  isDark?: boolean;
  isForced?: boolean;
  isTouch?: boolean;
  language?: string;
}

const LOOKS: Record<string, Look> = {
  '320-light': { width: 320 },
  '360-dark': { width: 360, isDark: true },
  '360-chinese': { width: 360, language: 'zh-Hans' },
  '360-rtl': { width: 360, language: 'ar' },
  '360-forced': { width: 360, isForced: true },
  '768-light': { width: 768 },
  '1440-light': { width: 1440, height: 800 },
  '1440-dark-rtl': { width: 1440, height: 800, isDark: true, language: 'ar' },
  // A window of 1,280 by 800 at 200% zoom has this many CSS pixels.
  'zoom-200': { width: 640, height: 400 },
  '360-touch': { width: 360, isTouch: true },
};
const FOLDER = '.cache/contact-sheets';
const SHEET_WIDTH = 2000;

const [stories, looks] = [2, 3].map((index) => new RegExp(process.argv[index] ?? '')) as [RegExp, RegExp];
const chosen = Object.entries(LOOKS).filter(([name]) => looks.test(name));
await rm(FOLDER, { recursive: true, force: true });
await mkdir(`${FOLDER}/tiles`, { recursive: true });
const catalogue = await openCatalogue(process.env.CATALOGUE ?? 'storybook-static');
const { page } = catalogue;
try {
  const devTools = await page.context().newCDPSession(page);
  for (const [name, { width, height = 640, isDark, isForced, isTouch = false, language = 'en' }] of chosen) {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ colorScheme: isDark ? 'dark' : 'light', forcedColors: isForced ? 'active' : 'none' });
    await devTools.send('Emulation.setTouchEmulationEnabled', { enabled: isTouch });
    await catalogue.setGlobals({ language });
    const tiles: string[] = [];
    for (const entry of catalogue.entries.filter(({ id, type }) => type === 'story' && stories.test(id))) {
      await catalogue.show(entry);
      const isTooWide = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
      if (isTooWide) console.log(`${entry.id} scrolls sideways at ${name}.`);
      const path = `${FOLDER}/tiles/${name}-${entry.id}.png`;
      await page.screenshot({ path });
      tiles.push('-label', entry.id.replace('elements-', ''), path);
    }
    const grid = `${Math.max(2, Math.floor(SHEET_WIDTH / width))}x3`;
    execFileSync('montage', [
      ...tiles,
      '-tile',
      grid,
      '-geometry',
      '+6+6',
      '-background',
      '#bbb',
      `${FOLDER}/${name}.png`,
    ]);
  }
  console.log(`The sheets are in ${FOLDER}.`);
} finally {
  await catalogue.close();
}
