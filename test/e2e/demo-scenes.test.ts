import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createProjectTools } from '../../demo/agent/project.js';
import { WORDS } from '../../demo/page/words.js';
import { partsIn, press, say, seen, statusIs, useBrowser } from '../support/browser.js';
import { demoFor } from '../support/demo.js';

const newChat = (page) => page.evaluate(() => document.querySelector('agent-chat').threads.open());

const RUNS = [
  { protocol: 'ag-ui', lang: 'en', approve: 'Approve', submit: 'Write my tags', sendNow: 'Send now' },
  { protocol: 'ai-sdk', lang: 'zh-CN', approve: '批准', submit: '生成代码', sendNow: '立即发送' },
];

describe('the demo’s shell', () => {
  it('runs no command but its own test', async () => {
    const [bash] = createProjectTools([], 0);
    assert.equal(JSON.parse(await bash.invoke({ command: 'npm test; echo hello' })).exitCode, 127);
  });
});

describe('the demo’s suggestions', () => {
  const open = useBrowser();

  for (const { protocol, lang, approve, submit, sendNow } of RUNS) {
    it(`show a terminal, a diff, subagents, a form, the queue and commands, in ${lang} over ${protocol}`, async (context) => {
      const { prompts } = WORDS[lang];
      const page = await open(`${(await demoFor(context)).url}?protocol=${protocol}&lang=${lang}`);

      await press(page, prompts.fix);
      await page.locator('[part=terminal]').getByText('3 passed, 1 failed').waitFor();
      await page.locator('tool-call-card ins', { hasText: '5d5d67' }).first().waitFor();
      await press(page, approve);
      await page.locator('[part=changed-files]').waitFor();
      await statusIs(page, 'idle');
      assert.match(JSON.stringify((await partsIn(page, 'tool')).at(-1).output), /4 passed, 0 failed/);

      // The other scenes are offered under each answer.
      await press(page, prompts.subagents);
      await page.locator('[part=text] li').nth(1).waitFor();
      await statusIs(page, 'idle');
      const researchers = (await partsIn(page, 'tool')).filter(({ name }) => name === 'ask_researcher');
      const callsOf = ({ messages }) => messages.flatMap(({ parts }) => parts.flatMap(({ name }) => name ?? []));
      assert.deepEqual(researchers.map(callsOf), [['web_search'], ['web_search']]);

      await press(page, prompts.form);
      await page.locator('agent-stream').getByRole('textbox').fill('/api/mail?a="b"');
      await page.getByRole('radio', { name: 'langgraph' }).check();
      await press(page, submit);
      await seen(page, '<agent-chat src="/api/mail?a=&quot;b&quot;" protocol="langgraph" persist>');

      await newChat(page);
      await press(page, prompts.queue);
      await page.locator('tool-call-card').waitFor();
      await page.getByRole('textbox').pressSequentially('/sea');
      await page.getByRole('option', { name: /search/ }).click();
      await page.keyboard.press('Enter');
      await press(page, sendNow);
      await page.locator('[part=citation]').first().waitFor();
    });
  }

  it('start the researchers again when they were stopped at work', async (context) => {
    const page = await open((await demoFor(context, { paceMs: 2 })).url);
    await page.locator('agent-chat').evaluate((chat) => {
      const unlisten = chat.store.onEvent(({ within }) => within && (unlisten(), chat.stop()));
    });
    await press(page, WORDS.en.prompts.subagents);
    await press(page, 'Retry');
    await seen(page, 'Both have reported back');
  });

  it('leave the sample file as it was when its edit is denied, and say that agent-runtime has no forms', async (context) => {
    const page = await open(`${(await demoFor(context)).url}?protocol=agent-runtime`);
    await press(page, WORDS.en.prompts.fix);
    await press(page, 'Deny');
    await seen(page, 'unchanged');
    await press(page, WORDS.en.prompts.form);
    await seen(page, 'cannot carry a form');
    await statusIs(page, 'idle');
    await say(page, WORDS.en.prompts.fix, 'waiting_confirmation');
  });

  it('switch the theme in place, and cite a section of the manual that is drawn and in view', async (context) => {
    const page = await open((await demoFor(context)).url);
    await say(page, WORDS.en.prompts.search);
    await page.evaluate(() => (window.isSamePage = true));
    await press(page, 'Dark');
    assert.deepEqual(
      await page.evaluate(() => [window.isSamePage, getComputedStyle(document.body).colorScheme, location.search]),
      [true, 'dark', '?theme=dark'],
    );

    const citation = page.locator('[part=citation]').first();
    const title = await citation.getAttribute('aria-label');
    const manual = await open(await citation.evaluate((link) => link.href));
    const heading = manual.locator('section:target').getByRole('heading').first();
    assert.ok(title.endsWith((await heading.innerText()).trim()));
    assert.equal(await manual.locator('section:target br').count(), 0);
    await manual.waitForFunction(() => Math.abs(document.querySelector(':target').getBoundingClientRect().top) < 40);
  });
});
