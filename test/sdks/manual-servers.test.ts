import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { describe, it } from 'node:test';
import { AgentClient } from '../../src/entries/core.js';
import { partsOf, textIn, until } from '../support/backend.js';
import { MAIL } from '../support/frames.js';
import { samplesIn } from '../support/samples.js';
import { outline, startProvider } from './provider.js';

const COMPLETED = { status: 'completed' };
const KEY = 'key-of-the-stand-in';

const MAILING = { call: { name: 'send_mail', input: MAIL }, result: /^call_1: Sent to team@example.com$/, asks: true };
const TIMING = { call: { name: 'get_time', input: { timeZone: 'UTC' } }, result: /^call_1: It is \d/ };
const PAGES = {
  'ag-ui.md': { ...TIMING, inPage: true },
  'agent-runtime.md': MAILING,
  'ai-sdk.md': MAILING,
  'anthropic.md': { ...TIMING, inPage: true, isProxy: true },
  'langchain.md': TIMING,
  'openai.md': { ...TIMING, inPage: true, isProxy: true },
};

/** Runs a server's source, which finds this folder's packages and none of the caller's environment. */
async function startServer(t, source, provider) {
  const env = {
    PORT: '0',
    MODEL: 'stand-in',
    OPENAI_API_KEY: KEY,
    OPENAI_BASE_URL: `${provider}/v1`,
    ANTHROPIC_API_KEY: KEY,
    ANTHROPIC_BASE_URL: provider,
  };
  const child = spawn(process.execPath, ['--input-type=module'], { cwd: new URL('.', import.meta.url), env });
  t.after(() => child.kill());
  child.stdin.end(source);
  let errors = '';
  child.stderr.on('data', (data) => (errors += data));
  return new Promise((resolve, reject) => {
    child.stdout.once('data', (line) => resolve(String(line).trim()));
    child.once('close', () => reject(new Error(errors)));
  });
}

async function goesThreeTurns({ client, messages, provider }, { call, result, asks }) {
  provider.steps.push({ text: 'First.' }, { call }, { text: 'Second.' }, { text: 'Third.' });
  assert.deepEqual(await client.send('One'), COMPLETED);
  assert.deepEqual(await (asks ? sendAndAnswer(client, 'Two', { approved: true }) : client.send('Two')), COMPLETED);
  assert.deepEqual(await client.send('Three'), COMPLETED);
  const calls = partsOf(messages(), 'tool').map(({ name, input, status }) => ({ name, input, status }));
  assert.deepEqual([textIn(messages()), calls], ['First.Second.Third.', [{ ...call, ...COMPLETED }]]);

  const [resumed, last] = provider.requests.slice(2).map(({ body }) => outline(body));
  assert.match(last[4], result);
  assert.deepEqual(last.toSpliced(4, 1), ['One', 'First.', 'Two', 'calls call_1', 'Second.', 'Three']);
  assert.deepEqual(resumed, last.slice(0, 5));
  for (const { headers, body } of provider.requests) {
    const offered = body.tools.map((tool) => (tool.function ?? tool).name);
    assert.deepEqual([headers.authorization, body.model, offered], [`Bearer ${KEY}`, 'stand-in', [call.name]]);
  }
}

async function sendAndAnswer(client, text, answer) {
  void client.send(text);
  const { waiting, error } = await until(client.store, ({ status }) => /waiting|error/.test(status));
  assert.ifError(error);
  return client.respond(waiting[0].approval.id, answer);
}

async function tellsOfDenial({ client, messages, provider }, { call }) {
  provider.steps.push({ call }, { text: 'Not sent.' });
  assert.deepEqual(await sendAndAnswer(client, 'One', { approved: false, reason: 'Not now' }), COMPLETED);
  assert.equal(partsOf(messages(), 'tool')[0].status, 'denied');
  assert.match(outline(provider.requests.at(-1).body).at(-1), /^call_1: .*Not now/);
}

async function stopsTheModel({ client, messages, provider }) {
  let closed;
  provider.steps.push((response, opening) => {
    closed = once(response, 'close');
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(opening('Half'));
  });
  void client.send('One');
  await until(client.store, () => textIn(messages()));
  client.stop();
  await closed;
  provider.steps.push({ text: ' and more' });
  assert.deepEqual([await client.send('Two'), textIn(messages())], [COMPLETED, 'Half and more']);
}

async function turnsOffBuffering({ client, provider }) {
  let headers;
  client.options.fetch = async (url, init) => {
    const response = await fetch(url, init);
    headers = response.headers;
    return response;
  };
  provider.steps.push({ text: 'Now.' });
  assert.deepEqual([await client.send('One'), headers.get('x-accel-buffering')], [COMPLETED, 'no']);
}

async function outlivesRefusal({ client, provider }) {
  provider.steps.push((response) => response.writeHead(400).end('{"error":{"message":"No such model"}}'));
  assert.equal((await client.send('One')).status, 'failed');
  provider.steps.push({ text: 'Now.' });
  assert.deepEqual(await client.retry(), COMPLETED);
}

async function keepsItsLimits({ client, provider }, { call }) {
  const body = { tools: [{ type: 'web_search' }], n: 9 };
  Object.assign(client.options, { model: 'costly', maxTokens: 99_999, body });
  provider.steps.push((response) => response.writeHead(429, { 'retry-after': '7' }).end('{}'));
  assert.equal((await client.send('One')).error.retryAfter, 7);
  const sent = JSON.stringify(provider.requests[0].body);
  assert.doesNotMatch(sent, /costly|99999|web_search|"n"/);
  assert.match(sent, new RegExp(call.name));
  assert.match(sent, /tokens":4096/);
}

/** test/backends runs the servers of these pages. */
const FRAMEWORKS = ['a2a.md', 'acp.md', 'langgraph.md', 'langgraph-ag-ui.md', 'mastra.md', 'openai-agents.md'];
const pages = readdirSync(new URL('../../docs/backends/', import.meta.url)).filter(
  (page) => !FRAMEWORKS.includes(page),
);

describe('the servers of the manual', { concurrency: 2, timeout: 120_000 }, () => {
  for (const page of pages) {
    it(page, { concurrency: 1 }, async (t) => {
      const [path, expected] = [`backends/${page}`, PAGES[page]];
      const provider = await startProvider(t);
      const origin = await startServer(t, samplesIn(path, 'js', 'Server')[0], provider.origin);
      const checks = {
        'goes three turns with a tool call': goesThreeTurns,
        'stops the model on Stop': stopsTheModel,
        'tells a proxy not to buffer': turnsOffBuffering,
        'reports a refusal by the provider, and goes on': outlivesRefusal,
        ...(expected.asks && { 'tells the model of a denial': tellsOfDenial }),
        ...(expected.isProxy && { 'fixes the model and the limits, and passes on Retry-After': keepsItsLimits }),
      };
      const elements = samplesIn(path, 'html');
      assert.ok(elements.length);
      for (const html of elements) {
        const [, src, protocol] = /<agent-chat src="(.*?)" protocol="(.*?)">/.exec(html);
        for (const [name, check] of Object.entries(checks)) {
          await t.test(`${protocol}: ${name}`, async (t) => {
            const client = new AgentClient({ src: origin + src, protocol });
            t.after(() => client.close());
            provider.steps.length = provider.requests.length = 0;
            if (expected.inPage) {
              const [script] = samplesIn(path, 'js', 'A tool in the page');
              new Function('document', script)({ querySelector: () => client.options });
            }
            await check({ client, provider, messages: () => client.store.getSnapshot().messages }, expected);
          });
        }
      }
    });
  }
});
