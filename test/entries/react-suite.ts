import assert from 'node:assert/strict';
import { once } from 'node:events';
import { copyFileSync, readFileSync } from 'node:fs';
import { before, it } from 'node:test';
import { build } from 'vite';
import { sse } from '../support/backend.js';
import { say, seen, serveSite, useBrowser } from '../support/browser.js';
import { agUi } from '../support/frames.js';

const SERVER = `import { renderToString } from 'react-dom/server';
import { app } from './app.js';
process.stdout.write(renderToString(app()));`;

const CLIENT = `import { flushSync } from 'react-dom';
import { hydrateRoot } from 'react-dom/client';
import { app } from './app.js';
const root = hydrateRoot(document.getElementById('root'), app());
window.show = (props) => flushSync(() => root.render(app(props)));`;

const weather = (input) => [...agUi.start, ...agUi.call('c1', 'weather', input)];

/** The React entry in a project, on a development build of its React. Any warning fails a test. */
export function testReactIn(project) {
  const open = useBrowser();
  let markup;

  before(async () => {
    copyFileSync('test/entries/react-app.js', project.path('app.js'));
    project.write({ 'server.js': SERVER, 'client.js': CLIENT });
    markup = await project.run('node server.js');
    await build({
      root: project.folder,
      logLevel: 'silent',
      define: { 'process.env.NODE_ENV': '"development"' },
      build: { minify: false, lib: { entry: 'client.js', formats: ['es'], fileName: 'agent-ui-elements' } },
    });
  });

  async function visit(context, options) {
    const replies = [];
    const api = (body, response) =>
      replies.push({ body, response: response.writeHead(200, { 'content-type': 'text/event-stream' }) });
    const { url } = await serveSite(context, {
      folder: project.path('dist'),
      body: `<div id="root">${markup}</div>`,
      api,
    });
    const page = await open(url, options);
    await page.waitForFunction(() => window.chat);
    const ask = async (...frames) => {
      const count = replies.length;
      await say(page, 'Hi', null);
      while (replies.length === count) await page.waitForTimeout(10);
      replies.at(-1).response.write(sse(...frames));
      return replies.at(-1);
    };
    const shows = (id, text) => page.locator(id).getByText(text, { exact: true }).waitFor();
    return { page, replies, ask, shows, show: (props) => page.evaluate((given) => window.show(given), props) };
  }

  it('draws on a server without a warning', (context) => {
    context.diagnostic(project.versionOf('react'));
    assert.match(
      markup,
      /^<p id="status">idle<\/p>.*<agent-chat class="chat"><b slot="header">Head<\/b><\/agent-chat>.*<\/div>$/,
    );
  });

  it('hydrates, runs once under StrictMode, and draws a tool with context and state of its own', async (context) => {
    const { page, replies, ask, show, shows } = await visit(context);
    const { response } = await ask(...weather({ city: 'Oslo' }));
    await page.getByTitle('Tool', { exact: true }).getByText('OSLO … C 0').click();
    await show({ unit: 'F' });
    await shows('#status', 'streaming');
    const renders = await page.evaluate('statusRenders');
    response.write(sse(...agUi.result('c1', '7'), ...agUi.text('Cold.')));
    await page.getByText('OSLO 7 F 1').waitFor();
    await seen(page, 'Cold.');
    assert.equal(await page.evaluate('statusRenders'), renders);
    response.end(sse(...agUi.finish));
    await shows('#facts', '2 {"step":1} completed');
    assert.equal(replies.length, 1);
  });

  it('answers a tool from its component', async (context) => {
    const { page, replies, ask, shows } = await visit(context);
    await page.evaluate(() => void (window.chat.tools = [{ name: 'weather', answeredByUser: true }]));
    (await ask(...weather({ city: 'Oslo' }), ...agUi.finish)).response.end();
    await shows('#status', 'waiting_confirmation');
    await page.getByText('Needs your answer').waitFor();
    await page.getByText('OSLO … C 0').click();
    while (replies.length < 2) await page.waitForTimeout(10);
    assert.equal(replies[1].body.messages.at(-1).content, '0');
  });

  it("leaves the agent's state alone until the prop changes", async (context) => {
    const { ask, show, shows } = await visit(context);
    const { body } = await ask(...agUi.start, { type: 'STATE_SNAPSHOT', snapshot: { step: 5 } }, ...agUi.text('Hm'));
    assert.deepEqual(body.state, { step: 1 });
    await shows('#facts', '2 {"step":5}');
    await show({ unit: 'F' });
    await shows('#facts', '2 {"step":5}');
    await show({ step: 2 });
    await shows('#facts', '2 {"step":2}');
  });

  it('shows the built-in card where a component throws', async (context) => {
    const { page, ask } = await visit(context, { expected: /toUpperCase|The above error/ });
    await ask(...weather({ town: 'Oslo' }), ...agUi.call('c2', 'weather', { city: 'Rome' }));
    await page.getByText('ROME … C 0').waitFor();
    await page.locator('agent-chat tool-call-card [part=body]').getByText('Oslo').waitFor();
  });

  it('ends the run and unmounts the views with the element', async (context) => {
    const { page, ask, show } = await visit(context);
    const { response } = await ask(...weather({ city: 'Oslo' }));
    await page.waitForFunction(() => window.views === 1);
    await Promise.all([once(response, 'close'), show({ isShown: false })]);
    await page.waitForFunction(() => window.views === 0);
    await show({});
    await page.getByText(/OSLO/).waitFor();
  });

  it('lets any prop be taken away again', async (context) => {
    const { page, show } = await visit(context);
    const classes = JSON.parse(readFileSync('custom-elements.json', 'utf8')).modules.flatMap(
      (module) => module.declarations,
    );
    const defaultsOf = ({ members }) =>
      members.flatMap(({ name, default: text }) => (text in DEFAULTS ? [[name, DEFAULTS[text]]] : []));
    const DEFAULTS = { "''": '', false: false, '[]': [] };
    const extra = Object.fromEntries(classes.map((found) => [found.name, Object.fromEntries(defaultsOf(found))]));
    assert.equal(extra.AgentMarkdown.text, '');
    await show({ extra });
    await show({});
    await page.evaluate(() =>
      Promise.all([...document.querySelectorAll('#others > *')].map((element) => element.updateComplete)),
    );
  });
}
