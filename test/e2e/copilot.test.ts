import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { sse } from '../support/backend.js';
import { press, seen, serveSite, statusIs, useBrowser } from '../support/browser.js';
import { agUi } from '../support/frames.js';

const LOG = 'A-1041 scanned at the depot\n'.repeat(400);

const RECIPE = readFileSync('stories/recipes/copilot.html', 'utf8');

/** An agent whose every answer stays open until the test ends it. */
async function serveRecipe(context) {
  const [requests, waiters] = [[], []];
  const api = (body, response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(sse(...agUi.start));
    const usage = [{ inputTokens: 8000, outputTokens: 200, totalTokens: 8200 }];
    const finish = (text) => response.end(sse(...agUi.text(text, body.runId), { ...agUi.finish[0], usage }));
    requests.push({ body, said: body.messages.at(-1).content, finish });
    waiters[requests.length - 1]?.(requests.at(-1));
  };
  const routes = {
    '/': (_, response) => response.setHeader('content-type', 'text/html').end(RECIPE),
    '/favicon.ico': (_, response) => response.end(),
  };
  const { url } = await serveSite(context, { body: '', api, routes });
  return { url, requests, request: (index) => requests[index] ?? new Promise((resolve) => (waiters[index] = resolve)) };
}

const fieldOf = (page) => page.getByRole('textbox', { name: 'Message', exact: true });
const queueOf = (page) => page.getByRole('list', { name: 'Queued messages' }).getByRole('listitem');

async function say(page, text) {
  await fieldOf(page).fill(text);
  await page.keyboard.press('Enter');
}

/** A browser's speech recognition, which hears one word. */
const HEARS_TODAY = `globalThis.SpeechRecognition = class {
  start() { this.onresult({ results: [Object.assign([{ transcript: 'today' }], { isFinal: true })] }); }
  abort() {}
}; undefined`;

describe('the recipe of a copilot', () => {
  const open = useBrowser();

  it('uses the whole composer, and all that a host can add to a message', { timeout: 120_000 }, async (context) => {
    const site = await serveRecipe(context);
    const page = await open(site.url, { permissions: ['clipboard-read', 'clipboard-write'] });
    const { keyboard } = page;
    await page.getByRole('heading', { name: 'Copilot' }).waitFor();

    await press(page, 'Ask about A-1041');
    await keyboard.type(' And ');
    await press(page, 'Late orders');
    await keyboard.type(' for @north');
    await page.getByRole('option', { name: 'Northwind Traders' }).click();
    await page.evaluate(HEARS_TODAY);
    await press(page, 'Dictate');
    await page.getByRole('combobox', { name: 'Model' }).selectOption({ label: 'Thorough' });
    await press(page, 'Send');
    const first = await site.request(0);
    const written = 'Where is order A-1041? And A-1041, A-1043 for @Northwind Traders today';
    assert.equal(first.said, `${written}\n\n[@Northwind Traders]: id=cus_104`);
    assert.equal(first.body.forwardedProps.model, 'thorough');
    await page.getByText(written, { exact: true }).and(page.locator('[part~=bubble]')).waitFor();

    await keyboard.type('/sum');
    await page.getByRole('option', { name: '/summary' }).waitFor();
    await keyboard.press('Enter');
    await keyboard.press('Enter');
    await queueOf(page).getByText('Sum up today’s orders.').waitFor();
    first.finish('It left the depot on Monday.');
    const second = await site.request(1);
    assert.equal(second.said, 'Sum up today’s orders.');
    second.finish('Two orders are late.');
    await seen(page, 'Two orders are late.');
    await statusIs(page, 'idle');

    await page.getByRole('meter').waitFor();
    await page.getByText('8,200 tokens').last().waitFor();
    for (const text of ['Check dates with the carrier.', 'Add to notes', 'C'])
      assert.equal(await page.getByText(text, { exact: true }).count(), 2, text);
    await press(page, 'Add to notes');
    await page.getByRole('main').getByText('Two orders are late.').waitFor();
    await press(page, 'Good answer');
    await page.getByRole('textbox', { name: 'Comment' }).fill('Clear');
    await press(page, 'Submit');

    await press(page, 'What else is late?');
    await site.request(2);
    await page.getByRole('article').getByText('Two orders are late.').click({ clickCount: 3 });
    await press(page, 'Quote');
    await page.evaluate((text) => navigator.clipboard.writeText(text), LOG);
    await keyboard.press('ControlOrMeta+V');
    await page.getByRole('button', { name: 'Turn back into text' }).waitFor();
    await keyboard.type('Tell @青山');
    await page.getByRole('option', { name: '青山茶庄' }).waitFor();
    await keyboard.press('Enter');
    await keyboard.press('Enter');
    await queueOf(page).waitFor();

    page.on('dialog', (dialog) => dialog.accept());
    await page.reload();
    await page.getByText('On hold: 1').waitFor();
    const { rating, ratingComment } = await page
      .locator('#copilot')
      .evaluate((chat) => chat.getTranscript().messages[3]);
    assert.deepEqual([rating, ratingComment, site.requests.length], ['up', 'Clear', 3]);
    await press(page, 'Send now');
    assert.equal(
      (await site.request(3)).said,
      `> Two orders are late.\n\nTell @青山茶庄\n\n${LOG}\n\n[@青山茶庄]: id=cus_388`,
    );

    await say(page, '/new');
    await page.getByRole('heading', { name: 'Ask about your orders' }).waitFor();
  });

  it(
    'shows its queue in two tabs, sends it from one, and deletes it with the conversation',
    { timeout: 120_000 },
    async (context) => {
      const site = await serveRecipe(context);
      const page = await open(site.url);
      await say(page, 'Go');
      const first = await site.request(0);
      for (const text of ['One', 'Two', 'Three']) await say(page, text);
      await queueOf(page).nth(2).waitFor();
      const [other] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void globalThis.open('/'))]);
      await queueOf(other).nth(2).waitFor();

      first.finish('Done.');
      (await site.request(1)).finish('Done again.');
      await site.request(2);
      await queueOf(other).nth(1).waitFor({ state: 'detached' });
      await press(page, 'Stop');
      await seen(other, 'Done again.');
      assert.deepEqual(
        site.requests.map(({ said }) => said),
        ['Go', 'One', 'Two'],
      );

      const isStored = () => JSON.stringify({ ...localStorage }).includes('Three');
      assert.equal(await page.evaluate(isStored), true);
      await page.locator('#copilot').evaluate(({ threads }) => threads.delete(threads.currentId));
      assert.equal(await page.evaluate(isStored), false);
      await queueOf(other).waitFor({ state: 'detached' });
    },
  );
});
