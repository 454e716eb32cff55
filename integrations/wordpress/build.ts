// Packs the plugin and its scripts into an installable zip.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { INSTRUCTIONS_ID } from '../../src/protocols/ag-ui/messages.js';
import anthropic from '../../src/protocols/anthropic/index.js';
import { buildScripts, ENTRY } from './scripts.js';
import { zip } from './zip.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const PLUGIN = join(ROOT, 'integrations/wordpress/plugin');
const OUTPUT = join(ROOT, 'integrations/wordpress/dist');
/** What PHP accepts as an upload by default. */
const MAX_BYTES = 2 * 2 ** 20;

const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')) as { version: string };
const scripts = await buildScripts(ROOT);
const entry = scripts.get(ENTRY);
if (!entry) throw new Error(`The build has no ${ENTRY}.`);
/** The entry names files that only its own build has, so no cache may give it for another build of the same version. */
const scriptVersion = `${version}-${createHash('sha256').update(entry).digest('hex').slice(0, 8)}`;

/** What `{{name}}` stands for in the plugin's files, so that the proxy cannot drift from the client. */
const VALUES: Record<string, string | undefined> = {
  version,
  'script-version': scriptVersion,
  'instructions-id': INSTRUCTIONS_ID,
  'anthropic-version': anthropic.headers?.['anthropic-version'],
};

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll(sep, '/'))
    .sort();
}

function fillIn(_: string, name: string): string {
  const value = VALUES[name];
  if (!value) throw new Error(`There is no value for {{${name}}}.`);
  return value;
}

function compile(source: string): string {
  const { outputText } = ts.transpileModule(source, { compilerOptions: { target: ts.ScriptTarget.ES2020 } });
  return `(() => {\n${outputText}})();\n`;
}

const files = new Map<string, Uint8Array>();
const add = (path: string, content: string | Uint8Array): unknown =>
  files.set(`agent-ui-elements/${path}`, Buffer.from(content));

for (const path of filesIn(PLUGIN)) {
  const source = readFileSync(join(PLUGIN, path), 'utf8').replace(/\{\{([\w-]+)\}\}/g, fillIn);
  if (path.endsWith('.ts')) add(path.replace(/ts$/, 'js'), compile(source));
  else add(path, source);
}
for (const [path, content] of scripts) add(`assets/${path}`, content);
// Cached pages and themes may name this file. With the same query as the plugin's tag, a page has one copy of the library.
add('assets/agent-ui-elements.js', `export * from './${ENTRY}?ver=${scriptVersion}';\n`);
add('LICENSE', readFileSync(join(ROOT, 'LICENSE')));

const archive = zip(files);
mkdirSync(OUTPUT, { recursive: true });
writeFileSync(join(OUTPUT, 'agent-ui-elements.zip'), archive);
const room = MAX_BYTES - archive.length;
if (room < 0) throw new Error(`The zip is ${-room} bytes over the 2 MiB that PHP accepts as an upload by default.`);
const size = `${(archive.length / 2 ** 20).toFixed(2)} MiB, ${Math.floor(room / 1000)} KB under the limit`;
console.log(`integrations/wordpress/dist/agent-ui-elements.zip: ${size}`);
