import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { press, say, seen, serveSite, useBrowser } from '../support/browser.js';
import { richChatGpt, richClaude, simpleChat } from '../support/exports.js';
import { agUi } from '../support/frames.js';
import { lazySite } from '../support/lazy-site.js';

const CHAT = '<agent-chat src="/agent" persist></agent-chat>';
const OWN = {
  version: 1,
  id: 'own',
  title: 'Our own',
  messages: [{ id: 'u', role: 'user', status: 'completed', parts: [{ type: 'text', text: 'Hello' }] }],
  state: {},
};

const pick = (page, content, name = 'conversations.json') =>
  page.locator('agent-thread-list input[type=file]').setInputFiles({
    name,
    mimeType: '',
    buffer: Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)),
  });
const says = (page, text) => page.locator('agent-thread-list').getByText(text).first().waitFor();
const count = (page) => page.evaluate(() => document.querySelector('agent-chat').threads.items.length);

describe('Import', () => {
  const open = useBrowser();

  for (const [entry, serve] of Object.entries({
    'the one file': (context) => serveSite(context, { body: CHAT }),
    'the lazy entry': (context) => lazySite(context, CHAT),
  }))
    it(`stores both apps' exports once, and says what it skipped, on ${entry}`, async (context) => {
      const page = await open((await serve(context)).url);
      await pick(page, [richChatGpt, richClaude, { mapping: {} }]);
      for (const line of ['Imported 2 conversations.', 'Skipped 1 that was empty.', 'Skipped 2 images or files'])
        await says(page, line);
      await page.reload();
      await pick(page, [richChatGpt, richClaude]);
      await says(page, 'Skipped 2 that were already imported.');
      await pick(page, 'PK\x03\x04', 'export.zip');
      await says(page, 'Unzip it, then choose the file conversations.json');
      assert.equal(await count(page), 2);
    });

  it('gives a conversation that can go on', async (context) => {
    const site = await lazySite(context, CHAT, { replies: [[agUi.start, agUi.text('More'), agUi.finish]] });
    const page = await open(site.url);
    await pick(page, richChatGpt);
    await page.getByText('Chat rich').click();
    await seen(page, 'In Paris it is 330 m.');
    await say(page, 'Go on');
    await seen(page, 'More');
    assert.match(JSON.stringify(site.posted), /How tall\?/);
  });

  it('shows progress, and Cancel keeps what came before', async (context) => {
    const page = await open((await serveSite(context, { body: CHAT })).url);
    // The third megabyte waits until the test lets it go.
    await page.evaluate(() => {
      const { slice } = Blob.prototype;
      const held = new Promise((resolve) => (window.release = resolve));
      File.prototype.slice = function (from, to) {
        const part = slice.call(this, from, to);
        const read = part.arrayBuffer.bind(part);
        if (from >= 2 ** 21) part.arrayBuffer = () => ((window.isHeld = true), held).then(read);
        return part;
      };
    });
    await pick(
      page,
      Array.from({ length: 40 }, (_, id) => simpleChat(`${id}`, 'x'.repeat(100_000))),
    );
    await page.waitForFunction(() => window.isHeld);
    const value = await page.getByRole('progressbar', { name: /Importing/ }).evaluate((bar) => bar.value);
    assert.ok(value > 0.4 && value < 0.6, `${value}`);
    await press(page, 'Cancel');
    await page.evaluate(() => window.release());
    await says(page, 'You canceled the import.');
    await says(page, 'Imported 20 conversations.');
    assert.equal(await count(page), 20);
    await page.keyboard.press('Enter');
    await page.getByText('You canceled the import.').waitFor({ state: 'detached' });
  });

  it('says so if the reader cannot be loaded, and reads our own file without it', async (context) => {
    const site = await serveSite(context, { body: CHAT });
    const page = await open(site.url, { expected: /status of 404/ });
    await page.route('**/extras/*', (route) => route.fulfill({ status: 404 }));
    await pick(page, [richClaude]);
    await says(page, '“conversations.json” could not be imported. This part could not be loaded.');
    await pick(page, OWN, 'own.json');
    await says(page, 'Our own');
    await page.unroute('**/extras/*');
    await pick(page, [richClaude]);
    await says(page, 'Imported 1 conversation.');
  });
});
