// Runs the main job and the element tests in other engines: `node scripts/test-browsers.js [ENGINE...] [FILE...]`.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { aptInstall } from './apt.js';
import { ENGINES, missingPackages } from './engines.js';

const MAIN_JOB = 'test/browsers/main-job.test.ts';
const RUNNER = ['node_modules/@web/test-runner/dist/bin.js', '--config=test/browsers/web-test-runner.config.js'];

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/** @type {(args: string[], ENGINE?: string) => boolean} */
const succeeds = (args, ENGINE) =>
  spawnSync(process.execPath, args, { stdio: 'inherit', env: { ...process.env, ENGINE } }).status === 0;

const given = process.argv.slice(2);
const named = Object.keys(ENGINES).filter((engine) => given.some((word) => word.toLowerCase() === engine));
const engines = named.length ? named : Object.keys(ENGINES);
const files = given.filter((word) => !named.includes(word.toLowerCase()));
const unknown = files.find((file) => !existsSync(file));
if (unknown) fail(`"${unknown}" is neither an engine (${Object.keys(ENGINES).join(', ')}) nor a test file.`);

if (missingPackages(engines).length) await aptInstall(missingPackages(engines));
if (missingPackages(engines).length) {
  fail(
    `Some programs could not be installed. On Debian: sudo apt-get install ${missingPackages(engines).join(' ')}\n` +
      'Elsewhere, install Firefox and set FIREFOX_PATH to its executable. WebKitGTK needs Linux.',
  );
}

const elementFiles = files.filter((file) => file.endsWith('.browser.test.ts'));
const hasMainJob = !files.length || files.length > elementFiles.length;
const hasElements = !files.length || elementFiles.length > 0;
if (hasMainJob && !succeeds(['node_modules/vite/bin/vite.js', 'build', '--logLevel=error'])) fail('The build failed.');

const failed = engines.filter((engine) => {
  const mainJob = !hasMainJob || succeeds(['--import=tsx', '--test', '--test-reporter=spec', MAIN_JOB], engine);
  const elements = !hasElements || succeeds([...RUNNER, ...elementFiles], engine);
  return !(mainJob && elements);
});
if (failed.length) fail(`Tests failed in ${failed.join(' and ')}.`);
