// Weighs the one file and the pages of the lazy entry, and fails past a budget. `--files` lists what each fetched.
import { mkdirSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { build } from 'vite';
import { launchOptions } from './chromium.js';
import { gzipped, PAGES, scriptsFetched, type SizePage } from './size-pages.ts';

const ONE_FILE_BUDGET = 210_000;
const SCRIPT = { folder: 'dist', script: 'agent-ui-elements.lazy.js' };

function report(name: string, bytes: number, budget?: number): void {
  const isOver = bytes > (budget ?? Infinity);
  const limit = budget ? `, ${isOver ? 'OVER the' : 'of a'} budget of ${budget / 1000} KB` : '';
  console.log(`${name}: ${(bytes / 1000).toFixed(1)} KB gzipped${limit}`);
  if (isOver) process.exitCode = 1;
}

/** Builds an application that imports one entry of the package, with Vite's own settings. */
async function throughVite(entry: string): Promise<typeof SCRIPT> {
  const root = resolve('.cache/size', entry);
  mkdirSync(root, { recursive: true });
  writeFileSync(`${root}/main.js`, `import 'agent-ui-elements/${entry}';`);
  const rolldownOptions = { input: `${root}/main.js`, output: { entryFileNames: 'main.js' } };
  await build({ root, configFile: false, logLevel: 'error', build: { rolldownOptions } });
  return { folder: `${root}/dist`, script: 'main.js' };
}

const browser = await chromium.launch(launchOptions());

async function weigh(
  page: SizePage,
  route: string,
  site: Parameters<typeof scriptsFetched>[2],
  budget?: number,
): Promise<void> {
  const files = await scriptsFetched(browser, page, site);
  const bytes = [...files.values()].reduce((sum, size) => sum + size, 0);
  report(`${page.name}, ${route}, in ${files.size} files`, bytes, budget);
  if (process.argv.includes('--files')) console.log([...files].map((file) => `  ${file.join(' ')}`).join('\n'));
}

try {
  report('The one file', gzipped('dist/agent-ui-elements.js'), ONE_FILE_BUDGET);
  const lazy = await throughVite('lazy');
  for (const page of Object.values(PAGES)) {
    await weigh(page, 'by script tag', SCRIPT, page.budget);
    // The budgets are for the script tag in English, and for `agent-markdown` by any route. The rest is for the record.
    const budget = page === PAGES.markdown ? page.budget : undefined;
    await weigh(page, 'by script tag in Chinese', { ...SCRIPT, lang: 'zh' }, budget);
    await weigh(page, 'through Vite', lazy, budget);
  }
  const markdown = await throughVite('elements/agent-markdown');
  await weigh(PAGES.markdown, 'through Vite by its own entry', markdown, PAGES.markdown.budget);
} finally {
  await browser.close();
}
