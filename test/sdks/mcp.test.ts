import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { AgentClient } from '../../src/entries/core.js';
import '../../src/entries/extras/mcp.js';
import { backend, partsOf, reply } from '../support/backend.js';
import { agUi } from '../support/frames.js';
import { eventually, listen, mcpServer, PIXEL, said } from './mcp-servers.js';

const RECORDINGS = new URL('../../../shared/fixtures/streams/mcp/', import.meta.url);
const BERGEN = { place: 'Bergen' };

const chunk = (delta, finish_reason) => ({ choices: [{ index: 0, delta, finish_reason }] });

/** A client whose model makes the calls that `call` is given, and answers any result with a word. */
function chat(t, ...mcpServers) {
  const requests = [];
  let due = [];
  const fetch = async (_url, init) => {
    const count = requests.push(JSON.parse(init.body));
    const tool_calls = due.splice(0).map(([name, input = BERGEN], index) => ({
      index,
      id: `call_${count}_${index}`,
      function: { name, arguments: JSON.stringify(input) },
    }));
    return reply(tool_calls.length ? chunk({ tool_calls }, 'tool_calls') : chunk({ content: 'Done.' }, 'stop'));
  };
  const headers = { Authorization: 'Bearer for-the-agent', 'X-Agent': '1' };
  const client = new AgentClient({ src: 'http://agent.test/', protocol: 'openai-chat', fetch, headers, mcpServers });
  t.after(() => client.close());
  const calls = () => partsOf(client.store.getSnapshot().messages, 'tool');
  const group = () => client.toolbox.groups.at(-1);
  return {
    client,
    requests,
    calls,
    group,
    names: () => group()?.tools.map(({ name }) => name),
    last: () => calls().at(-1),
    told: () => requests.at(-1).messages.at(-1).content,
    call: (...wanted) => ((due = wanted), client.send('Go')),
    approve: () => client.respond(calls().at(-1).approval.id, { approved: true }),
  };
}

const isListening = ({ requests }) =>
  requests.some(({ method, body, isOpen }) => isOpen && (method === 'GET' || body?.method === 'subscriptions/listen'));

for (const revision of [2025, 2026]) {
  describe(`an MCP server of ${revision}`, () => {
    it('serves three turns: approved, denied and trusted', async (t) => {
      const ran = [];
      const server = await mcpServer(t, revision, {
        tides: ({ place }) => (ran.push(place), said(`High in ${place}`)),
      });
      const settings = { url: server.url, trusted: false };
      const { client, call, approve, last, told, requests } = chat(t, settings);

      assert.equal((await call(['tides', { place: '卑尔根' }])).status, 'waiting_confirmation');
      assert.deepEqual(requests[0].tools[0].function.parameters.required, ['place']);
      assert.deepEqual(ran, []);
      assert.equal((await approve()).status, 'completed');
      assert.deepEqual(last().output.content, said('High in 卑尔根').content);
      assert.equal(told(), 'High in 卑尔根');

      await call(['tides']);
      await client.respond(last().approval.id, { approved: false });
      assert.match(told(), /denied/);

      settings.trusted = ['tides'];
      assert.equal((await call(['tides', { place: 'Oslo' }])).status, 'completed');
      assert.deepEqual(ran, ['卑尔根', 'Oslo']);
      const version = server.sent('tools/call')[0].headers['mcp-protocol-version'];
      assert.equal(version, revision === 2025 ? '2025-11-25' : '2026-07-28');
    });

    it('gets its own headers, afresh, and none of the agent’s', async (t) => {
      const server = await mcpServer(t, revision, { tides: () => said('High') });
      let token = 'first';
      const { call } = chat(t, { url: server.url, trusted: true, headers: async () => ({ 'X-Token': token }) });
      await call(['tides']);
      token = 'second';
      await call(['tides']);
      assert.deepEqual(
        server.sent('tools/call').map(({ headers }) => headers['x-token']),
        ['first', 'second'],
      );
      assert.ok(
        server.requests.every(({ headers }) => headers['x-token'] && !headers.authorization && !headers['x-agent']),
      );
    });

    it('reports progress, and hears of Stop', async (t) => {
      let isCanceled = false;
      const slow = async (_input, { signal, report }) => {
        await report({ progress: 1, total: 4, message: 'Sounding' });
        await once(signal, 'abort');
        isCanceled = true;
        return said('Late');
      };
      const { client, call, last } = chat(t, { url: (await mcpServer(t, revision, { slow })).url, trusted: true });
      const run = call(['slow']);
      assert.deepEqual(await eventually(() => last()?.progress), { progress: 1, total: 4, message: 'Sounding' });
      client.stop();
      assert.equal((await run).status, 'interrupted');
      await eventually(() => isCanceled);
      assert.equal(last().status, 'canceled');
    });

    it('fails a call whose connection drops, and does not repeat it', async (t) => {
      const slow = (_input, { report }) => report({ progress: 1 }).then(() => new Promise(() => undefined));
      const server = await mcpServer(t, revision, { slow });
      const { call, last } = chat(t, { url: server.url, trusted: true });
      const run = call(['slow']);
      await eventually(() => last()?.progress);
      server.drop();
      await run;
      assert.equal(last().cause.code, 'cut_off');
      assert.equal(server.sent('tools/call').length, 1);
    });

    it('has its list read again after a change, also one made while the connection was down', async (t) => {
      const server = await mcpServer(t, revision, { tides: () => said('High') });
      const { client, names } = chat(t, { url: server.url });
      await client.toolbox.listed();
      await eventually(() => isListening(server));
      server.add('winds', () => said('Calm'));
      await eventually(() => names().includes('winds'));
      server.sessions?.clear();
      server.drop();
      server.add('waves', () => said('Low'));
      await eventually(() => names().includes('waves'));
    });

    it('fails a call for isError and for a result over the size limit', async (t) => {
      const tools = { full: () => ({ ...said('Mailbox is full'), isError: true }), big: () => said('x'.repeat(9000)) };
      const { client, call, last, told } = chat(t, { url: (await mcpServer(t, revision, tools)).url, trusted: true });
      client.store.limits = { eventSize: 8000 };
      await call(['full']);
      assert.deepEqual([last().status, told()], ['failed', 'Mailbox is full']);
      await call(['big']);
      assert.equal(last().cause.code, 'event_too_large');
    });

    it('is left with nothing open on close', async (t) => {
      const server = await mcpServer(t, revision, { tides: () => said('High') });
      const { client } = chat(t, { url: server.url });
      await client.toolbox.listed();
      await eventually(() => isListening(server));
      client.close();
      await eventually(() => server.requests.every(({ isOpen }) => !isOpen) && !server.sessions?.size);
      assert.deepEqual(client.toolbox.groups, []);
    });
  });
}

/** A 2025 server with no session, whose answers the test writes. */
const scripted = (t, answer) =>
  listen(t, (_request, { body }) => {
    if (body?.id === undefined) return new Response(null, { status: body ? 202 : 404 });
    const info = {
      protocolVersion: '2025-11-25',
      capabilities: { tools: {} },
      serverInfo: { name: 's', version: '1' },
    };
    if (body.method === 'server/discover') return new Response(null, { status: 400 });
    const result = body.method === 'initialize' ? info : answer(body.params ?? {}, body.method);
    return Response.json({ jsonrpc: '2.0', id: body.id, result });
  });
const listOf = (...names) => ({ tools: names.map((name) => ({ name, inputSchema: { type: 'object' } })) });

describe('MCP tools', () => {
  it('run once each after the server has lost the session', async (t) => {
    let runs = 0;
    const server = await mcpServer(t, 2025, { tides: () => said(`Run ${++runs}`) });
    const { client, call, calls } = chat(t, { url: server.url, trusted: true });
    await client.toolbox.listed();
    await eventually(() => isListening(server));
    server.sessions.clear();
    await call(['tides'], ['tides'], ['tides']);
    assert.deepEqual(
      calls()
        .map(({ outputText }) => outputText)
        .sort(),
      ['Run 1', 'Run 2', 'Run 3'],
    );
    assert.equal(server.sent('initialize').length, 2);
  });

  it('are listed past an empty cursor', async (t) => {
    const server = await scripted(t, ({ cursor }) => ({ ...listOf(cursor === '' ? 'b' : 'a'), nextCursor: '' }));
    const { client, names } = chat(t, { url: server.url });
    await client.toolbox.listed();
    assert.deepEqual(names(), ['a', 'b']);
  });

  it('are listed once each when the cursor loops', async (t) => {
    const next = { start: 'a', a: 'b', b: 'a' };
    const server = await scripted(t, ({ cursor = 'start' }) => ({
      ...listOf(cursor, 'same'),
      nextCursor: next[cursor],
    }));
    const { client, names } = chat(t, { url: server.url });
    await client.toolbox.listed();
    assert.deepEqual(names(), ['start', 'same', 'a', 'b']);
  });

  it('get distinct names that providers accept, and are called and trusted by their own', async (t) => {
    const own = ['files.read', 'files/read', '天气', '潮汐', '3d', 'x'.repeat(80), 'x'.repeat(81), 'mine'];
    const server = await scripted(t, ({ name }) => (name ? said(name) : listOf(...own)));
    const { client, names, call, calls } = chat(t, { url: server.url, trusted: own });
    client.options.tools = [{ name: 'mine', execute: () => 'page' }];
    await client.toolbox.listed();
    for (const name of names()) assert.match(name, /^[a-z_][\w-]{0,63}$/i);
    await call(...names().map((name) => [name]), ['mine']);
    assert.deepEqual(
      calls().map(({ outputText, output }) => outputText ?? output),
      [...own, 'page'],
    );
  });

  it('are not trusted by a string that contains their name', async (t) => {
    const server = await scripted(t, () => listOf('read'));
    assert.equal(
      (await chat(t, { url: server.url, trusted: 'read_only' }).call(['read'])).status,
      'waiting_confirmation',
    );
  });

  it('do not inherit the approval of another server’s tool that has gone', async (t) => {
    const first = await scripted(t, () => listOf('send'));
    const second = await scripted(t, ({ name }) => (name ? said('Sent') : listOf('send')));
    const { client, call, approve, last } = chat(t, { url: first.url }, { url: second.url });
    await call(['send']);
    client.options.mcpServers = [{ url: second.url }];
    await approve();
    assert.equal(last().cause.code, 'tool_gone');
    assert.deepEqual(second.sent('tools/call'), []);
  });

  it('stay off when their name changes', async (t) => {
    const [first, second] = [await scripted(t, () => listOf('send')), await scripted(t, () => listOf('send'))];
    const { client, names } = chat(t, { url: first.url }, { url: second.url });
    await client.toolbox.listed();
    client.toolbox.setOn('send_2', false);
    client.options.mcpServers = [{ url: second.url }];
    assert.deepEqual([await client.toolbox.declare(), names()], [[], ['send']]);
  });

  it('run for an approval that is restored before the server has listed them', async (t) => {
    const server = await mcpServer(t, 2026, { tides: () => said('High') });
    const [before, after] = [chat(t, { url: server.url }), chat(t, { url: server.url })];
    await before.call(['tides']);
    after.client.restore(before.client.store.getTranscript());
    assert.equal((await after.approve()).status, 'completed');
    assert.equal(after.told(), 'High');
  });

  it('have their results checked against patterns that backtrack', async (t) => {
    const schema = { type: 'object', properties: { text: { pattern: '^(\\w+\\s?)*$' } } };
    const tools = [{ name: 'echo', inputSchema: schema, outputSchema: schema }];
    let text = 'a'.repeat(100);
    const server = await scripted(t, ({ name }) => (name ? { content: [], structuredContent: { text } } : { tools }));
    const { call, last } = chat(t, { url: server.url, trusted: true });
    await call(['echo']);
    assert.equal(last().status, 'completed');
    text += '!';
    const again = chat(t, { url: server.url, trusted: true });
    await again.call(['echo']);
    assert.match(again.last().error, /text: Does not match its pattern/);
  });

  it('keep binary content out of the model’s text in every protocol, and in the transcript', async (t) => {
    const content = [
      { type: 'text', text: 'A chart' },
      { type: 'image', mimeType: 'image/png', data: PIXEL, annotations: { audience: ['user'] } },
      { type: 'audio', mimeType: 'audio/wav', data: PIXEL },
      { type: 'resource', resource: { uri: 'file:///chart.bin', blob: `AAAA${PIXEL}` } },
    ];
    const server = await scripted(t, ({ name }) =>
      name ? { content, structuredContent: { depth: 41 } } : listOf('chart'),
    );
    const { client, call, last, requests } = chat(t, { url: server.url, trusted: true });
    await call(['chart']);
    assert.deepEqual(last().output.content, content);
    for (const protocol of ['ag-ui', 'ai-sdk', 'ai-sdk-v4', 'agent-runtime', 'openai-responses', 'anthropic']) {
      client.restore(client.store.getTranscript());
      client.options.protocol = protocol;
      await client.send('Again');
      const body = JSON.stringify(requests.at(-1));
      assert.match(body, /A chart.*image\/png, 70 bytes.*chart\.bin.*depth\\":41/, protocol);
      assert.ok(!body.includes(PIXEL), protocol);
    }
  });

  it('fail after stallTimeout of silence', async (t) => {
    const server = await mcpServer(t, 2026, { mute: () => new Promise(() => undefined) });
    const { client, call, last } = chat(t, { url: server.url, trusted: true });
    client.store.limits = { stallTimeout: 200 };
    assert.equal((await call(['mute'])).status, 'completed');
    assert.match(last().error, /timed out/);
  });

  it('keep their result when the agent’s server echoes the text that it was sent', async (t) => {
    const server = await scripted(t, ({ name }) => (name ? said('High') : listOf('tides')));
    const { client, last } = chat(t, { url: server.url, trusted: true });
    const echo = ({ body: { messages } }) =>
      reply(...agUi.start, { type: 'MESSAGES_SNAPSHOT', messages }, ...agUi.finish);
    const { fetch } = backend(reply(...agUi.start, ...agUi.call('c', 'tides', {}), ...agUi.finish), echo);
    Object.assign(client.options, { protocol: 'ag-ui', fetch });
    assert.equal((await client.send('Go')).status, 'completed');
    assert.deepEqual(last().output, said('High'));
  });

  it('are left out while their server fails, and come with reconnect()', async (t) => {
    let isUp = false;
    const real = await scripted(t, () => listOf('tides'));
    const server = await listen(t, (request, { method, body }) =>
      isUp ? fetch(real.url, { method, body: JSON.stringify(body) }) : new Response('<html>', { status: 401 }),
    );
    const { client, call, group, requests } = chat(t, { url: server.url });
    assert.equal((await call()).status, 'completed');
    assert.deepEqual([group().status, group().error.message], ['failed', 'The server answered with HTTP 401.']);
    isUp = true;
    client.toolbox.reconnect();
    await call();
    assert.deepEqual(
      requests.map(({ tools }) => tools?.length),
      [undefined, 1],
    );
  });

  it('stay the same array until something changes, with one server for two spellings of a URL', async (t) => {
    const server = await scripted(t, () => listOf('tides'));
    const { client } = chat(t, { url: '/mcp' });
    Object.assign(client.options, { baseURI: server.url, mcp: ` ${server.url},${server.url};\n` });
    await client.toolbox.listed();
    const { groups } = client.toolbox;
    client.toolbox.refresh();
    assert.equal(client.toolbox.groups, groups);
    assert.deepEqual(
      groups.map(({ url }) => url),
      [server.url],
    );
  });
});

describe('the MCP recordings', { skip: !existsSync(RECORDINGS) && '../shared is absent' }, () => {
  const read = (name) => readFileSync(new URL(name, RECORDINGS), 'utf8');
  for (const revision of [2025, 2026]) {
    it(`of ${revision} give their expected results`, async (t) => {
      const exchanges = JSON.parse(read(`${revision}.exchanges.json`));
      const keyOf = ({ method, body }) => `${method} ${body?.method} ${body?.params?.name} ${body?.params?.cursor}`;
      const server = await listen(t, (_request, seen) => {
        // A client calls only what is listed, so a listed tool stands in for the unknown one.
        const key =
          seen.body?.params?.arguments?.place === 'unknown' ? 'POST tools/call no_such undefined' : keyOf(seen);
        const { response } = exchanges.find(({ request }) => keyOf(request) === key) ?? { response: { status: 400 } };
        const ids = /("id"|"progressToken"):(\d+|"server-[^"]*")/g;
        const body = response.bodyFile && read(response.bodyFile).replace(ids, `$1:${JSON.stringify(seen.body?.id)}`);
        return new Response(
          body && ReadableStream.from(Array.from(Buffer.from(body), (byte) => Uint8Array.of(byte))),
          response,
        );
      });
      const { client, call, last, told } = chat(t, { url: server.url, trusted: true });
      const progress = [];
      client.store.onEvent((event) => event.type === 'tool-progress' && progress.push(event.progress.message));
      const files = exchanges.map(({ response }) => response.bodyFile).filter((file) => file?.includes('-call-'));
      assert.equal(files.length, revision === 2025 ? 4 : 1);
      for (const file of files) {
        const [{ name, input, output, error }] = JSON.parse(read(file.replace(/\..*/, '.expected.json'))).tools;
        await call(name === 'no_such' ? ['show_map', { place: 'unknown' }] : [name, input]);
        assert.deepEqual([last().output, last().error], [output, error], file);
        if (name === 'web_search') assert.equal(told(), output.content[0].text);
      }
      assert.deepEqual(progress, revision === 2025 ? ['Page 1', 'Page 2'] : []);
    });
  }
});
