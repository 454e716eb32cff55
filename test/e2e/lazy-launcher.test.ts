import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { sse } from '../support/backend.js';
import { press, say, seen, useBrowser } from '../support/browser.js';
import { agUi } from '../support/frames.js';
import { filesWith, gate, lazySite } from '../support/lazy-site.js';

const LAUNCHER = '<agent-launcher src="/api"></agent-launcher>';
const HELLO = [agUi.start, agUi.text('**Hello**'), agUi.finish];
const BUTTON = filesWith('agent-launcher-toggle').filter((name) => name.endsWith('.js'));
const launch = (page, name = 'Chat') => page.getByRole('button', { name, exact: true });
const hasFocus = (locator) => locator.and(locator.page().locator(':focus')).waitFor();
const onLauncher = (page, use) => page.locator('agent-launcher').evaluate(use);

describe('a launcher of the lazy entry', () => {
  const open = useBrowser();

  it('is only its button until the pointer comes, and then fetches the chat with no press', async (context) => {
    const site = await lazySite(context, LAUNCHER);
    const page = await open(site.url);
    await page.waitForLoadState('networkidle');
    assert.deepEqual(site.fetched, BUTTON);
    await launch(page).hover();
    await page.locator('agent-composer').waitFor({ state: 'attached' });
    assert.equal(await page.getByRole('dialog').count(), 0);
  });

  it('keeps a draft that was set before its code came, and does not double it on the next visit', async (context) => {
    const page = await open((await lazySite(context, LAUNCHER)).url);
    for (const visit of [1, 2]) {
      await launch(page).waitFor();
      const early = await onLauncher(page, (launcher) => {
        launcher.draft = 'Order';
        launcher.insertText(' 7');
        return launcher.draft;
      });
      await onLauncher(page, (launcher) => launcher.load().then(() => launcher.threads.opening));
      assert.deepEqual([early, await page.locator('textarea').inputValue()], ['Order 7', 'Order 7'], `visit ${visit}`);
      await page.reload();
    }
  });

  it('looks the same before and after its code has come', async (context) => {
    const page = await open((await lazySite(context, '<agent-launcher color="teal"></agent-launcher>')).url);
    const before = await page.screenshot();
    await onLauncher(page, (launcher) => launcher.load());
    assert.ok(before.equals(await page.screenshot()));
  });

  for (const [name, viewport] of [
    ['beside the page', { width: 1000, height: 800 }],
    ['on a phone', { width: 360, height: 640 }],
  ]) {
    it(`opens ${name} with focus in the field, after a press that came before its code`, async (context) => {
      const site = await lazySite(context, LAUNCHER);
      const held = gate();
      site.before = (name) => !BUTTON.includes(name) && held;
      const page = await open(site.url, { viewport });
      await launch(page).click();
      assert.equal(await launch(page).getAttribute('aria-busy'), 'true');
      // Each space would press the button.
      await page.keyboard.type('where is');
      held.release();
      await hasFocus(page.getByRole('textbox'));
      await page.keyboard.press('Escape');
      await hasFocus(launch(page));
    });
  }

  it('opens again after a reload, with its conversation, and stays light once it was closed', async (context) => {
    const site = await lazySite(context, LAUNCHER, { replies: [HELLO] });
    const page = await open(site.url);
    await launch(page).click();
    await say(page, 'Hi', '');
    await seen(page, 'Hello');
    await page.waitForFunction(() => document.querySelector('agent-launcher').status === 'idle');
    await page.reload();
    await seen(page, 'Hello');
    await press(page, 'Close');
    site.fetched.length = 0;
    await page.mouse.move(0, 0);
    await page.reload({ waitUntil: 'networkidle' });
    assert.deepEqual(site.fetched, BUTTON);
  });

  it('opens by code', async (context) => {
    const page = await open((await lazySite(context, LAUNCHER)).url);
    await onLauncher(page, (launcher) => void (launcher.open = true));
    await page.getByRole('textbox').waitFor();
  });

  it('sends by code while closed, and marks the reply as unread, also after a reload', async (context) => {
    const page = await open((await lazySite(context, LAUNCHER, { replies: [HELLO] })).url);
    assert.deepEqual(await onLauncher(page, (launcher) => launcher.send('Hi')), { status: 'completed' });
    await page.locator('[part=unread]').waitFor();
    await page.reload();
    await page.locator('[part=unread]').waitFor();
  });

  it('loads while closed if a reply was arriving when the last page was left', async (context) => {
    const endless = (response) =>
      response.writeHead(200, { 'content-type': 'text/event-stream' }).write(sse(...agUi.start, ...agUi.text('Half')));
    const page = await open((await lazySite(context, LAUNCHER, { replies: [endless] })).url, { expected: /ERR_/ });
    await launch(page).click();
    await say(page, 'Hi', '');
    await seen(page, 'Half');
    await press(page, 'Close');
    await page.mouse.move(0, 0);
    await page.reload();
    await page.getByText('Half').first().waitFor({ state: 'attached' });
  });

  it('says in the page’s language that it could not load, and opens once it can', async (context) => {
    const site = await lazySite(context, `<div lang="zh">${LAUNCHER}</div>`);
    site.before = (name) => !BUTTON.includes(name) && 503;
    const page = await open(site.url, { expected: /status of 503/ });
    await launch(page, '在线咨询').click();
    await page.getByRole('alert').getByText('无法加载这部分内容。').waitFor();
    site.before = () => undefined;
    await hasFocus(page.getByRole('textbox'));
  });

  it('gives the next person nothing that waited for its code', async (context) => {
    const site = await lazySite(context, LAUNCHER.replace('src', 'persist-key="first" src'), { replies: [HELLO] });
    const page = await open(site.url);
    await launch(page).waitFor();
    const outcome = await onLauncher(page, async (launcher) => {
      const messages = [{ id: 'u', role: 'user', status: 'completed', parts: [{ type: 'text', text: 'Secret' }] }];
      launcher.restore({ version: 1, id: 'a', state: {}, messages });
      const sent = launcher.send('Another secret');
      launcher.persistKey = 'second';
      return [await sent, launcher.getTranscript().messages];
    });
    assert.deepEqual([outcome, site.posted], [[{ status: 'interrupted' }, []], []]);
  });

  it('starts a new chat when its thread id is cleared before it has loaded', async (context) => {
    const site = await lazySite(context, LAUNCHER, { replies: [HELLO, HELLO] });
    const page = await open(site.url);
    await launch(page).click();
    await say(page, 'Old', '');
    await seen(page, 'Hello');
    await press(page, 'Close');
    await page.mouse.move(0, 0);
    await page.reload();
    await launch(page).waitFor();
    const result = await onLauncher(page, (launcher) => ((launcher.threadId = null), launcher.send('Fresh')));
    assert.deepEqual(result, { status: 'completed' });
    assert.deepEqual(
      site.posted[1].messages.map(({ content }) => content),
      ['Fresh'],
    );
  });
});
