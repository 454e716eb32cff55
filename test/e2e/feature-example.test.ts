import assert from 'node:assert/strict';
import { cpSync, readdirSync } from 'node:fs';
import { before, describe, it } from 'node:test';
import { createServer } from 'vite';
import { answer } from '../../examples/feature/agent.js';
import { linkedProject } from '../entries/project.js';
import { press, say, seen, serveSite, statusIs, useBrowser } from '../support/browser.js';

/** What the manual says of a feature's own string keys. */
const OWN_KEYS = `
import type { AgentChat } from 'agent-ui-elements/lazy';
import type { strings } from './strings.js';

declare module 'agent-ui-elements/extend' {
  interface StringTables {
    tables: typeof strings.en;
  }
}
declare const chat: AgentChat;
chat.strings = { tablesParty: 'Covers' };
// @ts-expect-error -- no table has this key
chat.strings = { tablesPraty: 'Covers' };
`;

describe('the example of a feature, in a project that has only the package', () => {
  const project = linkedProject('vite', 'typescript');
  const open = useBrowser();
  const button = (page, name) => page.getByRole('button', { name, exact: true });
  const ask = (page) => say(page, 'A table tonight?', 'waiting_confirmation');

  before(async () => {
    cpSync('examples/feature', project.folder, { recursive: true, filter: (path) => !/node_modules|dist/.test(path) });
    await project.run('node node_modules/vite/bin/vite.js build');
  });

  async function visit(context, { lang = 'en', api = answer } = {}) {
    const bodies = [];
    // The page has a style attribute, so it is served without the strict policy.
    const markup = project.read('dist/index.html').replace('lang="en"', `lang="${lang}"`);
    const { url, requests } = await serveSite(context, {
      body: '',
      folder: project.path('dist'),
      routes: { '/': (_, response) => response.setHeader('content-type', 'text/html').end(markup) },
      api: (body, response) => (bodies.push(body), api(body, response)),
    });
    return { page: await open(url), requests, bodies };
  }

  it('fits the types, which can learn its string keys', async () => {
    await project.run('node node_modules/typescript/bin/tsc');
    project.write({ 'src/own-keys.ts': OWN_KEYS });
    await project.run('node node_modules/typescript/bin/tsc --skipLibCheck');
  });

  it('streams named events, and fetches the view only when its tool is called', async (context) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const { page, requests } = await visit(context, {
      async api(_, response) {
        response.writeHead(200, { 'content-type': 'text/event-stream' }).write('event: say\ndata: ["One moment"]\n\n');
        await held;
        response.end('event: offer\ndata: ["a", ["18:00"], "Casa Lume", 2]\n\nevent: done\ndata: []\n\n');
      },
    });
    const files = readdirSync(project.path('dist/assets')).filter((name) =>
      project.read(`dist/assets/${name}`).includes('tables-times'),
    );
    assert.equal(files.length, 1);
    await say(page, 'A table tonight?', 'streaming');
    await seen(page, 'One moment');
    assert.ok(!requests.includes(`/assets/${files[0]}`));
    release();
    await button(page, 'Book for 18:00').waitFor();
    assert.ok(requests.includes(`/assets/${files[0]}`));
  });

  it('sends the party size of the control, and the time that was chosen in the view', async (context) => {
    const { page, bodies } = await visit(context);
    await page.getByRole('combobox', { name: 'Party size' }).selectOption({ label: '1 guest' });
    await ask(page);
    await press(page, '19:15');
    await press(page, 'Book for 19:15');
    await seen(page, 'Your table is booked for 19:15.');
    await statusIs(page, 'idle');
    const [first, second] = bodies;
    assert.deepEqual(first, {
      runId: first.runId,
      trigger: 'send',
      texts: ['A table tonight?'],
      guests: 1,
      decisions: [],
    });
    assert.deepEqual(second.decisions, [{ id: first.runId, answer: '19:15' }]);
  });

  it('shows the party size of the conversation that is open', async (context) => {
    const { page } = await visit(context);
    const control = page.getByRole('combobox');
    await control.selectOption('4');
    for (const [state, shown] of [
      [{}, '2'],
      [{ guests: 5 }, '5'],
    ]) {
      await page.locator('agent-chat').evaluate((chat, given) => void (chat.state = given), state);
      await control.locator(`option[value="${shown}"]:checked`).waitFor({ state: 'attached' });
    }
  });

  it('books nothing after Deny', async (context) => {
    const { page } = await visit(context);
    await ask(page);
    await press(page, 'Deny');
    await seen(page, 'I have not booked a table.');
    assert.equal(await button(page, '19:15').count(), 0);
  });

  it('keeps the chosen time while its row is out of the DOM in a long thread', async (context) => {
    const { page, bodies } = await visit(context);
    await ask(page);
    await press(page, 'Book for 18:00');
    await seen(page, 'See you at 18:00.');
    await statusIs(page, 'idle');
    await press(page, '20:45');
    const first = await button(page, 'Ask for 20:45 instead').elementHandle();
    // A row that has the focus stays in the DOM.
    await page.getByRole('textbox').focus();
    await page.locator('agent-chat').evaluate(({ store }) => {
      for (let index = 0; index < 400; index++) {
        const [role, parts] = [index % 2 ? 'assistant' : 'user', [{ type: 'text', text: `Message ${index}.` }]];
        store.apply({ type: 'message', message: { id: `m${index}`, role, status: 'completed', parts } });
      }
    });
    await seen(page, 'Message 399.');
    await page.locator('agent-stream .scroller').hover();
    await page.mouse.wheel(0, 1e6);
    await page.waitForFunction((element) => !element.isConnected, first);
    await page.mouse.wheel(0, -1e6);
    await button(page, 'Ask for 20:45 instead').waitFor();
    assert.equal(await first.evaluate((element) => element.isConnected), false);
    assert.equal(await button(page, '20:45').getAttribute('aria-pressed'), 'true');
    await press(page, 'Ask for 20:45 instead');
    await button(page, 'Book for 20:45').waitFor();
    assert.deepEqual(bodies.at(-1).texts, ['Ask for 20:45 instead']);
  });

  it('speaks Chinese on a Chinese page', async (context) => {
    const { page } = await visit(context, { lang: 'zh-CN' });
    await page.getByRole('combobox', { name: '用餐人数' }).selectOption({ label: '3 位' });
    await ask(page);
    await press(page, '预订 18:00');
    await seen(page, '已为您预订 18:00 的餐位。');
  });

  it('runs with its agent on the dev server of `npm start`', async (context) => {
    const server = await createServer({ root: project.folder, logLevel: 'error', server: { port: 0 } });
    context.after(() => server.close());
    await server.listen();
    const page = await open(server.resolvedUrls.local[0]);
    await ask(page);
    await press(page, 'Book for 18:00');
    await seen(page, 'See you at 18:00.');
  });
});
