import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

// The headless shell opens a page in a third of the time, having no window to draw around it.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** @returns {string[]} The browsers in `CHROME_PATH`, on `PATH` and in their usual places. */
function findAll() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [process.env.CHROME_PATH ?? '', ...onPath, ...USUAL_PLACES].filter(existsSync);
}

/** @type {() => string | undefined} */
export const findChromium = () => findAll()[0];

/** @type {() => string | undefined} Unlike the headless shell, it has a back-forward cache. */
export const findWholeChromium = () => findAll().find((path) => !/headless.shell/.test(path));

/** @returns {import('playwright-core').LaunchOptions} */
export function launchOptions() {
  return { executablePath: findChromium(), args: ['--disable-gpu', '--disable-quic'] };
}
