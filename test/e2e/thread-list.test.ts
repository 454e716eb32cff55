import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { serveSite, useBrowser } from '../support/browser.js';
import { filesWith, lazySite } from '../support/lazy-site.js';

const CHAT = '<agent-chat src="/api" persist></agent-chat>';
const SITES = {
  'the one file': (context) => serveSite(context, { body: CHAT }),
  'the lazy entry': (context) => lazySite(context, CHAT),
};

/** Stores a conversation for each local date, with that date as its title. */
async function fill(page, dates, text = 'Fine') {
  await page.getByRole('searchbox').waitFor();
  await page.evaluate(
    async ([dates, text]) => {
      const { threads } = document.querySelector('[persist]');
      const messages = [{ id: 'a', role: 'assistant', status: 'completed', parts: [{ type: 'text', text }] }];
      for (const id of dates) await threads.import({ version: 1, id, title: id, messages, state: {} }, +new Date(id));
    },
    [dates, text],
  );
  await page.getByText(dates.at(-1)).waitFor();
}

const outline = (page) => page.locator('agent-thread-list').locator('h2, bdi').allTextContents();

describe('the list of conversations', () => {
  const open = useBrowser();

  for (const [name, serve] of Object.entries(SITES)) {
    it(`groups by the reader's days, also when midnight passes, on ${name}`, async (context) => {
      // Clocks went forward there on 8 March.
      const page = await open((await serve(context)).url, { timezoneId: 'America/Los_Angeles' });
      await page.clock.install({ time: new Date('2026-03-09T23:50:00-07:00') });
      const days = ['03-09T00:00', '03-08T23:59', '03-08T00:00', '03-07T23:59', '03-02T00:00', '03-01T23:59'];
      const dates = [...days, '02-07T00:00', '02-06T23:59'].map((day) => `2026-${day}`);
      const [a, b, c, d, e, f, g, h] = dates;
      await fill(page, dates);
      const [week, month] = ['Previous 7 days', 'Previous 30 days'];
      assert.deepEqual(await outline(page), [
        'Today',
        a,
        'Yesterday',
        b,
        c,
        week,
        d,
        e,
        month,
        f,
        g,
        'February 2026',
        h,
      ]);
      await page.clock.fastForward('10:00');
      await page.getByRole('heading', { name: 'Today' }).waitFor({ state: 'detached' });
      assert.deepEqual(await outline(page), ['Yesterday', a, week, b, c, d, month, e, f, 'February 2026', g, h]);
      await page.locator('agent-chat').evaluate((chat) => chat.setAttribute('lang', 'zh-CN'));
      for (const name of ['昨天', '过去 7 天', '2026年2月']) await page.getByRole('heading', { name }).waitFor();
    });

    it(`keeps a pin through a reload, and marks a match, on ${name}`, async (context) => {
      const page = await open((await serve(context)).url);
      await fill(page, ['2020-06-02T12:00', '2020-06-01T12:00'], 'At AT&amp;T');
      await page.getByRole('button', { name: 'Options for 2020-06-01' }).click();
      await page.getByRole('button', { name: 'Pin', exact: true }).click();
      await page.getByRole('heading', { name: 'Pinned' }).waitFor();
      await page.reload();
      await page.getByRole('heading', { name: 'Pinned' }).waitFor();
      assert.deepEqual(await outline(page), ['Pinned', '2020-06-01T12:00', 'June 2020', '2020-06-02T12:00']);
      await page.getByRole('searchbox').fill('at&t');
      await page.getByText('found: 2 of 2').waitFor();
      assert.deepEqual(await page.locator('mark').allTextContents(), ['AT&T', 'AT&T']);
    });
  }

  it('loads the code that reads messages only when somebody searches', async (context) => {
    const site = await lazySite(
      context,
      '<agent-session src="/api" persist><agent-thread-list></agent-thread-list></agent-session>',
    );
    const page = await open(site.url);
    await fill(page, ['2020-06-01T12:00'], 'A **bold** word');
    const hasSearch = () => filesWith('agent-current-match').some((name) => site.fetched.includes(name));
    assert.equal(hasSearch(), false);
    await page.getByRole('searchbox').fill('bold word');
    await page.locator('mark').getByText('bold word').waitFor();
    assert.equal(hasSearch(), true);
  });
});
