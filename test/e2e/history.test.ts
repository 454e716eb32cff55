import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { press, seen } from '../support/browser.js';
import { CHAT, countIn, ELEMENT, fieldOf, linesIn, say, STORES, useProfiles } from '../support/history-pages.js';
import { historySite, RELOADER } from '../support/history-site.js';

describe('history across reloads, tabs and devices', () => {
  const profile = useProfiles();

  for (const [name, body] of Object.entries(STORES)) {
    it(`loses no word to reloads in mid-stream, in ${name}`, async (context) => {
      const page = await (await profile(context, (await historySite(context, body + RELOADER)).url))();
      for (const [round, count] of [1, 2, 9, 30, 3, 95].entries()) {
        await Promise.all([page.waitForEvent('load'), page.evaluate((words) => void reloadAt(words), count)]);
        const lines = await linesIn(page);
        assert.deepEqual(lines.slice(2 * round), [`Count ${count}`, await page.evaluate(() => sessionStorage.shown)]);
      }
      assert.equal(await countIn(page), 1);
    });
  }

  it('keeps what a server refused through a reload, and writes it once that is back', async (context) => {
    const site = await historySite(context, STORES['a server']);
    const page = await (await profile(context, site.url))();
    await say(page, 'One', 'Answer 1');
    site.refuses = 'PUT';
    await say(page, 'Two', 'Answer 2');
    await page.reload();
    const whole = ['One', 'Answer 1', 'Two', 'Answer 2'];
    assert.deepEqual(await linesIn(page), whole);
    await page.getByText('is not being saved').waitFor();
    site.refuses = '';
    await page.locator('agent-composer').getByRole('button', { name: 'Retry' }).click();
    await page.getByText('is not being saved').waitFor({ state: 'detached' });
    assert.deepEqual(await linesIn(await (await profile(context, site.url))()), whole);
  });

  it('catches up with another device on focus', async (context) => {
    const site = await historySite(context, STORES['a server']);
    const phone = await (await profile(context, site.url))();
    await say(phone, 'One', 'Answer 1');
    const laptop = await (await profile(context, site.url))();
    await say(phone, 'Two', 'Answer 2');
    await laptop.evaluate(() => dispatchEvent(new Event('focus')));
    await seen(laptop, 'Answer 2');
  });

  it('gives each tab its own draft of a new chat, and a new tab the last one', async (context) => {
    const openTab = await profile(context, (await historySite(context, CHAT)).url);
    const [a, b] = [await openTab(), await openTab()];
    await press(a, 'New chat');
    await fieldOf(a).fill('From A');
    for (const inB of [() => fieldOf(b).fill('From B'), () => say(b, 'From B', 'Answer 1')]) {
      await inB();
      await a.reload();
      assert.deepEqual([await linesIn(a), await fieldOf(a).inputValue()], [[], 'From A']);
    }
    await fieldOf(b).fill('Later');
    await b.close();
    assert.equal(await fieldOf(await openTab()).inputValue(), 'Later');
  });

  it('does not lose the draft of an empty page to a conversation that another tab has begun', async (context) => {
    const openTab = await profile(context, (await historySite(context, CHAT)).url);
    const [a, b] = [await openTab(), await openTab()];
    await fieldOf(a).fill('From A');
    await say(b, 'From B', 'Answer 1');
    await a.reload();
    assert.deepEqual([await linesIn(a), await fieldOf(a).inputValue()], [[], 'From A']);
  });

  for (const [end, isWhole] of [
    ['is finished', true],
    ['is cut off by closing that tab', false],
  ]) {
    it(`shows another tab’s answer as under way until it ${end}`, async (context) => {
      const site = await historySite(context, CHAT);
      const openTab = await profile(context, site.url);
      const first = await openTab();
      await say(first, 'Hold', 'Half,');
      const second = await openTab();
      await seen(second, 'Half,');
      assert.equal(await second.getByText('Stopped').count(), 0);
      if (isWhole) site.finish();
      else await first.close();
      await seen(second, isWhole ? 'Half, Answer 1' : 'Stopped');
    });
  }

  const apply = (page, ...events) =>
    page.locator(ELEMENT).evaluate(({ store }, given) => given.forEach(store.apply), events);
  const UNSENT = {
    'an attached file': (page) =>
      page
        .locator('agent-composer input[type=file]')
        .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') }),
    async 'an edit of a message'(page) {
      await press(page, 'Edit message');
      await page.getByRole('textbox', { name: 'Edit message' }).fill('Changed');
    },
    async 'an edit of an artifact'(page) {
      await apply(page, { type: 'artifact', artifact: { id: 'a', title: 'notes.txt', content: 'Old' } });
      await page.locator('artifact-viewer').getByRole('button', { name: 'Edit' }).click();
      await page.locator('artifact-viewer textarea').fill('Changed');
    },
    async 'an edit of an approval'(page) {
      const call = { toolCallId: 'c', name: 'pay', input: { to: 'shop' } };
      await apply(
        page,
        { type: 'tool-input', ...call },
        { type: 'approval-request', toolCallId: 'c', approval: { id: 'c', editable: true } },
      );
      await press(page, 'Edit');
      await page.locator('tool-call-card').getByRole('textbox').fill('Changed');
    },
  };
  for (const [name, prepare] of Object.entries(UNSENT)) {
    it(`asks before leaving ${name}, and not before`, async (context) => {
      const page = await (await profile(context, (await historySite(context, CHAT)).url))();
      const asked = [];
      page.on('dialog', (dialog) => (asked.push(dialog.type()), dialog.accept()));
      await say(page, 'One', 'Answer 1');
      await fieldOf(page).fill('A draft is stored');
      await page.reload();
      await seen(page, 'Answer 1');
      assert.deepEqual(asked, []);
      await prepare(page);
      await page.reload();
      assert.deepEqual(asked, ['beforeunload']);
    });
  }
});
