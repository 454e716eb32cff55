import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { AgentStore } from '../../../src/entries/core.js';
import { ended, storeAfter, userMessage } from '../../support/client.js';
import { seeded } from '../../support/seeded.js';

const call = (toolCallId) => ({ type: 'tool-input', toolCallId, name: 'search', input: { q: 1 } });
const EVERY_PART = [
  { type: 'marker', value: { type: 'step-start' }, startsStep: true },
  { type: 'text-delta', text: '<think>Hm</think>Hi', wire: { signature: 's' } },
  call('done'),
  { type: 'tool-result', toolCallId: 'done', text: '{ "__proto__": 1 }' },
  call('asks'),
  { type: 'approval-request', toolCallId: 'asks', approval: { id: 'ok?' } },
  { type: 'question', question: { id: 'q', message: 'Which?' } },
  { type: 'source', id: 's', url: 'https://example.com' },
  { type: 'file', mediaType: 'text/plain', url: 'data:,x' },
  { type: 'data', name: 'weather', data: null },
  { type: 'data', name: 'task', data: { id: 't', status: 'running', steps: ['Read'] } },
  { type: 'data', name: 'artifact', data: { id: 'a', content: 'x' } },
  { type: 'state-snapshot', state: { count: 1 } },
  { type: 'usage', usage: { totalTokens: 3 }, model: 'm' },
];
const saved = () => storeAfter(...EVERY_PART, ended()).getTranscript();

function restored(transcript) {
  const store = new AgentStore();
  store.apply({ type: 'restore', transcript });
  return store;
}

describe('restore', () => {
  it('gives back the same transcript, with what waited still waiting', () => {
    const transcript = saved();
    const store = restored(transcript);
    assert.deepEqual(store.getTranscript(), transcript);
    assert.deepEqual(
      [store.status, store.getSnapshot().waiting.map(({ id }) => id)],
      ['waiting_confirmation', ['asks', 'q']],
    );
  });

  it('accepts what the store holds after any event, and a second time changes nothing', () => {
    const store = storeAfter();
    for (const event of [...EVERY_PART, ended('failed'), userMessage('u2')]) {
      store.apply(event);
      const once = restored(store.getTranscript()).getTranscript();
      assert.deepEqual(restored(once).getTranscript(), once);
    }
  });

  it('accepts values that are nested right up to the limit', () => {
    const deep = JSON.parse('['.repeat(256) + ']'.repeat(256));
    const store = storeAfter({ ...call('c'), input: deep }, { type: 'state-snapshot', state: deep }, ended());
    assert.deepEqual(restored(store.getTranscript()).getPart('tool', 'c').input, deep);
  });

  it('shares nothing with the transcripts that go in and come out', () => {
    const transcript = saved();
    const store = restored(transcript);
    transcript.state.count = store.getTranscript().state.count = 2;
    assert.deepEqual(store.getSnapshot().state, { count: 1 });
  });

  it('replaces the conversation, its run and its error', () => {
    for (const store of [storeAfter(call('old')), storeAfter(call('old'), ended('failed'))]) {
      store.apply({ type: 'restore', transcript: { version: 1, id: 'new', messages: [], state: null } });
      const { id, status, running, error, messages, state } = store.getSnapshot();
      assert.deepEqual([id, status, running, error, messages, state], ['new', 'idle', false, undefined, [], null]);
      assert.deepEqual(store.getParts('tool'), []);
    }
  });

  it('interrupts a response that was saved while it arrived, and cancels its work', () => {
    const store = restored(
      storeAfter(
        call('running'),
        { type: 'tool-start', toolCallId: 'streaming', name: 'search' },
        { type: 'tool-input-delta', toolCallId: 'streaming', text: '{"q":"ca' },
        { type: 'task', task: { id: 't', status: 'running' } },
      ).getTranscript(),
    );
    const [{ status, parts }] = store.getSnapshot().turn;
    assert.equal(status, 'interrupted');
    assert.deepEqual(
      parts.map((part) => [part.status, part.input]),
      [
        ['canceled', { q: 1 }],
        ['canceled', { q: 'ca' }],
        ['canceled', undefined],
      ],
    );
  });

  it('lets a task go on following its steps', () => {
    const report = (status) => ({ type: 'task', task: { id: 't', steps: [{ title: 'Read', status }] } });
    for (const end of [ended(), ended('interrupted')]) {
      const store = restored(storeAfter(report('running'), end).getTranscript());
      [{ type: 'run-start' }, report('done')].forEach(store.apply);
      assert.equal(store.getPart('task', 't').status, 'completed');
    }
  });

  it('keeps parts of unknown types and unknown fields, through a further turn too', () => {
    const transcript = { ...saved(), folder: 'Work' };
    const unknown = ['hologram', 'constructor', '__proto__', 'request'].map((type) => ({
      type,
      id: 'ok?',
      depth: [1],
    }));
    transcript.messages[1].parts.push(...unknown);
    transcript.messages[1].rating = 5;
    const store = restored(transcript);
    assert.deepEqual(store.getTranscript(), transcript);
    store.apply({ type: 'answer', id: 'ok?', answer: { approved: false } });
    assert.equal(store.getPart('tool', 'asks').status, 'denied');
    [userMessage('u2'), { type: 'run-start' }, ended('interrupted')].forEach(store.apply);
    const { folder, messages } = store.getTranscript();
    assert.deepEqual([folder, messages[1].rating, messages[1].parts.slice(-unknown.length)], ['Work', 5, unknown]);
  });

  const withPart = (part) => (transcript) => void transcript.messages[1].parts.push(part);
  const FAULTS = [
    ['a newer version', (transcript) => void (transcript.version = 2), /version 2, newer/],
    ['no version', (transcript) => void delete transcript.version, /transcript\.version/],
    ['JSON that was not parsed', (transcript) => JSON.stringify(transcript), /must be an object/],
    ['no messages', (transcript) => void delete transcript.messages, /transcript\.messages must/],
    ['an unknown role', (transcript) => void (transcript.messages[1].role = 'tool'), /messages\[1\]\.role/],
    ['a part that is null', withPart(null), /parts\[\d+\] must be an object/],
    ['text that is no string', withPart({ type: 'text', text: 1 }), /\.text must be a string/],
    ['a call in an unknown state', withPart({ type: 'tool', id: 'c', name: 'n', status: 'x' }), /\.status must/],
    ['a bad step', withPart({ type: 'task', id: 't', title: '', status: 'failed', steps: [{}] }), /steps\[0\]\.id/],
    [
      'calls of a step that are no list',
      withPart({ type: 'task', id: 't', title: '', status: 'failed', steps: [], toolCallIds: 1 }),
      /toolCallIds/,
    ],
    ['a cycle', (transcript) => void (transcript.state.self = transcript), /jsonDepth/],
  ];
  for (const [name, spoil, message] of FAULTS) {
    it(`names ${name} and changes nothing`, (t) => {
      const store = storeAfter({ type: 'text-delta', text: 'Live' });
      const before = store.getSnapshot();
      const listener = t.mock.fn();
      store.subscribe(listener);
      store.onEvent(listener);
      const transcript = saved();
      assert.throws(() => store.apply({ type: 'restore', transcript: spoil(transcript) ?? transcript }), message);
      assert.equal(store.getSnapshot(), before);
      assert.equal(listener.mock.callCount(), 0);
      store.apply({ type: 'text-delta', text: ' on' });
      assert.deepEqual(store.getSnapshot().turn[0].parts, [{ type: 'text', text: 'Live on' }]);
    });
  }
});

describe('a restored value', () => {
  const restored = (state) => storeAfter({ type: 'restore', transcript: { version: 1, id: 't', messages: [], state } });

  it('is what a trip through JSON would give', () => {
    const key = fc.oneof(fc.string(), fc.constantFrom('__proto__', 'constructor', 'toJSON'));
    const anything = fc.anything({
      key,
      withDate: true,
      withMap: true,
      withNullPrototype: true,
      withSparseArray: true,
    });
    const property = fc.property(anything, (value) =>
      assert.deepEqual(restored({ value }).getSnapshot().state, JSON.parse(JSON.stringify({ value }))),
    );
    fc.assert(property, seeded(500));
  });

  it('shares nothing with the caller', () => {
    const state = { list: [{ n: 1 }] };
    const store = restored(state);
    state.list[0].n = 2;
    assert.deepEqual(store.getSnapshot().state, { list: [{ n: 1 }] });
  });
});
