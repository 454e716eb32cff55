import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { press, seen } from '../support/browser.js';
import { CHAT, countIn, ELEMENT, fieldOf, linesIn, say, STORES, useProfiles } from '../support/history-pages.js';
import { historySite, RELOADER } from '../support/history-site.js';

const AFTER_HALF = ['One', 'Answer 1', 'Hold', 'Half, ', 'Three', 'Answer 3'];

const asksToStay = (page) => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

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

  it('goes on in the same conversation after another device reloaded in mid-answer', async (context) => {
    const site = await historySite(context, STORES['a server']);
    const phone = await (await profile(context, site.url))();
    await say(phone, 'One', 'Answer 1');
    const laptop = await (await profile(context, site.url))();
    await say(phone, 'Hold', 'Half,');
    await phone.reload();
    await linesIn(phone);
    await say(laptop, 'Three', 'Answer 3');
    assert.deepEqual([await linesIn(laptop), await countIn(laptop)], [AFTER_HALF, 1]);
  });

  for (const [end, prepare] of [
    ['was closed', () => undefined],
    [
      'went without a last write',
      () => addEventListener('pagehide', (event) => event.stopImmediatePropagation(), true),
    ],
  ]) {
    it(`goes on in the same conversation after another tab ${end} in mid-answer`, async (context) => {
      const openTab = await profile(context, (await historySite(context, CHAT)).url);
      const a = await openTab();
      await say(a, 'One', 'Answer 1');
      const b = await openTab();
      await say(a, 'Hold', 'Half,');
      await a.evaluate(prepare);
      await a.close();
      await b.evaluate(async () => {
        while ((await navigator.locks.query()).held.length);
      });
      await say(b, 'Three', 'Answer 3');
      await b.reload();
      assert.deepEqual([await linesIn(b), await countIn(b)], [AFTER_HALF, 1]);
    });
  }

  it('takes over the last words of a tab that left in mid-stream, and makes no copy of them', async (context) => {
    const openTab = await profile(context, (await historySite(context, CHAT)).url);
    const a = await openTab();
    await say(a, 'One', 'Answer 1');
    const b = await openTab();
    await fieldOf(a).fill('Count');
    await a.keyboard.press('Enter');
    await seen(a, 'w9');
    await a.goto('about:blank');
    await b.waitForFunction(() => !Object.keys(localStorage).some((key) => key.includes(':unsaved:')));
    await b.evaluate(() => dispatchEvent(new Event('focus')));
    await seen(b, 'w9');
    await say(b, 'Three', 'Answer 3');
    await b.reload();
    assert.deepEqual([(await linesIn(b)).length, await countIn(b)], [6, 1]);
  });

  it('does not bring back as a draft what another tab has sent', async (context) => {
    const openTab = await profile(context, (await historySite(context, CHAT)).url);
    const a = await openTab();
    await say(a, 'One', 'Answer 1');
    await fieldOf(a).fill('Once');
    const b = await openTab();
    assert.equal(await fieldOf(b).inputValue(), 'Once');
    await say(a, 'Once', 'Answer 2');
    await b.reload();
    assert.deepEqual([(await linesIn(b)).length, await fieldOf(b).inputValue()], [4, '']);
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

  it('asks before leaving while a save has failed, and neither in mid-answer nor once it is saved', async (context) => {
    const site = await historySite(context, STORES['a server']);
    const page = await (await profile(context, site.url))();
    await say(page, 'Hold', 'Half,');
    assert.equal(await asksToStay(page), false);
    site.refuses = 'PUT';
    site.finish();
    await page.getByText('is not being saved').waitFor();
    assert.equal(await asksToStay(page), true);
    await press(page, 'New chat');
    assert.equal(await asksToStay(page), true);
    site.refuses = '';
    await page.locator(ELEMENT).evaluate(({ threads }) => threads.retry());
    assert.equal(await asksToStay(page), false);
  });

  it('asks before leaving while an import runs', async (context) => {
    const page = await (await profile(context, (await historySite(context, STORES['a server'])).url))();
    await page.setViewportSize({ width: 1400, height: 800 });
    await page.locator(ELEMENT).evaluate(({ storage }) => {
      const { save } = storage;
      storage.save = (change) => new Promise((resolve) => (window.letSave = () => resolve(save(change))));
    });
    const buffer = Buffer.from(JSON.stringify([{ uuid: 'c', chat_messages: [{ sender: 'human', text: 'Hi' }] }]));
    await page
      .locator('agent-thread-list input[type=file]')
      .setInputFiles({ name: 'conversations.json', mimeType: 'application/json', buffer });
    await page.waitForFunction(() => window.letSave);
    assert.equal(await asksToStay(page), true);
    await page.evaluate(() => window.letSave());
    await page.getByText('Imported 1 conversation.').waitFor();
    assert.equal(await asksToStay(page), false);
  });

  it('says once that a deletion failed, and keeps the conversation and its draft on show', async (context) => {
    const site = await historySite(context, STORES['a server']);
    const page = await (await profile(context, site.url))();
    await page.setViewportSize({ width: 1400, height: 800 });
    await say(page, 'One', 'Answer 1');
    await fieldOf(page).fill('Draft');
    site.refuses = 'DELETE';
    await press(page, 'Options for One');
    await press(page, 'Delete');
    await page.getByText('“One” could not be deleted.').waitFor();
    assert.deepEqual(
      [await linesIn(page), await fieldOf(page).inputValue(), await page.locator('[part=notice]').count()],
      [['One', 'Answer 1'], 'Draft', 1],
    );
  });

  it('does not show a conversation that could not be loaded as a new chat', async (context) => {
    const page = await (await profile(context, (await historySite(context, STORES['a server'])).url))();
    await say(page, 'One', 'Answer 1');
    await page.route(/history\?id=/, (route) => route.fulfill({ status: 500 }));
    await page.reload();
    await page.getByRole('heading', { name: 'Messages could not be loaded' }).waitFor();
    assert.equal(await page.getByText('How can I help?').count(), 0);
    const retry = page.locator('agent-composer').getByText('Retry');
    await retry.waitFor();
    await page.unrouteAll();
    await retry.click();
    await seen(page, 'Answer 1');
  });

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
      // A reload from outside could overtake the page's word to the browser that it now listens.
      await Promise.all([page.waitForEvent('load'), page.evaluate('void setTimeout(() => location.reload())')]);
      assert.deepEqual(asked, ['beforeunload']);
    });
  }
});
