import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { HttpAgent } from '@ag-ui/client';
import { EventSchemas, RunAgentInputSchema } from '@ag-ui/core/schemas';
import { EventEncoder } from '@ag-ui/encoder';
import fc from 'fast-check';
import { reply, streamOf } from '../support/backend.js';
import { connect } from '../support/client.js';
import { agUi } from '../support/frames.js';
import { asJson, cut, pieceSizes, seeded } from '../support/seeded.js';
import { by, finished, started } from '../support/subagents.js';
import { agUiRun } from './ag-ui-streams.js';

function bytesOf(events, history) {
  const complete = (event) => (event.messages ? { ...event, messages: [...history, ...event.messages] } : event);
  const encoder = new EventEncoder();
  return new TextEncoder().encode(events.map((event) => encoder.encode(EventSchemas.parse(complete(event)))).join(''));
}

function parsedIfJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The official messages in the transcript's form, where a result is on its call. */
function toTranscript(messages) {
  const partsOf = ({ id, role, content, activityType, toolCalls = [] }) => {
    if (role === 'activity') return [{ type: 'data', id, name: activityType, data: content }];
    const calls = toolCalls.map(({ id, function: { name, arguments: text } }) => {
      const result = messages.find(({ toolCallId }) => toolCallId === id);
      const outcome = result ? { status: 'completed', output: parsedIfJson(result.content) } : { status: 'pending' };
      return { type: 'tool', id, name, input: JSON.parse(text), ...outcome };
    });
    return [...(content ? [{ type: role === 'reasoning' ? role : 'text', text: content }] : []), ...calls];
  };
  return messages.filter(({ role }) => role !== 'tool').map((message) => ({ id: message.id, parts: partsOf(message) }));
}

const essentials = ({ type, id, name, text, data, input, status, output }) => ({
  type,
  id,
  name,
  text,
  data,
  input,
  status,
  output,
});
const byId = (messages) => Object.fromEntries(messages.map((message) => [message.id, message]));

describe('beside the official AG-UI client', () => {
  it('holds the same messages and state for any run, cut anywhere, and sends the same back', async () => {
    const property = fc.asyncProperty(agUiRun, pieceSizes(200), async (events, sizes) => {
      const replyTo = ({ body }) => streamOf(cut(bytesOf(events, body.messages), sizes));
      const chat = connect('ag-ui', replyTo, reply(...agUi.start, ...agUi.finish));
      assert.deepEqual(await chat.client.send('Hello'), { status: 'completed' });

      const initialMessages = chat.requests[0].body.messages;
      const fetch = async () => streamOf([bytesOf(events, initialMessages)]);
      const official = new HttpAgent({ url: 'http://agent.test', threadId: 't', initialMessages, fetch });
      await official.runAgent({ runId: 'r' });

      // A run that says nothing leaves an empty message here, to hold its status.
      const shown = chat
        .messages()
        .filter(({ parts }) => parts.length)
        .map(({ id, parts }) => ({ id, parts: parts.map(essentials) }));
      assert.deepEqual(asJson(shown), toTranscript(official.messages));
      assert.deepEqual(chat.store.getSnapshot().state, official.state);

      await chat.client.send('More');
      const { messages, state } = RunAgentInputSchema.parse(chat.requests[1].body);
      // Only here does a call that nobody answered get an error result (BEHAVIOURS 20).
      const sent = messages.slice(0, -1).filter(({ error }) => !error);
      assert.deepEqual(byId(sent), byId(asJson(official.messages).filter(({ role }) => role !== 'activity')));
      assert.deepEqual(state, official.state);
    });
    await fc.assert(property, seeded(100));
  });

  const whole = (messageId, delta, ...metadata) =>
    [
      { type: 'TEXT_MESSAGE_START', role: 'assistant' },
      { type: 'TEXT_MESSAGE_CONTENT', delta },
      { type: 'TEXT_MESSAGE_END' },
    ].map((frame, index) => ({ ...frame, messageId, metadata: metadata[index] }));
  const sealed = (entityId, subtype = 'message') => [
    { type: 'REASONING_ENCRYPTED_VALUE', subtype, entityId, encryptedValue: `sealed-${entityId}` },
  ];
  const withMetadata = (frames) =>
    frames.map((frame, index) => ({ ...frame, metadata: { last: index, [index]: true } }));
  const RUNS = {
    'metadata on any event': [
      whole('m1', 'Hi', undefined, { a: 1, b: 1 }, { b: 2 }),
      withMetadata([...agUi.call('c', 'look', {}), ...agUi.result('c', 'Found')]),
    ],
    'encrypted values': [
      whole('m1', 'Hi'),
      agUi.call('c', 'look', {}),
      agUi.result('c', 'Found'),
      sealed('m1'),
      sealed('c', 'tool-call'),
      sealed('r-c'),
      sealed('unknown'),
    ],
    subagents: [
      agUi.call('a', 'task', {}),
      started('A', 'scout', 'a'),
      by('A', whole('m1', 'Looking'), agUi.call('b', 'task', {})),
      started('B', 'runner', 'b', 'A'),
      by('B', whole('m1', 'Running')),
      finished('B'),
      by('A', agUi.result('b', 'Ran')),
      finished('A'),
      agUi.result('a', 'Seen'),
      started('C', 'loner'),
      by('C', whole('m1', 'Alone')),
      finished('C'),
      whole('m2', 'Done'),
    ],
    'a snapshot that omits a finished call': [
      agUi.call('c', 'look', {}),
      agUi.result('c', 'Found'),
      [{ type: 'MESSAGES_SNAPSHOT', messages: [{ id: 'm2', role: 'assistant', content: 'Done' }] }],
    ],
  };
  for (const [name, frames] of Object.entries(RUNS)) {
    it(`sends the same back, in the same order, after ${name}`, async () => {
      const replyTo = (messages) => streamOf([bytesOf([...agUi.start, ...frames.flat(), ...agUi.finish], messages)]);
      const chat = connect('ag-ui', ({ body }) => replyTo(body.messages), reply(...agUi.start, ...agUi.finish));
      await chat.client.send('Hello');
      await chat.client.send('More');
      const initialMessages = chat.requests[0].body.messages;
      const official = new HttpAgent({
        url: 'http://agent.test',
        threadId: 't',
        initialMessages,
        fetch: async () => replyTo(initialMessages),
      });
      await official.runAgent({ runId: 'r' });
      assert.deepEqual(chat.requests[1].body.messages.slice(0, -1), asJson(official.messages));
    });
  }
});
