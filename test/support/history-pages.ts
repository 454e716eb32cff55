// Tabs of one browser profile on the history site, and what a user does in them.
import assert from 'node:assert/strict';
import { after, before } from 'node:test';
import { chromium } from 'playwright-core';
import { launchOptions } from '../../scripts/chromium.js';
import { seen } from './browser.js';
import { OWN_STORE } from './history-site.js';

export const CHAT = '<agent-chat persist src="/api"></agent-chat>';
export const STORES = {
  IndexedDB: CHAT,
  'the tab': CHAT.replace('persist', 'persist="session"'),
  'a server': CHAT + OWN_STORE,
};
export const ELEMENT = 'agent-chat, agent-launcher';

export const fieldOf = (page) => page.getByRole('textbox', { name: 'Message' });
export const linesIn = (page) =>
  page.locator(ELEMENT).evaluate(async (chat) => {
    await customElements.whenDefined(chat.localName);
    await chat.load();
    await chat.threads.opening;
    return chat.getTranscript().messages.map(({ parts }) => parts[0]?.text);
  });
export const countIn = (page) => page.locator(ELEMENT).evaluate(({ threads }) => threads.items.length);

export async function say(page, text, answer) {
  await fieldOf(page).fill(text);
  await page.keyboard.press('Enter');
  await seen(page, answer);
  if (!/^Hold/.test(text))
    await page.waitForFunction((tags) => document.querySelector(tags).status === 'idle', ELEMENT);
  await page.locator(ELEMENT).evaluate(({ threads }) => threads.save());
}

export function useProfiles(options = {}) {
  let browser;
  before(async () => (browser = await chromium.launch({ ...launchOptions(), ...options })));
  after(() => browser.close());

  /** Gives the way to open tabs of one browser profile. An error in any of them fails the test. */
  return async (context, url) => {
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
  };
}
