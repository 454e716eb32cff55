// Opens every story of the built catalogue in light and dark, and fails on a console error or an axe violation.
// `npm run check:stories -- [PATTERN]` checks only the ids that match.
import axeCore from 'axe-core';
import { type Entry, openCatalogue } from './catalogue-page.js';

declare const axe: typeof axeCore;

const TAGS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice'];

/** Rules about a whole page, with why a fragment cannot meet them. Recipes are whole pages, and are held to them. */
const PAGE_RULES = {
  'landmark-one-main': 'The host page has the main landmark.',
  region: 'The host page puts the element in a landmark.',
  'page-has-heading-one': 'The host page has the first heading.',
  bypass: 'The host page has the blocks to skip, and the link that skips them.',
};

const pattern = new RegExp(process.argv[2] ?? '');
const started = performance.now();
const catalogue = await openCatalogue(process.env.CATALOGUE ?? 'storybook-static');
const { page } = catalogue;
let place = 'start';
let faults = 0;

function report(fault: string): void {
  faults++;
  console.error(`${place}: ${fault}`);
}

async function audit({ id }: Entry): Promise<void> {
  const off = id.startsWith('recipes-') ? [] : Object.keys(PAGE_RULES);
  const options: axeCore.RunOptions = {
    runOnly: TAGS,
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
  // Around its stories, a docs page is Storybook's own markup. It is opened for its errors.
  if (entry.type === 'docs') return;
  for (const colorScheme of ['light', 'dark'] as const) {
    place = `${entry.id} (${colorScheme})`;
    if (colorScheme === 'dark') await page.emulateMedia({ colorScheme }).then(catalogue.settle);
    await audit(entry);
  }
}

page.on('console', (message) => message.type() === 'error' && report(`${message.text()} ${message.location().url}`));
page.on('pageerror', (error) => report(error.stack ?? error.message));

const entries = catalogue.entries.filter(({ id }) => pattern.test(id));
try {
  if (!entries.length) report(`No story matches ${pattern}.`);
  await page.evaluate(axeCore.source);
  for (const entry of entries) await check(entry).catch((error: unknown) => report(String(error)));
} finally {
  await catalogue.close();
}

const stories = entries.filter(({ type }) => type === 'story').length;
const seconds = Math.round((performance.now() - started) / 1000);
console.log(`${stories} stories and ${entries.length - stories} docs pages in ${seconds} s. Faults: ${faults}.`);
process.exitCode = faults ? 1 : 0;
