import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { play } from '../support/client.js';
import { agentRuntime, anthropic as p, block } from '../support/frames.js';
import { CITATION, converse, FILES, HITS, stop, STOPPED, thinking, threeTurns } from './conversations.js';

const hear = (...frames) =>
  converse(p.name)
    .say('Hi')
    .hear(p.start, ...frames);
const text = (text) => ({ type: 'text', text });
const SEARCH = { type: 'server_tool_use', id: 'ws', name: 'web_search', input: { query: 'ferry' } };
const FOUND = { type: 'web_search_tool_result', tool_use_id: 'ws', content: HITS };

describe('anthropic: responses', () => {
  it('says why a response was cut short, even one with no blocks', () => {
    const reasons = ['max_tokens', 'model_context_window_exceeded', 'refusal', 'stop_sequence'];
    assert.deepEqual(
      reasons.map((reason) => hear(stop(reason)).messages()[1].cutBy),
      ['length', 'length', 'filter', undefined],
    );
  });

  it('counts cached input, and keeps a count that a later report leaves out', () => {
    const usage = { input_tokens: 3, cache_read_input_tokens: 10, output_tokens: 1 };
    const { store } = converse(p.name)
      .say('Hi')
      .hear(
        { type: 'message_start', message: { model: 'm', usage } },
        { type: 'message_delta', usage: { input_tokens: null, output_tokens: 4 } },
        p.finish,
      );
    assert.deepEqual(
      [store.getSnapshot().usage, store.getSnapshot().model],
      [{ inputTokens: 13, outputTokens: 4, totalTokens: 17 }, 'm'],
    );
  });

  it('shows cited blocks as one text, and marks the calls that the provider runs', () => {
    const chat = threeTurns(p.name);
    assert.deepEqual(
      chat.parts('text').map((part) => part.text),
      ['At 07:10.'],
    );
    assert.deepEqual(
      chat.parts('source').map(({ url, snippet }) => [url, snippet]),
      [[CITATION.url, '07:10']],
    );
    assert.deepEqual(
      chat.parts('tool').map(({ wire }) => wire.providerExecuted),
      [undefined, true, undefined],
    );
  });

  it('fails the card of a hosted call that failed, and sends its result back', () => {
    const failed = { ...FOUND, content: { type: 'web_search_tool_result_error', error_code: 'max_uses_exceeded' } };
    const chat = hear(block(SEARCH), block(failed), p.finish);
    assert.deepEqual(
      chat.parts('tool').map(({ status, error }) => [status, error]),
      [['failed', 'max_uses_exceeded']],
    );
    assert.deepEqual(chat.request().messages[1].content, [SEARCH, failed]);
  });

  it('is not named for a ping in another protocol', async () => {
    assert.equal((await play(agentRuntime, { type: 'ping' }, agentRuntime.text('a'))).result.status, 'completed');
  });
});

describe('anthropic: requests', () => {
  it('sends three turns with signed thinking in its place and every call answered', () => {
    assert.deepEqual(threeTurns(p.name).request({ model: 'm' }), {
      model: 'm',
      max_tokens: 4096,
      stream: true,
      messages: [
        { role: 'user', content: [text('One')] },
        {
          role: 'assistant',
          content: [
            { type: 'thinking', thinking: 'Hm', signature: 'sig' },
            { type: 'redacted_thinking', data: 'sealed' },
            { type: 'tool_use', id: 'c1', name: 'look', input: { q: 'a' } },
          ],
        },
        { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c1', content: '{"at":7}' }] },
        { role: 'assistant', content: [SEARCH, FOUND, text('At '), { ...text('07:10.'), citations: [CITATION] }] },
        { role: 'user', content: [text('Two')] },
        { role: 'assistant', content: [{ type: 'tool_use', id: 'c2', name: 'look', input: { q: 'b' } }] },
        {
          role: 'user',
          content: [{ type: 'tool_result', tool_use_id: 'c2', content: STOPPED, is_error: true }, text('Three')],
        },
      ],
    });
  });

  it('sends a paused turn back with nothing added, and joins what follows to it', () => {
    const chat = hear(block(SEARCH), stop('pause_turn'));
    assert.equal(chat.end.paused, true);
    assert.deepEqual(chat.request().messages.slice(1), [{ role: 'assistant', content: [SEARCH] }]);
    chat.hear(p.start, block(FOUND), p.text('Done'), p.finish);
    assert.deepEqual(chat.request().messages.slice(1), [{ role: 'assistant', content: [SEARCH, FOUND, text('Done')] }]);
  });

  it('leaves out what a stopped response left unusable', () => {
    for (const frames of [thinking('Hm', 'sig').slice(0, 2), thinking('Hm', 'sig'), block(SEARCH), p.text('\n')]) {
      assert.deepEqual(hear(frames).say('Again').request().messages, [
        { role: 'user', content: [text('Hi'), text('Again')] },
      ]);
    }
  });

  it('sends no block of white space alone, and loses none of it', () => {
    const cited = { ...text('a'), citations: [CITATION] };
    const chat = hear(block(cited), block(text('\n\n')), block(text('b')), p.finish);
    assert.deepEqual(chat.request().messages[1].content, [{ ...cited, text: 'a\n\n' }, text('b')]);
  });

  it('makes ids acceptable and unique', () => {
    const calling = [p.start, p.call('fn.look:0', 'look', {}), p.finish];
    const blocks = converse(p.name)
      .say('1')
      .hear(...calling)
      .say('2')
      .hear(...calling)
      .request()
      .messages.flatMap(({ content }) => content);
    assert.deepEqual(
      blocks.flatMap((part) => part.id ?? part.tool_use_id ?? []),
      ['fn_look_0', 'fn_look_0', 'fn_look_0_1', 'fn_look_0_1'],
    );
  });

  it('gathers system text, and leaves room beside a thinking budget', () => {
    const chat = converse(p.name).say('Stored', [], 'system').say('Hi');
    const request = chat.request({ instructions: 'Ours', body: { system: 'Host', thinking: { budget_tokens: 8000 } } });
    assert.deepEqual(
      [request.system, request.max_tokens, request.messages.length],
      ['Host\n\nOurs\n\nStored', 12096, 1],
    );
    assert.deepEqual(chat.request({ body: { system: [text('Host')] } }).system, [text('Host'), text('Stored')]);
  });

  it('sends files', () => {
    assert.deepEqual(converse(p.name).say('', FILES).request().messages[0].content, [
      { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } },
      { type: 'image', source: { type: 'url', url: FILES[1].url } },
      { type: 'document', title: 'b.pdf', source: { type: 'base64', media_type: 'application/pdf', data: 'BBBB' } },
      { type: 'document', title: 'c.pdf', source: { type: 'url', url: FILES[3].url } },
      text('d.txt:\ncafé 中'),
      text('e.wav (audio/wav): could not be attached'),
    ]);
  });
});
