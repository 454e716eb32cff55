import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { whole } from '../../support/approvals.js';
import { until } from '../../support/backend.js';
import { connect } from '../../support/client.js';
import { agUi, aiSdk, ALL_PROTOCOLS } from '../../support/frames.js';

const PICK = { name: 'pick', answeredByUser: true };
const calling = (p, ...names) => whole(p, ...names.map((name, index) => p.call(`c${index}`, name, { n: index })));
const saying = (p) => whole(p, p.text('Done.', 'm2'));

function withPick(p, ...replies) {
  const chat = connect(p, ...replies);
  chat.client.options.tools = [PICK, { name: 'clock', execute: () => 'noon' }];
  return { ...chat, sent: () => JSON.stringify(chat.requests.at(-1).body) };
}

/** A request without the ids that are made anew for each conversation. */
const shapeOf = (text) => text.replace(/[\da-f-]{36}/g, '');

for (const p of ALL_PROTOCOLS) {
  describe(`${p.name}: a tool that the user answers`, () => {
    it('sends each answer once, just as if a tool had returned it', async () => {
      for (const output of [{ approved: false }, { canceled: true }, { answer: 1 }, false, 0, '', null, ['卑尔根']]) {
        const chat = withPick(p, calling(p, 'pick'), saying(p));
        assert.equal((await chat.client.send('Hi')).status, 'waiting_confirmation');
        const results = await Promise.all([output, 'again'].map((answer) => chat.client.respond('c0', { answer })));
        assert.deepEqual([results[0].status, results[1].error.code], ['completed', 'not_waiting']);
        assert.deepEqual([chat.parts('tool')[0].output, chat.requests.length], [output, 2]);

        const twin = withPick(p, calling(p, 'pick'), saying(p));
        twin.client.options.tools[0] = { name: 'pick', execute: () => output };
        await twin.client.send('Hi');
        assert.equal(shapeOf(chat.sent()), shapeOf(twin.sent()));
      }
    });

    it('keeps several calls and their answers across reloads, with the tools not set yet', async () => {
      const first = withPick(p, calling(p, 'pick', 'clock', 'pick'));
      await first.client.send('Hi');
      await first.client.respond('c2', { answer: 'second' });
      assert.deepEqual(first.statuses(), ['waiting_confirmation', 'completed', 'completed']);

      const chat = connect(p, saying(p));
      chat.client.restore(JSON.parse(JSON.stringify(first.store.getTranscript())));
      assert.equal((await chat.client.respond('c0', { answer: 'first' })).status, 'completed');
      assert.match(JSON.stringify(chat.requests[0].body), /first.*noon.*second/);
      assert.deepEqual([first.requests.length, chat.requests.length], [1, 1]);
    });

    it('tells the agent of a refusal, and of a message or Stop in place of an answer', async () => {
      const chat = withPick(p, calling(p, 'pick'), saying(p));
      await chat.client.send('Hi');
      await chat.client.respond('c0', { approved: false });
      assert.match(chat.sent(), /The user denied this call/);

      for (const stops of [false, true]) {
        const other = withPick(p, calling(p, 'pick'), saying(p));
        await other.client.send('Hi');
        if (stops) other.client.stop();
        await other.client.send('Never mind');
        assert.match(other.sent(), /The user did not answer/);
        assert.equal((await other.client.respond('c0', { answer: 1 })).error.code, 'not_waiting');
      }
    });
  });
}

describe('a tool that the user answers', () => {
  it('takes no approval, from the user or a rule', async () => {
    const chat = withPick(agUi, calling(agUi, 'pick'));
    Object.assign(chat.client.options, { alwaysAllow: true, permissions: [{ tool: 'pick' }] });
    await chat.client.send('Hi');
    assert.equal((await chat.client.respond('c0', { approved: true, always: true })).error.code, 'not_offered');
    assert.equal((await chat.client.respond('c0', { approved: true, input: {} })).error.code, 'not_editable');
    assert.deepEqual([chat.statuses(), chat.requests.length], [['waiting_confirmation'], 1]);
  });

  it('refuses an answer that is too deep to store, and goes on waiting', async () => {
    const chat = withPick(agUi, calling(agUi, 'pick'));
    await chat.client.send('Hi');
    const answer = JSON.parse('['.repeat(2000) + ']'.repeat(2000));
    assert.equal((await chat.client.respond('c0', { answer })).error.code, 'too_deep');
    assert.deepEqual(chat.statuses(), ['waiting_confirmation']);
  });

  it('keeps an answer whose request failed, for the retry', async () => {
    const chat = withPick(aiSdk, calling(aiSdk, 'pick'), new TypeError('offline'), saying(aiSdk));
    await chat.client.send('Hi');
    assert.equal((await chat.client.respond('c0', { answer: 'kept' })).error.code, 'network');
    assert.equal((await chat.client.retry()).status, 'completed');
    assert.match(chat.sent(), /"output":"kept"/);
  });

  it('starts to wait when it is imported, or its tool is set after the reply', async () => {
    const imported = withPick(aiSdk, saying(aiSdk));
    imported.client.toolbox.refresh();
    await Promise.resolve();
    const parts = ['pick', 'clock'].map((name) => ({
      type: `tool-${name}`,
      toolCallId: name,
      state: 'input-available',
      input: {},
    }));
    imported.client.importMessages('ai-sdk', [
      { id: 'u', role: 'user', parts: [{ type: 'text', text: 'Hi' }] },
      { id: 'a', role: 'assistant', parts },
    ]);
    await until(imported.store, ({ waiting }) => waiting.length);
    assert.deepEqual(imported.statuses(), ['waiting_confirmation', 'pending']);

    const late = connect(aiSdk, calling(aiSdk, 'pick'), saying(aiSdk));
    await late.client.send('Hi');
    late.client.options.tools = [PICK];
    late.client.toolbox.refresh();
    await until(late.store, ({ waiting }) => waiting.length);
    assert.equal((await late.client.respond('c0', { answer: 'late' })).status, 'completed');
    assert.match(JSON.stringify(late.requests[1].body), /"output":"late"/);
  });

  it('asks nothing for input that breaks its schema', async () => {
    const chat = withPick(agUi, calling(agUi, 'pick'), saying(agUi));
    chat.client.options.tools = [{ ...PICK, parameters: { type: 'object', required: ['question'] } }];
    assert.equal((await chat.client.send('Hi')).status, 'completed');
    assert.deepEqual(chat.statuses(), ['failed']);
  });
});
