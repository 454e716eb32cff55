// A site of two pages with a chat each, an agent that numbers its answers, and a history server.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { historyHandler } from '../../examples/history-server/handler.js';
import { sse } from './backend.js';
import { serveSite } from './browser.js';
import { agUi } from './frames.js';

/** Gives the element the store of `examples/history-server`. */
export const OWN_STORE = '<script type="module" src="/store"></script>';
const STORE = `const call = async (method, query, body) => {
  const response = await fetch('/history?' + new URLSearchParams(query), { method, body: JSON.stringify(body) });
  if (!response.ok) throw new Error('HTTP ' + response.status);
  return (await response.json()) ?? undefined;
};
document.querySelector('agent-chat, agent-launcher').storage = {
  list: () => call('GET', {}),
  load: (id) => call('GET', { id }),
  save: (change) => call('PUT', { id: change.head.id }, change),
  delete: (id) => call('DELETE', { id }),
};`;

/** Reloads in the very task in which the page has some words, and notes how far it had got. */
export const RELOADER = '<script type="module" src="/reloader"></script>';
const RELOAD = `const chat = document.querySelector('agent-chat');
window.words = () => chat.store.getSnapshot().turn.at(-1)?.parts[0]?.text ?? '';
window.reloadAt = (count) => {
  addEventListener('pagehide', () => (sessionStorage.shown = words()));
  const stop = chat.store.onEvent(({ type }) => type === 'text-delta' && words().split(' ').length > count && (stop(), location.reload()));
  chat.send('Count ' + count);
};`;

/** The agent answers "Count" with words that never end, "Hold" with half an answer, and anything else with its number. */
export async function historySite(context, body, { script = 'agent-ui-elements.js' } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'history-'));
  context.after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  const history = historyHandler(() => folder);
  const site = { posted: [], refuses: '', finish: () => undefined };
  const send = (type, text) => (_, response) => response.setHeader('content-type', type).end(text);
  const routes = {
    '/agent-ui-elements.js': send('text/javascript', readFileSync(`dist/${script}`)),
    '/store': send('text/javascript', STORE),
    '/reloader': send('text/javascript', RELOAD),
    '/two': send(
      'text/html',
      `<!doctype html><link rel="icon" href="data:,"><script type="module" src="agent-ui-elements.js"></script>${body}`,
    ),
    '/history': (request, response) =>
      request.method === site.refuses ? response.writeHead(500).end() : history(request, response),
  };
  const api = async (request, response) => {
    const id = `m${site.posted.push(request)}`;
    const asked = request.messages.at(-1).content;
    const write = (...frames) => response.write(sse(...frames.flat()));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    write(agUi.start);
    if (/^Count/.test(asked))
      for (let word = 0; !response.destroyed; await delay(5)) write(agUi.text(`w${word++} `, id));
    if (/^Hold/.test(asked)) await new Promise((resolve) => (write(agUi.text('Half, ', id)), (site.finish = resolve)));
    write(agUi.text(`Answer ${site.posted.indexOf(request) + 1}`, id), agUi.finish);
    response.end();
  };
  return Object.assign(site, await serveSite(context, { body, routes, api }));
}
