import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as ai from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { z } from 'zod';
import { until } from '../support/backend.js';
import { serve } from './loopback.js';

const COMPLETED = { status: 'completed' };

const opens = { type: 'text-start', id: '0' };
const word = (delta) => ({ type: 'text-delta', id: '0', delta });
const closes = { type: 'text-end', id: '0' };
const call = (toolName) => ({ type: 'tool-call', toolCallId: toolName, toolName, input: '{}' });
const finish = (unified) => ({
  type: 'finish',
  finishReason: { unified },
  usage: { inputTokens: {}, outputTokens: {} },
});
const says = (text) => [opens, word(text), closes, finish('stop')];

/** A server whose runs outlive their connection, and whose resume endpoint replays the live one from its start. */
async function start(t, ...scripts) {
  const [ran, requests, streams] = [[], [], new Map()];
  let [output, connection] = [];
  function produce(...parts) {
    for (const part of parts) output.enqueue(part);
    if (parts.at(-1).type === 'finish') output.close();
  }
  const model = new MockLanguageModelV4({
    doStream: async () => ({
      stream: new ReadableStream({ start: (controller) => ((output = controller), produce(...scripts.shift())) }),
    }),
  });
  const tools = {
    search: { inputSchema: z.object({}), execute: () => (ran.push('search'), 'Found') },
    pay: { inputSchema: z.object({}), execute: () => (ran.push('pay'), 'Paid') },
    paint: { inputSchema: z.object({}) },
  };

  async function run({ id, messages: originalMessages }, response) {
    const messages = await ai.convertToModelMessages(originalMessages);
    const options = { toolApproval: { pay: 'user-approval' }, stopWhen: ai.stepCountIs(5) };
    const { stream } = ai.streamText({ model, tools, messages, ...options });
    await ai.pipeUIMessageStreamToResponse({
      response,
      stream: ai.toUIMessageStream({ stream, originalMessages, generateMessageId: ai.generateId }),
      consumeSseStream: ({ stream }) => void streams.set(`/${id}/stream`, stream),
    });
  }

  async function replay(path, response) {
    if (!streams.has(path)) return response.writeHead(204).end();
    const [kept, sent] = streams.get(path).tee();
    streams.set(path, kept);
    response.writeHead(200, ai.UI_MESSAGE_STREAM_HEADERS);
    for await (const text of sent) response.write(text);
    response.end();
  }

  const chat = await serve(t, 'ai-sdk', (body, response, { method, url }) => {
    requests.push(method);
    connection = response;
    return body ? run(body, response) : replay(url, response);
  });
  chat.client.options.tools = [{ name: 'paint', execute: () => ran.push('paint') }];
  const dropAt = async (text) => {
    await until(chat.client.store, () => chat.text() === text);
    connection.destroy();
  };
  return { ...chat, ran, requests, streams, produce, dropAt, model };
}

describe('a server made with ai resumes', { timeout: 60_000 }, () => {
  it('a run that drops twice, with no text or call twice and no second run', async (t) => {
    const searching = [opens, word('One '), closes, call('search'), finish('tool-calls')];
    const chat = await start(t, searching, [opens, word('two ')], says('four.'), says(' Next.'));
    const result = chat.client.send('Hi');
    await chat.dropAt('One two ');
    chat.produce(word('three '));
    await chat.dropAt('One two three ');
    chat.produce(closes, call('paint'), finish('tool-calls'));
    assert.deepEqual([await result, await chat.client.send('More')], [COMPLETED, COMPLETED]);
    assert.deepEqual([chat.text(), chat.statuses()], ['One two three four. Next.', ['completed', 'completed']]);
    assert.deepEqual(
      [chat.ran, chat.requests],
      [
        ['search', 'paint'],
        ['POST', 'GET', 'GET', 'POST', 'POST'],
      ],
    );
    const told = chat.model.doStreamCalls
      .at(-1)
      .prompt.map(({ content }) => content.map((part) => part.text ?? part.type));
    assert.deepEqual(told, [
      ['Hi'],
      ['One ', 'tool-call'],
      ['tool-result'],
      ['two three ', 'tool-call'],
      ['tool-result'],
      ['four.'],
      ['More'],
    ]);
  });

  it('the reply to an approval, and keeps what the message held before', async (t) => {
    const chat = await start(
      t,
      [opens, word('One '), closes, call('pay'), finish('tool-calls')],
      [opens, word('two ')],
    );
    await chat.client.send('Hi');
    const result = chat.client.respond(chat.calls()[0].approval.id, { approved: true });
    await chat.dropAt('One two ');
    chat.produce(word('three.'), closes, finish('stop'));
    assert.deepEqual([await result, chat.text(), chat.statuses()], [COMPLETED, 'One two three.', ['completed']]);
    assert.deepEqual([chat.ran, chat.requests], [['pay'], ['POST', 'POST', 'GET']]);
  });

  it('until Stop', async (t) => {
    const chat = await start(t, [opens, word('One ')]);
    const result = chat.client.send('Hi');
    await chat.dropAt('One ');
    chat.produce(word('two'));
    await until(chat.client.store, () => chat.text() === 'One two');
    chat.client.stop();
    assert.deepEqual([await result, chat.requests], [{ status: 'interrupted' }, ['POST', 'GET']]);
  });

  it('nothing that it has forgotten, and the text is kept', async (t) => {
    const chat = await start(t, [opens, word('One ')]);
    const result = chat.client.send('Hi');
    await until(chat.client.store, () => chat.text());
    chat.streams.clear();
    await chat.dropAt('One ');
    assert.deepEqual([(await result).error.code, chat.text(), chat.requests], ['cut_off', 'One ', ['POST', 'GET']]);
  });
});
