// A page on the lazy entry, whose files a test can delay, hold back or fail.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { sse } from './backend.js';
import { serveSite } from './browser.js';

/** The files that hold our own code for one thing. Hashes and groups change, so they are found by what is in them. */
export const filesWith = (text) =>
  readdirSync('dist/extras').filter((name) => readFileSync(`dist/extras/${name}`, 'utf8').includes(text));

/** `replies` are the frames of each response in turn. `site.before` may give a promise to wait for, or a status. */
export async function lazySite(context, body, { replies = [], latencyMs = 0, routes = {} } = {}) {
  const site = { fetched: [], posted: [], before: (_name) => undefined };
  const send = (response, path) => response.setHeader('content-type', 'text/javascript').end(readFileSync(path));
  routes['/agent-ui-elements.js'] = (_request, response) => send(response, 'dist/agent-ui-elements.lazy.js');
  for (const name of readdirSync('dist/extras')) {
    routes[`/extras/${name}`] = async (_request, response) => {
      site.fetched.push(name);
      const [status] = await Promise.all([site.before(name), delay(latencyMs)]);
      if (typeof status === 'number') response.writeHead(status).end();
      else send(response, `dist/extras/${name}`);
    };
  }
  const api = (request, response) => {
    const frames = replies[site.posted.push(request) - 1];
    if (typeof frames === 'function') return frames(response);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(sse(...frames.flat()));
  };
  return Object.assign(site, await serveSite(context, { body, routes, api }));
}

/** A promise for `site.before`, and the way to let the files go. */
export function gate() {
  let release;
  return Object.assign(new Promise((resolve) => (release = () => resolve(undefined))), { release: () => release() });
}
