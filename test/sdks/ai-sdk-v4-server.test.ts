import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { jsonSchema, streamText } from 'ai-v4';
import { until } from '../support/backend.js';
import { serve } from './loopback.js';

const parameters = jsonSchema({ type: 'object' });
const call = (toolCallId, toolName) => ({
  type: 'tool-call',
  toolCallType: 'function',
  toolCallId,
  toolName,
  args: '{"q":1}',
});
const text = (textDelta) => ({ type: 'text-delta', textDelta });

/** A server whose model gives these steps in turn. `prompts` is what the model was asked. */
async function serveSteps(t, tools, ...steps) {
  const prompts = [];
  const model = {
    specificationVersion: 'v1',
    async doStream({ prompt }) {
      prompts.push(prompt);
      const parts = steps.shift();
      const finishReason = parts.some(({ type }) => type === 'tool-call') ? 'tool-calls' : 'stop';
      const finish = { type: 'finish', finishReason, usage: { promptTokens: 1, completionTokens: 2 } };
      return { stream: ReadableStream.from([...parts, finish]), rawCall: {} };
    },
  };
  const chat = await serve(t, 'ai-sdk-v4', ({ messages }, response) =>
    streamText({ model, messages, tools, maxSteps: 5 }).pipeDataStreamToResponse(response, {
      sendReasoning: true,
      getErrorMessage: (error) => error.message,
    }),
  );
  const outline = () =>
    prompts
      .at(-1)
      .map(({ role, content }) => [
        role,
        ...(Array.isArray(content) ? content : [{ text: content }]).map(
          (part) => part.signature ?? part.result ?? part.toolCallId ?? part.text ?? part.type,
        ),
      ]);
  return { ...chat, outline };
}

describe('an AI SDK 4 server', () => {
  it('goes three turns with its own tool and one in the page', async (t) => {
    const chat = await serveSteps(
      t,
      { look: { parameters, execute: async () => 'found' }, paint: { parameters } },
      [{ type: 'reasoning', textDelta: 'Hm' }, { type: 'reasoning-signature', signature: 'sig' }, call('a', 'look')],
      [call('b', 'look')],
      [text('One.')],
      [text('Painting.'), call('c', 'paint')],
      [text('Two.')],
      [text('Three.')],
    );
    Object.assign(chat.client.options, {
      instructions: 'Be brief',
      tools: [{ name: 'paint', description: '', parameters: {}, execute: () => 'painted' }],
    });
    for (const question of ['1', '2', '3']) assert.deepEqual(await chat.client.send(question), { status: 'completed' });
    assert.deepEqual(
      [chat.text(), chat.statuses()],
      ['One.Painting.Two.Three.', ['completed', 'completed', 'completed']],
    );
    assert.deepEqual(chat.outline(), [
      ['system', 'Be brief'],
      ['user', '1'],
      ['assistant', 'sig', 'a'],
      ['tool', 'found'],
      ['assistant', 'b'],
      ['tool', 'found'],
      ['assistant', 'One.'],
      ['user', '2'],
      ['assistant', 'Painting.', 'c'],
      ['tool', 'painted'],
      ['assistant', 'Two.'],
      ['user', '3'],
    ]);
  });

  it('takes the next message after a call was stopped', async (t) => {
    const chat = await serveSteps(
      t,
      { look: { parameters, execute: () => new Promise(() => {}) } },
      [call('a', 'look')],
      [text('Fine.')],
    );
    void chat.client.send('1');
    await until(chat.client.store, () => chat.statuses()[0] === 'running');
    assert.deepEqual(await chat.client.send('2'), { status: 'completed' });
    assert.match(chat.outline()[2][1].error, /was stopped/);
  });

  it('fails the run with the message of a tool that throws', async (t) => {
    const chat = await serveSteps(t, { look: { parameters, execute: () => Promise.reject(new Error('No index')) } }, [
      call('a', 'look'),
    ]);
    assert.match((await chat.client.send('1')).error.message, /No index/);
    assert.deepEqual(chat.statuses(), ['canceled']);
  });
});
