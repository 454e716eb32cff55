import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import axeCore from 'axe-core';
import { behindMiddleware, exampleServer, MIME_TYPE, tidesServer, URI } from '../sdks/mcp-apps.js';
import { listen } from '../sdks/mcp-servers.js';
import { appIn, connectedApp, openStream, request, serveApps, sse } from '../support/app-site.js';
import { press, say, seen, statusIs, useBrowser } from '../support/browser.js';
import { agUi, aiSdk } from '../support/frames.js';

const TRUSTED = { mcpServers: [{ url: '/mcp', trusted: true }] };
const BERGEN = { place: 'Bergen' };
const REFUSALS = /Content Security Policy|sandboxed|Unsafe attempt|Failed to fetch/;

const hear = async (frame, name) =>
  (await frame.waitForFunction(`heard.findLast(([name]) => name === '${name}')?.[1]`)).jsonValue();
const call = (frame, name, input: object = BERGEN) => request(frame, 'callServerTool', { name, arguments: input });
const textOf = ({ content }) => content[0].text;

async function assertAccessible(page) {
  await page.evaluate(axeCore.source);
  const audit = `axe.run(chat, { iframes: false }).then(({ violations }) => violations.map(({ id }) => id))`;
  assert.deepEqual(await page.evaluate(audit), []);
}

describe('MCP Apps', () => {
  const open = useBrowser();

  async function showTides(t, { csp = undefined, tool = 'tides', ...options }) {
    const server = await tidesServer(t, csp);
    const site = await serveApps(t, server, options);
    const page = await open(site.url, { expected: options.expected });
    await say(page, `Call ${tool}`, null);
    if (options.settings.mcp) await press(page, 'Approve');
    await seen(page, 'Done.');
    return { server, site, page, frame: await connectedApp(page) };
  }

  it('show the official examples, which call their tools, under the strict policy', async (t) => {
    const names = ['basic-vanillajs', 'budget-allocator', 'cohort-heatmap', 'scenario-modeler'];
    const servers = await Promise.all(names.map((name) => exampleServer(t, name)));
    const mcpServers = names.map((name) => ({ url: `/${name}`, trusted: true }));
    const routes = Object.fromEntries(names.map((name, index) => [`/${name}`, servers[index].respond]));
    const settings = { mcpServers, sandboxSrc: '/sandbox.html' };
    const page = await open((await serveApps(t, servers[0], { settings, routes, isStrict: true })).url, {
      expected: /status of 40[05]/,
    });
    const show = async (tool, text) => {
      await page.evaluate(`chat.threads.open().then(() => chat.send('Call ${tool} {}'))`);
      await page.locator('body > iframe').waitFor({ state: 'detached' });
      await appIn(page).getByText(text).first().waitFor();
      return appIn(page);
    };

    const basic = await show('get-time', /^\d{4}-\d\d-\d\dT/);
    const first = await basic.locator('#server-time').textContent();
    await basic.getByRole('button', { name: 'Get Server Time' }).click();
    await basic.getByText(first).waitFor({ state: 'detached' });

    await show('get-budget-data', 'Marketing');

    const heatmap = await show('get-cohort-data', '100');
    const asked = page.waitForResponse((response) => /"revenue"/.test(response.request().postData() ?? ''));
    await heatmap.locator('select').first().selectOption('revenue');
    await asked;

    const modeler = await show('get-scenario-data', 'Starting MRR');
    await modeler.locator('option', { hasText: 'Bootstrapped' }).waitFor({ state: 'attached' });

    // The budget and the modeler draw the result of the agent's call, and have no code that makes one of their own.
    const called = servers.map((server) => server.calls().map(([name]) => name));
    assert.deepEqual(called, [
      ['get-time', 'get-time'],
      ['get-budget-data'],
      ['get-cohort-data', 'get-cohort-data', 'get-cohort-data'],
      ['get-scenario-data'],
    ]);
  });

  it('tell an app of its call and its surroundings, and keep its source from the model', async (t) => {
    const { page, frame, site, server } = await showTides(t, { settings: TRUSTED });
    assert.deepEqual(await hear(frame, 'toolinput'), { arguments: BERGEN });
    assert.deepEqual((await hear(frame, 'toolresult')).structuredContent, { height: 2 });
    assert.deepEqual(
      site.bodies[0].tools.map(({ name }) => name),
      ['tides', 'erase', 'inline'],
    );
    assert.match(JSON.stringify(server.requests[0].body), /io.modelcontextprotocol\/ui/);

    await page.evaluate(`chat.theme = 'dark'`);
    await frame.waitForFunction(
      `app.getHostContext().styles.variables['--color-text-primary'] === 'rgb(237, 237, 240)'`,
    );
    assert.equal(await frame.evaluate('app.getHostContext().theme'), 'dark');
    await frame.evaluate(`document.body.style.height = '50000px'`);
    await frame.waitForFunction('innerHeight === app.getHostContext().containerDimensions.maxHeight');
    await frame.evaluate(`document.body.style.height = ''`);

    await frame.getByRole('button', { name: 'Enlarge' }).click();
    await page.getByRole('dialog', { name: 'Tides' }).waitFor();
    await frame.waitForFunction(`app.getHostContext().displayMode === 'fullscreen' && innerWidth === 1280`);
    await assertAccessible(page);
    await page.keyboard.press('Escape');
    await frame.waitForFunction(`app.getHostContext().displayMode === 'inline'`);
    assert.deepEqual(await request(frame, 'requestDisplayMode', { mode: 'fullscreen' }), { mode: 'inline' });

    await request(frame, 'updateModelContext', { content: [{ type: 'text', text: 'Low tide is chosen' }] });
    await say(page, 'Call inline');
    await press(page, 'Open app');
    await page.locator('iframe').nth(1).waitFor();
    const inline = await connectedApp(page);
    assert.equal(site.bodies.at(-1).context[0].value, 'Low tide is chosen');
    assert.doesNotMatch(JSON.stringify(site.bodies), /<h1>/);
    await press(page, 'Details');
    await page.locator('tool-call-card').getByText('Here').waitFor();
    assert.equal(await page.getByText('<h1>').count(), 0);
    // A result can be forged, so the trust in its server does not pass to an app inside one.
    const unasked = call(inline, 'refresh');
    await press(page, 'Deny');
    assert.match(await unasked, /denied/);
  });

  it('stream the input, and say when the call is stopped', async (t) => {
    const [start] = agUi.call('c', 'tides', {});
    const api = (_, response) =>
      openStream(response).write(
        sse([...agUi.start, start, { type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: '{"place":"Ber' }]),
      );
    const page = await open((await serveApps(t, await tidesServer(t), { settings: TRUSTED, api })).url);
    await say(page, 'Go', null);
    const frame = await connectedApp(page);
    assert.deepEqual(await hear(frame, 'toolinputpartial'), { arguments: { place: 'Ber' } });
    await press(page, 'Stop');
    assert.deepEqual(await hear(frame, 'toolcancelled'), { reason: 'canceled' });
    assert.equal(await frame.evaluate(`heard.some(([name]) => name === 'toolinput')`), false);
  });

  it('ask before each tool, message and link of an app', async (t) => {
    const settings = { mcp: '/mcp', alwaysAllow: true };
    const { page, frame, server, site } = await showTides(t, { settings, entry: 'agent-ui-elements.lazy.js' });
    assert.match(await call(frame, 'erase'), /may not call/);
    assert.match(await call(frame, 'refresh', { place: 1 }), /place/);

    const [approved, denied] = [call(frame, 'refresh', { place: 'Oslo' }), call(frame, 'refresh', { place: 'Oslo' })];
    await page.getByRole('group', { name: 'Allow the app to use Refresh?' }).getByText('Oslo').waitFor();
    await assertAccessible(page);
    await press(page, 'Approve');
    assert.equal(textOf(await approved), 'High tide at Oslo');
    await press(page, 'Deny');
    assert.match(await denied, /denied/);
    assert.deepEqual(server.calls(), [
      ['tides', BERGEN],
      ['refresh', { place: 'Oslo' }],
    ]);

    const both = Promise.all([call(frame, 'refresh'), call(frame, 'refresh')]);
    await page.getByRole('checkbox', { name: 'Always allow' }).check();
    await press(page, 'Approve');
    await both;
    await press(page, 'Details');
    await press(page, 'Revoke');

    assert.deepEqual(await request(frame, 'openLink', { url: 'javascript:alert(1)' }), { isError: true });
    await frame.getByRole('link').click();
    assert.equal(await page.getByRole('link', { name: 'Open link' }).getAttribute('href'), 'https://example.com/tides');
    await press(page, 'Dismiss');
    assert.equal(page.context().pages().length, 1);

    const sent = request(frame, 'sendMessage', { role: 'user', content: [{ type: 'text', text: 'Book it' }] });
    await page
      .getByRole('group', { name: /Send this message/ })
      .getByText('Book it')
      .waitFor();
    assert.equal(site.bodies.length, 2);
    await press(page, 'Send message');
    assert.deepEqual(await sent, {});
    await page.locator('[part~=bubble]').getByText('Book it').waitFor();

    const flood = frame.evaluate(`Promise.any(Array.from({ length: 50 }, (_, index) =>
      app.callServerTool({ name: 'refresh', arguments: { place: 'x' } }, { signal: (window.canceler ??= new AbortController()).signal })
        .then(() => Promise.reject(), ({ message }) => message)))`);
    assert.match(await flood, /many requests/);
    await page.getByRole('button', { name: 'Approve' }).waitFor();
    await frame.evaluate('canceler.abort()');
    await page.getByRole('button', { name: 'Approve' }).waitFor({ state: 'detached' });
    assert.equal(server.calls().length, 4);
  });

  it('hide nothing that the user is asked, or that the model is told', async (t) => {
    const csp = { connectDomains: ['https://tiles.example'] };
    const { page, frame, site } = await showTides(t, { csp, settings: TRUSTED });
    await statusIs(page, 'idle');
    await request(frame, 'updateModelContext', { content: [{ type: 'text', text: 'Low tide' }] });
    await page.getByText('Shared with the assistant').waitFor();
    await page.getByText('does not let the app reach tiles.example').waitFor();

    await frame.getByRole('button', { name: 'Enlarge' }).click();
    const dialog = page.getByRole('dialog', { name: 'Tides' });
    const booked = call(frame, 'book');
    await dialog.getByLabel('Quay').fill('North');
    await assertAccessible(page);
    await press(page, 'Submit');
    assert.deepEqual(JSON.parse(textOf(await booked)), { action: 'accept', content: { quay: 'North' } });
    assert.deepEqual(await page.evaluate(`chat.store.getParts('question')`), []);

    const text = `Erase all.${'\n'.repeat(80)}Thanks${'\n.'.repeat(80)}`;
    const sent = request(frame, 'sendMessage', { role: 'user', content: [{ type: 'text', text }] });
    const prompt = dialog.getByRole('group', { name: /Send this message/ });
    const shown = prompt.getByText('Erase all.');
    assert.match(await shown.textContent(), /^Erase all\.\n\nThanks/);
    const [box, start, button] = await Promise.all(
      [prompt, shown, prompt.getByText('Send message')].map((one) => one.boundingBox()),
    );
    assert.ok(start.y > box.y && box.y + box.height <= 720 && button.y > box.y + box.height);
    await press(page, 'Send message');
    await sent;
    await dialog.waitFor({ state: 'detached' });
    await page.waitForFunction(`chat.status === 'idle' && chat.store.getParts('text').length === 4`);
    assert.equal(site.bodies.at(-1).context[0].value, 'Low tide');

    // The agent gives the call the same id again.
    await page.evaluate(`chat.regenerate(chat.getTranscript().messages[1].id)`);
    assert.deepEqual(site.bodies.at(-1).context, []);
  });

  it('neither start for a tool that is off, nor call one', async (t) => {
    const { page, frame, server } = await showTides(t, { settings: TRUSTED });
    await statusIs(page, 'idle');
    await page.evaluate(`chat.toolbox.setOn('tides', false)`);
    assert.match(await call(frame, 'tides'), /turned/);
    await page.evaluate(`chat.send('Call tides')`);
    await page.locator('tool-call-card').nth(1).getByText('Bergen').last().waitFor();
    assert.equal(await page.locator('.app').count(), 1);
    assert.deepEqual([server.calls().length, server.sent('resources/read').length], [1, 1]);
  });

  it('come back after a reload and a recycled row, and hear of their end', async (t) => {
    const { page, server } = await showTides(t, { settings: TRUSTED, entry: 'agent-ui-elements.lazy.js' });
    await statusIs(page, 'idle');
    await page.evaluate('chat.threads.save()');
    await page.reload();
    assert.equal(textOf(await hear(await connectedApp(page), 'toolresult')), 'High tide at Bergen');

    const tornDown = page.waitForResponse((response) => /teardown/.test(response.request().postData() ?? ''));
    await page.evaluate(`{
      const { messages, ...rest } = chat.getTranscript();
      const more = Array.from({ length: 400 }, (_, index) =>
        ({ id: 'x' + index, role: index % 2 ? 'assistant' : 'user', status: 'completed', parts: [{ type: 'text', text: 'More' }] }));
      chat.restore({ ...rest, messages: [...messages, ...more] });
    }`);
    await tornDown;
    const scrollTo = async (edge, state) => {
      await page.locator('[part~=message]').last().click();
      await page.keyboard.press(edge);
      await page.locator('iframe').waitFor({ state });
    };
    await page.locator('body > iframe').waitFor({ state: 'detached' });
    await scrollTo('Home', 'attached');
    await (
      await connectedApp(page)
    ).evaluate(
      `parent.postMessage({ jsonrpc: '2.0', method: 'ui/set-view-state', params: { state: { day: 3 } } }, '*'), app.request({ method: 'ping' })`,
    );
    await scrollTo('End', 'detached');
    await scrollTo('Home', 'attached');
    const frame = await connectedApp(page);
    assert.deepEqual(await frame.evaluate('app.getHostContext().viewState'), { day: 3 });
    assert.equal(textOf(await hear(frame, 'toolresult')), 'High tide at Bergen');
    assert.equal(server.calls().filter(([name]) => name === 'tides').length, 1);
  });

  it('come through the middleware of AG-UI', async (t) => {
    const server = await tidesServer(t);
    const api = behindMiddleware(server.url, ({ messages }) => [
      ...agUi.start,
      ...(messages.at(-1).role === 'user' ? agUi.call('c', 'tides', BERGEN) : []),
      ...agUi.finish,
    ]);
    const page = await open((await serveApps(t, server, { api })).url);
    await say(page, 'Go');
    const frame = await connectedApp(page);
    assert.deepEqual(await hear(frame, 'toolinput'), { arguments: BERGEN });
    assert.equal(textOf(await hear(frame, 'toolresult')), 'High tide at Bergen');
    const refreshed = call(frame, 'refresh', { place: 'Oslo' });
    await press(page, 'Approve');
    assert.equal(textOf(await refreshed), 'High tide at Oslo');
    assert.equal(await page.locator('[part~=bubble]').count(), 1);

    // The middleware will not say which tools are the model's alone, so only the user can stop such a call.
    const __proxiedMCPRequest = { serverId: 'coast', method: 'tools/list' };
    const listed = await page.request.post(new URL('/agent', page.url()).href, {
      data: { forwardedProps: { __proxiedMCPRequest } },
    });
    assert.match(await listed.text(), /method not allowed/);
    const erased = call(frame, 'erase');
    await press(page, 'Deny');
    assert.match(await erased, /denied/);
    assert.deepEqual(
      server.calls().map(([name]) => name),
      ['tides', 'refresh'],
    );
    await press(page, 'Details');
    await page.getByText('toolInput').waitFor();
  });

  it('come from the AI SDK, whose model reads their context in the next message', async (t) => {
    const server = await tidesServer(t);
    const [input] = aiSdk.call('c', 'coast_tides', BERGEN);
    const toolMetadata = { app: { resourceUri: URI, mimeType: MIME_TYPE } };
    const events = [{ ...input, toolMetadata, dynamic: true }, ...aiSdk.result('c', { height: 3 })];
    const api = ({ messages }, response) =>
      openStream(response).end(sse([...aiSdk.start, ...(messages[1] ? aiSdk.text('Done.') : events), ...aiSdk.finish]));
    const site = await serveApps(t, server, { api, settings: { protocol: 'ai-sdk', ...TRUSTED } });
    const page = await open(site.url);
    await say(page, 'Go');
    const frame = await connectedApp(page);
    assert.deepEqual((await hear(frame, 'toolresult')).structuredContent, { height: 3 });
    await call(frame, 'refresh');
    assert.deepEqual(server.calls(), [['refresh', BERGEN]]);
    await request(frame, 'updateModelContext', { structuredContent: { day: 3 } });
    await say(page, 'And then?');
    await seen(page, 'Done.');
    assert.match(site.bodies[1].messages.at(-1).parts.at(-1).text, /From the app .*day\\":3/);
  });

  it('wait for a press where no server is known, and say when the page policy stops them', async (t) => {
    const resource = { uri: URI, mimeType: MIME_TYPE, text: '<h1>Hello</h1>' };
    const result = JSON.stringify({ content: [{ type: 'resource', resource }] });
    const events = [...agUi.start, ...agUi.call('c', 'fetch', {}), ...agUi.result('c', result), ...agUi.finish];
    const api = (_, response) => openStream(response).end(sse(events));
    const page = await open((await serveApps(t, {}, { api, isStrict: true })).url, { expected: REFUSALS });
    await say(page, 'Go');
    await page.getByText('This result holds an app.').waitFor();
    assert.equal(await page.locator('iframe').count(), 0);
    await press(page, 'Open app');
    await page.getByText('This app cannot run on this page.').waitFor();
    assert.equal(await page.getByText('<h1>').count(), 0);
  });

  it('wait for a press whatever a restored call claims, and again when its code is another', async (t) => {
    const { page } = await showTides(t, { settings: TRUSTED });
    await statusIs(page, 'idle');
    const restore = async (claim, words) => {
      const resource = { uri: URI, mimeType: MIME_TYPE, text: `<h1>${words}</h1>` };
      const output = { content: [{ type: 'resource', resource }] };
      const parts = [{ type: 'tool', id: 'c', name: 'inline', status: 'completed', input: {}, output, ...claim }];
      const messages = [{ id: 'a', role: 'assistant', status: 'completed', parts }];
      await page.evaluate(`chat.restore({ ...chat.getTranscript(), messages: ${JSON.stringify(messages)} })`);
      await page.getByText('This result holds an app.').waitFor();
      await page.locator('iframe').waitFor({ state: 'detached' });
      await press(page, 'Open app');
      await appIn(page).getByText(words).waitFor();
    };
    await restore({ wire: { toolMetadata: { app: { resourceUri: 'ui://other' } } } }, 'One');
    await restore({ inPage: true }, 'Two');
  });

  for (const isStrict of [false, true]) {
    it(`keep an app from the page and the network, ${isStrict ? 'with' : 'without'} sandbox-src`, async (t) => {
      const answer = () => new Response('', { headers: { 'access-control-allow-origin': '*' } });
      const [allowed, undeclared, refused] = await Promise.all([1, 2, 3].map(() => listen(t, answer)));
      const [good, bad, unlisted] = [allowed, undeclared, refused].map(({ url }) => new URL(url).origin);
      const smuggled = [`${good}; img-src *`, `${good} ${bad}`, '*', 'http:', `${good}"><img src="${bad}">`];
      const csp = { connectDomains: [good, unlisted, ...smuggled], resourceDomains: smuggled, frameDomains: smuggled };
      const settings = { ...TRUSTED, appHosts: `${good} ${bad}`, sandboxSrc: isStrict ? '/sandbox.html' : '' };
      const { page, frame, site } = await showTides(t, { csp, settings, isStrict, expected: REFUSALS });
      const [before, own] = [site.requests.length, site.url];
      const attempts = {
        page: 'top.document.title',
        outerFrame: 'parent.document.title',
        storage: 'localStorage.length',
        database: 'indexedDB.open("x")',
        cookies: 'document.cookie',
        topNavigation: `top.location = '${bad}'`,
        outerNavigation: `parent.location = '${bad}'`,
        popup: `open('${bad}').closed`,
        webRtc: 'new RTCPeerConnection()',
        allowed: `fetch('${good}')`,
        undeclared: `fetch('${bad}')`,
        unlisted: `fetch('${unlisted}')`,
        own: `fetch('${own}', { mode: 'no-cors' })`,
      };
      const worked = [];
      for (const [name, code] of Object.entries(attempts))
        if (await frame.evaluate(`(async () => ${code})().then(() => true, () => false)`)) worked.push(name);
      assert.deepEqual(worked, ['allowed']);

      const markup = `<img src="${bad}"><link rel="prefetch" href="${bad}"><link rel="stylesheet" href="${bad}"><iframe src="${bad}"></iframe>
        <iframe srcdoc="<script>parent.postMessage('ran', '*')</script>"></iframe><form action="${bad}" method="post"></form>`;
      await frame.evaluate(`addEventListener('message', ({ data }) => (window.hasRun ||= data === 'ran'));
        document.body.insertAdjacentHTML('beforeend', ${JSON.stringify(markup)});
        navigator.sendBeacon('${bad}');
        fetch('${good}')`);
      assert.equal(await frame.evaluate(`window.hasRun || Boolean(document.querySelector('[srcdoc]'))`), false);
      await page.getByText('This page does not let the app reach 127.0.0.1').waitFor();
      const leave = async (code) => {
        await (await connectedApp(page)).evaluate(`setTimeout(() => { ${code} })`);
        await page.getByText('This app has closed.').waitFor();
        await page.locator('iframe').waitFor({ state: 'detached' });
        await press(page, 'Open app');
      };
      await leave('document.forms[0].submit()');
      await leave(`location = '${good}'`);
      await leave(`for (let count = 0; count < 20000; count++) parent.postMessage({}, '*')`);
      assert.deepEqual(
        [allowed, undeclared, refused].map(({ requests }) => requests.length),
        [2, 0, 0],
      );
      assert.ok(!site.requests.slice(before).includes('/'));
    });
  }
});
