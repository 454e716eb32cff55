import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentClient, Recorder, replay } from '../../../src/entries/core.js';
import { openReply, reply, textIn, until } from '../../support/backend.js';
import { connect, storeAfter } from '../../support/client.js';
import { agentRuntime, agUi, aiSdk, MAIL } from '../../support/frames.js';

// The store makes up an id for a message that the server did not name, anew each time.
const isMadeUp = (key, value) => key === 'id' && value.length === 36;
const timeless = ({ messages }) =>
  JSON.parse(JSON.stringify(messages, (key, value) => (/At$/.test(key) || isMadeUp(key, value) ? undefined : value)));
const replayed = (recorder) => replay(JSON.stringify(recorder.getRecording()), { speed: Infinity }).store;
const words = (count) => Array.from({ length: count }, (_, index) => agUi.text(`${index} `)).flat();

describe('a recording', () => {
  for (const wire of [agUi, aiSdk, agentRuntime]) {
    it(`replays ${wire.name} to the same conversation`, async () => {
      const frames = [wire.start, wire.text('Hi'), wire.call('c', 'look', MAIL), wire.result('c', 'ok'), wire.finish];
      const { client, store } = connect(wire, reply(...frames.flat()));
      const recorder = new Recorder(store);
      await client.send('Go');
      const raws = recorder.entries.filter(({ kind }) => kind === 'frame').map(({ raw }) => JSON.parse(raw));
      assert.deepEqual(raws, frames.flat());
      assert.deepEqual(recorder.entries.find(({ raw }) => raw?.includes('"Hi"')).types, ['text-delta']);
      const again = replayed(recorder);
      assert.deepEqual([timeless(again.getTranscript()), again.status], [timeless(store.getTranscript()), 'idle']);
    });
  }

  for (const limits of [{ maxEntries: 20 }, { maxBytes: 4000 }]) {
    it(`stays within ${Object.keys(limits)}, and still replays all of the text`, async () => {
      const { client, store, text } = connect(agUi, reply(...agUi.start, ...words(300), ...agUi.finish));
      const recorder = new Recorder(store, limits);
      await client.send('Go');
      assert.ok(recorder.entries.length <= 20 && recorder.count > 300);
      const { messages } = replayed(recorder).getTranscript();
      assert.deepEqual([textIn(messages), messages.map(({ status }) => status)], [text(), ['completed', 'completed']]);
    });
  }

  it('has no header, no credential of a URL and no secret field', async () => {
    const src = 'https://me:hush@agent.test/chat?code=hush&api_key=hush';
    const { client, store } = connect(aiSdk, new TypeError('Cannot fetch https://me:hush@agent.test/chat?token=hush'));
    Object.assign(client.options, { src, headers: { 'X-Own': 'hush' }, body: { apiKey: 'hush', max_tokens: 5 } });
    const recorder = new Recorder(store);
    await client.send('Go');
    const file = JSON.stringify(recorder.getRecording());
    assert.doesNotMatch(file, /hush/);
    assert.match(file, /agent\.test\/chat.*max_tokens\\":5.*Cannot fetch/);
  });

  it('holds the frame that broke a reply, and nothing after it has stopped', async () => {
    const { client, store } = connect(agUi, reply(...aiSdk.start), reply(...agUi.start, ...agUi.finish));
    const recorder = new Recorder(store);
    assert.equal((await client.send('Go')).error.code, 'wrong_protocol');
    assert.equal(recorder.entries.find(({ kind }) => kind === 'frame').raw, '{"type":"start"}');
    const { count } = recorder;
    recorder.stop();
    await client.send('Again');
    assert.equal(recorder.count, count);
  });

  it('forgets a conversation when another is opened', async () => {
    const { client, store } = connect(agUi, reply(...agUi.start, ...agUi.text('Private'), ...agUi.finish));
    const recorder = new Recorder(store);
    await client.send('Private');
    client.restore({ version: 1, id: 'other', messages: [], state: {} });
    assert.doesNotMatch(JSON.stringify(recorder.getRecording()), /Private/);
  });

  it('times the first token and the writing, without the time in tools', (context) => {
    context.mock.timers.enable({ apis: ['Date'] });
    const store = storeAfter({ type: 'run-end', status: 'completed' });
    const recorder = new Recorder(store);
    const token = { type: 'text-delta', text: 'a' };
    const script = [
      [0, { type: 'run-start' }],
      [300, token],
      [500, { type: 'tool-input', toolCallId: 'c', name: 'look' }],
      [9000, { type: 'tool-result', toolCallId: 'c' }],
      [700, token],
      [500, token],
      [0, { type: 'usage', usage: { outputTokens: 40 } }],
    ];
    for (const [pause, event] of script) {
      context.mock.timers.tick(pause);
      store.apply(event);
    }
    const { firstToken, writing, outputTokens } = recorder.pace;
    assert.deepEqual([firstToken, writing, outputTokens], [300, 1000, 40]);
  });
});

describe('a replay', () => {
  it('runs no tool and makes no request, whatever the user does in it', async () => {
    let runs = 0;
    const tools = [{ name: 'mail', parameters: { type: 'object' }, needsApproval: true, execute: () => ++runs }];
    const live = connect(agUi, reply(...agUi.start, ...agUi.call('c', 'mail', MAIL), ...agUi.finish));
    live.client.options.tools = tools;
    const recorder = new Recorder(live.store);
    assert.equal((await live.client.send('Go')).status, 'waiting_confirmation');

    const client = new AgentClient(live.client.options, replayed(recorder));
    await client.respond('c', { approved: true });
    assert.equal((await client.send('More')).error.code, 'replay');
    assert.deepEqual([runs, live.requests.length], [0, 1]);
  });

  it('ends a run that the recording breaks off in, or that is aborted', async () => {
    const { client, store } = connect(agUi, openReply(...agUi.start, ...agUi.text('Hi')));
    const recorder = new Recorder(store);
    void client.send('Go');
    await until(store, ({ turn }) => textIn(turn));
    const recording = recorder.getRecording();
    client.stop();
    const whole = replay(recording, { speed: Infinity });
    recording.entries.at(-1).at += 60_000;
    const controller = new AbortController();
    const cut = replay(recording, { signal: controller.signal });
    await until(cut.store, ({ running }) => running);
    controller.abort();
    await Promise.all([whole.finished, cut.finished]);
    const ends = [whole, cut].map(({ store }) => store.getSnapshot()).map(({ turn }) => [textIn(turn), turn[0].status]);
    assert.deepEqual(ends, [
      ['Hi', 'interrupted'],
      ['', 'interrupted'],
    ]);
  });

  it('refuses what is no recording', () => {
    const entries = [{ at: 0, events: [], applied: [0] }];
    for (const bad of [null, {}, '[]', { recording: 2, entries: [] }, { recording: 1, entries }]) {
      assert.throws(() => replay(bad), /not a recording/);
    }
  });
});
