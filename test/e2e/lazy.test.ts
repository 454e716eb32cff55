import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { describe, it } from 'node:test';
import { press, say, seen, statusIs, useBrowser } from '../support/browser.js';
import { agUi, ALL_PROTOCOLS, MAIL } from '../support/frames.js';
import { filesWith, gate, lazySite } from '../support/lazy-site.js';

const CHAT = '<agent-chat src="/api"></agent-chat>';
const HELLO = [agUi.start, agUi.text('**Hello**'), agUi.finish];
const ASKING = [agUi.start, agUi.call('c1', 'send_mail', MAIL), agUi.ask('c1')];
const SENT = [agUi.start, agUi.result('c1', 'ok'), agUi.text('Sent.', 'm2'), agUi.finish];
const FAILED = { expected: /status of 503/ };
const script = (source) => ({
  '/page.js': (_, response) => response.setHeader('content-type', 'text/javascript').end(source),
});

const shiftsIn = (page) =>
  page.evaluate(async () => {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const observer = new PerformanceObserver(() => undefined);
    observer.observe({ type: 'layout-shift', buffered: true });
    return observer.takeRecords().flatMap(({ sources }) => sources.map(({ node }) => node?.outerHTML?.slice(0, 60)));
  });

describe('the lazy entry', () => {
  // Recent versions of Chromium forget a failed import. This makes it remember, as older ones do.
  const open = useBrowser('--disable-features=ModuleMapDoNotCacheFailedFetch');

  it('does the main job under a strict policy', async (context) => {
    const first = [
      agUi.start,
      agUi.text('**Hello** &copy;\n\n```js\nconst a = "b";\n```'),
      agUi.carry('task', { id: 't', title: 'Plan', steps: [{ title: 'Step one', status: 'done' }] }),
      agUi.carry('artifact', { id: 'a', title: 'notes.md', content: '# Notes' }),
      ...ASKING.slice(1),
    ];
    const page = await open((await lazySite(context, CHAT, { replies: [first, SENT] })).url);
    await say(page, 'Hi', 'waiting_confirmation');
    await seen(page, 'Hello ©');
    await seen(page, 'Step one');
    await page.locator('.tok-string').waitFor();
    await page.locator('artifact-viewer').getByRole('heading', { name: 'Notes', exact: true }).waitFor();
    await press(page, 'Approve');
    await seen(page, 'Sent.');
  });

  for (const { name, start, text, finish } of ALL_PROTOCOLS) {
    it(`speaks ${name}`, async (context) => {
      const body = `<agent-chat src="/api" protocol="${name}"></agent-chat>`;
      const frames = [...start, ...text('Hello'), ...finish];
      const page = await open((await lazySite(context, body, { replies: [frames] })).url);
      await say(page, 'Hi');
      await seen(page, 'Hello');
    });
  }

  it('fetches nothing more for a page with none of its tags', async (context) => {
    const site = await lazySite(context, '<p>Text</p>');
    await (await open(site.url)).waitForLoadState('networkidle');
    assert.deepEqual(site.fetched, []);
  });

  for (const tag of readdirSync('src/elements')) {
    it(`defines ${tag} when that is added, and it draws as in the one file`, async (context) => {
      const drawn = async (routes) => {
        const site = await lazySite(context, '');
        const page = await open(site.url);
        if (routes)
          await page.route('**/agent-ui-elements.js', (route) => route.fulfill(routes)).then(() => page.reload());
        await page.evaluate(async (tag) => {
          const element = document.body.appendChild(document.createElement(tag));
          await customElements.whenDefined(tag);
          await element.updateComplete;
        }, tag);
        return page.locator('body').ariaSnapshot();
      };
      assert.equal(await drawn(), await drawn({ path: 'dist/agent-ui-elements.js', contentType: 'text/javascript' }));
    });
  }

  it('keeps what was set on an element before it was defined', async (context) => {
    const source = `Object.assign(document.querySelector('agent-chat'), {
      threadId: 'mine', state: { step: 1 }, greeting: 'Welcome', limits: { toolRounds: 3 },
      async *agent({ threadId, state }) { yield { type: 'text-delta', text: threadId + state.step }; },
    });`;
    const site = await lazySite(context, '<agent-chat></agent-chat><script src="page.js"></script>', {
      routes: script(source),
    });
    const page = await open(site.url);
    await page.getByRole('heading', { name: 'Welcome' }).waitFor();
    await say(page, 'Hi');
    await seen(page, 'mine1');
    assert.equal(await page.locator('agent-chat').evaluate(({ limits }) => limits.toolRounds), 3);
  });

  it('asks for all of an empty chat at once, and for all of an answer when the field gets focus', async (context) => {
    const site = await lazySite(context, CHAT, { replies: [HELLO], latencyMs: 300 });
    const page = await open(site.url);
    /** The longest chain of files in which each was asked for only after the one before had come. */
    const roundTrips = async () => {
      const files = await page.evaluate(() => {
        const entries = performance.getEntriesByType('resource').map((entry) => entry.toJSON());
        performance.clearResourceTimings();
        return entries.filter(({ name }) => name.includes('/extras/'));
      });
      const depthOf = (file) =>
        1 + Math.max(0, ...files.filter((other) => other.responseEnd <= file.startTime).map(depthOf));
      return Math.max(0, ...files.map(depthOf));
    };
    await page.getByRole('textbox').waitFor();
    assert.equal(await roundTrips(), 1);
    const answered = page.waitForResponse((response) =>
      filesWith('TOOL_CALL_ARGS').some((name) => response.url().endsWith(name)),
    );
    await page.getByRole('textbox').focus();
    await (await answered).finished();
    await page.waitForFunction(() => customElements.get('agent-stream'));
    assert.equal(await roundTrips(), 1);
    await say(page, 'Hi');
    await seen(page, 'Hello');
    assert.equal(await roundTrips(), 0);
  });

  for (const [name, body, size] of [
    ['a chat', CHAT, 900],
    ['a chat with tools', '<agent-chat src="/api"></agent-chat><script src="page.js"></script>', 900],
    [
      'a chat with a list of conversations',
      '<agent-chat src="/api" persist><b slot="header">Shop</b></agent-chat>',
      1280,
    ],
    ['a narrow one', '<agent-chat src="/api" persist><b slot="header">Shop</b></agent-chat>', 360],
  ]) {
    it(`moves nothing while ${name} loads`, async (context) => {
      const routes = script(`document.querySelector('agent-chat').tools = [{ name: 'locate', execute: () => 1 }];`);
      // What a page paints before the entry has run is for its own CSS to hold, so the text below comes after that.
      const site = await lazySite(context, `${body}<p hidden>After</p>`, { routes, latencyMs: 150 });
      const page = await open(site.url, { viewport: { width: size, height: 800 } });
      await page.locator('body > p').evaluate((after) => (after.hidden = false));
      await page.getByRole('heading').waitFor();
      await page.waitForLoadState('networkidle');
      assert.deepEqual(await shiftsIn(page), []);
    });
  }

  it('shows and announces what came before its view had loaded', async (context) => {
    const site = await lazySite(context, CHAT);
    const page = await open(site.url);
    await page.getByRole('textbox').waitFor();
    const held = gate();
    site.before = () => held;
    await page.locator('agent-chat').evaluate(({ store }) => {
      store.apply({ type: 'run-start' });
      store.apply({ type: 'text-delta', text: 'Early words' });
      store.apply({ type: 'task', task: { id: 't', title: 'Plan', steps: [{ title: 'Step one' }] } });
      store.apply({ type: 'run-end', status: 'completed' });
    });
    held.release();
    await page.locator('[aria-live]').getByText('Early words').waitFor({ state: 'attached' });
    await seen(page, 'Early words');
    await seen(page, 'Step one');
  });

  it('says that a chat could not load, and loads it on Retry past a cache that keeps the failure', async (context) => {
    const site = await lazySite(context, CHAT, { replies: [HELLO] });
    site.before = () => 503;
    const page = await open(site.url, FAILED);
    await page.getByRole('alert').getByText('This part could not be loaded.').waitFor();
    site.before = () => undefined;
    await page
      .getByRole('button', { name: 'Retry' })
      .click({ timeout: 1000 })
      .catch(() => undefined);
    await say(page, 'Hi');
    await seen(page, 'Hello');
    assert.equal(await page.getByRole('alert').count(), 0);
  });

  it('keeps a message whose code could not load, and sends it once on Retry', async (context) => {
    const site = await lazySite(context, CHAT, { replies: [HELLO] });
    const page = await open(site.url, FAILED);
    await page.getByRole('textbox').waitFor();
    site.before = () => 503;
    await say(page, 'My question', 'error');
    await page.getByRole('alert').first().waitFor();
    site.before = () => undefined;
    await seen(page, 'My question');
    await press(page, 'Retry');
    await seen(page, 'Hello');
    assert.deepEqual(
      site.posted.map(({ messages }) => messages.map(({ content }) => content)),
      [['My question']],
    );
  });

  it('shows a message at once, in the place where the conversation will draw it', async (context) => {
    const site = await lazySite(context, CHAT, { replies: [HELLO] });
    const page = await open(site.url);
    await page.getByRole('textbox').waitFor();
    const held = gate();
    site.before = () => held;
    await say(page, 'My question', 'submitted');
    const before = await page.getByText('My question').boundingBox();
    held.release();
    await seen(page, 'Hello');
    const after = await page.getByText('My question').boundingBox();
    for (const side of ['x', 'y', 'width', 'height'])
      assert.ok(Math.abs(before[side] - after[side]) < 1, JSON.stringify([before, after]));
  });

  it('keeps a file whose code could not load, and sends it with the message that waited', async (context) => {
    const site = await lazySite(context, CHAT, { replies: [HELLO] });
    const page = await open(site.url, FAILED);
    await page.getByRole('textbox').waitFor();
    site.before = () => 503;
    await page
      .locator('input[type=file]')
      .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('abc') });
    await page.getByRole('textbox').fill('Read this');
    await page.keyboard.press('Enter');
    await page.locator('agent-composer').getByText('This part could not be loaded.').waitFor();
    await page.locator('agent-composer').getByText('a.txt').waitFor();
    site.before = () => undefined;
    await seen(page, 'Hello');
    for (const sent of [/Read this/, /a\.txt/]) assert.match(JSON.stringify(site.posted), sent);
  });

  it('says that an approval could not load, and then lets it be answered', async (context) => {
    const site = await lazySite(context, CHAT, { replies: [ASKING, SENT] });
    const approvals = filesWith('Always allow in this conversation');
    site.before = (name) => approvals.includes(name) && 503;
    const page = await open(site.url, FAILED);
    await say(page, 'Hi', 'waiting_confirmation');
    await page.locator('tool-call-card').getByText('This part could not be loaded.').waitFor();
    site.before = () => undefined;
    await press(page, 'Approve');
    await statusIs(page, 'idle');
    await seen(page, 'Sent.');
  });

  it('draws a Chinese page in Chinese from the start', async (context) => {
    const source = `customElements.whenDefined('agent-chat').then(() => (document.title = document.querySelector('agent-chat').shadowRoot.querySelector('h2').textContent));`;
    const body = `<div lang="zh-CN">${CHAT}</div><script src="page.js"></script>`;
    const page = await open((await lazySite(context, body, { routes: script(source), latencyMs: 50 })).url);
    await page.waitForFunction(() => document.title);
    assert.equal(await page.title(), '有什么可以帮你？');
  });

  it('loads an element in a closed shadow root on request, and names a tag that it does not know', async (context) => {
    const page = await open((await lazySite(context, '<div></div>')).url);
    const [text, refusal] = await page.evaluate(async () => {
      const { loadElement } = await import('/agent-ui-elements.js');
      const root = document.querySelector('div').attachShadow({ mode: 'closed' });
      const element = Object.assign(root.appendChild(document.createElement('agent-markdown')), { text: '*Hi*' });
      await loadElement('agent-markdown');
      await element.updateComplete;
      return [element.shadowRoot.querySelector('em').textContent, await loadElement('agent-chap').catch(String)];
    });
    assert.deepEqual([text, refusal], ['Hi', 'TypeError: There is no element "agent-chap".']);
  });
});
