import { chromium } from 'playwright-core';
import { launchOptions } from '../../scripts/chromium.js';
import { PAGES, scriptsFetched } from '../../scripts/size-pages.ts';
import { DIST } from '../site.ts';
import { sum } from '../statistics.ts';
import type { Host } from './server.ts';
import { LAST_WORDS } from './subjects.ts';
import { visit } from './visit.ts';

export const STATES: Record<State, { name: string; budget?: number }> = {
  button: { name: 'A closed launcher, to show its button' },
  launcher: { name: 'A closed launcher, left alone', budget: PAGES.launcher.budget },
  chat: PAGES.chat,
  answer: { name: 'A Markdown answer' },
  toolCall: PAGES.answer,
  markdown: PAGES.markdown,
};

export type State = 'button' | 'launcher' | 'chat' | 'answer' | 'toolCall' | 'markdown';

/** Gzipped bytes. */
export interface Weight {
  script: number;
  css: number;
}

export type Weights = Partial<Record<State, Weight>>;

function total(files: Iterable<[string, number]>): Weight {
  const bytes = (ending: string): number => sum([...files].map(([path, size]) => (path.endsWith(ending) ? size : 0)));
  return { script: bytes('.js'), css: bytes('.css') };
}

/** What a page has fetched in each state. It also proves that the product draws the answer as Markdown. */
export async function weigh({ origin, fetched, subject }: Host): Promise<Weights> {
  const weights: Weights = {};
  fetched.clear();
  await visit(`${origin}/chat`, 'full', async ({ page, probe, settle, type }) => {
    await probe('fieldShown');
    await settle();
    weights.chat = total(fetched);
    await probe('fieldFocused');
    await type();
    await page.keyboard.press(subject.sendKey);
    await probe('textShown', 'blockquote', LAST_WORDS);
    await settle();
    weights.answer = total(fetched);
  });
  if (!subject.launcher) return weights;
  fetched.clear();
  // On a slow line, what is fetched ahead cannot arrive before the button is drawn.
  await visit(`${origin}/launcher`, 'phone', async ({ probe, settle }) => {
    const shown = await probe('buttonShown');
    const needed = (await probe('requests')).filter(({ end }) => end <= shown).map(({ path }) => path);
    weights.button = total([...fetched].filter(([path]) => needed.includes(path)));
    await settle();
    weights.launcher = total(fetched);
  });
  return weights;
}

/** The pages with a budget that have no like among the peers. */
export async function weighOwnPages(script: string): Promise<Weights> {
  const browser = await chromium.launch(launchOptions());
  try {
    return {
      toolCall: total(await scriptsFetched(browser, PAGES.answer, { folder: DIST, script })),
      markdown: total(await scriptsFetched(browser, PAGES.markdown, { folder: DIST, script })),
    };
  } finally {
    await browser.close();
  }
}
