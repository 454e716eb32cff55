import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { press, say, seen, useBrowser } from '../support/browser.js';
import { agUi } from '../support/frames.js';
import { filesWith, lazySite } from '../support/lazy-site.js';

const open = useBrowser();
const MODELS = JSON.stringify([{ id: 'fast', label: 'Fast', contextWindow: 1000 }]);
const saying = (text, ...more) => [
  agUi.start,
  agUi.text(text, text),
  ...more,
  { ...agUi.finish[0], usage: [{ inputTokens: 240, outputTokens: 10 }] },
];

describe('models and messages, on the lazy entry', () => {
  it('keeps the tokens, the rating and the follow-ups of an earlier page', async (context) => {
    const replies = [saying('First', agUi.carry('follow-ups', ['Why?'])), saying('Second')];
    const site = await lazySite(
      context,
      `<agent-chat src="/api" persist feedback follow-ups models='${MODELS}'></agent-chat>`,
      {
        replies,
      },
    );
    const page = await open(site.url);
    await say(page, 'Hello');
    await press(page, 'Bad answer');
    await page.getByRole('textbox', { name: 'Comment' }).fill('Too short');
    await press(page, 'Submit');
    await page.locator('agent-chat').evaluate(({ threads }) => threads.save());
    await page.reload();
    await page.getByRole('button', { name: 'Bad answer', pressed: true }).waitFor();
    for (const text of ['250 tokens', 'Too short']) await seen(page, text);
    assert.equal(await page.getByRole('meter').getAttribute('value'), '250');
    await press(page, 'Why?');
    await seen(page, 'Second');
    assert.equal(site.posted[1].forwardedProps.model, 'fast');
    assert.doesNotMatch(JSON.stringify(site.posted[1]), /Too short|rating/);
  });

  it('loads none of it unasked, and has thumbs even if it cannot load', async (context) => {
    const site = await lazySite(context, '<agent-chat src="/api" feedback></agent-chat>', {
      replies: [saying('First')],
    });
    const files = [...filesWith('Suggested messages'), ...filesWith('Context used')];
    site.before = (name) => (files.includes(name) ? 404 : undefined);
    const page = await open(site.url, { expected: /404/ });
    await say(page, 'Hello');
    await page.getByRole('button', { name: 'Good answer' }).waitFor();
    assert.ok(files.length >= 2);
    assert.deepEqual(
      site.fetched.filter((name) => files.includes(name)),
      [],
    );
    await press(page, 'Good answer');
    await page.getByRole('button', { name: 'Good answer', pressed: true }).waitFor();
  });
});
