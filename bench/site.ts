import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';
import { isOurs, type SubjectName } from './types.ts';

/** The files of a page by URL path. They are held in memory, so a rebuild cannot change a measurement halfway. */
export type Site = Map<string, Buffer>;

const BENCH = fileURLToPath(new URL('.', import.meta.url));
export const DIST = join(BENCH, '../dist');
const BUILT_FILE = 'agent-ui-elements.js';
export const CACHE = join(BENCH, '.cache');

/** Incremark has no switch for its highlighter. While that is loading, it draws plain code. */
const neverLoadShiki: Plugin = {
  name: 'never-load-shiki',
  setup(bundler) {
    bundler.onResolve({ filter: /^shiki$/ }, ({ path }) => ({ path, namespace: 'pending' }));
    bundler.onLoad({ filter: /^shiki$/, namespace: 'pending' }, () => ({
      contents: 'export const createHighlighter = () => new Promise(() => {});',
    }));
  },
};

export function readDist(withExtras: boolean): [string, Buffer][] {
  if (!existsSync(join(DIST, BUILT_FILE))) {
    throw new Error(`dist/${BUILT_FILE} is missing. Run "npm run build", or leave "ours" out of --subjects.`);
  }
  return readdirSync(DIST, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(DIST, join(entry.parentPath, entry.name)))
    .filter((path) => withExtras || path === BUILT_FILE || path === `${BUILT_FILE}.map`)
    .map((path) => [`/dist/${path.replaceAll(sep, '/')}`, readFileSync(join(DIST, path))]);
}

/** Bundles a subject for production. */
export function buildSite(subject: SubjectName, withExtras: boolean): Promise<Site> {
  return buildPage(subject, `subjects/${subject}.ts`, isOurs(subject) && { withExtras });
}

/** The driver's page around the subject in a file. With `dist`, it also has our built files. */
export async function buildPage(name: string, file: string, dist: false | { withExtras: boolean }): Promise<Site> {
  const site: Site = new Map(dist ? readDist(dist.withExtras) : []);
  const outdir = join(CACHE, name);
  await build({
    absWorkingDir: BENCH,
    entryPoints: { driver: 'page/driver.ts', subject: file },
    outdir,
    bundle: true,
    minify: true,
    sourcemap: true,
    sourcesContent: false,
    format: 'esm',
    target: 'es2022',
    define: { 'process.env.NODE_ENV': '"production"' },
    external: ['katex', 'mermaid'],
    plugins: [neverLoadShiki],
    logLevel: 'error',
  });
  for (const name of readdirSync(outdir)) site.set(`/${name}`, readFileSync(join(outdir, name)));
  return site.set('/index.html', readFileSync(join(BENCH, 'page/index.html')));
}
