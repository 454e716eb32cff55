// A page whose agent calls a tool with an MCP App, and the way into that app's frame.
import { readFileSync } from 'node:fs';
import { serveSite, STRICT_POLICY } from './browser.js';
import { agUi } from './frames.js';

export const sse = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
export const openStream = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' });

/** The user's message names the tool, and may go on with its input as JSON. Any other message gets words. */
export function callsTheNamedTool({ messages }, response) {
  const { role, content } = messages.at(-1);
  const [, name, input = '{"place":"Bergen"}'] = (role === 'user' && /^Call (\S+)(?: (.+))?/.exec(content)) || [];
  const id = `m${messages.length}`;
  const events = name ? agUi.call(`c${id}`, name, JSON.parse(input)) : agUi.text('Done.', `${id}-text`);
  openStream(response).end(
    sse([...agUi.start, ...events.map((event) => ({ ...event, parentMessageId: id })), ...agUi.finish]),
  );
}

/** `settings` are properties of the chat. With `isStrict`, the page has the strict policy. */
export async function serveApps(
  t,
  server,
  { settings = {}, api = callsTheNamedTool, routes: more = {}, isStrict = false, entry = 'agent-ui-elements.js' } = {},
) {
  const bodies = [];
  const send =
    (type, text, headers = {}) =>
    (_, response) =>
      response.writeHead(200, { 'content-type': `${type}; charset=utf-8`, ...headers }).end(text);
  const page = `<!doctype html><html lang="en"><title>Apps</title><link rel="icon" href="data:,"><link rel="stylesheet" href="page.css">
    <agent-chat src="/agent" persist></agent-chat><script src="page.js"></script><script type="module" src="${entry}"></script>`;
  const routes = {
    '/': send('text/html', page, isStrict ? { 'content-security-policy': STRICT_POLICY } : {}),
    '/page.css': send('text/css', 'body { margin: 0 } agent-chat { height: 100dvh }'),
    '/page.js': send(
      'text/javascript',
      `window.chat = Object.assign(document.querySelector('agent-chat'), ${JSON.stringify(settings)})`,
    ),
    '/sandbox.html': send('text/html', readFileSync('dist/sandbox.html')),
    '/mcp': server.respond,
    ...more,
  };
  const site = await serveSite(t, {
    body: '',
    routes,
    api: (body, response) => (bodies.push(body), api(body, response)),
  });
  return { ...site, bodies };
}

export const appIn = (page) => page.frameLocator('iframe').last().frameLocator('iframe');

/** The frame of the test app, once that has connected. */
export async function connectedApp(page) {
  const frame = await (await appIn(page).locator('h1').elementHandle()).ownerFrame();
  await frame.waitForFunction('window.app');
  return frame;
}

/** Makes a request as the app, and gives its result or the message of its error. */
export const request = (frame, method, params) =>
  frame.evaluate(`app.${method}(${JSON.stringify(params)}).catch(({ message }) => message)`);
