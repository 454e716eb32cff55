import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as core from '../../src/entries/core.js';
import { agUi, type FrameDecoder, type Protocol, register } from '../../src/entries/extend.js';
import { reply, streamOf } from '../support/backend.js';
import { connect } from '../support/client.js';
import * as frames from '../support/frames.js';

const FINISH = { type: 'run-end', status: 'completed' } as const;
const words: Protocol = {
  encode: () => ({}),
  recognises: (frame) => 'word' in frame,
  createDecoder: () => ({ decode: ({ word }) => [{ type: 'text-delta', text: String(word) }, FINISH] }),
};

describe('a registered protocol', () => {
  it('works for a client that was made before it, in any letter case and with any separators', async (t) => {
    const chat = connect('My Words', reply({ word: 'Hi' }));
    assert.match(
      (await chat.client.send('Hello')).error.message,
      /no protocol "My Words". Use one of: a2a, acp, langgraph, ag-ui, ai-sdk, agent-runtime, ai-sdk-v4, openai-chat, openai-responses, anthropic\.$/,
    );
    t.after(register({ protocols: { my_words: words } }));
    assert.equal((await chat.client.retry()).status, 'completed');
    assert.equal(chat.text(), 'Hi');
  });

  it('replaces a built-in one, however it spells the name', async (t) => {
    t.after(register({ protocols: { AGUI: words } }));
    const chat = connect('ag-ui', reply({ word: 'Hi' }));
    await chat.client.send('Hello');
    assert.equal(chat.text(), 'Hi');
  });

  it('is named when its response comes to another protocol', async (t) => {
    t.after(register({ protocols: { words } }));
    const { error } = await connect('ag-ui', reply({ word: 'Hi' })).client.send('Hello');
    assert.match(error.message, /protocol="words"/);
  });
});

describe('a built-in protocol', () => {
  it('is exported from core and from the toolkit', async () => {
    const extend = await import('../../src/entries/extend.js');
    for (const name of ['agUi', 'aiSdk', 'aiSdkV4', 'agentRuntime', 'openAiChat', 'openAiResponses', 'anthropic']) {
      assert.equal(extend[name], core[name]);
      assert.equal(typeof core[name].importMessages, 'function', name);
    }
  });

  it('can be wrapped', async (t) => {
    const wrapped: Protocol = {
      ...agUi,
      encode: (request) => ({ input: agUi.encode(request) }),
      createDecoder(request, limits) {
        const inner = agUi.createDecoder(request, limits);
        return { decode: ({ payload }) => inner.decode(Object(payload)) };
      },
    };
    t.after(register({ protocols: { wrapped } }));
    const { start, text, finish } = frames.agUi;
    const chat = connect('wrapped', reply(...[...start, ...text('Hi'), ...finish].map((payload) => ({ payload }))));
    chat.client.importMessages('wrapped', [{ role: 'user', content: 'Earlier' }]);
    assert.equal((await chat.client.send('Hello')).status, 'completed');
    assert.equal(chat.text(), 'Hi');
    assert.deepEqual(
      chat.requests[0].body.input.messages.map(({ content }) => content),
      ['Earlier', 'Hello'],
    );
  });
});

describe('the frames that a decoder gets', () => {
  const BODY = [
    'event: messages\ndata: [{"content":"Hi"},{}]\nid: 7',
    'data: null',
    'data: "text"',
    'data: 0',
    'event: token\ndata: plain words',
    'event: ping\ndata:',
    'event: end\ndata: {"last":true}',
    '',
  ].join('\n\n');
  const using = (decoder, body = BODY) =>
    connect({ encode: () => ({}), createDecoder: () => decoder }, streamOf([body]));

  it('are all of them, whole, with decodeFrame', async () => {
    const seen = [];
    const decoder: FrameDecoder = { decodeFrame: (frame) => (seen.push(frame), frame.event === 'end' ? [FINISH] : []) };
    assert.equal((await using(decoder).client.send('Hello')).status, 'completed');
    assert.deepEqual(JSON.parse(JSON.stringify(seen)), [
      { event: 'messages', id: '7', data: [{ content: 'Hi' }, {}], text: '[{"content":"Hi"},{}]' },
      { data: null, text: 'null' },
      { data: 'text', text: '"text"' },
      { data: 0, text: '0' },
      { event: 'token', text: 'plain words' },
      { event: 'ping', text: '' },
      { event: 'end', data: { last: true }, text: '{"last":true}' },
    ]);
  });

  it('are only objects, and nothing beside them, with decode', async () => {
    const seen = [];
    await using({ decode: (...given) => (seen.push(given), [FINISH]) }).client.send('Hello');
    assert.deepEqual(seen, [[{ last: true }]]);
  });

  it('fail the run if they are errors or broken, unless decodeFrame gives events for them', async () => {
    for (const [body, message] of [
      ['event: error\ndata: {"message":"Down"}\n\n', /^Down$/],
      ['data: {"error":"Down"}\n\n', /^Down$/],
      ['data: {"a\n\n', /not valid JSON/],
    ]) {
      assert.match((await using({ decodeFrame: () => [] }, body).client.send('Hello')).error.message, message);
      assert.equal((await using({ decodeFrame: () => [FINISH] }, body).client.send('Hello')).status, 'completed');
    }
  });
});
