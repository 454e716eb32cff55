// Packs the plugin and the built bundle into an installable zip.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { ZipFile } from 'yazl';
import { INSTRUCTIONS_ID } from '../../src/protocols/ag-ui/messages.js';
import { anthropic } from '../../src/protocols/anthropic/index.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const PLUGIN = join(ROOT, 'integrations/wordpress/plugin');
const OUTPUT = join(ROOT, 'integrations/wordpress/dist');

/** What `{{name}}` stands for in the plugin's files, so that the proxy cannot drift from the client. */
const VALUES: Record<string, string | undefined> = {
  version: (JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')) as { version: string }).version,
  'instructions-id': INSTRUCTIONS_ID,
  'anthropic-version': anthropic.headers?.['anthropic-version'],
};

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => statSync(join(folder, path)).isFile() && !path.endsWith('.map'))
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

/** The bundle and the files that it can come to load. No setting turns on MCP or protobuf, and no diagram is drawn as text. */
function neededScripts(): Set<string> {
  const extras = filesIn(join(ROOT, 'dist/extras')).filter((name) => !/^(mcp|protobuf|ascii)-/.test(name));
  const needed = new Set(['agent-ui-elements.js']);
  for (const path of needed) {
    const code = readFileSync(join(ROOT, 'dist', path), 'utf8');
    for (const name of extras) if (code.includes(name)) needed.add(`extras/${name}`);
  }
  return needed;
}

const archive = new ZipFile();
const add = (path: string, content: string | Uint8Array): void =>
  archive.addBuffer(Buffer.from(content), `agent-ui-elements/${path}`, { compressionLevel: 9 });

for (const path of filesIn(PLUGIN)) {
  const source = readFileSync(join(PLUGIN, path), 'utf8').replace(/\{\{([\w-]+)\}\}/g, fillIn);
  if (path.endsWith('.ts')) add(path.replace(/ts$/, 'js'), compile(source));
  else add(path, source);
}
for (const path of neededScripts()) add(`assets/${path}`, readFileSync(join(ROOT, 'dist', path)));
add('LICENSE', readFileSync(join(ROOT, 'LICENSE')));

archive.end();
const zip = await buffer(archive.outputStream);
mkdirSync(OUTPUT, { recursive: true });
writeFileSync(join(OUTPUT, 'agent-ui-elements.zip'), zip);
console.log(`integrations/wordpress/dist/agent-ui-elements.zip: ${(zip.length / 2 ** 20).toFixed(2)} MiB`);
if (zip.length > 2 * 2 ** 20) throw new Error('That is more than the 2 MiB that PHP accepts as an upload by default.');
