import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { chromium } from 'playwright-core';
import { findWholeChromium, launchOptions } from '../../scripts/chromium.js';
import { press, seen } from '../support/browser.js';
import { historySite, OWN_STORE, RELOADER } from '../support/history-site.js';

const CHAT = '<agent-chat persist src="/api"></agent-chat>';
const STORES = {
  IndexedDB: CHAT,
  'the tab': CHAT.replace('persist', 'persist="session"'),
  'a server': CHAT + OWN_STORE,
};
const ELEMENT = 'agent-chat, agent-launcher';

const fieldOf = (page) => page.getByRole('textbox', { name: 'Message' });
const linesIn = (page) =>
  page.locator(ELEMENT).evaluate(async (chat) => {
    await customElements.whenDefined(chat.localName);
    await chat.load();
    await chat.threads.opening;
    return chat.getTranscript().messages.map(({ parts }) => parts[0]?.text);
  });
const countIn = (page) => page.locator(ELEMENT).evaluate(({ threads }) => threads.items.length);

async function say(page, text, answer) {
  await fieldOf(page).fill(text);
  await page.keyboard.press('Enter');
  await seen(page, answer);
  if (!/^Hold/.test(text))
    await page.waitForFunction((tags) => document.querySelector(tags).status === 'idle', ELEMENT);
  await page.locator(ELEMENT).evaluate(({ threads }) => threads.save());
}

describe('history in a real browser', () => {
  let browser;
  before(async () => {
    browser = await chromium.launch({
      ...launchOptions(),
      executablePath: findWholeChromium(),
      ignoreDefaultArgs: ['--disable-back-forward-cache'],
    });
  });
  after(() => browser.close());

  /** Gives the way to open tabs of one browser profile. An error in any of them fails the test. */
  async function profile(context, url) {
    const tabs = await browser.newContext();
    const faults = [];
    tabs.setDefaultTimeout(20_000);
    tabs.on('weberror', (fault) => faults.push(fault.error().message));
    context.after(() => tabs.close().then(() => assert.deepEqual(faults, [])));
    return async () => {
      const page = await tabs.newPage();
      await page.goto(url);
      await linesIn(page);
      return page;
    };
  }

  /** Goes back, and fails unless the page came from the back-forward cache. */
  async function goBack(page) {
    await page.goBack({ waitUntil: 'commit' });
    await page.waitForFunction(() => location.pathname === '/');
    assert.equal(await page.evaluate(() => window.isFirstPage), true);
  }

  async function goOn(page, site) {
    await page.evaluate(() => (window.isFirstPage = true));
    await page.goto(`${site.url}two`);
  }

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
    await page.evaluate(() => dispatchEvent(new Event('online')));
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

  for (const script of ['agent-ui-elements.js', 'agent-ui-elements.lazy.js']) {
    for (const persist of ['session', 'local']) {
      const launcher = `<agent-launcher open persist="${persist}" src="/api"></agent-launcher>`;
      const where = `persist="${persist}" and ${script}`;

      it(`shows the later messages and draft after Back, with ${where}`, async (context) => {
        const site = await historySite(context, launcher, { script });
        const page = await (await profile(context, site.url))();
        await say(page, 'One', 'Answer 1');
        await goOn(page, site);
        await say(page, 'Two', 'Answer 2');
        await fieldOf(page).fill('Draft');
        await goBack(page);
        await seen(page, 'Answer 2');
        assert.equal(await fieldOf(page).inputValue(), 'Draft');
        await say(page, 'Three', 'Answer 3');
        assert.deepEqual([site.posted[2].messages.length, await countIn(page)], [5, 1]);
      });

      it(`does not bring back an ended chat after Back, with ${where}`, async (context) => {
        const site = await historySite(context, launcher, { script });
        const page = await (await profile(context, site.url))();
        await say(page, 'Secret', 'Answer 1');
        await fieldOf(page).fill('Secret draft');
        await goOn(page, site);
        await press(page, 'End chat');
        await page.getByText('How can I help?').waitFor();
        await goBack(page);
        await page.getByText('How can I help?').waitFor();
        assert.equal(await fieldOf(page).inputValue(), '');
        await say(page, 'Fresh', 'Answer 2');
        await page.reload();
        assert.deepEqual([await linesIn(page), await countIn(page)], [['Fresh', 'Answer 2'], 1]);
      });
    }
  }

  it('follows the tab to the conversation that the later page began, after Back', async (context) => {
    const site = await historySite(context, STORES['the tab']);
    const page = await (await profile(context, site.url))();
    await say(page, 'One', 'Answer 1');
    await goOn(page, site);
    await seen(page, 'Answer 1');
    await press(page, 'New chat');
    await say(page, 'Two', 'Answer 2');
    await goBack(page);
    await seen(page, 'Answer 2');
    assert.deepEqual([await linesIn(page), await countIn(page)], [['Two', 'Answer 2'], 2]);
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
