import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { emptyProject, PACKAGE } from '../entries/project.js';
import { sse } from '../support/backend.js';
import { press, say, seen, serveSite, useBrowser } from '../support/browser.js';
import { agUi, MAIL } from '../support/frames.js';
import { routesOf } from './example.js';

const ASKING = [
  agUi.text('The area is $\\pi r^2$.\n\n```js\nconst unit = "m";\n```'),
  agUi.carry('task', { id: 't', title: 'Plan', steps: [{ title: 'Step one', status: 'done' }] }),
  agUi.carry('artifact', { id: 'a', title: 'report.md', content: '# The report' }),
  agUi.call('c1', 'send_mail', MAIL),
  agUi.ask('c1'),
];
const ANSWERING = [agUi.result('c1', 'ok'), agUi.text('Sent.', 'm2'), agUi.finish];

const api = ({ resume }, response) =>
  response
    .writeHead(200, { 'content-type': 'text/event-stream' })
    .end(sse(...agUi.start, ...(resume ? ANSWERING : ASKING).flat()));

const pageWith = (script) =>
  `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script type="module" src="${script}"></script>
  <agent-chat src="/api" style="height: 95vh"></agent-chat>`;

const SOURCES = {
  'the tarball': async (project) => `./${await project.pack()}`,
  // This is the last commit, not the working tree.
  'a git URL': () => `git+${pathToFileURL(resolve('.'))}`,
};

for (const [name, sourceFor] of Object.entries(SOURCES)) {
  describe(`an install from ${name}`, () => {
    const project = emptyProject();
    const open = useBrowser();
    before(async () => project.install(await sourceFor(project)));

    async function doMainJob(url) {
      const page = await open(url);
      await say(page, 'Hi', 'waiting_confirmation');
      await page.locator('math msup').waitFor();
      await page.locator('.tok-string').waitFor();
      await seen(page, 'Step one');
      await page.getByRole('heading', { name: 'The report' }).waitFor();
      await press(page, 'Approve');
      await seen(page, 'Sent.');
    }
    const serve = async (context, folder) => (await serveSite(context, { routes: routesOf(folder), api })).url;

    it('brings no optional peer', () => {
      const peers = Object.keys(PACKAGE.peerDependencies);
      assert.deepEqual(
        peers.filter((peer) => existsSync(project.path(`node_modules/${peer}`))),
        [],
      );
    });

    it('does the main job by script tag', async (context) => {
      project.write({ 'index.html': pageWith('node_modules/agent-ui-elements/dist/agent-ui-elements.js') });
      await doMainJob(await serve(context, project.folder));
    });

    it("does the main job in Vite's build", async (context) => {
      await project.install(`vite@${PACKAGE.devDependencies.vite}`, 'shiki', 'temml');
      const entries = ['', '/extras/highlight', '/extras/math'];
      const main = entries.map((entry) => `import 'agent-ui-elements${entry}';`).join('\n');
      project.write({ 'index.html': pageWith('main.js'), 'main.js': main });
      await project.run('npx vite build');
      await doMainJob(await serve(context, project.path('dist')));
    });

    it("does the main job on Vite's dev server", async (context) => {
      const { createServer } = await import(pathToFileURL(project.path('node_modules/vite/dist/node/index.js')).href);
      const proxy = { '/api': (await serveSite(context, { api })).url };
      const server = await createServer({
        root: project.folder,
        logLevel: 'error',
        server: { host: '127.0.0.1', port: 0, proxy },
      });
      context.after(() => server.close());
      await doMainJob((await server.listen()).resolvedUrls.local[0]);
    });
  });
}
