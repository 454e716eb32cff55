import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { RunState } from '../../../src/client/run/run-state.js';
import { AgentStore } from '../../../src/core/store/whole-store.js';

const STOPPED = { type: 'run-end', status: 'interrupted' } as const;

function machine() {
  const [store, events, ends] = [new AgentStore(), [], []];
  store.onEvent(({ type }) => events.push(type));
  return { store, events, ends, state: new RunState(store, ({ status }) => ends.push(status)) };
}

describe('RunState', () => {
  it('takes the store through a request, tools and a follow-up, and announces one end', async () => {
    const { state, events, ends } = machine();
    const result = state.start();
    assert.deepEqual([state.runTools(), state.request()], [true, true]);
    state.end({ type: 'run-end', status: 'completed' }, 'completed');
    assert.deepEqual(events, ['run-start', 'reply-end', 'run-continue', 'run-end']);
    assert.deepEqual([await result, ends, state.isLive], [{ status: 'completed' }, ['completed'], false]);
  });

  it('refuses a transition that its state does not have', () => {
    const { state, events } = machine();
    assert.deepEqual([state.runTools(), state.request()], [false, false]);
    void state.start();
    assert.deepEqual([state.request(), events], [false, ['run-start']]);
  });

  it('queues answers only while tools run', () => {
    const { state } = machine();
    const answer = () => undefined;
    void state.start();
    assert.equal(state.queue(answer), false);
    state.runTools();
    assert.deepEqual([state.queue(answer), state.queued], [true, [answer]]);
    state.request();
    assert.deepEqual(state.queued, []);
  });

  it('does not go on with a run that a listener has replaced during the transition', async () => {
    const { state, store, ends } = machine();
    const first = state.start();
    store.onEvent(({ type }) => {
      if (type !== 'reply-end') return;
      state.end(STOPPED, 'interrupted');
      void state.startTools();
    });
    assert.equal(state.runTools(), false);
    assert.deepEqual([await first, ends, state.isLive], [{ status: 'interrupted' }, ['interrupted'], true]);
  });
});
