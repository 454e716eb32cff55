import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { sse, streamOf } from '../../support/backend.js';
import { event, langGraph, named } from '../../support/langgraph.js';

const END = named('end', { status: 'success' });
const chunk = (fields, namespace = '', metadata = {}) =>
  named(`messages${namespace}`, [{ type: 'AIMessageChunk', id: 'a', content: '', ...fields }, metadata]);

const writing = (id, namespace, node, ...steps) =>
  [{ event: 'message-start', role: 'ai', id }, ...steps].map((data) => event('messages', data, namespace, node));
const whole = (index, content) => ({ event: 'content-block-finish', index, content });
const saying = (id, text, namespace = [], node = 'model') =>
  writing(id, namespace, node, whole(0, { type: 'text', text }), { event: 'message-finish' });
const calling = (id) => whole(id, { type: 'tool_call', id, name: 'research', args: {} });

async function play(options) {
  const chat = langGraph(options);
  return { ...chat, result: await chat.client.send('Hello') };
}

describe('the assistant', () => {
  const assistants = (...names) => ({ '/assistants/search': names.map((name) => ({ graph_id: name })) });
  for (const [title, options, expected] of [
    ['is the only graph', {}, 'only'],
    ['is `agent` among several', { routes: assistants('other', 'agent') }, 'agent'],
    [
      'is `agent` where they cannot be listed',
      { routes: { '/assistants/search': () => new Response(null, { status: 403 }) } },
      'agent',
    ],
    ['is the one in the URL', { src: 'http://agent.test/assistants/my%20graph/' }, 'my graph'],
  ]) {
    it(title, async () => {
      const chat = await play({ events: [], ...options });
      assert.equal(chat.sentTo('/commands')[0].params.assistant_id, expected);
    });
  }

  it('has to be named among several others', async () => {
    const { result, sentTo } = await play({ events: [], routes: assistants('a', 'b') });
    assert.match(result.error.message, /\/assistants\/NAME, with one of: a, b/);
    assert.deepEqual(sentTo('/commands'), []);
  });
});

describe('a request', () => {
  it('keeps the path and query of `src`, and a thread’s id stays one segment', async () => {
    const chat = langGraph({ events: [], src: 'http://agent.test/api/assistants/a?key=1' });
    chat.client.restore({ version: 1, id: '../b?c', messages: [], state: {} });
    await chat.client.send('Hello');
    assert.deepEqual(
      chat.requests.map(({ url }) => url),
      ['state', 'commands', 'stream/events', 'state'].map(
        (end) => `http://agent.test/api/threads/..%2Fb%3Fc/${end}?key=1`,
      ),
    );
    chat.client.restore({ version: 1, id: '..', messages: [], state: {} });
    assert.match((await chat.client.send('Hello')).error.message, /cannot be the id of a thread/);
  });

  it('has the host’s fields, the model and attachments', async () => {
    const chat = langGraph({ events: [], model: 'small', body: { config: { recursion_limit: 5 } } });
    const files = [
      { mediaType: 'image/png', url: 'data:image/png;base64,AA==' },
      { mediaType: 'application/pdf', name: 'a.pdf', url: 'data:application/pdf;base64,AA==' },
      { mediaType: 'text/plain', name: 'a.txt', url: 'data:text/plain;base64,SGk=' },
    ];
    await chat.client.send('Read', { files });
    const { config, input } = chat.sentTo('/commands')[0].params;
    assert.deepEqual(config, { recursion_limit: 5, configurable: { model: 'small' } });
    assert.deepEqual(input.messages[0].content, [
      { type: 'text', text: 'Read' },
      { type: 'image_url', image_url: { url: files[0].url } },
      {
        type: 'file',
        source_type: 'base64',
        data: 'AA==',
        mime_type: 'application/pdf',
        metadata: { filename: 'a.pdf' },
      },
      { type: 'text', text: 'a.txt:\nHi' },
    ]);
  });

  it('fails with the server’s words when its command is refused', async () => {
    const refusal = { type: 'error', error: 'invalid_argument', message: 'Bound to another assistant.' };
    const { result } = await play({ events: [], routes: { '/commands': refusal } });
    assert.deepEqual([result.error.code, result.error.message], [refusal.error, refusal.message]);
  });
});

describe('an answer', () => {
  const asking = (state, routes = {}) =>
    play({
      events: [event('input.requested', { interrupt_id: 'i', payload: { question: 'Where?' } })],
      routes: { '/state': () => Response.json(state), '/runs': [], ...routes },
    });
  const OPEN = { tasks: [{ interrupts: [{ id: 'i', value: { question: 'Where?' } }] }] };

  it('goes as a run’s input to a server that has restarted', async () => {
    const answer = ({ body }) =>
      Response.json(body.method === 'run.start' ? { type: 'success' } : { type: 'error', error: 'no_such_run' });
    const chat = await asking(OPEN, { '/commands': answer });
    assert.equal(chat.parts('question')[0].message, 'Where?');
    await chat.client.respond('i', { answer: 'Oslo' });
    assert.deepEqual(chat.sentTo('/commands').at(-1).params.input, { i: 'Oslo' });
  });

  it('is not sent once its interrupt has gone', async () => {
    const state = { ...OPEN };
    const chat = await asking(state);
    state.tasks = [];
    const { error } = await chat.client.respond('i', { answer: 'Oslo' });
    assert.deepEqual([error.code, chat.sentTo('/commands').length], ['approval_expired', 1]);
    assert.deepEqual(chat.store.getSnapshot().waiting, []);
  });
});

describe('the current stream', () => {
  it('gives reasoning, text, citations, pictures and the sum of the tokens', async () => {
    const finish = { event: 'message-finish', usage: { input_tokens: 10, output_tokens: 2 } };
    const annotations = [{ type: 'citation', url: 'https://example.com/', title: 'Example' }];
    const chat = await play({
      events: [
        ...writing(
          'a',
          [],
          'model',
          { event: 'content-block-delta', index: 0, delta: { type: 'reasoning-delta', reasoning: 'Hm' } },
          whole(0, { type: 'reasoning', reasoning: 'Hm.' }),
          { event: 'content-block-delta', index: 1, delta: { type: 'text-delta', text: 'Yes' } },
          whole(1, { type: 'text', text: 'Yes', annotations }),
          whole(2, { type: 'image', base64: 'AA==', mime_type: 'image/png' }),
          finish,
        ),
        ...writing('b', [], 'model', finish),
      ],
    });
    assert.deepEqual([chat.text('reasoning'), chat.text()], ['Hm.', 'Yes']);
    assert.deepEqual(
      chat.parts('source').map(({ url }) => url),
      ['https://example.com/'],
    );
    assert.equal(chat.parts('file')[0].url, 'data:image/png;base64,AA==');
    assert.deepEqual(chat.store.getTranscript().usage, { inputTokens: 20, outputTokens: 4, totalTokens: 24 });
    const counted = chat.store.getTranscript().messages.filter(({ usage }) => usage);
    assert.deepEqual(
      counted.map(({ usage, contextTokens }) => [usage.totalTokens, contextTokens]),
      [[24, 12]],
    );
  });

  it('leaves out what middleware says', async () => {
    const summary = saying('s', 'A summary', [], 'SummarizationMiddleware.before_model');
    assert.equal((await play({ events: [...summary, ...saying('a', 'Hi')] })).text(), 'Hi');
  });

  it('shows a message as the graph has rewritten it, and once if it has a new id', async () => {
    const messages = [
      { type: 'ai', id: 'a', content: 'Call [redacted]' },
      { type: 'ai', id: 'new', content: 'Bye' },
    ];
    const events = [event('values', { messages: [] }), ...saying('a', 'Call 555'), ...saying('b', 'Bye')];
    const chat = await play({ events: [...events, event('values', { messages })] });
    assert.equal(chat.text(), 'Call [redacted]Bye');
    assert.deepEqual(
      chat
        .messages()
        .slice(1)
        .map(({ id }) => id),
      ['a', 'new'],
    );
  });

  it('nests a subgraph in the call that is its cause', async () => {
    const cause = { type: 'toolCall', tool_call_id: 'second' };
    const chat = await play({
      events: [
        ...writing('a', [], 'model', calling('first'), calling('second')),
        event('lifecycle', { event: 'started', cause }, ['act:1']),
        ...saying('b', 'Found it', ['act:1']),
      ],
    });
    assert.deepEqual(
      chat.parts('tool').map(({ messages }) => messages?.[0].parts[0].text),
      [undefined, 'Found it'],
    );
  });

  it('asks for what follows the last event when it has closed early', async () => {
    const [start, ...rest] = saying('a', 'Hi');
    const streams = [[{ ...start, seq: 9 }], [...rest, event('lifecycle', { event: 'completed' })]];
    const chat = await play({ events: [], routes: { '/stream/events': () => streamOf([sse(...streams.shift())]) } });
    assert.deepEqual(
      chat.sentTo('/stream/events').map(({ since }) => since),
      [7, 9],
    );
    assert.deepEqual([chat.result.status, chat.text()], ['completed', 'Hi']);
  });

  it('ends as stopped when another client cancels the run', async () => {
    const { result } = await play({ events: [event('lifecycle', { event: 'interrupted' })] });
    assert.equal(result.status, 'interrupted');
  });

  it('passes over events that it cannot read', async () => {
    const odd = ['messages', 'tools', 'values', 'lifecycle', 'new'].flatMap((method) =>
      [null, 'text', [1], { messages: [null, 3] }].map((data) => event(method, data, ['a:1', 5])),
    );
    const chat = await play({ events: [{}, { method: 'values' }, ...odd, ...saying('a', 'Hi')] });
    assert.deepEqual([chat.result.status, chat.text()], ['completed', 'Hi']);
  });
});

describe('the older stream', () => {
  it('reads the chunks of Python and of Anthropic', async () => {
    const chat = await play({
      stream: [
        chunk({ content: [{ type: 'thinking', thinking: 'Hm.' }] }),
        chunk({ content: [{ type: 'text', text: 'Hi' }], usage_metadata: { input_tokens: 3, output_tokens: 0 } }),
        chunk({ tool_call_chunks: [{ index: 2, id: 'c', name: 'add', args: '{"a":' }] }),
        chunk({ tool_call_chunks: [{ index: 2, id: null, name: null, args: '1}' }] }),
        named('messages', [{ type: 'tool', tool_call_id: 'c', content: 'No', status: 'error' }, {}]),
        END,
      ],
    });
    const [{ input, status, error }] = chat.parts('tool');
    assert.deepEqual([chat.text('reasoning'), chat.text()], ['Hm.', 'Hi']);
    assert.deepEqual([input, status, error], [{ a: 1 }, 'failed', 'No']);
  });

  it('asks how a run ended when its stream just closes', async () => {
    const stream = [named('metadata', { run_id: 'r' }), chunk({ content: 'Hi' })];
    for (const [status, expected] of [
      ['success', 'completed'],
      ['error', 'failed'],
      ['interrupted', 'interrupted'],
    ])
      assert.equal((await play({ stream, routes: { '/runs/r': { status } } })).result.status, expected);
  });

  it('is cut off when it closes before it has named its run', async () => {
    assert.equal((await play({ stream: [chunk({ content: 'Hi' })] })).result.error.code, 'cut_off');
  });
});
