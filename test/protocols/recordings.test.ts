import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { streamOf } from '../support/backend.js';
import { connect, summarise } from '../support/client.js';
import { seeded } from '../support/seeded.js';

const OWN = new URL('../fixtures/streams/', import.meta.url);
const SHARED = new URL('../../../shared/fixtures/streams/', import.meta.url);

/** Whole; byte by byte, which cuts in all places at once; and in three pieces at seeded places. */
function* splits(bytes) {
  yield [bytes];
  yield Array.from(bytes, (byte) => Uint8Array.of(byte));
  const place = fc.noBias(fc.integer({ min: 1, max: bytes.length - 1 }));
  for (const places of fc.sample(fc.tuple(place, place), seeded(12))) {
    const [a, b] = places.sort((x, y) => x - y);
    yield [bytes.subarray(0, a), bytes.subarray(a, b), bytes.subarray(b)];
  }
}

function assertHolds({ store }, expected) {
  const actual = summarise(store.getTranscript(), store.getSnapshot().error);
  if (expected.error === true) actual.error &&= true;
  assert.deepEqual(actual, expected);
}

/** A request without what the client makes up: ids of its own, and the flag that a stored part is not transient. */
function meaningOf(request, body) {
  const { id: _id, threadId: _thread, runId: _run, ...rest } = structuredClone(request);
  if (rest.messageId) rest.messageId = rest.messageId === rest.messages.at(-1).id ? 'the last message' : 'another';
  for (const message of rest.messages) {
    if (!body.includes(`"${message.id}"`)) delete message.id;
    for (const part of message.parts ?? []) delete part.transient;
  }
  return rest;
}

/** Gives the decision that the recorded follow-up holds. */
async function sendAndDecide({ client, parts }, text, followUp) {
  const { approved, reason } = followUp.resume?.[0].payload ?? followUp.messages.at(-1).parts.at(-1).approval;
  assert.equal((await client.send(text)).status, 'waiting_confirmation');
  return client.respond(parts('tool').at(-1).approval.id, { approved, reason });
}

/** Has the page run the recorded call. Only AG-UI's request has a declaration of the tool. */
async function sendWithPageTool({ client }, text, { name, input, output }, declaration) {
  const inputs = [];
  client.options.tools = [{ name, ...declaration, execute: (given) => (inputs.push(given), output) }];
  const result = await client.send(text);
  assert.deepEqual(inputs, [input]);
  return result;
}

function describeFolder(folder, protocolOf) {
  const read = (name) => readFileSync(new URL(name, folder));
  const json = (name) => JSON.parse(read(name));
  const files = readdirSync(folder).filter((file) => /^[^.]+\.(sse|txt|body\.json)$/.test(file));
  assert.ok(files.length > 0);

  for (const file of files) {
    const [name, ending] = file.split('.');
    it(`${name}, whole and cut`, async () => {
      const expected = json(`${name}.expected.json`);
      for (const chunks of splits(read(file))) {
        const chat = connect(protocolOf(name), streamOf(chunks));
        await chat.client.send('Hello');
        assertHolds(chat, expected);
      }
    });

    if (!existsSync(new URL(`${name}.request.json`, folder))) continue;
    it(`${name}, answered and continued`, async () => {
      const [first, followUp] = [json(`${name}.request.json`), json(`${name}.followup.json`)];
      const body = read(file);
      const expected = json(`${name}.continued.expected.json`);
      const text = first.messages[0].content ?? first.messages[0].parts[0].text;
      for (const chunks of splits(read(`${name}.continued.${ending}`))) {
        const chat = connect(protocolOf(name), streamOf([body]), streamOf(chunks));
        const result = await (name === 'frontend-tool'
          ? sendWithPageTool(chat, text, expected.tools[0], first.tools?.[0])
          : sendAndDecide(chat, text, followUp));
        assert.deepEqual(result, { status: 'completed' });
        // The official client leaves the payload to the application. Ours also has the call, for the .NET server.
        const { id: callId, name: tool, input } = expected.tools[0];
        for (const { payload } of followUp.resume ?? []) payload.toolCall = { callId, name: tool, arguments: input };
        const sent = chat.requests.map((request) => meaningOf(request.body, body));
        assert.deepEqual(sent, [meaningOf(first, body), meaningOf(followUp, body)]);
        assertHolds(chat, expected);
      }
    });
  }
}

describe('variations among servers', () => describeFolder(new URL('quirks/', OWN), (name) => name.split('--')[0]));

// These were recorded from other projects, and so are kept outside this one.
for (const protocol of ['ag-ui', 'ai-sdk', 'ai-sdk-v4', 'openai-chat', 'openai-responses', 'anthropic']) {
  const skip = !existsSync(SHARED) && 'there is no ../shared/fixtures/streams';
  describe(`${protocol} recordings`, { skip }, () => describeFolder(new URL(`${protocol}/`, SHARED), () => protocol));
}

it('answers the recorded MCP approval of openai-responses', { skip: !existsSync(SHARED) }, async () => {
  const read = (ending) => readFileSync(new URL(`openai-responses/approval.${ending}`, SHARED));
  const followUp = JSON.parse(read('followup.json'));
  for (const chunks of splits(read('continued.sse'))) {
    const chat = connect('openai-responses', streamOf([read('sse')]), streamOf(chunks));
    Object.assign(chat.client.options, { model: followUp.model, history: 'new', body: { tools: followUp.tools } });
    assert.equal((await chat.client.send('Hello')).status, 'waiting_confirmation');
    const result = await chat.client.respond(chat.parts('tool')[0].approval.id, { approved: true });
    assert.deepEqual([result, chat.requests[1].body], [{ status: 'completed' }, followUp]);
    assertHolds(chat, JSON.parse(read('continued.expected.json')));
  }
});
