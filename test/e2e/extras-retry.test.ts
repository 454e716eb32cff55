import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { encode } from '@ag-ui/proto';
import { mcpServer, said } from '../sdks/mcp-servers.js';
import { press, say, seen, serveSite, statusIs, useBrowser } from '../support/browser.js';
import { agUi } from '../support/frames.js';

const fence = (language, code) => `\`\`\`${language}\n${code}\n\`\`\`\n\n`;
const set = (page, tag, properties) =>
  page.locator(tag).evaluate((element, given) => void Object.assign(element, given), properties);

const markdown = (write) => (page, turn) => set(page, 'agent-markdown', { text: `${'Text\n\n'.repeat(turn)}${write}` });
const artifact =
  (mediaType, ...contents) =>
  (page, turn) =>
    set(page, 'artifact-viewer', {
      artifact: contents.map((text, at) => ({
        id: `a${turn}`,
        version: at + 1,
        title: 'Work',
        mediaType,
        content: text + '\n'.repeat(turn),
      })),
    });
const CHART = JSON.stringify({ data: { values: [{ n: 1 }] }, mark: 'bar', encoding: { x: { field: 'n' } } });

/** For each extra: how to need it, and what shows once it works. */
const NEEDS = {
  math: [markdown('$a^2$'), 'math'],
  'a diagram': [markdown(fence('mermaid', 'flowchart LR\n A --> B')), '.drawn img'],
  'highlighting with embedded grammars': [markdown(fence('html', '<script>"a"</script>')), '.tok-string'],
  'a table': [artifact('text/csv', 'a,b\n1,2'), 'artifact-viewer td'],
  'a chart': [artifact('application/vnd.vegalite+json', CHART), 'img.figure'],
  'a diagram artifact': [artifact('text/vnd.mermaid', 'pie\n "a": 1'), 'img.figure'],
  changes: [
    async (page, turn) => {
      await artifact('text/plain', 'one', 'two')(page, turn);
      await press(page, 'Changes');
    },
    'artifact-viewer ins',
  ],
};
const FAILED = /could not be/;

describe('an extra that failed to load', () => {
  // Recent versions of Chromium forget a failed import. This makes it remember, as older ones do.
  const open = useBrowser('--disable-features=ModuleMapDoNotCacheFailedFetch');
  const expected = /status of 503/;

  /** Each file of `extras/` fails while `fails` says so. It is told how often that file has been asked for. */
  async function site(context, body, fails, { routes = {}, api = undefined } = {}) {
    const counts = new Map();
    for (const name of readdirSync('dist/extras')) {
      routes[`/extras/${name}`] = ({ url }, response) => {
        counts.set(name, (counts.get(name) ?? 0) + 1);
        if (fails(name, counts.get(name), url)) return response.writeHead(503).end();
        response.setHeader('content-type', 'text/javascript').end(readFileSync(`dist/extras/${name}`));
      };
    }
    const { url } = await serveSite(context, { body, routes, api });
    return { page: await open(url, { expected }), counts };
  }

  for (const [name, [need, drawn]] of Object.entries(NEEDS)) {
    it(`loads at a later need of ${name}, when each of its files fails once`, async (context) => {
      const body = '<agent-markdown></agent-markdown><artifact-viewer></artifact-viewer>';
      const { page, counts } = await site(context, body, (_name, count) => count === 1);
      const outcome = page.locator(drawn).or(page.getByText(FAILED)).first();
      let turn = 0;
      do {
        assert.ok(turn < 12, 'It never loaded.');
        await set(page, 'agent-markdown', { text: '' });
        await need(page, turn++);
        await outcome.waitFor({ state: 'attached' });
      } while (!(await page.locator(drawn).count()));
      assert.ok(turn > 1);
      assert.ok(Math.max(...counts.values()) <= 2, 'A file that had loaded was fetched again.');
    });
  }

  it('loads past a cache that keeps the failure of a URL', async (context) => {
    const body = '<agent-markdown text="$a$"></agent-markdown>';
    const { page } = await site(context, body, (_name, _count, url) => !url.includes('?'));
    await page.getByText(FAILED).waitFor({ state: 'attached' });
    await set(page, 'agent-markdown', { text: '$a$ and\n\n$b$' });
    await page.locator('math').first().waitFor();
  });

  it('draws what failed earlier, once it has loaded', async (context) => {
    let isDown = true;
    const { page } = await site(context, '<agent-markdown></agent-markdown>', () => isDown);
    const text = `$a$\n\n${fence('mermaid', 'pie\n "a": 1')}${fence('js', '"a"')}`;
    await set(page, 'agent-markdown', { text });
    await page.getByText(FAILED).nth(2).waitFor({ state: 'attached' });
    isDown = false;
    await set(page, 'agent-markdown', { text: text + text });
    for (const drawn of ['math', '.drawn img', 'code:has(.tok-string)']) await page.locator(drawn).nth(1).waitFor();
    assert.equal(await page.getByText(FAILED).count(), 0);
  });

  it('loads a language when an element next draws', async (context) => {
    const { page } = await site(context, '<agent-composer></agent-composer>', (_name, count) => count === 1);
    await Promise.all([page.waitForResponse('**/extras/*'), set(page, 'agent-composer', { lang: 'de' })]);
    await page.waitForFunction(() => {
      const composer = document.querySelector('agent-composer');
      composer.requestUpdate();
      return composer.shadowRoot.querySelector('[aria-label=Senden]');
    });
  });

  it('loads MCP and protobuf for the next request', async (context) => {
    const server = await mcpServer(context, 2026, { look: () => said('ok') });
    const api = ({ tools }, response) => {
      response.writeHead(200, { 'content-type': 'application/vnd.ag-ui.event+proto' });
      for (const bytes of [...agUi.start, ...agUi.text(`Tools: ${tools.length}`), ...agUi.finish].map(encode))
        response.write(Buffer.concat([Buffer.from(bytes.length.toString(16).padStart(8, '0'), 'hex'), bytes]));
      response.end();
    };
    let isDown = true;
    const body = '<agent-chat src="/agent" mcp="/mcp"></agent-chat>';
    const { page } = await site(context, body, () => isDown, { api, routes: { '/mcp': server.respond } });
    await say(page, 'Go', 'error');
    isDown = false;
    await press(page, 'Retry');
    await seen(page, 'Tools: 1');
    await statusIs(page, 'idle');
  });

  it('is asked for less and less often while it keeps failing', async (context) => {
    const { page, counts } = await site(context, '<agent-markdown></agent-markdown>', (name) => !/^highl/.test(name));
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    let text = '';
    // Ten seconds of the page's time, with a formula and a code block in each tenth of a second.
    for (let tick = 0; tick < 100; tick++) {
      await set(page, 'agent-markdown', { text: (text += `$a^${tick}$\n\n${fence('go', 'a')}`) });
      await page.clock.runFor(100);
    }
    const tries = [...counts].filter(([name]) => /^(mathml|go)-/.test(name)).map(([, count]) => count);
    assert.equal(tries.length, 2);
    // Seven attempts fit, and a browser that forgets a failure asks for both URLs in each.
    for (const count of tries) assert.ok(count > 1 && count < 14, `${count} requests`);
  });
});
