import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentStore } from '../../../src/entries/core.js';
import { storeAfter } from '../../support/client.js';
import { outline } from '../../support/subagents.js';

const call = (toolCallId, name, ...within) => ({ type: 'tool-input', toolCallId, name, input: {}, within });
const say = (text, ...within) => ({ type: 'text-delta', text, within });
const result = (toolCallId, output, ...within) => ({ type: 'tool-result', toolCallId, output, within });
const ask = (toolCallId) => ({ type: 'approval-request', toolCallId, approval: { id: `ok-${toolCallId}` } });
const end = (status = 'completed') => ({ type: 'run-end', status });
const shown = (store) => outline(store.getTranscript().messages);

function restored(store, fields?) {
  const copy = new AgentStore();
  copy.apply({ type: 'restore', transcript: store.getTranscript(), ...fields });
  return copy;
}

describe('a subagent in the store', () => {
  it('keeps parallel agents apart, though they use the same ids', () => {
    const store = storeAfter(
      call('0', 'first'),
      call('1', 'second'),
      say('One ', '0'),
      say('Two ', '1'),
      say('thinks.', '0'),
      say('thinks.', '1'),
      call('0', 'look', '0'),
      call('0', 'test', '1'),
      result('0', 'found', '0'),
      say('Deep.', '1', '0'),
      result('0', 'done'),
    );
    assert.deepEqual(shown(store), [
      ['first completed', 'One thinks.', 'look completed'],
      ['second running', 'Two thinks.', ['test running', 'Deep.']],
    ]);
  });

  it('leaves what a token does not touch as it was', () => {
    const store = storeAfter(call('a', 'first'), call('b', 'second'), say('A', 'a'), say('B', 'b'));
    const [first, second] = store.getSnapshot().turn[0].parts;
    store.apply(say('!', 'b'));
    const now = store.getSnapshot().turn[0].parts;
    assert.equal(now[0], first);
    assert.deepEqual([outline(second.messages), outline(now[1].messages)], [['B'], ['B!']]);
  });

  it('ends with its call, and with a run that is stopped', () => {
    const events = [call('a', 'task'), call('b', 'task', 'a'), call('c', 'look', 'a', 'b')];
    const failed = storeAfter(...events, { type: 'tool-error', toolCallId: 'a', error: 'Lost' });
    assert.deepEqual(shown(failed), [['task failed', ['task canceled', 'look canceled']]]);
    const stopped = storeAfter(...events, end('interrupted'));
    assert.deepEqual(shown(stopped), [['task canceled', ['task canceled', 'look canceled']]]);
    assert.doesNotMatch(JSON.stringify(stopped.getTranscript()), /streaming/);
  });

  it('waits for an approval through a reload, and goes on after it', () => {
    const asking = [call('a', 'task'), call('b', 'send', 'a'), ask('b')];
    for (const store of [restored(storeAfter(...asking, end())), restored(storeAfter(...asking), { wasLive: true })]) {
      assert.deepEqual(
        [store.status, store.getSnapshot().waiting.map(({ id }) => id)],
        ['waiting_confirmation', ['b']],
      );
      store.apply({ type: 'answer', id: 'ok-b', answer: { approved: true } });
      [{ type: 'run-start' }, result('b', 'sent', 'a'), say('Sent.', 'a')].forEach(store.apply);
      assert.deepEqual(shown(store), [['task running', 'send completed', 'Sent.']]);
    }
  });

  it('has its approval canceled by a new message', () => {
    const message = { id: 'u2', role: 'user', status: 'completed', parts: [] };
    const store = storeAfter(call('a', 'task'), call('b', 'send', 'a'), ask('b'), end(), { type: 'message', message });
    assert.deepEqual([shown(store), store.getSnapshot().waiting], [[['task canceled', 'send canceled']], []]);
  });

  it('shows its words once when a cut response is read again', () => {
    const store = storeAfter(call('a', 'task'), call('b', 'send', 'a'), ask('b'), end());
    const words = { ...say('Sent it', 'a'), messageId: 'm' };
    [{ type: 'answer', id: 'ok-b', answer: { approved: true } }, { type: 'run-start' }, words].forEach(store.apply);
    const copy = restored(store, { wasLive: true });
    [{ type: 'run-start' }, { type: 'reply-reset', messages: 1, parts: 1 }, words].forEach(copy.apply);
    assert.deepEqual(shown(copy), [['task running', 'send running', 'Sent it']]);
  });

  it('has a plan of its own', () => {
    const plan = (id, content, ...within) => ({ ...call(id, 'write_todos', ...within), input: { todos: [content] } });
    const store = storeAfter(plan('p', 'Lead'), call('a', 'task'), plan('q', 'Sub', 'a'));
    assert.deepEqual(
      store.getParts('task').map(({ steps }) => steps[0].title),
      ['Lead', 'Sub'],
    );
  });

  it('is restored whole at any depth', () => {
    const path = Array.from({ length: 5000 }, (_, index) => `c${index}`);
    const store = storeAfter(say('Bottom', ...path), end());
    assert.deepEqual(restored(store).getTranscript(), store.getTranscript());
    assert.match(JSON.stringify(shown(store)), /Bottom/);
  });

  it('is checked in a transcript as any message is', () => {
    const transcript = storeAfter(say('Hi', 'a'), end()).getTranscript();
    transcript.messages[1].parts[0].messages[0].parts[0].text = 7;
    assert.throws(() => new AgentStore().apply({ type: 'restore', transcript }), /messages\[0\]\.parts\[0\]\.text/);
  });
});
