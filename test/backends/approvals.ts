// What a user does with approvals, on any backend.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { press, seen, statusIs } from '../support/browser.js';
import { MAILS } from '../support/mails.js';

export const [FIRST, SECOND, THIRD] = MAILS;

export const ask = (chat, text = 'Send the report') => chat.say(text, 'waiting_confirmation');

export const decide = (chat, mail, name) => chat.button(chat.asking(mail), name).click();

export async function settles(chat, ...states) {
  await chat.statesAre(...states);
  await seen(chat.page, 'That is settled.');
  await statusIs(chat.page, 'idle');
}

/** A further message is answered, stays on show, and runs nothing. */
export async function goesOn(chat) {
  const sent = chat.sent();
  await chat.say('Thanks', null);
  await seen(chat.page, 'You said: Thanks');
  await statusIs(chat.page, 'idle');
  await seen(chat.page, /^\s*Thanks\s*$/);
  assert.deepEqual(
    chat
      .heard()
      .filter((line) => line.startsWith('user'))
      .slice(1),
    ['user: Thanks'],
  );
  assert.deepEqual(chat.sent(), sent);
}

/** `name` is that of the recording. `passesReason` says whether the framework tells the model why a call was denied. */
export function itHandlesApprovals(openChat, { name, passesReason = true }) {
  it('runs the two calls that were approved, and not the one that was denied', async (t) => {
    const chat = await openChat(t);
    await ask(chat);
    assert.deepEqual(chat.sent(), []);
    await decide(chat, FIRST, 'Approve');
    await decide(chat, SECOND, 'Approve');
    await decide(chat, THIRD, 'Deny');
    await settles(chat, 'Done', 'Done', 'Denied');
    assert.deepEqual(chat.sent(), [FIRST, SECOND]);
    await goesOn(chat);
    await chat.statesAre('Done', 'Done', 'Denied');
    chat.record(name);
  });

  it('keeps decisions and waiting cards through a reload, and sends a reason', async (t) => {
    const chat = await openChat(t);
    await ask(chat);
    await decide(chat, FIRST, 'Add a reason');
    await chat.page.keyboard.type('They have it already');
    await decide(chat, FIRST, 'Deny');
    await chat.asking(SECOND).waitFor();
    await statusIs(chat.page, 'waiting_confirmation');
    await chat.page.reload();
    await decide(chat, SECOND, 'Approve');
    await decide(chat, THIRD, 'Approve');
    await settles(chat, 'Denied', 'Done', 'Done');
    assert.deepEqual(chat.sent(), [SECOND, THIRD]);
    assert.equal(/^tool: .*They have it already/m.test(chat.heard().join('\n')), passesReason);
    await goesOn(chat);
  });

  it('shows the input of a single call, and runs it', async (t) => {
    const chat = await openChat(t);
    await ask(chat, 'Send one');
    await decide(chat, FIRST, 'Approve');
    await settles(chat, 'Done');
    assert.deepEqual(chat.sent(), [FIRST]);
  });

  it('neither asks nor runs again on Retry, when the user stopped before an approved call’s result', async (t) => {
    const chat = await openChat(t);
    await ask(chat, 'Send one');
    await chat.stall(() => decide(chat, FIRST, 'Approve'));
    await press(chat.page, 'Stop');
    await seen(chat.page, /may have run/);
    await press(chat.page, 'Retry');
    await seen(chat.page, 'That is settled.');
    await statusIs(chat.page, 'idle');
    assert.deepEqual([chat.sent(), await chat.page.locator('tool-call-card').count()], [[FIRST], 1]);
    await goesOn(chat);
  });

  it('answers a new message that comes while cards wait, and runs none of them', async (t) => {
    const chat = await openChat(t);
    await ask(chat);
    await goesOn(chat);
    assert.deepEqual(chat.sent(), []);
    await ask(chat);
    for (const mail of MAILS) await decide(chat, mail, mail === SECOND ? 'Approve' : 'Deny');
    await seen(chat.page, 'That is settled.');
    await statusIs(chat.page, 'idle');
    assert.deepEqual(chat.sent(), [SECOND]);
  });
}
