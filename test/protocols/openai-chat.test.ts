import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { play } from '../support/client.js';
import { chunk, openAiChat as p } from '../support/frames.js';
import { converse, FILES, STOPPED, threeTurns } from './conversations.js';

const hear = (...frames) =>
  converse(p.name)
    .say('Hi')
    .hear(...frames);
const piece = (labels, name, text) => chunk({ tool_calls: [{ ...labels, function: { name, arguments: text } }] });

describe('openai-chat: responses', () => {
  const habits = {
    'no ids': [piece({ index: 0 }, 'a', '{"n"'), piece({ index: 1 }, 'b', '{}'), piece({ index: 0 }, '', ':1}')],
    'one index for several ids': [
      piece({ index: 0, id: 'x' }, 'a', '{"n":1}'),
      piece({ index: 0, id: 'y' }, 'b', '{'),
      piece({ index: 0 }, null, '}'),
    ],
    'one id for several indexes': [
      piece({ index: 0, id: 'x' }, 'a', '{"n":1}'),
      piece({ index: 1, id: 'x' }, 'b', '{}'),
    ],
    'no indexes': [
      piece({ id: 'x' }, 'a', '{"n"'),
      piece({ id: 'y' }, 'b', '{'),
      piece({}, '', '}'),
      piece({ id: 'x' }, 'a', ':1}'),
    ],
    'no labels at all': [piece({}, 'a', '{"n"'), piece({}, '', ':1}'), piece({}, 'b', '')],
    'a new id on every piece': [
      piece({ index: 0, id: 'x' }, 'a', '{"n"'),
      piece({ index: 0, id: 'y' }, '', ':1}'),
      piece({ index: 1, id: 'z' }, 'b', ''),
    ],
    'a name that comes late': [
      piece({ index: 0, id: 'x' }, '', '{"n"'),
      piece({ index: 0 }, 'a', ':1}'),
      piece({ index: 1, id: 'y' }, 'b', ''),
    ],
    'arguments that are no string': [piece({ id: 'x' }, 'a', { n: 1 }), piece({ id: 'y' }, 'b', null)],
  };
  for (const [habit, pieces] of Object.entries(habits)) {
    it(`tells calls apart with ${habit}`, () => {
      const calls = hear(pieces, p.finish).parts('tool');
      assert.deepEqual(
        calls.map(({ name, input, status }) => [name, input, status]),
        [
          ['a', { n: 1 }, 'pending'],
          ['b', {}, 'pending'],
        ],
      );
      assert.notEqual(calls[0].id, calls[1].id);
    });
  }

  it('says why a response was cut short', () => {
    const cutBy = (frame) => hear(frame, p.finish).messages()[1].cutBy;
    assert.deepEqual(
      ['length', 'content_filter', 'stop'].map((reason) => cutBy(chunk({ content: 'a' }, reason))),
      ['length', 'filter', undefined],
    );
    const refused = hear(chunk({ refusal: 'No.' }), p.finish);
    assert.deepEqual([refused.text(), refused.messages()[1].cutBy], ['No.', 'filter']);
  });

  it('reads the usage that follows the end, and the model', async () => {
    const { store } = await play(
      p,
      { ...chunk({ reasoning: 'Hm' }, 'stop'), model: 'm' },
      { choices: [], usage: { prompt_tokens: 3, completion_tokens: 4 } },
    );
    const { usage, model, messages } = store.getSnapshot();
    assert.deepEqual(
      [usage, model, messages[1].parts[0].text],
      [{ inputTokens: 3, outputTokens: 4, totalTokens: 7 }, 'm', 'Hm'],
    );
  });

  it('takes [DONE] for the end of a response, but not for a response', async () => {
    assert.equal((await play(p, p.text('a'), '[DONE]')).result.status, 'completed');
    assert.equal((await play(p, '[DONE]')).result.error.code, 'cut_off');
  });

  it('fails for an error that stands beside choices', () => {
    assert.equal(hear({ ...chunk({}, 'error'), error: { message: 'Gone' } }).end.error.message, 'Gone');
  });

  it('shows the first choice only, and each cited page once', () => {
    const annotations = [{ type: 'url_citation', url_citation: { url: 'https://example.com/', title: 'A' } }];
    const chat = hear(
      { choices: [{ index: 1, delta: { content: 'other' } }] },
      chunk({ content: 'a', annotations }),
      chunk({ annotations }, 'stop'),
    );
    assert.deepEqual([chat.text(), chat.parts('source').map(({ title }) => title)], ['a', ['A']]);
  });
});

describe('openai-chat: requests', () => {
  const call = (id, text) => [{ id, type: 'function', function: { name: 'look', arguments: text } }];

  it('sends three turns with every call answered', () => {
    assert.deepEqual(threeTurns(p.name).request({ model: 'm', maxTokens: 9, instructions: 'Be brief' }), {
      model: 'm',
      stream: true,
      stream_options: { include_usage: true },
      max_completion_tokens: 9,
      messages: [
        { role: 'system', content: 'Be brief' },
        { role: 'user', content: 'One' },
        { role: 'assistant', content: null, reasoning_content: 'Hm', tool_calls: call('c1', '{"q": "a"}') },
        { role: 'tool', tool_call_id: 'c1', content: '{"at":7}' },
        { role: 'assistant', content: 'At 07:10.', reasoning_content: '' },
        { role: 'user', content: 'Two' },
        { role: 'assistant', content: null, reasoning_content: '', tool_calls: call('c2', '{"q":"b"}') },
        { role: 'tool', tool_call_id: 'c2', content: STOPPED },
        { role: 'user', content: 'Three' },
      ],
    });
  });

  it('keeps rounds apart, and text that follows a call in its round', () => {
    const chat = hear(p.call('a', 'look', {}), p.text('\n'), p.finish)
      .answer('a', 1)
      .hear(p.call('b', 'look', {}), p.finish);
    assert.deepEqual(
      chat.request().messages.map(({ role }) => role),
      ['user', 'assistant', 'tool', 'assistant', 'tool'],
    );
  });

  it('sends signatures back, and reasoning only to a server that may want it', () => {
    const detail = (fields) =>
      chunk({ reasoning: fields.text, reasoning_details: [{ type: 'reasoning.text', index: 0, ...fields }] });
    const extra = { google: { thought_signature: 'g' } };
    const chat = hear(
      detail({ text: 'H' }),
      detail({ text: 'm' }),
      detail({ signature: 's' }),
      piece({ id: 'c', extra_content: extra }, 'look', '{}'),
      p.finish,
    );
    assert.deepEqual(chat.request().messages[1], {
      role: 'assistant',
      content: null,
      tool_calls: [{ ...call('c', '{}')[0], extra_content: extra }],
      reasoning_details: [{ type: 'reasoning.text', index: 0, text: 'Hm', signature: 's' }],
    });
    const plain = hear(chunk({ reasoning_content: 'Hm', content: 'a' }, 'stop'));
    assert.deepEqual(plain.request().messages[1], { role: 'assistant', content: 'a', reasoning_content: 'Hm' });
  });

  it('sends reasoning_content in every assistant message once the server has sent it, even empty', () => {
    const sentAfter = (fields) =>
      hear(chunk({ content: 'a' }, 'stop'))
        .say('More')
        .hear(chunk(fields), piece({ id: 'c' }, 'look', '{}'), p.finish)
        .say('Be brief', [], 'system')
        .request()
        .messages.filter((message) => 'reasoning_content' in message)
        .map(({ role, reasoning_content: text }) => `${role}:${text}`);
    assert.deepEqual(sentAfter({ reasoning_content: '' }), ['assistant:', 'assistant:']);
    assert.deepEqual(sentAfter({ reasoning_content: 'Hm' }), ['assistant:', 'assistant:Hm']);
    assert.deepEqual(sentAfter({ reasoning_content: null, reasoning: 'Hm' }), []);
  });

  it('leaves out the fields that the host’s own would clash with', () => {
    const { messages: _messages, ...rest } = hear().request({ maxTokens: 9, body: { stream: false, max_tokens: 5 } });
    assert.deepEqual(rest, { stream: false, max_tokens: 5 });
  });

  it('sends files', () => {
    assert.deepEqual(converse(p.name).say('', FILES).request().messages[0].content, [
      { type: 'image_url', image_url: { url: FILES[0].url } },
      { type: 'image_url', image_url: { url: FILES[1].url } },
      { type: 'file', file: { filename: 'b.pdf', file_data: FILES[2].url } },
      { type: 'text', text: 'c.pdf (application/pdf): https://example.com/c.pdf' },
      { type: 'text', text: 'd.txt:\ncafé 中' },
      { type: 'input_audio', input_audio: { data: 'CCCC', format: 'wav' } },
    ]);
  });
});
