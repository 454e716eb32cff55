// Runs a folder's `*.test.ts` files: `node scripts/node-tests.js FOLDER [--except SUBFOLDER,...] [--timeout SECONDS]`.
// `--bundle` starts them sooner, but may rename variables, so it is not for tests that send functions to a page.
// Those named `*.browser.test.ts` are left to the browser's runner.
// The test runner of Node 20 neither expands globs nor looks for TypeScript.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { bundleTests } from './bundle-tests.js';

const { values, positionals } = parseArgs({
  options: { bundle: { type: 'boolean' }, except: { type: 'string' }, timeout: { type: 'string', default: '180' } },
  allowPositionals: true,
});
const skipped = ['node_modules', ...(values.except?.split(',') ?? [])];

/** @param {string} folder @returns {string[]} */
function findTests(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return skipped.includes(entry.name) ? [] : findTests(path);
    return /(?<!\.browser)\.test\.ts$/.test(entry.name) ? [path] : [];
  });
}

const options = [
  ...(values.bundle ? [] : ['--import=tsx']),
  '--test',
  '--test-reporter=spec',
  '--test-concurrency=2',
  `--test-timeout=${values.timeout}000`,
];
mkdirSync('.cache', { recursive: true });
const folder = mkdtempSync('.cache/tests-');
try {
  const tests = positionals.flatMap(findTests);
  const files = values.bundle ? await bundleTests(tests, folder) : tests;
  process.exitCode = spawnSync(process.execPath, [...options, ...files], { stdio: 'inherit' }).status ?? 1;
} finally {
  rmSync(folder, { recursive: true });
}
