// The same replies go to Anthropic's own client and to ours.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import Anthropic from '@anthropic-ai/sdk';
import { converse, encode, importAs, thinking } from '../protocols/conversations.js';
import { reply } from '../support/backend.js';
import { connect } from '../support/client.js';
import { anthropic as p, block } from '../support/frames.js';
import { asJson } from '../support/seeded.js';
import { typeErrors } from './type-errors.js';

const text = (text) => block({ type: 'text', text: '' }, { type: 'text_delta', text });
const leftOut = (frames) => [...frames.slice(0, -1), { ...frames.at(-1), incomplete: true }];

function messageOf(outcome, ...blocks) {
  let index = 0;
  const numbered = (frame) => ({ ...frame, index: frame.type.endsWith('stop') && !frame.incomplete ? index++ : index });
  return [
    { type: 'message_start', message: { type: 'message', role: 'assistant', content: [], usage: {} } },
    ...blocks.flat().map(numbered),
    { type: 'message_delta', delta: { stop_reason: 'end_turn', ...outcome }, usage: {} },
    ...p.finish,
  ];
}

/** The assistant message that the SDK makes of a reply. */
async function official(frames) {
  const body = frames.map((frame) => `event: ${frame.type}\ndata: ${JSON.stringify(frame)}\n\n`).join('');
  const client = new Anthropic({ apiKey: 'none', fetch: async () => new Response(body) });
  const { role, content } = await client.beta.messages
    .stream({ model: 'm', max_tokens: 1, messages: [] })
    .finalMessage();
  return asJson({ role, content });
}

const hear = (frames) => converse(p.name).say('Hi').hear(frames);

function withLook(...replies) {
  const [chat, ran] = [connect(p, ...replies.map((frames) => reply(...frames))), []];
  chat.client.options.tools = [{ name: 'look', description: '', execute: (input) => (ran.push(input), 'Seen') }];
  return { ...chat, ran };
}

const CODE = block({ type: 'server_tool_use', id: 'code', name: 'code_execution', input: { code: 'look()' } });
const caller = { type: 'code_execution_20260120', tool_id: 'code' };
const LOOK = block({ type: 'tool_use', id: 'c', name: 'look', input: {}, caller });
const printed = { type: 'code_execution_result', stdout: 'Seen', stderr: '', return_code: 0, content: [] };
const RESULT = block({ type: 'code_execution_tool_result', tool_use_id: 'code', content: printed });
const calling = (expiry = '2999-01-01T00:00:00Z') =>
  messageOf({ stop_reason: 'tool_use', container: { id: 'box', expires_at: expiry } }, CODE, LOOK);

describe('anthropic: code that calls a tool of the page', () => {
  it('goes on in its container, and has its result in the message that brought it', async () => {
    const replies = [calling(), messageOf({}, RESULT, text('Done')), messageOf({}, text('Welcome'))];
    const chat = withLook(...replies);
    await chat.client.send('Hi');
    await chat.client.send('Thanks');
    const bodies = chat.requests.map(({ body }) => body);
    assert.deepEqual(
      bodies.map(({ container }) => container),
      [undefined, 'box', 'box'],
    );
    const { messages } = bodies[2];
    assert.deepEqual([messages[1], messages[3]], [await official(replies[0]), await official(replies[1])]);
    assert.deepEqual(bodies[1].messages, messages.slice(0, 3));
    assert.deepEqual(encode(p.name, importAs(p.name, messages)).messages, messages);
    const type = "import('@anthropic-ai/sdk').Anthropic.MessageCreateParams";
    assert.deepEqual(typeErrors([{ label: 'Thanks', type, value: { ...bodies[2], model: 'm' } }]), []);
  });

  it('keeps the host’s own container and skills', () => {
    const sent = (container) => hear(calling()).request({ body: { container } }).container;
    assert.deepEqual(['own', { id: 'own' }, { skills: [] }].map(sent), [
      'own',
      { id: 'own' },
      { id: 'box', skills: [] },
    ]);
  });

  it('leaves an expired container behind at the next message', () => {
    const chat = hear(calling('2020-01-01T00:00:00Z'));
    assert.deepEqual([chat.request().container, chat.say('More').request().container], ['box', undefined]);
  });

  it('is not named as the caller once it has been left out', () => {
    const { content } = hear(calling()).say('Never mind').request().messages[1];
    assert.deepEqual(content, [{ type: 'tool_use', id: 'c', name: 'look', input: {} }]);
  });
});

describe('anthropic: what goes back', () => {
  const summary = (fields) =>
    block({ type: 'compaction', content: '', encrypted_content: null }, { type: 'compaction_delta', ...fields });
  const FALLBACK = block({ type: 'fallback', from: { model: 'a' }, to: { model: 'b' } });
  const search = (id) => block({ type: 'server_tool_use', id, name: 'web_search', input: {} });
  const found = (id) => block({ type: 'web_search_tool_result', tool_use_id: id, content: [] });
  const estimate = { type: 'thinking_delta', thinking: '', estimated_tokens: 5 };
  const BLOCKS = {
    'a summary': [summary({ content: 'So far', encrypted_content: 'sealed' })],
    'a summary that failed': [summary({ content: null, encrypted_content: null })],
    'thinking with an estimate': [block({ type: 'thinking', thinking: '', signature: 's' }, estimate)],
    'parallel searches': [search('a'), search('b'), found('b'), found('a')],
    'thinking that a fallback cut short': [leftOut(thinking('Hm', '')), FALLBACK],
    'a call that a fallback cut short': [
      leftOut(block({ type: 'tool_use', id: 'c', name: 'look', input: {} })),
      FALLBACK,
    ],
  };
  for (const [name, blocks] of Object.entries(BLOCKS)) {
    it(`is the SDK’s message after ${name}`, async () => {
      const frames = messageOf({}, ...blocks, text('Done'));
      const chat = withLook(frames, messageOf({}));
      await chat.client.send('Hi');
      await chat.client.send('More');
      assert.deepEqual([chat.requests[1].body.messages[1], chat.ran], [await official(frames), []]);
    });
  }

  it('lacks the explanation of a refusal, which the user sees', async () => {
    const details = { type: 'refusal', explanation: 'Not allowed.' };
    const frames = messageOf({ stop_reason: 'refusal', stop_details: details }, text('Well'));
    const chat = hear(frames);
    assert.deepEqual(
      [chat.parts('text').map((part) => part.text), chat.end.cutBy],
      [['Well', 'Not allowed.'], 'filter'],
    );
    assert.deepEqual(chat.request().messages[1], await official(frames));
  });

  it('names the toolset of a call in its result', () => {
    const frames = messageOf(
      {},
      block({ type: 'tool_use', id: 'c', name: 'key', input: {}, toolset_name: 'computer' }),
    );
    assert.equal(hear(frames).request().messages[2].content[0].toolset_name, 'computer');
  });
});
