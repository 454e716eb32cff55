import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentClient } from '../../src/entries/core.js';
import { reply } from '../support/backend.js';
import { connect, ended, play, storeAfter } from '../support/client.js';
import { agUi, aiSdk, aiSdkV4, ALL_PROTOCOLS, anthropic, chunk, line, MAIL } from '../support/frames.js';

const tokens = (inputTokens, outputTokens) => ({ inputTokens, outputTokens, totalTokens: inputTokens + outputTokens });
const report = (input, output, fields = {}) => ({ type: 'usage', usage: tokens(input, output), ...fields });
const say = (text, messageId?) => ({ type: 'text-delta', text, messageId });
const last = (store) => store.getTranscript().messages.at(-1);
const figuresOf = (store) => [last(store).usage, last(store).contextTokens];

/** How each protocol ends a response that took these tokens. Some report a running total first. */
const ENDINGS = {
  'ag-ui': (usage) => [{ ...agUi.finish[0], usage: [usage] }],
  'ai-sdk': (totalUsage) => [{ type: 'finish', messageMetadata: { totalUsage } }],
  'ai-sdk-v4': (usage) => [line('e', { usage }), line('d', { usage })],
  'openai-chat': (usage) => [{ ...chunk({}), usage: tokens(1, 1) }, chunk({}, 'stop'), { choices: [], usage }],
  'openai-responses': (usage) => [{ type: 'response.completed', response: { usage } }],
  anthropic: ({ inputTokens, outputTokens }) => [
    { type: 'message_delta', usage: { input_tokens: inputTokens, output_tokens: 1 } },
    { type: 'message_delta', usage: { output_tokens: outputTokens } },
    ...anthropic.finish,
  ],
};

describe("a message's usage", () => {
  for (const protocol of ALL_PROTOCOLS.filter(({ name }) => ENDINGS[name])) {
    it(`is summed over its requests in ${protocol.name}`, async () => {
      const end = ENDINGS[protocol.name];
      const chat = connect(
        protocol,
        reply(...protocol.start, ...protocol.call('c', 'locate', {}), ...end(tokens(100, 10))),
        reply(...protocol.start, ...protocol.text('Here'), ...end(tokens(120, 5))),
      );
      chat.client.options.tools = [{ name: 'locate', execute: () => 'Oslo' }];
      await chat.client.send('Where?');
      assert.deepEqual(figuresOf(chat.store), [tokens(220, 15), 125]);
      assert.deepEqual(chat.store.getTranscript().usage, tokens(120, 5));
    });
  }

  it("does not count an earlier request's metadata again", async () => {
    const [ask] = aiSdk.ask('c');
    const chat = connect(
      aiSdk,
      reply(...aiSdk.start, ...aiSdk.call('c', 'mail', MAIL), ask, ...ENDINGS['ai-sdk'](tokens(100, 10))),
      reply({ type: 'start', messageMetadata: { at: 1 } }, ...aiSdk.result('c', 'Sent'), ...aiSdk.finish),
    );
    await chat.client.send('Mail it');
    await chat.client.respond('c', { approved: true });
    assert.deepEqual(last(chat.store).usage, tokens(100, 10));
  });

  it('takes the total beside steps, and the context from the last step', async () => {
    const steps = [tokens(100, 10), tokens(120, 5)].map((usage) => line('e', { usage }));
    const { store } = await play(aiSdkV4, aiSdkV4.text('Hi'), steps, line('d', { usage: tokens(220, 15) }));
    assert.deepEqual(figuresOf(store), [tokens(220, 15), 125]);
  });

  it('takes no context from a total of several calls of the model', async () => {
    const { start, call, result, text, finish } = agUi;
    const looped = [start, call('c', 'read', {}), result('c', 'ok'), text('Hi')];
    const twoModels = [start, text('Hi'), { ...finish[0], usage: [tokens(200, 10), tokens(20, 5)] }];
    for (const frames of [[...looped, ENDINGS['ag-ui'](tokens(220, 15))], twoModels])
      assert.deepEqual(figuresOf((await play(agUi, ...frames)).store), [tokens(220, 15), undefined]);
  });

  it('adds up the runs of one response', async () => {
    const run = (usage) => [...anthropic.start, ...anthropic.text('Hi'), ...ENDINGS.anthropic(usage)];
    const { store } = await play(anthropic, run(tokens(100, 10)), run(tokens(120, 5)));
    assert.deepEqual(figuresOf(store), [tokens(220, 15), 125]);
  });

  it("moves a running total to the request's last message, and keeps a subagent's apart", () => {
    const within = ['c'];
    const store = storeAfter(say('One', 'a'), report(10, 1), { ...say('Inner'), within }, report(7, 7, { within }));
    [say('Two', 'b'), report(30, 3), ended()].forEach(store.apply);
    const [, first, second] = store.getTranscript().messages;
    assert.deepEqual([first.usage, second.usage], [undefined, tokens(30, 3)]);
    assert.deepEqual(first.parts[1].messages[0].usage, tokens(7, 7));
  });

  it('counts a response once that is read again after a reload', () => {
    const before = storeAfter(say('One'), report(10, 1), { type: 'run-continue' }, say('Tw'), report(20, 1));
    const store = storeAfter();
    store.apply({ type: 'restore', transcript: before.getTranscript(), wasLive: true });
    const reset = { type: 'reply-reset', messages: 1, parts: 1, usage: tokens(10, 1) };
    [{ type: 'run-start' }, reset, say('Two'), report(20, 2), ended()].forEach(store.apply);
    assert.deepEqual(last(store).usage, tokens(30, 3));
  });

  it('stays with the attempt that took it', () => {
    const store = storeAfter(say('Half'), report(10, 1), ended('failed'), { type: 'retry' }, { type: 'run-start' });
    [say('Whole'), report(10, 4), ended()].forEach(store.apply);
    const { branches } = store.getTranscript();
    assert.deepEqual([branches[0].messages[0].usage, last(store).usage], [tokens(10, 1), tokens(10, 4)]);
  });
});

describe("a message's rating", () => {
  const rate = { type: 'rate', messageId: 'a', rating: 'down', comment: 'Too short' };

  it('outlasts a snapshot, another version and a restore, until it is taken back', () => {
    const store = storeAfter(say('One', 'a'), ended());
    const messages = store.getTranscript().messages;
    const branch = { type: 'branch', messageId: 'u1', kind: 'answer' };
    [rate, { type: 'messages-snapshot', messages }, branch, say('Two', 'b'), { ...branch, position: 0 }].forEach(
      store.apply,
    );
    store.apply({ type: 'restore', transcript: store.getTranscript() });
    assert.deepEqual([last(store).rating, last(store).ratingComment], ['down', 'Too short']);
    store.apply({ type: 'rate', messageId: 'a' });
    assert.deepEqual(last(store), messages[1]);
  });

  it('does not reach the agent', async () => {
    let sent;
    const client = new AgentClient({
      async *agent({ messages }) {
        sent = JSON.stringify(messages);
        yield say('Fine', 'a');
      },
    });
    await client.send('One');
    client.store.apply(rate);
    await client.send('Two');
    assert.match(sent, /Fine/);
    assert.doesNotMatch(sent, /down|Too short/);
  });
});

describe('the model', () => {
  for (const protocol of ALL_PROTOCOLS) {
    it(`is sent in ${protocol.name}, unless the body names another`, async () => {
      const chat = connect(protocol, reply(...protocol.finish), reply(...protocol.finish));
      for (const body of [{}, { model: 'fixed' }]) {
        Object.assign(chat.client.options, { model: 'large', body });
        await chat.client.send('Hello');
      }
      assert.deepEqual(
        chat.requests.map(({ body }) => (body.forwardedProps ?? body).model),
        ['large', 'fixed'],
      );
    });
  }
});
