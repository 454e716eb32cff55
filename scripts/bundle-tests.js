// Makes one file of each Node test and the source that it imports. Loading those one by one took longer than most tests.
import { readFile } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const RESOLVING = Symbol('resolving');

/** @type {import('esbuild').Plugin} A bundle lies elsewhere than its modules, so it is told where things are. */
const keepPlaces = {
  name: 'keep-places',
  setup(builder) {
    builder.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData === RESOLVING || kind === 'entry-point' || isBuiltin(path)) return undefined;
      const found = await builder.resolve(path, { kind, resolveDir, pluginData: RESOLVING });
      return { path: found.path ? pathToFileURL(found.path).href : path, external: true };
    });
    builder.onLoad({ filter: /\.[jt]s$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))),
      loader: path.endsWith('.ts') ? 'ts' : 'js',
    }));
  },
};

/** @param {string[]} files @param {string} folder @returns {Promise<string[]>} The bundles, in the same order. */
export async function bundleTests(files, folder) {
  await build({
    entryPoints: files,
    outbase: '.',
    outdir: folder,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    ignoreAnnotations: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    // As Node itself finds a package's files.
    conditions: [],
    mainFields: ['main'],
    tsconfig: 'tsconfig.json',
    plugins: [keepPlaces],
    logLevel: 'error',
  });
  return files.map((file) => join(folder, file.replace(/ts$/, 'mjs')));
}
