// Installs what is missing: `node scripts/install.js FOLDER... [--browser]`.
// Plain JavaScript, because it runs before any dependency exists.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { aptInstall } from './apt.js';
import { findWholeChromium } from './chromium.js';
import { succeeds } from './shell.js';

/** @type {(path: string) => number} */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @param {string} message @returns {void} */
function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

/** @param {string} folder @returns {Promise<void>} */
async function installPackages(folder) {
  const installedAt = changedAt(join(folder, 'node_modules/.package-lock.json'));
  if (installedAt >= changedAt(join(folder, 'package-lock.json'))) return;
  console.log(`Installing the packages of ${join(folder, 'package.json')}`);
  const command = 'npm install --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  if (!(await succeeds(command, folder))) fail(`npm could not install the packages in "${folder}".`);
}

/** @returns {Promise<void>} */
async function installBrowser() {
  if (findWholeChromium()) return;
  await aptInstall(['chromium-headless-shell', 'chromium']);
  if (findWholeChromium()) return;
  fail(
    'The tests need Chromium or Chrome, and it could not be installed.\n' +
      'Install it (Debian: sudo apt-get install chromium; macOS: brew install --cask google-chrome),\n' +
      'or set CHROME_PATH to its executable.',
  );
}

const { values, positionals } = parseArgs({ options: { browser: { type: 'boolean' } }, allowPositionals: true });
await Promise.all([...positionals.map(installPackages), values.browser && installBrowser()]);
