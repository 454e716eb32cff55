import assert from 'node:assert/strict';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import spec from 'commonmark-spec';
import { sse } from '../support/backend.js';
import { partsIn, press, say, seen, serveSite, statusIs, useBrowser } from '../support/browser.js';
import { agUi, MAIL } from '../support/frames.js';
import { by, finished, started } from '../support/subagents.js';

const CHAT = '<agent-chat src="/api"></agent-chat>';
const stream = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' });

describe('the bundle, alone in a folder', () => {
  const open = useBrowser();
  const folder = mkdtempSync(join(tmpdir(), 'bundle-'));
  copyFileSync('dist/agent-ui-elements.js', join(folder, 'agent-ui-elements.js'));
  after(() => rmSync(folder, { recursive: true }));

  // The build leaves out the parts of marked that the source does not call. Code blocks ask for an extra in vain.
  it('has every rule of Markdown that the source uses', async (context) => {
    const tab = await open((await serveSite(context, { folder, body: '' })).url, { expected: /404/ });
    const tagsIn = (texts) =>
      tab.evaluate(async (texts) => {
        const tags = new Set();
        for (const text of texts) {
          const element = document.body.appendChild(Object.assign(document.createElement('agent-markdown'), { text }));
          await element.updateComplete;
          for (const { localName } of element.shadowRoot.querySelectorAll('*')) tags.add(localName);
          element.remove();
        }
        return [...tags];
      }, texts);
    const tags = await tagsIn(spec.tests.map(({ markdown }) => markdown));
    for (const tag of ['a', 'code', 'em', 'hr', 'blockquote', 'ol']) assert.ok(tags.includes(tag), tag);
    assert.ok((await tagsIn(['See www.example.com'])).includes('a'));
  });

  it('does the main job, even when it is loaded twice, and asks for nothing else', async (context) => {
    const page = '<h1 onclick="x">Page</h1><img src="/leak"><script>fetch("/leak")</script>';
    const first = [
      agUi.text('**Hello** &copy; ![chart](/leak)'),
      agUi.carry('task', { id: 't', title: 'Plan', steps: [{ title: 'Step one', status: 'done' }] }),
      agUi.carry('artifact', { id: 'a', title: 'page.html', content: page }),
      agUi.call('c1', 'send_mail', MAIL),
      agUi.ask('c1'),
    ];
    const second = [agUi.result('c1', 'ok'), agUi.text('Sent.', 'm2'), agUi.finish];
    const { url, requests } = await serveSite(context, {
      folder,
      body: `<script type="module" src="agent-ui-elements.js?again"></script>${CHAT}`,
      api: ({ resume }, response) => stream(response).end(sse(...agUi.start, ...(resume ? second : first).flat())),
    });
    // Chromium reports a handler as soon as it is parsed, even in the sanitiser's inert document.
    const tab = await open(url, { expected: /^Executing inline event handler/ });
    await say(tab, 'Hi', 'waiting_confirmation');
    await seen(tab, 'Hello ©');
    await seen(tab, 'Step one');
    assert.equal(
      await tab
        .frameLocator('iframe')
        .frameLocator('iframe')
        .getByRole('heading', { name: 'Page' })
        .getAttribute('onclick'),
      null,
    );
    await press(tab, 'Approve');
    await seen(tab, 'Sent.');
    assert.deepEqual(new Set(requests), new Set(['/', '/agent-ui-elements.js', '/api']));
  });

  it('shows source with a note where an extra is missing', async (context) => {
    const { url } = await serveSite(context, { folder, body: '<agent-markdown></agent-markdown>' });
    const page = await open(url, { expected: /404/ });
    const text = '$$x^2$$\n\n```js\nlet a\n```\n\n```mermaid\nflowchart LR\n```';
    await page.locator('agent-markdown').evaluate((element, given) => (element.text = given), text);
    const notes = ['Highlighting could not be loaded', 'formula could not be drawn', 'diagram could not be drawn'];
    for (const wanted of [...notes, '$$x^2$$', 'let a', 'flowchart LR']) await page.getByText(wanted).waitFor();
  });

  it('shows what a subagent says, and nests it once the extras are beside it', async (context) => {
    const frames = [...started('s', 'Scout'), ...by('s', agUi.text('Found it')), ...finished('s')];
    const api = (_, response) => stream(response).end(sse(...agUi.start, ...frames, ...agUi.finish));
    const alone = await open((await serveSite(context, { folder, body: CHAT, api })).url, { expected: /404|import/ });
    await say(alone, 'Hi');
    await seen(alone, 'Found it');
    const page = await open((await serveSite(context, { body: CHAT, api })).url);
    await say(page, 'Hi');
    assert.equal((await partsIn(page, 'tool'))[0].messages[0].parts[0].text, 'Found it');
    await page.getByRole('button', { name: 'Scout' }).click();
    await page.locator('[part~=subagent]').getByText('Found it').waitFor();
  });

  it('imports a conversation that it has exported', async (context) => {
    const body = CHAT.replace('<agent-chat', '<agent-chat persist="local"');
    const api = (_, response) => stream(response).end(sse(...agUi.start, ...agUi.text('Hello'), ...agUi.finish));
    const page = await open((await serveSite(context, { folder, body, api })).url, { expected: /404|import/ });
    await say(page, 'Hi');
    const transcript = await page.locator('agent-chat').evaluate((chat) => chat.getTranscript());
    const buffer = Buffer.from(JSON.stringify({ ...transcript, id: 'other', title: 'From a file' }));
    const file = { name: 'chat.json', mimeType: 'application/json', buffer };
    await page.locator('agent-thread-list input[type=file]').setInputFiles(file);
    await page.getByRole('button', { name: /^From a file/ }).waitFor();
  });

  it('closes the connection on Stop and keeps the text', async (context) => {
    let closed;
    const api = (_, response) => {
      closed = once(response, 'close');
      stream(response).write(sse(...agUi.start, ...agUi.text('So far')));
    };
    const page = await open((await serveSite(context, { folder, body: CHAT, api })).url);
    await say(page, 'Hi', 'streaming');
    await seen(page, 'So far');
    await press(page, 'Stop');
    await closed;
    await seen(page, 'Stopped');
    assert.equal(await page.getByRole('alert').count(), 0);
  });

  const FAULTS = {
    'Quota used up': (response) => response.writeHead(429).end('{"error":{"message":"Quota used up"}}'),
    'HTML page': (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<!doctype html>Sign in'),
    'connection closed': (response) => stream(response).write(sse(...agUi.start), () => response.destroy()),
    'broken event': (response) => stream(response).end('data: {"type":\n\n'),
    'protocol="ai-sdk"': (response) => stream(response).end(sse({ type: 'start' })),
  };
  /** What the reader is told, where the cause is for a developer and shows under Details. */
  const PLAIN: Record<string, string> = {
    'HTML page': 'Try signing in again.',
    'broken event': 'The reply could not be read.',
    'protocol="ai-sdk"': 'This chat is not set up correctly.',
  };
  for (const [message, fail] of Object.entries(FAULTS)) {
    it(`says "${message}", and posts again only on Retry`, async (context) => {
      const replies = [fail, (response) => stream(response).end(sse(...agUi.text('Fine'), ...agUi.finish))];
      const site = await serveSite(context, { folder, body: CHAT, api: (_, response) => replies.shift()(response) });
      const page = await open(site.url, { expected: /Failed to load resource/ });
      await say(page, 'Hi', 'error');
      await page
        .getByRole('alert')
        .getByText(PLAIN[message] ?? message)
        .waitFor();
      if (PLAIN[message]) {
        await press(page, 'Details');
        await page.getByText(message).waitFor();
      }
      assert.equal(replies.length, 1);
      await press(page, 'Retry');
      await seen(page, 'Fine');
      await statusIs(page, 'idle');
    });
  }
});

describe('the package', () => {
  it('can be imported in Node by each of its entries', async () => {
    assert.equal(typeof (await import('agent-ui-elements')).AgentChat, 'function');
    assert.equal(typeof (await import('agent-ui-elements/core')).AgentClient, 'function');
    assert.equal(typeof (await import('agent-ui-elements/elements/task-panel')).TaskPanel, 'function');
    await assert.doesNotReject(import('agent-ui-elements/extras/math'));
  });
});
