// What every example app must do, once it is built from the packed package.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { before, it } from 'node:test';
import { answer } from '../../examples/agent.js';
import { emptyProject } from '../entries/project.js';
import { say, seen, serveSite, useBrowser } from '../support/browser.js';

const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };

/** Routes that serve a built site. */
export function routesOf(folder) {
  const routeOf = (_, path) => {
    const file = join(folder, path === '/' ? 'index.html' : path);
    const type = TYPES[extname(file)];
    return (
      type && existsSync(file) && ((__, response) => response.setHeader('content-type', type).end(readFileSync(file)))
    );
  };
  return new Proxy({}, { get: routeOf });
}

/** `mistakes` are `[right, wrong, error]`: changes to `file`, and what the type check must say of each. */
export function testExample(name, { packages, file, mistakes }) {
  const project = emptyProject();
  const open = useBrowser();
  before(async () => {
    cpSync(`examples/${name}`, project.folder, { recursive: true, filter: (path) => !/node_modules|dist/.test(path) });
    await project.install(`./${await project.pack()}`);
    await project.run('npm run build');
  });

  const visit = async (context, { search = '', api = answer, expected = undefined } = {}) => {
    const { url } = await serveSite(context, { routes: routesOf(project.path('dist')), api });
    return open(url + search, { expected });
  };

  async function checkWith(changes) {
    const source = project.read(file);
    for (const [right] of changes) assert.ok(source.includes(right), right);
    project.write({ [file]: changes.reduce((text, [right, wrong]) => text.replace(right, () => wrong), source) });
    return project.attempt('npm run check').finally(() => project.write({ [file]: source }));
  }

  it('runs an agent, hears an event, and draws a tool with a component', async (context) => {
    context.diagnostic(packages.map(project.versionOf).join(', '));
    const page = await visit(context);
    await say(page, 'Weather?', null);
    await seen(page, 'It is sunny in Lisbon.');
    await page.getByText('Last run: completed').waitFor();
    const card = page.locator('.weather');
    assert.equal(await card.textContent(), 'Lisbon: 20 °C');
    assert.equal(await card.evaluate((node) => getComputedStyle(node).paddingTop), '16px');
    assert.equal(await page.locator('agent-chat').evaluate((chat) => chat.maxTokens), 500);

    await page.getByLabel('Fahrenheit').check();
    await page.getByText('Lisbon: 68 °F').waitFor();
    const view = await card.elementHandle();
    await page.locator('agent-chat').evaluate((chat) => chat.clearHistory());
    await page.waitForFunction((node) => !node.isConnected, view);
  });

  it('passes its type check', () => project.run('npm run check'));

  for (const [right, wrong, error] of mistakes) {
    it(`gets a type error for ${wrong}`, async () => {
      const { isOk, output } = await checkWith([[right, wrong]]);
      assert.match(output, error);
      assert.equal(isOk, false);
    });
  }

  return { project, visit, checkWith };
}
