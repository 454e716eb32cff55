// Opens every story of the built catalogue in light and dark, and fails on a console error or an axe violation.
// Then it pastes the code of each into a blank page beside the files of `dist/`.
// `npm run check:stories -- [PATTERN]` checks only the ids that match.
import axeCore from 'axe-core';
import type { Page } from 'playwright-core';
import { type Entry, openCatalogue } from './catalogue-page.js';
import { openBlankPage, type Snippet } from './paste-snippets.js';

declare const axe: typeof axeCore;

const TAGS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];

/** Rules about a whole page, with why a fragment cannot meet them. Recipes are whole pages, and are held to them. */
const PAGE_RULES = {
  'landmark-one-main': 'The host page has the main landmark.',
  region: 'The host page puts the element in a landmark.',
  'page-has-heading-one': 'The host page has the first heading.',
  bypass: 'The host page has the blocks to skip, and the link that skips them.',
};

/** The rules that look at colours. For the same markup, the others find in dark what they found in light. */
const COLOR_RULES = ['color-contrast', 'link-in-text-block'];

const pattern = new RegExp(process.argv[2] ?? '');
let started = performance.now();
const catalogue = await openCatalogue(process.env.CATALOGUE ?? 'storybook-static');
const { page } = catalogue;
let place = 'start';
let faults = 0;
/** By their code, so that equal snippets are pasted once. */
const snippets = new Map<string, Snippet & Pick<Entry, 'id'>>();

function report(fault: string): void {
  faults++;
  console.error(`${place}: ${fault}`);
}

function reportDone(what: string): void {
  console.log(`${what} in ${Math.round((performance.now() - started) / 1000)} s.`);
  started = performance.now();
}

function watch(watched: Page): void {
  watched.on(
    'console',
    (message) => message.type() === 'error' && report(`${message.text()} ${message.location().url}`),
  );
  watched.on('pageerror', (error) => report(error.stack ?? error.message));
}

/** In the page: all of the story's markup. */
function readMarkup(): string {
  const read = (root: Element | ShadowRoot): string =>
    root.innerHTML + [...root.querySelectorAll('*')].map(({ shadowRoot }) => shadowRoot && read(shadowRoot)).join('');
  return read(document.body);
}

async function audit({ id }: Entry, runOnly: string[]): Promise<void> {
  const off = id.startsWith('recipes-') ? [] : Object.keys(PAGE_RULES);
  const options: axeCore.RunOptions = {
    runOnly,
    rules: Object.fromEntries(off.map((rule) => [rule, { enabled: false }])),
    resultTypes: ['violations'],
    // A frame holds an agent's page in a sandbox, which no script of ours can enter.
    iframes: false,
    preload: false,
  };
  const violations = await page.evaluate(async (options) => (await axe.run(document, options)).violations, options);
  for (const { id: rule, nodes } of violations) {
    for (const { target, failureSummary } of nodes) {
      report(`${rule} at ${target.flat().join(' > ')}\n  ${failureSummary?.replace(/\s+/g, ' ')}`);
    }
  }
}

async function check(entry: Entry): Promise<void> {
  place = entry.id;
  await page.emulateMedia({ colorScheme: 'light' });
  await catalogue.show(entry);
  for (const snippet of await catalogue.snippets(entry)) {
    if (snippets.get(snippet.code)?.words === undefined) snippets.set(snippet.code, { ...snippet, id: entry.id });
  }
  // Around its stories, a docs page is Storybook's own markup. It is opened for its errors.
  if (entry.type === 'docs') return;
  place = `${entry.id} (light)`;
  const markup = await page.evaluate(readMarkup);
  await audit(entry, TAGS);
  place = `${entry.id} (dark)`;
  await page.emulateMedia({ colorScheme: 'dark' }).then(catalogue.settle);
  await audit(entry, markup === (await page.evaluate(readMarkup)) ? COLOR_RULES : TAGS);
}

async function pasteSnippets(): Promise<void> {
  const blank = await openBlankPage(catalogue.browser, 'dist');
  watch(blank.page);
  for (const snippet of snippets.values()) {
    place = `${snippet.id} (pasted)`;
    await blank.paste(snippet).catch((error: unknown) => report(String(error)));
  }
  blank.close();
}

watch(page);
const entries = catalogue.entries.filter(({ id }) => pattern.test(id));
try {
  if (!entries.length) report(`No story matches ${pattern}.`);
  await page.evaluate(axeCore.source);
  // axe would walk through Storybook's hidden placeholders in every run.
  await page
    .locator('.sb-preparing-docs, .sb-nopreview')
    .evaluateAll((nodes) => nodes.forEach((node) => node.replaceChildren()));
  for (const entry of entries) await check(entry).catch((error: unknown) => report(String(error)));
  const stories = entries.filter(({ type }) => type === 'story').length;
  reportDone(`${stories} stories and ${entries.length - stories} docs pages`);
  await page.close();
  await pasteSnippets();
  reportDone(`${snippets.size} pasted snippets`);
} finally {
  await catalogue.close();
}

console.log(`Faults: ${faults}.`);
process.exitCode = faults ? 1 : 0;
