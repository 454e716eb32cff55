import assert from 'node:assert/strict';
import { once } from 'node:events';
import { it } from 'node:test';
import { sse } from '../../../test/support/backend.js';
import { press, seen, statusIs } from '../../../test/support/browser.js';
import { agentRuntime, agUi, aiSdk, ALL_PROTOCOLS, item, openAiResponses } from '../../../test/support/frames.js';
import { until } from './site.js';
import { agent, configure, KEY, PROXY, publish, say, saying, SETTINGS, site, stream, visit } from './world.js';

const FIXED = { proxy: true, key: KEY, model: 'fixed-model', instructions: 'House rules', max_tokens: 77 };
const asking = (content = 'Hi') => ({ threadId: 't', runId: 'r', messages: [{ id: 'u', role: 'user', content }] });

const post = (body = asking(), headers = {}, query = '') =>
  fetch(site.url + PROXY + query, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: typeof body === 'string' || body instanceof ReadableStream ? body : JSON.stringify(body),
    duplex: 'half',
    redirect: 'manual',
  });

/** The reply that the test writes bit by bit. */
const nextReply = () => new Promise((resolve) => agent.replies.push((response) => resolve(stream(response))));

const chatMessages = (body) => [body.messages[0].role, body.messages[0].content];
const SETTINGS_IN = {
  'ag-ui': (body) => [body.forwardedProps.model, body.forwardedProps.maxTokens, ...chatMessages(body)],
  'ai-sdk': (body) => [body.model, body.maxOutputTokens, 'system', body.system],
  'ai-sdk-v4': (body) => [body.model, body.maxTokens, ...chatMessages(body)],
  'agent-runtime': (body) => [body.model, body.max_tokens, ...chatMessages(body)],
  'openai-chat': (body) => [body.model, body.max_completion_tokens, ...chatMessages(body)],
  'openai-responses': (body) => [body.model, body.max_output_tokens, 'system', body.instructions],
  anthropic: (body) => [body.model, body.max_tokens, 'system', body.system],
};

/** A request with the word UNWANTED wherever a visitor might hope that it is read. */
function withOverrides(body) {
  const word = 'UNWANTED';
  const names =
    'model system instructions max_tokens max_completion_tokens max_output_tokens maxTokens n url stream tool_choice prompt previous_response_id mcp_servers Messages';
  const fields = Object.fromEntries(names.split(' ').map((name) => [name, word]));
  const address = `${agent.url}/${word}`;
  const files = [
    { type: 'file', mediaType: 'image/png', url: address, file: { file_id: word } },
    { type: 'image_url', image_url: { url: address } },
    { type: 'input_image', image_url: address },
    { type: 'image', source: { type: 'url', url: address, value: address } },
  ];
  const roles = ['system', 'developer', 'System', ' system', ['system'], true, undefined];
  const added = [
    ...roles.map((role) => ({ id: 's', role, content: word, parts: [{ type: 'text', text: word }] })),
    { id: 'f', role: 'user', content: files, parts: files },
    { type: 'item_reference', id: word },
  ];
  const list = body.input ? 'input' : 'messages';
  return {
    ...body,
    ...fields,
    tools: [{ name: word }],
    context: [{ description: word, value: word }],
    state: fields,
    forwardedProps: { ...fields, command: { update: fields } },
    [list]: [...added, ...body[list].map((message) => ({ ...message, Role: word, providerOptions: fields }))],
  };
}

const ORDER = { order: 7, options: {} };
const REVIEW = { actionRequests: [{ name: 'refund', args: ORDER }] };
const reviewing = [...agUi.call('c1', 'refund', ORDER), ...agUi.carry('on_interrupt', REVIEW), ...agUi.finish];
const mastraData = { runId: 'run', toolCallId: 'c1', toolName: 'refund', args: ORDER };

/** How frameworks ask for approval, what the user does, and a field of the answer that must arrive. */
const FRAMEWORKS = {
  'a call for a server that keeps nothing': [
    agUi,
    [...agUi.call('c1', 'refund', ORDER), ...agUi.ask('c1')],
    (page) => press(page, 'Approve'),
    /"toolCall":\{"callId":"c1"/,
  ],
  'LangChain’s decisions': [agUi, reviewing, (page) => press(page, 'Approve'), /"resume":\{"decisions"/],
  'the end of a review that the user passed over': [agUi, reviewing, (page) => say(page, 'No'), /"interruptAfter"/],
  'Mastra’s answer': [
    aiSdk,
    [...aiSdk.carry('tool-call-approval', mastraData), ...aiSdk.finish],
    (page) => press(page, 'Deny'),
    /"resumeData":\{"approved":false/,
  ],
};

function answerIn({ resume, forwardedProps: { command, interruptAfter } = {}, runId, toolCallId, resumeData }) {
  return { resume, command, interruptAfter, runId, toolCallId, resumeData };
}

export function proxyTests() {
  for (const protocol of ALL_PROTOCOLS) {
    it(`proxies ${protocol.name} with the server’s model, instructions and limit, whatever a visitor adds`, async () => {
      configure({ ...FIXED, protocol: protocol.name });
      agent.replies.push(saying('First answer', protocol), saying('Second answer', protocol));
      const page = await visit(publish('[agent_chat]'), { role: 'author' });
      await say(page, 'One 你好');
      await seen(page, 'First answer');
      const [sent] = await Promise.all([page.waitForRequest(/agent_ui_proxy/), say(page, 'Two')]);
      await seen(page, 'Second answer');
      const { headers, body } = agent.requests[1];
      assert.match(JSON.stringify(body), /One 你好.*First answer.*Two/);
      assert.deepEqual(SETTINGS_IN[protocol.name](body), ['fixed-model', 77, 'system', 'House rules']);
      assert.deepEqual([headers.authorization, headers.cookie], [`Bearer ${KEY}`, undefined]);
      assert.equal(headers['anthropic-version'], sent.headers()['anthropic-version']);

      const own = { authorization: 'UNWANTED', 'x-api-key': 'UNWANTED', 'x-extra': 'UNWANTED' };
      await (await post(withOverrides(sent.postDataJSON()), own, `&url=${agent.url}/UNWANTED`)).text();
      assert.deepEqual(agent.requests[2], agent.requests[1]);
    });
  }

  for (const protocol of [agUi, aiSdk, agentRuntime]) {
    it(`carries an approval in ${protocol.name} to the one URL`, async () => {
      configure({ ...FIXED, protocol: protocol.name });
      const frames = sse(...protocol.start, ...protocol.call('c1', 'refund', {}), ...protocol.ask('c1'));
      const result = [...protocol.start, ...protocol.result('c1', 'ok'), ...protocol.text('Refunded', 'm2')];
      agent.replies.push(
        (response) => stream(response).end(frames),
        (response) => stream(response).end(sse(...result, ...protocol.finish)),
      );
      const page = await visit(publish('[agent_chat]'));
      await say(page, 'Refund me', 'waiting_confirmation');
      await press(page, 'Approve');
      await seen(page, 'Refunded');
      assert.equal(agent.requests[1].path, '/agent');
      assert.match(JSON.stringify(agent.requests[1].body), /"approved":true/);
      if (protocol === aiSdk) assert.match(JSON.stringify(agent.requests[1].body), /"input":\{\}/);
    });
  }

  for (const [name, [protocol, frames, act, field]] of Object.entries(FRAMEWORKS)) {
    it(`carries ${name} as the client sent it`, async () => {
      configure({ ...FIXED, protocol: protocol.name });
      const ask = (response) => stream(response).end(sse(...protocol.start, ...frames));
      agent.replies.push(ask, saying('Done', protocol));
      const page = await visit(publish('[agent_chat]'));
      await say(page, 'Refund me', 'waiting_confirmation');
      const [response] = await Promise.all([page.waitForResponse(/agent_ui_proxy/), act(page)]);
      assert.match(JSON.stringify(agent.requests[1].body), field);
      assert.deepEqual(answerIn(agent.requests[1].body), answerIn(response.request().postDataJSON()));
    });
  }

  it('shows each piece before the agent sends the next, and hangs up after Stop', async () => {
    configure(FIXED);
    const page = await visit(publish('[agent_chat]'));
    const [reply] = await Promise.all([nextReply(), say(page, 'Go', '')]);
    reply.write(sse(...agUi.start));
    for (const word of ['alpha', 'beta']) {
      reply.write(sse(...agUi.text(`${word} `)));
      await seen(page, word);
    }
    await press(page, 'Stop');
    await statusIs(page, 'idle');
    await until(() => reply.destroyed || !reply.write(sse(...agUi.text('more'))), 'the proxy hung up');
    assert.equal(agent.requests.length, 1);
  });

  it('keeps the key out of a reply that repeats it, even across chunks', async () => {
    configure(FIXED);
    const [opened, pending] = [nextReply(), post()];
    const reply = await opened;
    reply.write(`data: ${KEY.slice(0, 9)}`);
    const response = await pending;
    reply.end(`${KEY.slice(9)} ${KEY.replace('/', '\\/')} sk-`);
    assert.equal(await response.text(), 'data: [hidden] [hidden] sk-');
  });

  it('passes on no redirect, error text, page or header of the agent’s, and tells the administrator', async () => {
    for (const [status, type] of [
      [302, 'text/plain'],
      [307, 'text/plain'],
      [200, 'text/html'],
      [401, 'application/json'],
    ]) {
      configure(FIXED);
      const headers = { 'content-type': type, location: `${agent.url}/moved`, 'set-cookie': 'a=b', 'x-key': KEY };
      agent.replies.push((response) => response.writeHead(status, headers).end(`<b>Bad key ${KEY}`));
      const response = await post();
      assert.equal(response.status, 502);
      assert.doesNotMatch(JSON.stringify([...response.headers]) + (await response.text()), /sk-test|moved|a=b|Bad/);
      assert.equal(agent.requests.length, 1);
    }
    await (await visit(SETTINGS, { role: 'administrator' })).getByText('HTTP 401 <b>Bad key [hidden]').waitFor();
  });

  it('ends an endless error, and sends the request once', async () => {
    configure(FIXED);
    let closed;
    agent.replies.push((response) => {
      closed = once(response, 'close');
      response.writeHead(500).write('x'.repeat(100_000));
    });
    assert.equal((await post()).status, 502);
    await closed;
    assert.equal(agent.requests.length, 1);
  });

  it('refuses what is too large, malformed or from another site, and everything while it is off', async () => {
    configure({ ...FIXED, max_kb: 1 });
    const large = JSON.stringify(asking('x'.repeat(1024)));
    const refusals = [
      [413, post(large)],
      [413, post(new Blob([large]).stream())],
      [400, post('{"messages":')],
      [400, post('[]')],
      [400, post({ ...asking(), messages: 'Hi' })],
      [400, post(`{"a":${'['.repeat(300)}${']'.repeat(300)}}`)],
      [415, post(asking(), { 'content-type': 'text/plain' })],
      [403, post(asking(), { origin: 'https://other.example' })],
      [403, post(asking(), { origin: 'null' })],
      [403, post(asking(), { 'sec-fetch-site': 'same-site' })],
      [405, fetch(site.url + PROXY)],
    ];
    for (const [index, [status, response]] of refusals.entries())
      assert.equal((await response).status, status, `#${index}`);
    assert.deepEqual(agent.requests, []);
    await (await post(JSON.stringify(asking('half \ud83d, \\ud83d, PAIR')).replace('PAIR', '\\ud83d\\ude00'))).text();
    assert.equal(agent.requests[0].body.messages[1].content, 'half \ufffd, \\ud83d, 😀');
    configure({ ...FIXED, proxy: false });
    assert.equal((await post()).status, 404);
  });

  for (const limit of ['per_minute', 'per_day']) {
    it(`holds ${limit} against requests that arrive together`, async () => {
      await until(() => new Date().getSeconds() < 50, 'the window has room for the test');
      configure({ ...FIXED, per_minute: 100, day_share: 100, [limit]: 3 });
      const responses = await Promise.all(
        [...'01234567'].map((n) => post(asking(), { 'x-forwarded-for': `127.0.1.${n}` })),
      );
      assert.deepEqual(responses.map(({ status }) => status).sort(), [200, 200, 200, 429, 429, 429, 429, 429]);
      assert.equal(agent.requests.length, 3);
      assert.ok(responses.find(({ ok }) => !ok).headers.get('retry-after') > 0);
    });
  }

  it('leaves the rest of the day to others when one address has had its share', async () => {
    configure({ ...FIXED, per_minute: 100, per_day: 30 });
    const responses = await Promise.all([...'01234567'].map(() => post()));
    assert.deepEqual(responses.map(({ status }) => status).sort(), [200, 200, 200, 429, 429, 429, 429, 429]);
    const refused = responses.find(({ ok }) => !ok);
    assert.match(await refused.text(), /your limit for today/);
    assert.ok(refused.headers.get('retry-after') > 0);
    const spent = `return $wpdb->get_var("SELECT option_value FROM $wpdb->options WHERE option_name LIKE 'agent_ui_rate%site'");`;
    assert.equal(site.php(spent), '3');
  });

  it('gives an IPv6 /64 one share of the day and a /48 three, however the addresses change', () => {
    configure(FIXED);
    const passes = (pattern) =>
      site.php(`return count(array_filter(range(1, 50), function ($n) {
        $_SERVER['REMOTE_ADDR'] = sprintf('${pattern}', $n); return !AgentUiElements\\spend_share(100, 10); }));`);
    assert.deepEqual(['2001:db8:1::%d', '2001:db8:2:%d::1', '127.0.1.%d'].map(passes), [10, 30, 50]);
  });

  it('passes on the agent’s Retry-After, as seconds', async () => {
    const date = 'Mon, 01 Jan 2024 00:00:00 GMT';
    for (const [status, headers, expected] of [
      [429, { 'retry-after': '17' }, [429, '17']],
      [429, { 'retry-after': '1.5' }, [429, '2']],
      [503, { 'retry-after': 'Mon, 01 Jan 2024 00:02:00 GMT', date }, [502, '120']],
      [429, { 'retry-after': KEY }, [429, null]],
      [429, {}, [429, null]],
    ]) {
      configure(FIXED);
      agent.replies.push((response) => response.writeHead(status, headers).end('<p>Busy'.repeat(1000)));
      const response = await post();
      assert.deepEqual([response.status, response.headers.get('retry-after')], expected);
    }
  });

  it('keeps only signatures and the phase of a visitor’s provider metadata', async () => {
    configure({ ...FIXED, protocol: 'ai-sdk' });
    const kept = { anthropic: { signature: 's' }, google: { thoughtSignature: 't' }, openai: { phase: 'commentary' } };
    const given = {
      anthropic: { ...kept.anthropic, cacheControl: { type: 'ephemeral' } },
      google: { ...kept.google, signature: { nested: true } },
      openai: { ...kept.openai, itemId: 'msg_other' },
      other: { model: 'large' },
    };
    const call = { type: 'tool-find', toolCallId: 'c', state: 'output-available', input: {}, output: 1 };
    const parts = (metadata, more = {}) => [
      { type: 'text', text: 'a', providerMetadata: metadata },
      { type: 'reasoning', text: 'b', providerMetadata: metadata },
      { ...call, callProviderMetadata: metadata, resultProviderMetadata: metadata, ...more },
    ];
    const messages = [{ id: 'a', role: 'assistant', parts: parts(given, { providerExecuted: true }) }];
    await (await post({ id: 't', messages })).text();
    assert.deepEqual(agent.requests[0].body.messages[0].parts, parts(kept));
  });

  it('sends a Responses message back with its phase and without its id', async () => {
    configure({ ...FIXED, protocol: 'openai-responses' });
    const content = [{ type: 'output_text', text: 'Looking' }];
    const message = item({ type: 'message', id: 'msg_1', role: 'assistant', phase: 'commentary', content }, 0);
    const { start, text, finish } = openAiResponses;
    agent.replies.push(
      (response) => stream(response).end(sse(...start, message[0], ...text('Looking'), message[1], ...finish)),
      saying('Second answer', openAiResponses),
    );
    const page = await visit(publish('[agent_chat]'));
    await say(page, 'One');
    await seen(page, 'Looking');
    await say(page, 'Two');
    await seen(page, 'Second answer');
    assert.deepEqual(agent.requests[1].body.input[1], { role: 'assistant', content, phase: 'commentary' });
  });

  it('counts visitors apart, an IPv6 network as one, and drops old counters', () => {
    const names =
      site.php(`return array_map(function ($address) { $_SERVER['REMOTE_ADDR'] = $address; return AgentUiElements\\visitor(); },
      ['127.0.0.1', '127.0.0.2', '::ffff:127.0.0.1', '::ffff:127.0.0.2', '2001:db8::1', '2001:db8::2', '2001:db8:1::1']);`);
    assert.deepEqual(
      names.map((name) => names.indexOf(name)),
      [0, 1, 2, 3, 4, 4, 6],
    );
    const sweep = `add_option('agent_ui_rate_1700000000_old', 1, '', 'no'); AgentUiElements\\spend('new', 1, 60);
      return $wpdb->get_col("SELECT option_name FROM $wpdb->options WHERE option_name LIKE 'agent_ui_rate%old'");`;
    assert.deepEqual(site.php(sweep), []);
  });
}
