// Signing in to an MCP server and answering its questions, against the official SDK's servers.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { asking, eventually, mcpServer, said } from '../sdks/mcp-servers.js';
import { guardWithOAuth } from '../sdks/oauth-server.js';
import { sse } from '../support/backend.js';
import { press, say, seen, serveSite, statusIs, useBrowser } from '../support/browser.js';
import { agUi } from '../support/frames.js';

const titled = (...titles) => titles.map((title) => ({ const: title[0].toLowerCase(), title }));
const EVERY_KIND = {
  message: 'Tell us about your boat',
  requestedSchema: {
    type: 'object',
    properties: {
      email: { type: 'string', format: 'email' },
      name: { type: 'string', title: 'Boat name', default: 'Maud' },
      length: { type: 'number', minimum: 2 },
      crew: { type: 'integer', default: 3 },
      power: { type: 'boolean' },
      day: { type: 'string', format: 'date' },
      arrival: { type: 'string', format: 'date-time' },
      hull: { type: 'string', enum: ['wood', 'steel'] },
      quay: { type: 'string', oneOf: titled('North', 'South') },
      flag: { type: 'string', enum: ['no', 'cn'], enumNames: ['Norway', 'China'] },
      needs: { type: 'array', items: { type: 'string', enum: ['water', 'fuel'] }, default: ['water'] },
      meals: { type: 'array', items: { anyOf: titled('Lunch', 'Dinner') }, minItems: 1 },
    },
    required: ['email', 'meals'],
  },
};

let count = 0;
function agent({ messages }, response) {
  const { role, content } = messages.at(-1);
  const id = `m${++count}`;
  const events = role === 'tool' ? agUi.text(`Told: ${content}`, id) : agUi.call(id, 'moor', { place: 'Bergen' });
  response.writeHead(200, { 'content-type': 'text/event-stream' }).end(sse(...agUi.start, ...events, ...agUi.finish));
}

const toldIn = async (page) => {
  await statusIs(page, 'idle');
  return JSON.parse(
    await page.evaluate(() => document.querySelector('agent-chat').store.getParts('tool').at(-1).outputText),
  );
};

const open = useBrowser();

describe('elicitation in the bundle', () => {
  async function asked(t, revision, params) {
    const server = await mcpServer(t, revision, { moor: (...given) => asking(revision, params(site.url))(...given) });
    const body = '<agent-chat src="/agent" mcp="/mcp"></agent-chat>';
    const routes = { '/mcp': server.respond, '/pay': (_request, response) => response.end('Paid') };
    const site = await serveSite(t, { body, api: agent, routes });
    const page = await open(site.url, { expected: /status of 400/, timezoneId: 'Asia/Shanghai' });
    await say(page, 'Moor', 'waiting_confirmation');
    await press(page, 'Approve');
    await page.getByRole('group', { name: `harbour · ${new URL(site.url).host}` }).waitFor();
    return { page, site };
  }

  for (const revision of [2025, 2026])
    it(`fills in every kind of field for a server of ${revision}`, async (t) => {
      const { page } = await asked(t, revision, () => EVERY_KIND);
      await press(page, 'Submit');
      await page.getByText('This is required.').nth(1).waitFor();
      const typed = { Email: 'a@example.com', Length: '9.5', Day: '2027-05-17', Arrival: '2027-05-17T08:30' };
      for (const [label, text] of Object.entries(typed)) await page.getByLabel(label).fill(text);
      for (const [label, option] of Object.entries({ Hull: 'steel', Quay: 'South', Flag: 'China' }))
        await page.getByLabel(label).selectOption({ label: option });
      for (const name of ['Power', 'fuel', 'Dinner']) await page.getByRole('checkbox', { name }).check();
      await press(page, 'Submit');
      assert.deepEqual((await toldIn(page)).content, {
        ...{ email: 'a@example.com', name: 'Maud', length: 9.5, crew: 3, power: true, day: '2027-05-17' },
        ...{ arrival: '2027-05-17T00:30:00.000Z', hull: 'steel', quay: 's', flag: 'cn' },
        ...{ needs: ['water', 'fuel'], meals: ['d'] },
      });
      await seen(page, /South.*China/);
    });

  it('shows an address whole, and opens it only on a press, with no way back to the page', async (t) => {
    const { page, site } = await asked(t, 2026, (url) => ({ mode: 'url', message: 'Pay', url: `${url}pay?for=1` }));
    await page.getByText(`${site.url}pay?for=1`).waitFor();
    assert.ok(!site.requests.includes('/pay'));
    const [tab] = await Promise.all([
      page.context().waitForEvent('page'),
      page.getByRole('link', { name: /^Open/ }).click(),
    ]);
    await tab.getByText('Paid').waitFor();
    assert.deepEqual(await tab.evaluate(() => [opener, document.referrer]), [null, '']);
    assert.deepEqual(await toldIn(page), { action: 'accept' });
  });
});

describe('signing in to an MCP server', () => {
  async function guarded(t, revision, headers = {}) {
    const server = await mcpServer(t, revision, { moor: () => said('"moored"') });
    const oauth = await guardWithOAuth(t, server.respond, headers);
    const site = await serveSite(t, {
      body: '<agent-chat src="/agent" persist persist-key="ada"></agent-chat><script type="module" src="setup"></script>',
      api: agent,
      routes: {
        '/setup': (_request, response) =>
          response
            .setHeader('content-type', 'text/javascript')
            .end(
              `document.querySelector('agent-chat').mcpServers = [{ url: '${oauth.url}', trusted: true, headers: { 'x-host': '1' } }]`,
            ),
      },
    });
    const page = await open(site.url, { bypassCSP: true, expected: /status of 40[013]/ });
    const button = page.getByRole('button', { name: `Sign in to ${new URL(oauth.url).host}` });
    const choose = async (name) => {
      const [popup] = await Promise.all([page.context().waitForEvent('page'), button.click()]);
      await popup.getByRole('link', { name }).click({ noWaitAfter: true });
      return popup;
    };
    const isReady = () =>
      page.waitForFunction(() => {
        const [group] = document.querySelector('agent-chat').toolbox.groups;
        return group?.status === 'ready' && !group.signIn;
      });
    const posts = (path) =>
      oauth.requests.filter(({ method, originalUrl }) => method === 'POST' && originalUrl === path);
    return { ...oauth, server, page, button, choose, isReady, posts };
  }

  it('registers, signs in, renews, outlasts a reload, keeps people apart and signs out', async (t) => {
    const { page, button, choose, isReady, posts, provider, requests, server } = await guarded(t, 2025);
    await button.waitFor();
    assert.equal(posts('/register').length, 0);
    const popup = await choose('Allow');
    await isReady();
    await eventually(() => popup.isClosed());
    provider.tokens.clear();
    await say(page, 'Moor', null);
    await seen(page, 'moored');
    assert.deepEqual(
      posts('/token').map(({ body }) => body.grant_type),
      ['authorization_code', 'refresh_token'],
    );
    assert.equal(server.sent('tools/call').length, 1);

    await statusIs(page, 'idle');
    const transcript = await page.evaluate(() => document.querySelector('agent-chat').store.getTranscript());
    const inTheOpen = JSON.stringify([transcript, requests.map(({ originalUrl }) => originalUrl)]);
    assert.ok(!provider.issued.some((token) => inTheOpen.includes(token)));
    assert.ok(requests.every(({ originalUrl, headers }) => originalUrl === '/mcp' || !headers['x-host']));

    await page.reload();
    await isReady();
    const setKey = (key) =>
      page.evaluate((given) => void (document.querySelector('agent-chat').persistKey = given), key);
    await setKey('bo');
    await button.waitFor();
    await setKey('ada');
    await isReady();
    await press(page, 'Tools');
    await press(page, 'Sign out');
    await page.getByRole('button', { name: 'Sign in', exact: true }).waitFor();
    await eventually(() => !provider.tokens.size && !provider.refreshTokens.size);
    assert.ok(!(await page.evaluate(() => JSON.stringify(sessionStorage))).includes('oauth'));
  });

  it('sends no cookie to an address that the server names', async (t) => {
    const refuse = (_request, response) =>
      response.writeHead(401, { 'www-authenticate': `Bearer resource_metadata="${site.url}account"` }).end();
    const body = '<agent-chat src="/agent" mcp="/mcp"></agent-chat>';
    const site = await serveSite(t, {
      body,
      routes: { '/mcp': refuse },
      api: (_, response) => response.writeHead(404).end(),
    });
    const page = await open(site.url, { expected: /status of 40[14]/ });
    await page.evaluate(`document.cookie = 'user=ada'`);
    const [{ headers }] = await Promise.all([
      site.nextRequest('/account'),
      page.getByRole('button', { name: /^Sign in to/ }).click(),
    ]);
    assert.equal(headers.cookie, undefined);
  });

  it('takes no code with another state, reports a refusal, and works under an opener policy', async (t) => {
    const given = await guarded(t, 2026, { 'cross-origin-opener-policy': 'same-origin' });
    const { page, button, choose, isReady, posts, provider, requiredScopes } = given;
    const stale = await choose('Stale');
    await eventually(() => stale.isClosed());
    await choose('Refuse');
    await page.getByRole('alert').getByText('Could not sign in.').waitFor();
    assert.equal(posts('/token').length, 0);
    await choose('Allow');
    await isReady();

    requiredScopes.push('write');
    await say(page, 'Moor', null);
    await seen(page, 'The user has to sign in');
    await choose('Allow');
    await isReady();
    assert.deepEqual([...provider.tokens.values()].at(-1).scopes, ['read', 'write']);

    await page.evaluate(() => document.querySelector('agent-chat').clearHistory());
    await button.waitFor();
  });
});
