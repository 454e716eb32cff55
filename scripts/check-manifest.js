// Fails if `custom-elements.json` or `docs/reference.md` is not what `npm run manifest` would write now.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tsImport } from 'tsx/esm/api';

const { referencePage } = await tsImport('./reference.ts', import.meta.url);

const FILE = 'custom-elements.json';
const REFERENCE = 'docs/reference.md';
const root = fileURLToPath(new URL('..', import.meta.url));
const analyzer = join(root, 'node_modules/@custom-elements-manifest/analyzer/cem.js');

/** @param {string} folder @returns {string | undefined} */
function readManifest(folder) {
  const path = join(folder, FILE);
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

/** @returns {string | undefined} A fresh manifest, made outside the tree. */
function analyze() {
  const folder = mkdtempSync(join(tmpdir(), 'manifest-'));
  try {
    // The analyzer joins `outdir` to its working directory, so it must be relative.
    const options = ['analyze', '--quiet', '--outdir', relative(root, folder)];
    spawnSync(process.execPath, [analyzer, ...options], { cwd: root, stdio: 'inherit' });
    return readManifest(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const fresh = analyze();
if (fresh === undefined) {
  console.error(`The analyzer wrote no manifest, so ${FILE} could not be checked.`);
  process.exitCode = 1;
} else if (fresh !== readManifest(root)) {
  console.error(`${FILE} does not match the elements in src/. Run "npm run manifest" and commit the result.`);
  process.exitCode = 1;
} else if (referencePage(JSON.parse(fresh)) !== readFileSync(join(root, REFERENCE), 'utf8')) {
  console.error(`${REFERENCE} does not match ${FILE}. Run "npm run manifest" and commit the result.`);
  process.exitCode = 1;
}
