// The programs that the tests in Firefox and WebKit need.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const PROGRAMS = {
  firefox: {
    names: ['firefox-esr', 'firefox'],
    elsewhere: [process.env.FIREFOX_PATH, '/Applications/Firefox.app/Contents/MacOS/firefox'],
    debian: 'firefox-esr',
  },
  webkit: { names: ['WebKitWebDriver'], elsewhere: [], debian: 'webkit2gtk-driver' },
  xvfb: { names: ['Xvfb'], elsewhere: [], debian: 'xvfb' },
};

/** @typedef {keyof typeof PROGRAMS} Program */

/** @type {Record<string, Program[]>} */
export const ENGINES = { firefox: ['firefox'], webkit: ['webkit', 'xvfb'] };

/** @param {Program} program @returns {string | undefined} */
export function findProgram(program) {
  const { names, elsewhere } = PROGRAMS[program];
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...elsewhere, ...onPath].find((path) => path && existsSync(path));
}

/** @param {string[]} engines @returns {string[]} The Debian packages that they still lack. */
export function missingPackages(engines) {
  const programs = engines.flatMap((engine) => ENGINES[engine] ?? []);
  return programs.filter((program) => !findProgram(program)).map((program) => PROGRAMS[program].debian);
}
