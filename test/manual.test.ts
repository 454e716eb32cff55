import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, it } from 'node:test';
import { marked } from 'marked';
import ts from 'typescript';
import { DEFAULT_LIMITS } from '../src/entries/core.js';

const read = (path) => readFileSync(path, 'utf8');
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync('docs', { recursive: true }).map((name) => join('docs', name)),
].filter((path) => path.endsWith('.md'));

function tokensIn(page, type) {
  const found = [];
  marked.walkTokens(marked.lexer(read(page)), (token) => void (token.type === type && found.push(token)));
  return found;
}

const samplesIn = (pages, ...languages) =>
  pages.flatMap((page) =>
    tokensIn(page, 'code').flatMap(({ lang, text }) => (languages.includes(lang) ? { page, text } : [])),
  );

/** The files of the example in extending.md, which is checked and run in a project of its own. */
const EXAMPLE = readdirSync('examples/feature/src').map((name) => read(`examples/feature/src/${name}`).trim());

/** What the samples take for granted. */
const GIVEN = `
import type { AgentChat, AgentMarkdown, ArtifactViewer, ToolCallCard } from 'agent-ui-elements';
declare global {
  const chat: AgentChat, element: AgentMarkdown, viewer: ArtifactViewer, card: ToolCallCard, input: HTMLInputElement;
  const content: string, deltas: AsyncIterable<string>, recording: string, signal: AbortSignal;
  const desktop: { stream(channel: string, body: unknown, signal: AbortSignal): AsyncIterable<string> };
  function share(messageId: string): void;
  function getToken(): Promise<string>;
  function drawChart(container: HTMLElement, spec: unknown): void;
}`;

function typeErrorsIn(samples) {
  const files = new Map(
    samples.map(({ page, text }, index) => [resolve(`${page}.${index}.ts`), `${text}\nexport {};`]),
  );
  files.set(resolve('given.ts'), GIVEN);
  const { options } = ts.parseJsonConfigFileContent(JSON.parse(read('tsconfig.json')), ts.sys, '.');
  const host = ts.createCompilerHost(options);
  const { readFile, fileExists } = host;
  Object.assign(host, {
    readFile: (name) => files.get(name) ?? readFile(name),
    fileExists: (name) => files.has(name) || fileExists(name),
  });
  // The samples are JavaScript, so they are not held to strictness. The package's own name leads to its source.
  const program = ts.createProgram(
    [...files.keys()],
    {
      ...options,
      strict: false,
      noImplicitOverride: false,
      types: ['node'],
      rootDir: resolve('src'),
      outDir: resolve('dist/lib'),
      configFilePath: resolve('tsconfig.json'),
    },
    host,
  );
  return [...files.keys()].flatMap((name) => {
    const file = program.getSourceFile(name);
    const problems = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
    return problems.map(({ messageText }) => `${name}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`);
  });
}

describe('the manual', () => {
  it('links only to pages and headings that exist', () => {
    const anchorOf = ({ text }) =>
      text
        .toLowerCase()
        .replace(/[^\w\- ]/g, '')
        .replaceAll(' ', '-');
    const broken = PAGES.flatMap((page) =>
      [...tokensIn(page, 'link'), ...tokensIn(page, 'image')].flatMap(({ href }) => {
        const [file, anchor] = href.split('#');
        const target = file ? join(dirname(page), file) : page;
        const isSound =
          /^\w+:/.test(href) ||
          (existsSync(target) && (!anchor || tokensIn(target, 'heading').map(anchorOf).includes(anchor)));
        return isSound ? [] : `${page}: ${href}`;
      }),
    );
    assert.deepEqual(broken, []);
  });

  it('writes only attributes that the elements have', () => {
    const elements = JSON.parse(read('custom-elements.json')).modules.flatMap(({ declarations }) => declarations);
    const unknown = samplesIn(PAGES, 'html').flatMap(({ page, text }) =>
      [...text.replace(/="[^"]*"/g, '').matchAll(/<([a-z]+-[a-z-]+)([^>]*)>/g)].flatMap(([, tag, names]) => {
        const own = elements.find(({ tagName }) => tagName === tag)?.attributes.map(({ name }) => name) ?? [];
        const isKnown = (name) => own.includes(name) || /^(id|style|lang|dir|slot|[[(].*)$/.test(name);
        return (names.match(/\S+/g) ?? []).flatMap((name) => (isKnown(name) ? [] : `${page}: ${tag} ${name}`));
      }),
    );
    assert.deepEqual(unknown, []);
  });

  // The servers of docs/backends/ and the apps of frameworks.md are run, by tests of their own.
  it('has samples that fit the types', () => {
    const samples = samplesIn(
      PAGES.filter((page) => !/backends[\\/]|frameworks/.test(page)),
      'js',
      'ts',
    ).filter(({ text }) => !EXAMPLE.includes(text));
    const errors = typeErrorsIn([...samples, { page: 'wrong', text: 'chat.maxTokens = "many";' }]);
    assert.match(errors.pop(), /wrong.*not assignable/);
    assert.deepEqual(errors, []);
  });

  it('shows each file of the example of a feature as it is', () => {
    const shown = samplesIn(['docs/extending.md'], 'ts').map(({ text }) => text);
    assert.deepEqual(shown.toSorted(), EXAMPLE.toSorted());
  });

  it('lists the names of the toolkit, and no others', () => {
    const exported = readdirSync('src/toolkit').flatMap((name) =>
      ts
        .createSourceFile(name, read(`src/toolkit/${name}`), ts.ScriptTarget.Latest)
        .statements.flatMap(({ exportClause }) => exportClause.elements.map((element) => element.name.text)),
    );
    const listed = tokensIn('docs/extending.md', 'table')
      .at(-1)
      .rows.flatMap(([, { text }]) => text.match(/\w+/g));
    assert.deepEqual(listed.toSorted(), exported.toSorted());
  });

  it('names every limit', () => {
    assert.deepEqual(
      Object.keys(DEFAULT_LIMITS).filter((name) => !read('docs/limits.md').includes(`\`${name}\``)),
      [],
    );
  });
});
