// WebKitGTK through its WebDriver server. It has no headless mode, so it gets a screen of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '../../../scripts/engines.js';
import { poll } from './poll.js';

const START_MS = 25_000;
const SCREEN = { width: 3000, height: 4400 };
/** With no window manager, focus is where the screen's pointer is, and that rests in the middle. */
const UNDER_POINTER = { x: SCREEN.width / 2 - 2, y: SCREEN.height / 2 - 2 };
/** The browser's own toolbar would keep the window wider than a phone. */
const SLIM_TOOLBAR = 'button, entry, entry * { min-width: 0; padding: 0; margin: 0; border: 0; font-size: 1px; }';

/** WebDriver's code points for the keys that type nothing. */
const KEYS = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Alt: '\uE00A',
  Escape: '\uE00C',
  Space: ' ',
  PageUp: '\uE00E',
  PageDown: '\uE00F',
  End: '\uE010',
  Home: '\uE011',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
  Delete: '\uE017',
  F2: '\uE032',
  F8: '\uE038',
  Meta: '\uE03D',
};

const keyAction = ([direction, key]) => ({ type: direction === 'down' ? 'keyDown' : 'keyUp', value: KEYS[key] ?? key });

const mouseAction = ([action, [x, y] = []]) =>
  action === 'move'
    ? { type: 'pointerMove', x, y, duration: 0 }
    : { type: action === 'down' ? 'pointerDown' : 'pointerUp', button: 0 };

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function startDriver() {
  const home = mkdtempSync(join(tmpdir(), 'webkit-'));
  mkdirSync(join(home, '.config/gtk-3.0'), { recursive: true });
  writeFileSync(join(home, '.config/gtk-3.0/gtk.css'), SLIM_TOOLBAR);
  const screen = spawn(
    findProgram('xvfb'),
    ['-displayfd', '1', '-screen', '0', `${SCREEN.width}x${SCREEN.height}x24`, '-nolisten', 'tcp'],
    {
      stdio: ['ignore', 'pipe', 'ignore'],
    },
  );
  const display = `:${String(await once(screen.stdout, 'data')).trim()}`;
  const port = await freePort();
  const driver = spawn(findProgram('webkit'), [`--port=${port}`, '--host=127.0.0.1'], {
    stdio: 'ignore',
    env: {
      PATH: process.env.PATH,
      HOME: home,
      LANG: 'C.UTF-8',
      DISPLAY: display,
      NO_AT_BRIDGE: '1',
      WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    },
  });
  // The browser ends with its screen.
  const stop = () => {
    process.off('exit', stop);
    driver.kill();
    screen.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  };
  process.on('exit', stop);
  return { url: `http://127.0.0.1:${port}`, stop };
}

async function request(method, url, body, signal) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body), signal });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebKit answered "${value.error}": ${value.message}`);
  return value;
}

/** Now and then the driver never answers while its window opens, so a start that hangs is made again. */
async function startSession(proxyPort, triesLeft = 3) {
  const { url, stop } = await startDriver();
  const signal = AbortSignal.timeout(START_MS);
  try {
    await poll(
      () => request('GET', `${url}/status`, undefined, signal).catch(() => signal.aborted),
      'WebKitWebDriver listens',
    );
    const address = `127.0.0.1:${proxyPort}`;
    const proxy = { proxyType: 'manual', httpProxy: address, sslProxy: address, noProxy: ['127.0.0.1', 'localhost'] };
    const { sessionId, capabilities } = await request(
      'POST',
      `${url}/session`,
      { capabilities: { alwaysMatch: { proxy } } },
      signal,
    );
    const session = `${url}/session/${sessionId}`;
    await request('POST', `${session}/window/rect`, UNDER_POINTER, signal);
    return { session, capabilities, stop };
  } catch (error) {
    stop();
    if (!signal.aborted || triesLeft === 1) throw error;
    console.warn('WebKit did not start in time, and is started again.');
    return startSession(proxyPort, triesLeft - 1);
  }
}

export async function startWebKit(proxyPort) {
  const { session, capabilities, stop } = await startSession(proxyPort);
  const post = (path, body) => request('POST', `${session}/${path}`, body);
  const evaluate = (source) => post('execute/sync', { script: `return ${source}`, args: [] });
  return {
    version: capabilities.browserVersion,
    goto: (target) => post('url', { url: target }),
    reload: () => post('refresh', {}),
    evaluate,
    keys: (steps) => post('actions', { actions: [{ type: 'key', id: 'keys', actions: steps.map(keyAction) }] }),
    mouse: (steps) => post('actions', { actions: [{ type: 'pointer', id: 'mouse', actions: steps.map(mouseAction) }] }),
    async setViewport({ width, height }) {
      const outer = await request('GET', `${session}/window/rect`);
      const [innerWidth, innerHeight] = await evaluate('[innerWidth, innerHeight]');
      if (innerWidth === width && innerHeight === height) return;
      await post('window/rect', {
        width: width + outer.width - innerWidth,
        height: height + outer.height - innerHeight,
      });
      await poll(() => evaluate(`innerWidth === ${width} && innerHeight === ${height}`), `it is ${width} by ${height}`);
    },
    screenshot: async () => Buffer.from(await request('GET', `${session}/screenshot`), 'base64'),
    close: () => request('DELETE', session).finally(stop),
  };
}
