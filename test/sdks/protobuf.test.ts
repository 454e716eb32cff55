import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { EventEncoder } from '@ag-ui/encoder';
import '../../src/entries/extras/protobuf.js';
import { streamOf } from '../support/backend.js';
import { connect, summarise } from '../support/client.js';
import { serve } from './loopback.js';

const TYPE = 'application/vnd.ag-ui.event+proto';
const RECORDING = new URL('../../../shared/fixtures/streams/ag-ui/protobuf.bin', import.meta.url);

const encoder = new EventEncoder({ accept: TYPE });
const run = { threadId: 't', runId: 'r' };
const words = (messageId, delta) => [
  { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' },
  { type: 'TEXT_MESSAGE_CONTENT', messageId, delta },
  { type: 'TEXT_MESSAGE_END', messageId },
];
const START = [{ type: 'RUN_STARTED', ...run }, ...words('m', 'Bergen 港')].map((event) => encoder.encodeBinary(event));
const FINISH = encoder.encodeBinary({ type: 'RUN_FINISHED', ...run });

async function play(chunks, limits?) {
  const chat = connect('ag-ui', streamOf(chunks, { headers: { 'content-type': TYPE } }));
  chat.store.limits = limits;
  const { error } = await chat.client.send('Hello');
  return { ...chat, outcome: [chat.text(), error?.code] };
}

describe('AG-UI in protobuf', () => {
  it(
    'gives the recording’s result, cut at any byte',
    { skip: !existsSync(RECORDING) && '../shared is absent' },
    async () => {
      const bytes = readFileSync(RECORDING);
      const expected = JSON.parse(readFileSync(new URL('protobuf.expected.json', RECORDING), 'utf8'));
      const halves = Array.from({ length: 100 }, (_, at) => [bytes.subarray(0, at), bytes.subarray(at)]);
      for (const chunks of [Array.from(bytes, (byte) => Uint8Array.of(byte)), ...halves]) {
        const { store } = await play(chunks);
        assert.deepEqual(summarise(store.getTranscript(), store.getSnapshot().error), expected);
      }
    },
  );

  it('is cut off wherever the last frame ends early, and keeps the text', async () => {
    for (let length = 0; length < FINISH.length; length++) {
      assert.deepEqual((await play([...START, FINISH.subarray(0, length)])).outcome, ['Bergen 港', 'cut_off']);
    }
  });

  it('refuses a frame over the limit by its length alone', async () => {
    const { outcome } = await play([...START, Uint8Array.of(0, 0, 4, 1)], { eventSize: 1024 });
    assert.deepEqual(outcome, ['Bergen 港', 'event_too_large']);
  });

  it('skips an empty frame and an event from a later version, and fails on broken bytes', async () => {
    const later = Uint8Array.of(0, 0, 0, 3, 0xe2, 0x12, 0);
    assert.deepEqual((await play([...START, new Uint8Array(4), later, FINISH])).outcome, ['Bergen 港', undefined]);
    const { outcome } = await play([...START, Uint8Array.of(0, 0, 0, 2, 255, 255), FINISH]);
    assert.deepEqual(outcome, ['Bergen 港', 'bad_protobuf']);
  });

  it('goes three turns with a page tool against the official encoder', async (t) => {
    const { client, text, calls } = await serve(t, 'ag-ui', ({ threadId, runId, messages }, response, request) => {
      const chosen = new EventEncoder({ accept: request.headers.accept });
      assert.equal(chosen.getContentType(), TYPE);
      const { content } = messages.at(-1);
      const call = [
        { type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'double' },
        { type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: '{"value":21}' },
        { type: 'TOOL_CALL_END', toolCallId: 'c' },
      ];
      const events = content === 'two' ? call : words(runId, `${content};`);
      response.writeHead(200, { 'content-type': TYPE });
      for (const event of [
        { type: 'RUN_STARTED', threadId, runId },
        ...events,
        { type: 'RUN_FINISHED', threadId, runId },
      ]) {
        response.write(chosen.encodeBinary(event));
      }
      response.end();
    });
    Object.assign(client.options, {
      headers: { Accept: TYPE },
      tools: [{ name: 'double', execute: ({ value }) => value * 2 }],
    });
    for (const message of ['one', 'two', 'three']) assert.equal((await client.send(message)).status, 'completed');
    assert.deepEqual([text(), calls()[0].output], ['one;42;three;', 42]);
  });
});
