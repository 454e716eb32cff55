import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentStore, keyOf } from '../../../src/entries/core.js';
import { textIn } from '../../support/backend.js';
import { ended, storeAfter, userMessage } from '../../support/client.js';

const token = (text = 'x') => ({ type: 'text-delta', text });
const call = (toolCallId) => ({ type: 'tool-input', toolCallId, name: 'search', input: {} });

describe('subscriptions', () => {
  it('call back once per event, after it took effect, until they are ended', () => {
    const { apply, subscribe, onEvent, getSnapshot } = storeAfter();
    const heard = [];
    const stops = [subscribe(() => heard.push(textIn(getSnapshot().turn))), onEvent((event) => heard.push(event))];
    [token('a'), token('b')].forEach(apply);
    for (const stop of stops) stop();
    apply(token('c'));
    assert.deepEqual(heard, [token('a'), 'a', token('b'), 'ab']);
  });

  it('outlive a listener that throws', (t) => {
    const report = t.mock.method(console, 'error', () => {});
    const store = storeAfter();
    const listener = t.mock.fn();
    store.onEvent(() => assert.fail('observer'));
    store.subscribe(() => assert.fail('subscriber'));
    store.subscribe(listener);
    store.apply(token());
    assert.deepEqual([listener.mock.callCount(), report.mock.callCount()], [1, 2]);
  });

  it('call neither a listener that was ended during the event nor one that was added', (t) => {
    const store = storeAfter();
    const listener = t.mock.fn();
    store.subscribe(() => {
      stop();
      store.subscribe(() => listener());
    });
    const stop = store.subscribe(listener);
    store.apply(token());
    assert.equal(listener.mock.callCount(), 0);
  });

  it('show every observer the events in the order applied, when one of them applies another', () => {
    const store = storeAfter();
    const heard = [];
    store.onEvent(({ type }) => type === 'text-delta' && store.apply(ended('interrupted')));
    store.onEvent(({ type }) => heard.push(type));
    store.apply(token());
    assert.deepEqual(heard, ['text-delta', 'run-end']);
  });

  it('pass on events that the store does not know, which change nothing', () => {
    const store = storeAfter(token());
    const before = store.getTranscript();
    const events = ['custom', 'future', 'constructor', '__proto__'].map((type) => ({ type }));
    const heard = [];
    store.onEvent((event) => heard.push(event));
    events.forEach(store.apply);
    assert.deepEqual([heard, store.getTranscript()], [events, before]);
  });
});

describe('a snapshot', () => {
  it('is the same until the next event, and never changes afterwards', () => {
    const events = [
      token('<think>a'),
      token('</think>b'),
      { type: 'tool-start', toolCallId: 'c', name: 'search' },
      { type: 'tool-input-delta', toolCallId: 'c', text: '{"q":"a' },
      { type: 'tool-input-delta', toolCallId: 'c', text: 'b"}' },
      { type: 'approval-request', toolCallId: 'c', approval: { id: 'a' } },
      { type: 'answer', id: 'a', answer: { approved: true } },
      { type: 'task', task: { id: 't', steps: [{ title: 'Read', status: 'running' }] } },
      { type: 'state-patch', patch: [{ op: 'add', path: '/a', value: 1 }] },
      ended('failed'),
      userMessage('u2'),
    ];
    const store = storeAfter();
    const taken = events.map((event) => {
      store.apply(event);
      const snapshot = store.getSnapshot();
      store.getTranscript();
      assert.equal(store.getSnapshot(), snapshot);
      return [snapshot, JSON.stringify(snapshot)];
    });
    assert.equal(new Set(taken.map(([snapshot]) => snapshot)).size, events.length);
    for (const [snapshot, json] of taken) assert.equal(JSON.stringify(snapshot), json);
  });

  it('shares with the last one all that a token did not touch', () => {
    const store = storeAfter(token(), ended(), userMessage('u2'), { type: 'run-start' }, token('a'), call('c'));
    [{ type: 'message-start', messageId: 'm2' }, call('d'), token()].forEach(store.apply);
    const untouched = ({ history, turn, state, waiting }) => ({
      history,
      state,
      waiting,
      message: turn[0],
      card: turn[1].parts[0],
      calls: store.getParts('tool'),
    });
    const before = store.getSnapshot();
    const kept = untouched(before);
    store.apply(token());
    const after = store.getSnapshot();
    for (const [name, value] of Object.entries(untouched(after))) assert.equal(value, kept[name], name);
    assert.deepEqual([textIn(before.turn), textIn(after.turn)], ['ax', 'axx']);
  });

  it('keeps a key for a part as it changes, and gives another to a reused id', () => {
    const store = storeAfter(call('c'));
    const key = keyOf(store.getPart('tool', 'c'));
    [{ type: 'tool-result', toolCallId: 'c', output: 1 }, call('c')].forEach(store.apply);
    assert.deepEqual(
      store.getParts('tool').map((part) => keyOf(part) === key),
      [true, false],
    );
  });

  it('shows a late result for a call in the history', () => {
    const store = storeAfter(call('c'), ended(), userMessage('u2'), { type: 'run-start' });
    const { history } = store.getSnapshot();
    store.apply({ type: 'tool-result', toolCallId: 'c', output: 1 });
    assert.deepEqual([history[1].parts[0].output, store.getSnapshot().history[1].parts[0].output], [undefined, 1]);
    assert.equal(store.getSnapshot().history[0], history[0]);
  });

  it('is made after a token without reading any earlier message', () => {
    let reads = 0;
    const store = new AgentStore();
    for (let count = 0; count < 50; count++) {
      const part = new Proxy({ type: 'text', text: 'Old' }, { get: (target, key) => (reads++, target[key]) });
      store.apply({ type: 'message', message: { ...userMessage(`u${count}`).message, parts: [part] } });
    }
    [{ type: 'run-start' }, token()].forEach(store.apply);
    const { history } = store.getSnapshot();
    assert.ok(reads >= 50);
    reads = 0;
    for (let count = 0; count < 100; count++) {
      store.apply(token());
      assert.equal(store.getSnapshot().history, history);
    }
    assert.equal(reads, 0);
  });
});
