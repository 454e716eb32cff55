import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { describe, it } from 'node:test';
import { build } from 'vite';
import { linkedProject, PACKAGE } from './project.js';

const TAGS = readdirSync('src/elements');
const EXTRAS = readdirSync('src/entries/extras').map((name) => `/extras/${name.replace('.ts', '')}`);
const ENTRIES = [
  '',
  '/core',
  '/extend',
  '/vue',
  '/svelte',
  '/ai-sdk',
  ...TAGS.map((tag) => `/elements/${tag}`),
  ...EXTRAS,
];
const importing = (entries) => entries.map((entry) => `import 'agent-ui-elements${entry}';\n`).join('');

describe('the package, with no optional peer but React and Temml', () => {
  const project = linkedProject('react', 'react-dom', '@types/react', 'temml');

  /** The modules that a user's bundle of this source holds. */
  async function modulesOf(source) {
    project.write({ 'main.js': source });
    const { output } = await build({
      root: project.folder,
      logLevel: 'silent',
      build: { write: false, minify: false, rolldownOptions: { input: project.path('main.js') } },
    });
    const modules = output.flatMap((chunk) => Object.entries(chunk.modules ?? {}));
    return modules.filter(([, { renderedLength }]) => renderedLength).map(([id]) => id);
  }
  const tagsIn = (modules) => TAGS.filter((tag) => modules.some((id) => id.endsWith(`/elements/${tag}/define.js`)));
  const matching = (modules, pattern) => modules.filter((id) => pattern.test(id));

  it('imports on a server', async () => {
    const all = importing([...ENTRIES, '/react', '/dist/agent-ui-elements.js']);
    project.write({ 'server.js': `${all}console.log(typeof document, typeof window);` });
    assert.equal(await project.run('node server.js'), 'undefined undefined\n');
  });

  it('has types that need no optional peer', async () => {
    const entries = [...ENTRIES.filter((entry) => !/vue|svelte/.test(entry)), '/react'];
    const compilerOptions = { module: 'NodeNext', strict: true, noEmit: true, types: [] };
    project.write({ 'types.ts': importing(entries), 'tsconfig.json': JSON.stringify({ compilerOptions }) });
    await project.run(`node "${resolve('node_modules/typescript/bin/tsc')}"`);
  });

  it('registers every element from the main entry, and takes in no extra', async () => {
    const modules = await modulesOf(importing(['']));
    assert.deepEqual(tagsIn(modules), TAGS);
    assert.deepEqual(matching(modules, /lib\/entries\/extras\/|optional-peer|node_modules\/react/), []);
  });

  it('builds one extra with its own library alone, and names a library that is missing', async () => {
    const modules = await modulesOf(importing(['', '/extras/math']));
    assert.notDeepEqual(matching(modules, /\/temml\//), []);
    await assert.rejects(modulesOf(importing(['/extras/highlight'])), /optional-peer-dep:shiki/);
  });

  const NEEDS = {
    'agent-markdown': [[], /lib\/(client|protocols|storage|transports)\/|core\/store\/store\.js|indexed-db/],
    'agent-composer': [[], /lib\/(client|protocols|storage|transports)\/|\/marked\/|\/dompurify\//],
    'agent-session': [[], /lib\/markdown\/|\/marked\/|\/dompurify\//],
    'tool-call-list': [['tool-call-card'], /lib\/(client|protocols|storage|transports)\//],
  };
  for (const [tag, [others, unwanted]] of Object.entries(NEEDS)) {
    it(`gives ${tag} only what it needs`, async () => {
      const modules = await modulesOf(importing([`/elements/${tag}`]));
      assert.deepEqual(tagsIn(modules), [...others, tag]);
      assert.deepEqual(matching(modules, unwanted), []);
    });
  }

  it('gives one React wrapper only its own element', async () => {
    const modules = await modulesOf(
      "import { AgentMarkdown } from 'agent-ui-elements/react'; console.log(AgentMarkdown);",
    );
    assert.deepEqual(tagsIn(modules), ['agent-markdown']);
  });

  it('keeps Lit out of core', async () => {
    const modules = await modulesOf("import * as core from 'agent-ui-elements/core'; console.log(core);");
    assert.deepEqual(matching(modules, /lib\/(elements|ui|markdown)\/|node_modules\/@?lit/), []);
  });

  it('gives the store no client, and the client its protocols', async () => {
    const using = (name) => modulesOf(`import { ${name} } from 'agent-ui-elements/core'; console.log(${name});`);
    assert.deepEqual(matching(await using('AgentStore'), /lib\/(client|protocols|transports|features)\//), []);
    assert.notDeepEqual(matching(await using('AgentClient'), /lib\/protocols\/ai-sdk\/decoder/), []);
    assert.deepEqual(matching(await using('agUi'), /lib\/(client|protocols\/(ai-sdk|anthropic))\//), []);
  });

  it('ships every source that a map names', () => {
    const root = project.path('node_modules/agent-ui-elements/dist');
    const files = readdirSync(root, { recursive: true }).filter((name) => /\.(js|d\.ts)$/.test(name));
    for (const name of files) {
      const file = join(root, name);
      const link = /^\/\/# sourceMappingURL=(\S+)\s*$/m.exec(readFileSync(file, 'utf8'))?.[1];
      if (!link && name.startsWith('extras')) continue;
      const { sources, sourcesContent } = JSON.parse(readFileSync(join(dirname(file), link), 'utf8'));
      const missing = sources.filter((source, at) => !sourcesContent?.[at] && !existsSync(join(dirname(file), source)));
      assert.deepEqual(missing, [], name);
    }
  });

  it('maps a place in the bundle to its source', () => {
    const lines = readFileSync('dist/agent-ui-elements.js', 'utf8').split('\n');
    const map = new SourceMap(JSON.parse(readFileSync('dist/agent-ui-elements.js.map', 'utf8')));
    const text = 'agent-ui-elements.session';
    const line = lines.findIndex((code) => code.includes(text));
    const { originalSource, originalLine } = map.findEntry(line, lines[line].indexOf(text));
    assert.ok(readFileSync(join('dist', originalSource), 'utf8').split('\n')[originalLine].includes(text));
  });

  it('makes every peer optional', () => {
    for (const name of Object.keys(PACKAGE.peerDependencies))
      assert.ok(PACKAGE.peerDependenciesMeta[name]?.optional, name);
  });
});

describe('the React entry', () => {
  it('has a wrapper for each element', async () => {
    const [library, wrappers] = await Promise.all([
      import('../../src/entries/index.js'),
      import('../../src/entries/react.js'),
    ]);
    const elements = Object.keys(library).filter((name) => library[name].prototype?.connectedCallback);
    assert.equal(elements.length, TAGS.length);
    assert.deepEqual(
      elements.filter((name) => wrappers[name]?.displayName !== name),
      [],
      'Add these to src/entries/react.ts.',
    );
  });

  it('has a handler prop for each event', async () => {
    const { EVENTS } = await import('../../src/react/events.js');
    const types = readFileSync('src/ui/element/events.ts', 'utf8').match(/(?<=^ {2}')agent-[a-z-]+(?=':)/gm);
    assert.deepEqual(Object.values(EVENTS).sort(), types.sort(), 'Add these to src/react/events.ts.');
    assert.equal(EVENTS.onAgentRunEnd, 'agent-run-end');
  });
});
