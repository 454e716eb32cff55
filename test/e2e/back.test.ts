import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { findWholeChromium } from '../../scripts/chromium.js';
import { press, seen } from '../support/browser.js';
import { countIn, ELEMENT, fieldOf, linesIn, say, STORES, useProfiles } from '../support/history-pages.js';
import { historySite } from '../support/history-site.js';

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

describe('a page that comes from the back-forward cache', () => {
  const profile = useProfiles({
    executablePath: findWholeChromium(),
    ignoreDefaultArgs: ['--disable-back-forward-cache'],
  });

  for (const script of ['agent-ui-elements.js', 'agent-ui-elements.lazy.js']) {
    // With persist="local", Chromium does not cache a page that is left in mid-answer.
    for (const [first, half] of [
      ['Count', 'w9'],
      ['Hold', 'Half,'],
    ]) {
      const leaveMidAnswer = async (context) => {
        const site = await historySite(context, '<agent-launcher open src="/api"></agent-launcher>', { script });
        const page = await (await profile(context, site.url))();
        await fieldOf(page).fill(first);
        await page.keyboard.press('Enter');
        await seen(page, half);
        if (first === 'Hold') await page.locator(ELEMENT).evaluate(({ threads }) => threads.save());
        await goOn(page, site);
        await seen(page, half);
        return page;
      };

      it(`shows the later messages after leaving in the middle of "${first}", with ${script}`, async (context) => {
        const page = await leaveMidAnswer(context);
        await say(page, 'Two', 'Answer 2');
        await goBack(page);
        await seen(page, 'Answer 2');
        assert.equal(await countIn(page), 1);
      });

      it(`keeps a chat ended after leaving in the middle of "${first}", with ${script}`, async (context) => {
        const page = await leaveMidAnswer(context);
        await press(page, 'End chat');
        await page.getByText('How can I help?').waitFor();
        await goBack(page);
        await page.getByText('How can I help?').waitFor();
        await page.reload();
        assert.deepEqual([await linesIn(page), await countIn(page)], [[], 0]);
      });
    }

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
});
