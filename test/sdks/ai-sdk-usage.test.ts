import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as v7 from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import * as v6 from 'ai-v6';
import { MockLanguageModelV3 } from 'ai-v6/test';
import { z } from 'zod';
import { serve } from './loopback.js';

const finish = (unified, input, output) => ({
  type: 'finish',
  finishReason: { unified },
  usage: { inputTokens: { total: input }, outputTokens: { total: output } },
});
const call = (name) => ({ type: 'tool-call', toolCallId: name, toolName: name, input: '{}' });
const text = ['start', 'delta', 'end'].map((stage) => ({ type: `text-${stage}`, id: '0', delta: 'Done' }));
const tool = (needsApproval) => ({ inputSchema: z.object({}), needsApproval, execute: () => 'ok' });

/** The ways in which servers report tokens, and the context that follows from each. */
const REPORTS = {
  'a total': [({ type, totalUsage }) => (type === 'finish' ? { totalUsage } : undefined), undefined],
  'each step': [({ type, usage }) => (type === 'finish-step' ? { usage } : undefined), 404],
  'both under one name': [
    ({ type, usage, totalUsage }) => (/^finish/.test(type) ? { usage: totalUsage ?? usage } : undefined),
    404,
  ],
  'both under two names': [
    ({ type, usage, totalUsage }) => (/^finish/.test(type) ? { usage, totalUsage } : undefined),
    404,
  ],
};

for (const [version, sdk, Model] of [
  [7, v7, MockLanguageModelV4],
  [6, v6, MockLanguageModelV3],
]) {
  describe(`the tokens of an answer that spans an approval, from the AI SDK ${version}`, () => {
    for (const [name, [metadataOf, context]] of Object.entries(REPORTS)) {
      it(`are counted once where the server reports ${name}`, async (t) => {
        const steps = [[call('read')], [call('mail')], [call('read')], text];
        const model = new Model({
          doStream: async () => {
            const step = 5 - steps.length;
            const chunks = [...steps.shift(), finish(step < 4 ? 'tool-calls' : 'stop', step * 100, step)];
            return { stream: ReadableStream.from(chunks) };
          },
        });
        const tools = { read: tool(false), mail: tool(true) };
        const chat = await serve(t, 'ai-sdk', async ({ messages: originalMessages }, response) => {
          const messages = await sdk.convertToModelMessages(originalMessages, { tools });
          sdk
            .streamText({ model, tools, messages, stopWhen: sdk.stepCountIs(5) })
            .pipeUIMessageStreamToResponse(response, {
              originalMessages,
              generateMessageId: sdk.generateId,
              messageMetadata: ({ part }) => metadataOf(part),
            });
        });
        await chat.client.send('Go');
        await chat.client.respond(chat.calls()[1].approval.id, { approved: true });
        const [, { usage, contextTokens }] = chat.client.store.getSnapshot().messages;
        assert.deepEqual([usage, contextTokens], [{ inputTokens: 1000, outputTokens: 10, totalTokens: 1010 }, context]);
      });
    }
  });
}
