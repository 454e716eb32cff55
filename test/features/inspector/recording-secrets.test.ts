import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Recorder, replay } from '../../../src/entries/core.js';
import { redactUrls } from '../../../src/features/inspector/redact.js';
import { reply } from '../../support/backend.js';
import { connect } from '../../support/client.js';
import {
  agUi,
  aiSdk,
  aiSdkV4,
  ALL_PROTOCOLS,
  anthropic,
  block,
  chunk,
  openAiChat,
  PROTOCOLS,
} from '../../support/frames.js';

// Nothing else in a recording has these letters, so one that is left over shows.
const SECRET = /[ÆÐÞ]/;
const TEXT = 'See https://me:sÆÐÞ@db.test/a?monkey=banana&api_key=ÞÐÆÞ&page=2 now';
const CLEAN = 'See https://db.test/a?monkey=banana&api_key=…&page=2 now';
const SIZES = [1, 2, 3, 5, 7, 11, 19, 100];

const cut = (text, size) => text.match(new RegExp(`.{1,${size}}`, 'g'));

async function exported(wire, frames, limits) {
  const { client, store } = connect(wire, reply(...wire.start, ...frames, ...wire.finish));
  const recorder = new Recorder(store, limits);
  await client.send('Go');
  const file = JSON.stringify(recorder.getRecording());
  assert.doesNotMatch(file, SECRET);
  const { messages } = replay(file, { speed: Infinity }).store.getTranscript();
  return messages.slice(1).flatMap(({ parts }) => parts.filter(({ type }) => type !== 'marker' && type !== 'task'));
}

const texts = (parts) => parts.map(({ text }) => text);

const STREAMED_CALLS = [
  [
    agUi,
    (pieces) => [
      { type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'open' },
      ...pieces.map((delta) => ({ type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta })),
      { type: 'TOOL_CALL_END', toolCallId: 'c' },
    ],
  ],
  [
    openAiChat,
    ([first, ...rest]) => [
      chunk({ tool_calls: [{ index: 0, id: 'c', function: { name: 'open', arguments: first } }] }),
      ...rest.map((piece) => chunk({ tool_calls: [{ index: 0, function: { arguments: piece } }] })),
    ],
  ],
  [
    anthropic,
    (pieces) =>
      block(
        { type: 'tool_use', id: 'c', name: 'open', input: {} },
        ...pieces.map((piece) => ({ type: 'input_json_delta', partial_json: piece })),
      ),
  ],
];

describe('an exported recording', () => {
  for (const wire of ALL_PROTOCOLS) {
    it(`has no credential of text that ${wire.name} streamed in pieces`, async () => {
      for (const size of SIZES) {
        const frames = cut(TEXT, size).flatMap((piece) => wire.text(piece));
        assert.deepEqual(texts(await exported(wire, frames)), [CLEAN], `pieces of ${size}`);
      }
    });
  }

  for (const [wire, call] of STREAMED_CALLS) {
    it(`has none of a tool’s input on ${wire.name}, however its JSON is escaped`, async () => {
      const json = JSON.stringify({ url: TEXT });
      for (const text of [json, json.replaceAll('/', '\\/').replaceAll('&', '\\u0026')])
        for (const size of SIZES)
          assert.deepEqual((await exported(wire, call(cut(text, size))))[0].input, { url: CLEAN }, `pieces of ${size}`);
    });
  }

  for (const wire of PROTOCOLS) {
    it(`has none of an artifact on ${wire.name}`, async () => {
      for (const size of SIZES) {
        const [content, ...deltas] = cut(TEXT, size);
        const updates = [{ content }, ...deltas.map((delta) => ({ delta }))];
        const frames = updates.flatMap((update) => wire.carry('artifact', { id: 'a', ...update }));
        assert.equal((await exported(wire, frames))[0].content, CLEAN, `pieces of ${size}`);
      }
    });
  }

  it('has none of texts that are streamed side by side', async () => {
    const frames = cut(TEXT, 3).flatMap((delta) => [
      ...aiSdk.text(delta, 'a'),
      { type: 'reasoning-delta', id: 'a', delta },
      ...aiSdk.text(delta, 'b'),
    ]);
    assert.deepEqual(texts(await exported(aiSdk, frames)), [CLEAN, CLEAN, CLEAN]);
  });

  it('has none in frames that give no event, in copies within a frame, or in snapshots of growing text', async () => {
    const frames = cut(TEXT, 2).flatMap((content, index) => [
      { type: 'RAW', event: { data: { chunk: { content } } } },
      { type: 'UNKNOWN', delta: content },
      { ...agUi.text(content)[0], rawEvent: { token: content } },
      { type: 'STATE_SNAPSHOT', snapshot: { draft: TEXT.slice(0, 2 * index) } },
    ]);
    assert.deepEqual(texts(await exported(agUi, frames)), [CLEAN]);
  });

  it('has none wherever the dropped entries end', async () => {
    const text = cut(TEXT, 2).flatMap((piece) => agUi.text(piece));
    const call = STREAMED_CALLS[0][1](cut(JSON.stringify({ url: TEXT }), 2));
    for (let maxEntries = 1; maxEntries < 45; maxEntries++) {
      assert.match(
        texts(await exported(agUi, text, { maxEntries })).join(''),
        /db\.test\/a\?monkey=banana.*page=2 now$/,
      );
      await exported(agUi, call, { maxEntries });
    }
  });

  it('has no password of a text that broke off before the host', async () => {
    const frames = cut('See https://me:sÆÐÞ', 2).flatMap((piece) => agUi.text(piece));
    assert.deepEqual(texts(await exported(agUi, frames)), ['See https://me:…']);
  });

  it('keeps the text that follows one which ends in a secret', async () => {
    for (const wire of [agUi, aiSdk, aiSdkV4]) {
      const call = [...wire.call('c', 'open', {}), ...wire.result('c', 'ok')];
      const parts = await exported(wire, [...wire.text('https://a.test?token=Æ'), ...call, ...wire.text('Next', 'm2')]);
      assert.deepEqual(texts(parts), ['https://a.test?token=…', undefined, 'Next']);
    }
  });
});

describe('the secrets of a URL', () => {
  it('are told by the last word of their name', () => {
    const names = 'key api_key API-KEY apikey subscriptionKey X-Amz-Signature sig accesstoken user[password] pwd';
    for (const name of names.split(' '))
      for (const before of ['?', '?a=1&', '?a=1&amp;', '#', '?next=/b?'])
        assert.equal(redactUrls(`/a${before}${name}=x/y&b=2`), `/a${before}${name}=…&b=2`);
  });

  it('are removed at any length', () => {
    assert.equal(redactUrls(`/a?sig=${'x'.repeat(10_000_000)}`), '/a?sig=…');
  });

  it('are known by any name that ends in "key", and a cut password by any first character', () => {
    for (const name of ['userkey', 'wskey', 'MAPKey', 'oauth'])
      assert.equal(redactUrls(`/a?${name}=s`), `/a?${name}=…`);
    assert.equal(redactUrls('"https://me:5secret"'), '"https://me:…"');
  });

  it('are not seen in ordinary text', () => {
    const innocent = [
      '/a?monkey=banana&TURKEY=1&Hockey=2&bypass=3&keyword=4&author=5',
      'key=value me@example.com',
      'https://example.com/@me',
      'http://localhost:3000',
      'http://host:port',
      'http://[fe80::abcd]',
      'docker://alpine:latest',
      'oci://nginx:latest',
      'at://did:plc:abc',
    ];
    assert.deepEqual(innocent.map(redactUrls), innocent);
  });
});
