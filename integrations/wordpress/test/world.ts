// What the tests share: the site, a mock agent and a browser, all on loopback.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { chromium } from 'playwright-core';
import { launchOptions } from '../../../scripts/chromium.js';
import { sse } from '../../../test/support/backend.js';
import { statusIs } from '../../../test/support/browser.js';
import { agUi } from '../../../test/support/frames.js';
import { PASSWORD, startSite } from './site.js';

export const KEY = 'sk-test/0123456789abcdef';
export const SETTINGS = '/wp-admin/options-general.php?page=agent-ui-elements';
export const PROXY = '/wp-admin/admin-ajax.php?action=agent_ui_proxy';

export const site = await startSite();
const { args, ...launch } = launchOptions();
const browser = await chromium.launch({
  ...launch,
  args: [...args, '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});

export const stream = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' });
export const saying =
  (words, protocol = agUi) =>
  (response) =>
    stream(response).end(sse(...protocol.start, ...protocol.text(words), ...protocol.finish));

const server = createServer(async (request, response) => {
  response.setHeader('access-control-allow-origin', site.url).setHeader('access-control-allow-headers', '*');
  if (request.method === 'OPTIONS') return response.end();
  agent.requests.push({ path: request.url, headers: request.headers, body: JSON.parse((await text(request)) || '0') });
  (agent.replies.shift() ?? saying('Hello from the agent'))(response);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
export const agent = { url: `http://127.0.0.1:${server.address().port}/agent`, requests: [], replies: [] };

export const toPhp = (value) =>
  `json_decode(base64_decode('${Buffer.from(JSON.stringify(value)).toString('base64')}'), true)`;

/** Starts from these settings, with nothing counted. */
export function configure(settings) {
  Object.assign(agent, { requests: [], replies: [] });
  site.php(`update_option('agent_ui_settings', ${toPhp({ url: agent.url, ...settings })});
    $wpdb->query("DELETE FROM $wpdb->options WHERE option_name LIKE 'agent_ui_rate%' OR option_name LIKE '%agent_ui_last%'");`);
}

/** Publishes as an author, with the filters that WordPress puts on one. Gives the post's path. */
export function publish(content) {
  return site.php(`wp_set_current_user(get_user_by('login', 'author')->ID);
    return '/?p=' . wp_insert_post(wp_slash(['post_title' => 'Ask us', 'post_status' => 'publish', 'post_content' => ${toPhp(content)}]));`);
}

const cookies = {};
export const pageErrors = [];

/** A blank page. An error in it, or a file of the plugin that is missing, fails the test. */
export async function newPage(options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  page.setDefaultTimeout(40_000);
  page.on('pageerror', ({ message }) => pageErrors.push(message));
  page.context().on('response', (response) => {
    const isOurs = response.url().includes('/plugins/agent-ui-elements/');
    if (isOurs && response.status() >= 400) pageErrors.push(`${response.status()} ${response.url()}`);
  });
  return page;
}

export async function visit(path, { role = '', ...options } = {}) {
  const page = await newPage(options);
  if (role && !cookies[role]) {
    await page.request.post(`${site.url}/wp-login.php`, { form: { log: role, pwd: PASSWORD }, maxRedirects: 0 });
    cookies[role] = await page.context().cookies();
  }
  if (role) await page.context().addCookies(cookies[role]);
  await page.goto(site.url + path);
  return page;
}

export async function say(page, message, status = 'idle') {
  await page.getByRole('textbox', { name: 'Message' }).fill(message);
  await page.keyboard.press('Enter');
  if (status) await statusIs(page, status);
}

export const closePages = () => Promise.all(browser.contexts().map((context) => context.close()));

export const htmlOf = async (path) => (await fetch(site.url + path)).text();

/** With `SCREENSHOTS=FOLDER`, saves what a test is looking at. */
export async function photograph(page, name, fullPage = false) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}.png`, fullPage, animations: 'disabled' });
}

export async function closeWorld() {
  await browser.close();
  server.close().closeAllConnections();
  await site.stop();
}
