// Runs a folder's `*.test.ts` files: `node scripts/node-tests.js FOLDER [--except SUBFOLDER,...] [--timeout SECONDS]`.
// Those named `*.browser.test.ts` are left to the browser's runner.
// The test runner of Node 20 neither expands globs nor looks for TypeScript.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

const { values, positionals } = parseArgs({
  options: { except: { type: 'string' }, timeout: { type: 'string', default: '180' } },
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
  '--import=tsx',
  '--test',
  '--test-reporter=spec',
  '--test-concurrency=2',
  `--test-timeout=${values.timeout}000`,
];
const { status } = spawnSync(process.execPath, [...options, ...positionals.flatMap(findTests)], { stdio: 'inherit' });
process.exit(status ?? 1);
