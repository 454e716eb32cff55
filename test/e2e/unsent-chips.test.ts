import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { serveApps } from '../support/app-site.js';
import { press, say, seen, useBrowser } from '../support/browser.js';

const LOG = '行 of a log\n'.repeat(500);

describe('a quote and a long paste', () => {
  const open = useBrowser();

  for (const entry of ['agent-ui-elements.js', 'agent-ui-elements.lazy.js']) {
    it(`come back in the draft after a reload, with ${entry}`, async (t) => {
      const page = await open((await serveApps(t, {}, { entry })).url);
      const field = page.locator('[part=field]');
      await say(page, 'Go');
      await page.locator('[part=text] p').selectText();
      await press(page, 'Quote');
      await field.fill('Why?');
      await field.evaluate((field, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', text);
        field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
      }, LOG);
      await page.getByRole('button', { name: 'Turn back into text' }).waitFor();
      page.on('dialog', (dialog) => dialog.accept());
      await page.reload();
      await seen(page, 'Done.');
      assert.equal(await field.inputValue(), `> Done.\n\nWhy?\n\n${LOG}`);
    });
  }
});
