import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { reply } from '../support/backend.js';
import { connect } from '../support/client.js';
import { item, MAIL, openAiResponses as p } from '../support/frames.js';
import {
  completed,
  converse,
  FILES,
  MAY_HAVE_RUN,
  reasoning,
  said,
  SEARCH,
  STOPPED,
  threeTurns,
} from './conversations.js';

const hear = (...frames) =>
  converse(p.name)
    .say('Hi')
    .hear(p.start, ...frames);
const sent = (frames) => frames[1].item;
const unseen = { results: [], messages: [] };

describe('openai-responses: responses', () => {
  it('says why a response was cut short', () => {
    const incomplete = (reason) => ({ type: 'response.incomplete', response: { incomplete_details: { reason } } });
    assert.deepEqual(
      ['max_output_tokens', 'content_filter'].map((reason) => hear(incomplete(reason)).end.cutBy),
      ['length', 'filter'],
    );
    const refused = hear(item({ type: 'message', content: [{ type: 'refusal', refusal: 'No.' }] }), p.finish);
    assert.deepEqual([refused.text(), refused.end.cutBy], ['No.', 'filter']);
  });

  it('adds what the deltas left out, from the finished item or the final list', () => {
    const done = said('m', 'one two', 0)[1];
    const listed = {
      type: 'response.completed',
      response: { output: [done.item], model: 'm', usage: { input_tokens: 1, output_tokens: 2 } },
    };
    for (const frames of [[p.text('one'), done, listed], [p.text('one'), listed], [listed]]) {
      const chat = hear(...frames);
      const { model, usage } = chat.store.getSnapshot();
      assert.deepEqual([chat.text(), model, usage.totalTokens], ['one two', 'm', 3]);
    }
  });

  it('keeps the paragraphs of a summary apart', () => {
    const delta = (index, text) => ({
      type: 'response.reasoning_summary_text.delta',
      output_index: 0,
      summary_index: index,
      delta: text,
    });
    const done = item({ type: 'reasoning', summary: [{ text: 'ab' }, { text: 'cd' }] }, 0)[1];
    assert.equal(hear(delta(0, 'a'), delta(0, 'b'), delta(1, 'c'), done, p.finish).text('reasoning'), 'ab\n\ncd');
  });

  it('finishes the cards of hosted tools, and shows a generated image', () => {
    const chat = hear(
      item(SEARCH),
      item({ type: 'mcp_call', id: 'm', name: 'send', arguments: '{}', error: 'Refused' }),
      item({ type: 'image_generation_call', id: 'i', status: 'completed', result: 'AAAA' }),
      p.finish,
    );
    assert.deepEqual(
      chat.parts('tool').map(({ name, status, error, wire }) => [name, status, error, wire.providerExecuted]),
      [
        ['web_search', 'completed', undefined, true],
        ['send', 'failed', 'Refused', true],
        ['image_generation', 'completed', undefined, true],
      ],
    );
    assert.equal(chat.parts('file')[0].url, 'data:image/png;base64,AAAA');
  });

  it('can be resumed only if it runs in the background', () => {
    const src = new URL('http://agent.test/v1/responses?v=1');
    const created = { type: 'response.created', response: { id: 'r1', background: true } };
    const { decoder } = converse(p.name)
      .say('Hi')
      .hear(created, { ...p.text('a')[0], sequence_number: 7 });
    assert.equal(decoder.resumeUrl(src).href, 'http://agent.test/v1/responses/r1?v=1&stream=true&starting_after=7');
    assert.equal(hear().decoder.resumeUrl(src), undefined);
  });
});

describe('openai-responses: requests', () => {
  const lastTurn = [
    { role: 'user', content: 'Two' },
    { type: 'function_call', call_id: 'c2', name: 'look', arguments: '{"q":"b"}' },
    { type: 'function_call_output', call_id: 'c2', output: STOPPED },
    { role: 'user', content: 'Three' },
  ];

  it('sends three turns, with reasoning only before the item that it led to', () => {
    assert.deepEqual(threeTurns(p.name).request({ model: 'm', instructions: 'Be brief', maxTokens: 99 }), {
      model: 'm',
      instructions: 'Be brief',
      max_output_tokens: 99,
      stream: true,
      input: [
        { role: 'user', content: 'One' },
        sent(reasoning('rs1', 'Hm')),
        sent(p.call('c1', 'look', { q: 'a' })),
        { type: 'function_call_output', call_id: 'c1', output: '{"at":7}' },
        sent(reasoning('rs2')),
        SEARCH,
        sent(said('m2', 'At 07:10.')),
        ...lastTurn,
      ],
    });
  });

  it('goes on from the last response that completed', () => {
    assert.deepEqual(threeTurns(p.name).request({ unseen }), {
      stream: true,
      previous_response_id: 'r2',
      input: lastTurn,
    });
    const calling = hear(p.call('c', 'look', {}), completed('r1')).answer('c', 'x');
    assert.deepEqual(calling.request({ unseen }).input, [{ type: 'function_call_output', call_id: 'c', output: 'x' }]);
    assert.deepEqual(calling.request({ unseen, body: { conversation: 'v' } }).previous_response_id, undefined);
  });

  it('refers to nothing on a server that stores nothing', () => {
    const chat = hear(item({ type: 'reasoning', id: 'rs', summary: [] }, 0), said('m', 'a'), completed('r1'));
    const request = chat.request({ unseen, body: { store: false } });
    assert.deepEqual(
      [request.previous_response_id, request.input.map(({ role }) => role)],
      [undefined, ['user', 'assistant']],
    );
  });

  it('answers a custom tool in its own form', () => {
    const call = { type: 'custom_tool_call', id: 'ct', call_id: 'c', name: 'sql', input: 'select 1' };
    assert.deepEqual(hear(item(call), p.finish).answer('c', '1').request().input.slice(1), [
      call,
      { type: 'custom_tool_call_output', call_id: 'c', output: '1' },
    ]);
  });

  it('sends files', () => {
    assert.deepEqual(converse(p.name).say('', FILES.slice(0, 5)).request().input[0].content, [
      { type: 'input_image', image_url: FILES[0].url, detail: 'auto' },
      { type: 'input_image', image_url: FILES[1].url, detail: 'auto' },
      { type: 'input_file', filename: 'b.pdf', file_data: FILES[2].url },
      { type: 'input_file', file_url: FILES[3].url },
      { type: 'input_text', text: 'd.txt:\ncafé 中' },
    ]);
  });
});

describe('openai-responses: MCP approval', () => {
  const asked = {
    type: 'mcp_approval_request',
    id: 'ask',
    name: 'send_mail',
    server_label: 'own',
    arguments: JSON.stringify(MAIL),
  };
  const ran = { ...asked, type: 'mcp_call', id: 'ran', approval_request_id: 'ask', output: 'Sent' };
  const yes = { type: 'mcp_approval_response', approval_request_id: 'ask', approve: true };
  const answering = (...frames) => reply(...p.start, ...frames.flat(), ...p.finish);

  async function waiting(...replies) {
    const chat = connect(p, answering(item(asked)), ...replies, answering());
    assert.equal((await chat.client.send('Hi')).status, 'waiting_confirmation');
    return { ...chat, lastInput: () => chat.requests.at(-1).body.input.slice(1) };
  }

  it('runs on the card that asked, and keeps the whole exchange for the next turn', async () => {
    const chat = await waiting(answering(reasoning('rs'), item(ran)));
    await chat.client.respond('ask', { approved: true });
    assert.deepEqual([chat.lastInput(), chat.statuses()], [[asked, yes], ['completed']]);
    await chat.client.send('Thanks');
    assert.deepEqual(chat.lastInput(), [asked, yes, sent(reasoning('rs')), ran, { role: 'user', content: 'Thanks' }]);
  });

  it('sends a refusal with its reason', async () => {
    const chat = await waiting();
    await chat.client.respond('ask', { approved: false, reason: 'Not now' });
    assert.deepEqual(
      [chat.lastInput(), chat.statuses()],
      [[asked, { ...yes, approve: false, reason: 'Not now' }], ['denied']],
    );
  });

  it('refuses an approval that a new message passes over', async () => {
    const chat = await waiting();
    await chat.client.send('Never mind');
    assert.deepEqual([chat.lastInput()[1].approve, chat.statuses()], [false, ['canceled']]);
  });

  it('does not let a retry run the call again', async () => {
    const finished = await waiting(reply(...p.start, ...item(ran), ...p.text('cut')));
    const unfinished = await waiting(reply(...p.start, item(ran)[0]));
    for (const { client } of [finished, unfinished]) {
      await client.respond('ask', { approved: true });
      await client.retry();
    }
    assert.deepEqual(finished.lastInput(), [asked, yes, ran]);
    assert.deepEqual(unfinished.lastInput(), [asked, { ...yes, approve: false, reason: MAY_HAVE_RUN }]);
  });
});
