import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { toMessages } from '../../src/entries/ai-sdk.js';

const user = (id) => ({ id, role: 'user', parts: [{ type: 'text', text: 'Hi' }] });
const answer = (id, ...parts) => ({ id, role: 'assistant', parts });
const text = (state) => ({ type: 'text', text: 'So far', state });
const call = (state, fields) => ({ type: 'tool-find', toolCallId: 'c', state, input: { q: 1 }, ...fields });
const brief = (messages) => messages.map(({ id, status }) => `${id} ${status}`);

describe("useChat's messages", () => {
  it('are none when there are none', () => assert.deepEqual(toMessages([]), []));

  it('follow the status', () => {
    assert.deepEqual(brief(toMessages([user('u')], { status: 'submitted' })), ['u completed', 'u-answer streaming']);
    const unfinished = [user('u'), answer('a', text('streaming'))];
    assert.deepEqual(brief(toMessages(unfinished, { status: 'streaming' })), ['u completed', 'a streaming']);
    assert.deepEqual(brief(toMessages(unfinished)), ['u completed', 'a interrupted']);
    assert.deepEqual(brief(toMessages([user('u'), answer('a', text('done'))])), ['u completed', 'a completed']);
  });

  it('carry the error, with or without an answer', () => {
    for (const messages of [[user('u')], [user('u'), answer('a', text('streaming'))]]) {
      const [, failed, ...rest] = toMessages(messages, { status: 'error', error: new Error('No capacity.') });
      assert.deepEqual([failed.status, failed.error.message, rest], ['failed', 'No capacity.', []]);
    }
  });

  it('give each state of a call its status', () => {
    const states = [
      [call('input-streaming'), 'streaming'],
      [call('input-available'), 'running'],
      [call('approval-requested', { approval: { id: 'p' } }), 'waiting_confirmation'],
      [call('output-available', { output: 1 }), 'completed'],
      [call('output-error', { errorText: 'No.' }), 'failed'],
      [call('output-denied', { approval: { id: 'p', approved: false } }), 'denied'],
    ];
    for (const [part, status] of states) {
      const [shown] = toMessages([user('u'), answer('a', part)], { status: 'streaming' })[1].parts;
      assert.deepEqual([shown.name, shown.input, shown.status], ['find', { q: 1 }, status]);
    }
  });

  it('keep earlier messages as they were while an answer grows, and notice one that is replaced', () => {
    const history = [user('u'), answer('a', text('done')), user('v')];
    const convert = (earlier) => toMessages([...earlier, answer('b', text('streaming'))], { status: 'streaming' });
    assert.equal(convert(history)[1], convert(history)[1]);
    assert.equal(convert(history.with(1, answer('other', text('done'))))[1].id, 'other');
  });

  it('number the versions of an artifact across answers', () => {
    const version = (id, content) => answer(id, { type: 'data-artifact', data: { id: 'doc', content } });
    const messages = toMessages([user('u'), version('a', 'one'), user('v'), version('b', 'two')]);
    assert.deepEqual([messages[1].parts[0].version, messages[3].parts[0].version], [1, 2]);
  });
});
