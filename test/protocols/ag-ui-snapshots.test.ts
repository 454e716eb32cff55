import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { keyOf } from '../../src/entries/core.js';
import { reply } from '../support/backend.js';
import { connect, play, summarise } from '../support/client.js';
import { agUi as p } from '../support/frames.js';

const snapshot = (...messages) => [{ type: 'MESSAGES_SNAPSHOT', messages }];
const user = { id: 'u', role: 'user', content: 'Hello' };
const said = (id, content, ...callIds) => ({
  id,
  role: 'assistant',
  content,
  toolCalls: callIds.map((callId) => ({
    id: callId,
    type: 'function',
    function: { name: 'look', arguments: '{"q":1}' },
  })),
});
const whole = (text, messageId) => [...p.text(text, messageId), { type: 'TEXT_MESSAGE_END', messageId }];
const thought = [
  { type: 'REASONING_MESSAGE_CONTENT', messageId: 'r', delta: 'Hm' },
  { type: 'REASONING_MESSAGE_END', messageId: 'r' },
];
const outline = (chat) =>
  chat.messages().map(({ id, parts }) => `${id}: ${parts.map((part) => part.text ?? part.type).join(', ')}`);

describe('a messages snapshot', () => {
  it('changes nothing that it agrees with, at any point and however often', async () => {
    const [start, args, end] = p.call('c', 'look', { q: 1 });
    // Each event, with what the server holds once it has sent that.
    const script = [
      ...thought.map((event) => [event, []]),
      [p.text('One ')[0], [said('m1', 'One ')]],
      [p.text('two')[0], [said('m1', 'One two')]],
      [start, [said('m1', 'One two')]],
      [args, [said('m1', 'One two', 'c')]],
      [end, [said('m1', 'One two', 'c')]],
      [p.result('c', 'Found')[0], [said('m1', 'One two', 'c')]],
      [p.text('One two', 'm2')[0], [said('m1', 'One two', 'c'), said('m2', 'One two')]],
    ];
    const plain = summarise(
      (
        await play(
          p,
          script.map(([event]) => event),
          p.finish,
        )
      ).store.getTranscript(),
    );
    const counts = fc.array(fc.nat(2), { minLength: script.length, maxLength: script.length });
    await fc.assert(
      fc.asyncProperty(counts, async (repeats) => {
        const frames = script.flatMap(([event, held], at) => [
          event,
          ...Array(repeats[at]).fill(snapshot(user, ...held)[0]),
        ]);
        const chat = await play(p, frames, p.finish);
        assert.deepEqual([summarise(chat.store.getTranscript()), chat.messages().length], [plain, 4]);
      }),
      { seed: 16, numRuns: 200 },
    );
  });

  it('shows messages and cards once when the server gives them new ids', async () => {
    const chat = await play(
      p,
      thought,
      whole('Looking', 'm1'),
      p.call('c', 'look', { q: 1 }),
      p.result('c', 'Found'),
      snapshot(user, said('x', 'Looking', 'other')),
      p.finish,
    );
    assert.deepEqual(outline(chat), ['u: Hello', 'r: Hm', 'x: Looking, tool']);
    assert.deepEqual(
      chat.parts('tool').map(({ id, output }) => [id, output]),
      [['other', 'Found']],
    );
  });

  it('keeps the store’s keys, so that views keep their nodes', async () => {
    const chat = connect(p, reply(...whole('A', 'm1'), ...snapshot(user, said('x', 'A')), ...p.finish));
    const keys = new Set();
    chat.store.subscribe(() => chat.store.getSnapshot().messages.forEach((message) => keys.add(keyOf(message))));
    await chat.client.send('Hello');
    assert.equal(keys.size, 2);
  });

  it('drops what it omits, but no task or text that is still arriving', async () => {
    const chat = await play(
      p,
      p.call('c', 'look', {}),
      p.result('c', 'Found'),
      whole('Gone', 'm2'),
      p.carry('task', { id: 't', title: 'Plan' }),
      whole('Gone too', 'm3'),
      p.text('Arri', 'm4'),
      snapshot(user),
      p.text('ving', 'm4'),
      p.finish,
    );
    assert.deepEqual(outline(chat), ['u: Hello', 'm2: task', 'm4: Arriving']);
  });

  it('replaces streamed reasoning only with reasoning of its own', async () => {
    const chat = await play(
      p,
      thought,
      whole('A', 'm1'),
      snapshot(user, { id: 'r2', role: 'reasoning', content: 'Better' }, said('m1', 'A')),
      p.finish,
    );
    assert.deepEqual(outline(chat), ['u: Hello', 'r2: Better', 'm1: A']);
  });

  it('splits a think block as the stream does', async () => {
    const text = '<think>Hm</think>Yes';
    for (const streamed of [[], whole(text, 'm1')]) {
      assert.deepEqual(outline(await play(p, streamed, snapshot(user, said('m1', text)), p.finish)), [
        'u: Hello',
        'm1: Hm, Yes',
      ]);
    }
  });

  it('puts history that the client never had before the user message', async () => {
    const chat = connect(p, ({ body }) =>
      reply(
        ...snapshot(
          { id: 's', role: 'developer', content: 'Be brief' },
          { ...user, content: 'Earlier' },
          said('old', 'Then'),
          { ...body.messages[0] },
        ),
        ...whole('Now', 'm1'),
        ...p.finish,
      ),
    );
    await chat.client.send('Hello');
    assert.deepEqual(
      chat.messages().map(({ role, parts }) => `${role}: ${parts[0].text}`),
      ['system: Be brief', 'user: Earlier', 'assistant: Then', 'user: Hello', 'assistant: Now'],
    );
  });

  it('leaves a waiting approval answerable', async () => {
    const chat = connect(
      p,
      reply(...p.call('c', 'look', { q: 1 }), ...snapshot(user, said('x', '', 'c')), ...p.ask('c')),
      reply(...snapshot(user, said('x', '', 'c')), ...p.result('c', 'Found'), ...p.finish),
    );
    await chat.client.send('Hello');
    await chat.client.respond('c', { approved: true });
    assert.deepEqual([outline(chat), chat.statuses()], [['u: Hello', 'x: tool'], ['completed']]);
  });
});
