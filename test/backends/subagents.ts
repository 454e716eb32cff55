// What a user sees of subagents, on any backend.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { seen, statusIs } from '../support/browser.js';
import { outline } from '../support/subagents.js';
import { ask, decide, FIRST, goesOn, SECOND } from './approvals.js';
import { mailing } from './chat.js';

/** The model's script. `delegating` gives the call that hands a job to a subagent. */
export const scriptFor = (delegating) => ({
  Delegate: [delegating('Mail the first team'), delegating('Mail the second team')],
  'Delegate one': [delegating('Mail the first team')],
  'Mail the first team': mailing(FIRST),
  'Mail the second team': mailing(SECOND),
});

const messagesOn = (page) => page.locator('agent-chat').evaluate((chat) => chat.store.getTranscript().messages);
const rowsOn = (page) => page.locator('[part~=message] > div > tool-call-card');

/** With `isLive`, the server tells all that a subagent says, and not only its last words. */
export function itNestsSubagents(openChat, { isLive = true } = {}) {
  it('shows two subagents side by side, each in its call, after a reload too', async (t) => {
    const chat = await openChat(t);
    const { page } = chat;
    await chat.say('Delegate');
    assert.deepEqual(chat.sent(), [FIRST, SECOND]);
    await goesOn(chat);
    assert.equal(chat.heard().filter((line) => line.startsWith('assistant: That is settled')).length, 1);
    await page.reload();
    await seen(page, 'You said: Thanks');
    const nested = outline(await messagesOn(page))
      .filter(Array.isArray)
      .map((row) => row.slice(1));
    const each = [...(isLive ? ['I need to ask first.'] : []), 'send_mail completed', 'That is settled.'];
    assert.deepEqual(nested, [each, each]);
    for (const [index, { to }] of [FIRST, SECOND].entries()) {
      const row = rowsOn(page).nth(index);
      await row.getByRole('button').first().click();
      await row.locator('[part=subagent]').getByText(to).first().waitFor();
    }
  });
}

export function itAsksInSubagents(openChat) {
  it('shows a subagent’s approval, through a reload, and goes on after it', async (t) => {
    const chat = await openChat(t);
    await ask(chat, 'Delegate one');
    await chat.page.reload();
    await decide(chat, FIRST, 'Approve');
    await seen(chat.page, 'That is settled.');
    await statusIs(chat.page, 'idle');
    assert.deepEqual(chat.sent(), [FIRST]);
    const shown = outline(await messagesOn(chat.page));
    const [[head, ...nested], ...others] = shown.filter(Array.isArray);
    const calls = nested.filter((line) => line.startsWith('send_mail'));
    assert.deepEqual([head.split(' ')[1], calls, others], ['completed', ['send_mail completed'], []]);
    assert.match(nested.at(-1), /That is settled\.$/);
    await goesOn(chat);
  });
}
