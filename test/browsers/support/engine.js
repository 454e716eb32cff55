// Firefox and WebKit behind one small interface.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { startFirefox } from './firefox.js';
import { startWebKit } from './webkit.js';

/** These drivers take two clicks on one spot within this time for a double click, which the elements ignore. */
const DOUBLE_CLICK_MS = 700;

const STARTERS = { firefox: startFirefox, webkit: startWebKit };

/** A proxy that forwards nothing, so that the browser reaches only loopback. It notes what was asked of it. */
async function startDeadEnd() {
  const refused = [];
  const server = createServer(({ url }, response) => (refused.push(url), response.writeHead(403).end()));
  server.on('connect', ({ url }, socket) => {
    refused.push(url);
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { refused, port: server.address().port, close: () => server.close().closeAllConnections() };
}

const tap = (keys) => [...keys.map((key) => ['down', key]), ...keys.toReversed().map((key) => ['up', key])];

export async function startEngine(name) {
  const proxy = await startDeadEnd();
  const browser = await STARTERS[name](proxy.port);
  let lastClick;
  return {
    ...browser,
    refused: proxy.refused,
    /** `Enter`, or a chord such as `Shift+Tab`. */
    press: (chord) => browser.keys(tap(chord.replace('ControlOrMeta', 'Control').split(/\+(?=.)/))),
    type: (text) => browser.keys([...text].flatMap((character) => tap([character]))),
    async click(position) {
      if (String(position) === lastClick) await delay(DOUBLE_CLICK_MS);
      lastClick = String(position);
      await browser.mouse([['move', position], ['down'], ['up']]);
    },
    close: () => browser.close().finally(proxy.close),
  };
}
