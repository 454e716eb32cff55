import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as v7 from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import * as v6 from 'ai-v6';
import { MockLanguageModelV3 } from 'ai-v6/test';
import { z } from 'zod';
import { until } from '../support/backend.js';
import { MAIL } from '../support/frames.js';
import { serve } from './loopback.js';

const COMPLETED = { status: 'completed' };

// What the model does in one call.
const finish = (unified) => ({
  type: 'finish',
  finishReason: { unified },
  usage: { inputTokens: {}, outputTokens: {} },
});
const block = (kind, delta, providerMetadata?) => [
  { type: `${kind}-start`, id: '0' },
  { type: `${kind}-delta`, id: '0', delta },
  { type: `${kind}-end`, id: '0', providerMetadata },
];
const call = (toolCallId, toolName, input) => ({
  type: 'tool-call',
  toolCallId,
  toolName,
  input: JSON.stringify(input),
});
const says = (text) => [...block('text', text), finish('stop')];
const calls = (...parts) => [...parts, finish('tool-calls')];
const search = (q) => call('s', 'search', { q });
const mail = (id = 'm') => call(id, 'send_mail', MAIL);
const paint = (id, theme) => call(id, 'set_theme', { theme });
const breaks = (...parts) => [...parts, { type: 'error', error: new Error('Overloaded') }, finish('error')];

/** A prompt in one line per part. */
const outline = (prompt) =>
  prompt.flatMap(({ role, content }) =>
    content.map((part) =>
      part.output ? `${part.toolCallId}: ${part.output.type}` : (part.text ?? `${role} calls ${part.toolCallId}`),
    ),
  );

for (const [version, sdk, Model] of [
  [7, v7, MockLanguageModelV4],
  [6, v6, MockLanguageModelV3],
]) {
  /** The route of the SDK's guide. A script without `finish` leaves the model's stream open. */
  async function start(t, ...scripts) {
    const ran = [];
    const model = new Model({
      doStream: async () => ({
        stream: new ReadableStream({
          start(controller) {
            const script = scripts.shift();
            for (const part of script) controller.enqueue(part);
            if (script.at(-1).type === 'finish') controller.close();
          },
        }),
      }),
    });
    const tools = {
      search: sdk.tool({
        inputSchema: z.object({ q: z.string() }),
        outputSchema: z.object({ hits: z.number() }),
        execute: ({ q }) => (ran.push(q), q === 'slow' ? new Promise(() => {}) : { hits: 1 }),
      }),
      set_theme: sdk.tool({ inputSchema: z.object({ theme: z.string() }) }),
      send_mail: sdk.tool({
        inputSchema: z.object({ to: z.string(), subject: z.string() }),
        needsApproval: true,
        execute: (_, { toolCallId }) => (ran.push(toolCallId), 'Sent'),
      }),
    };
    const chat = await serve(t, 'ai-sdk', async (body, response) => {
      const originalMessages = await sdk.validateUIMessages({ messages: body.messages, tools });
      const messages = await sdk.convertToModelMessages(originalMessages, { tools });
      const options = { stopWhen: sdk.stepCountIs(5), experimental_toolApprovalSecret: 'for this test', onError() {} };
      sdk.streamText({ model, tools, messages, ...options }).pipeUIMessageStreamToResponse(response, {
        originalMessages,
        generateMessageId: sdk.generateId,
        onError: (error) => error.message ?? error,
      });
    });
    const prompt = () => model.doStreamCalls.at(-1).prompt;
    return {
      ...chat,
      ran,
      prompt,
      answer: (approved, at = 0) => chat.client.respond(chat.calls()[at].approval.id, { approved }),
      /** Sends two more messages, and checks what the model is told of all that came before them. */
      async goesOnFrom(...history) {
        scripts.push(says('Second'), says('Third'));
        assert.deepEqual([await chat.client.send('Two'), await chat.client.send('Three')], [COMPLETED, COMPLETED]);
        assert.deepEqual(outline(prompt()), ['One', ...history, 'Two', 'Second', 'Three']);
      },
    };
  }

  describe(`a server made with ai ${version} accepts further turns`, () => {
    it('after reasoning and a call, with the signature', async (t) => {
      const signed = { acme: { signature: 's' } };
      const chat = await start(t, calls(...block('reasoning', 'Hm', signed), search('cats')), says('Found'));
      await chat.client.send('One');
      await chat.goesOnFrom('Hm', 'assistant calls s', 's: json', 'Found');
      assert.deepEqual([chat.prompt()[1].content[0].providerOptions, chat.ran], [signed, ['cats']]);
    });

    it("after a page's tool has answered and failed, beside one of the server's", async (t) => {
      const chat = await start(t, calls(search('cats'), paint('a', 'dark')), calls(paint('b', 'plaid')), says('Dark'));
      const themes = [];
      const execute = ({ theme }) => (themes.push(theme), theme === 'dark' ? { ok: true } : assert.fail('No such'));
      chat.client.options.tools = [{ name: 'set_theme', execute }];
      assert.deepEqual(await chat.client.send('One'), COMPLETED);
      const first = ['assistant calls s', 'assistant calls a', 's: json', 'a: json'];
      await chat.goesOnFrom(...first, 'assistant calls b', 'b: error-text', 'Dark');
      const outputs = chat.prompt().flatMap(({ content }) => content.flatMap(({ output }) => output?.value ?? []));
      assert.deepEqual(outputs, [{ hits: 1 }, { ok: true }, 'No such']);
      assert.deepEqual([themes, chat.ran], [['dark', 'plaid'], ['cats']]);
    });

    it("after a page's tool and a server's approval in one step", async (t) => {
      const chat = await start(t, calls(paint('a', 'dark'), mail()), says('Both'));
      chat.client.options.tools = [{ name: 'set_theme', execute: () => (chat.ran.push('a'), 'Dark') }];
      assert.equal((await chat.client.send('One')).status, 'waiting_confirmation');
      assert.deepEqual(await chat.answer(true, 1), COMPLETED);
      await chat.goesOnFrom('assistant calls a', 'assistant calls m', 'a: text', 'm: text', 'Both');
      assert.deepEqual(chat.ran, ['a', 'm']);
    });

    it('after calls with bad input or of an unknown tool', async (t) => {
      const chat = await start(t, calls({ ...search(), input: '{"q":' }, call('u', 'unknown', {})), says('Sorry'));
      await chat.client.send('One');
      assert.deepEqual(chat.statuses(), ['failed', 'failed']);
      await chat.goesOnFrom('assistant calls s', 'assistant calls u', 's: error-text', 'u: error-text', 'Sorry');
      // As with the SDK's own client, the model sees what it wrote.
      assert.deepEqual(
        chat.prompt()[1].content.map(({ input }) => input),
        ['{"q":', {}],
      );
    });

    it('after an approval and a denial, given after a reload', async (t) => {
      const chat = await start(t, calls(mail('a'), mail('b')), says('Sent one'));
      assert.equal((await chat.client.send('One')).status, 'waiting_confirmation');
      chat.client.restore(chat.client.store.getTranscript());
      await chat.answer(true, 0);
      assert.deepEqual(await chat.answer(false, 1), COMPLETED);
      assert.deepEqual(chat.statuses(), ['completed', 'denied']);
      await chat.goesOnFrom('assistant calls a', 'assistant calls b', 'a: text', 'b: error-text', 'Sent one');
      assert.deepEqual(chat.ran, ['a']);
    });

    it('after one approval has led to another', async (t) => {
      const chat = await start(t, calls(mail('a')), calls(mail('b')), says('Sent both'));
      await chat.client.send('One');
      assert.equal((await chat.answer(true, 0)).status, 'waiting_confirmation');
      assert.deepEqual(await chat.answer(true, 1), COMPLETED);
      await chat.goesOnFrom('assistant calls a', 'a: text', 'assistant calls b', 'b: text', 'Sent both');
      assert.deepEqual(chat.ran, ['a', 'b']);
    });

    it('after an approval that the user passed over', async (t) => {
      const chat = await start(t, calls(mail()));
      await chat.client.send('One');
      await chat.goesOnFrom('assistant calls m', 'm: error-text');
      assert.deepEqual([chat.ran, chat.statuses()], [[], ['canceled']]);
    });

    const halfInput = [
      { type: 'tool-input-start', id: 's', toolName: 'search' },
      { type: 'tool-input-delta', id: 's', delta: '{"q":1' },
    ];
    for (const [when, script] of [
      ['its input arrives', halfInput],
      ['it runs', calls(search('slow'))],
    ]) {
      it(`after a stop of a call while ${when}`, async (t) => {
        const chat = await start(t, script);
        void chat.client.send('One');
        await until(chat.client.store, () => chat.calls()[0]?.input?.q);
        chat.client.stop();
        await chat.goesOnFrom('assistant calls s', 's: error-text');
      });
    }

    it('after the retry of an answer that broke off', async (t) => {
      const chat = await start(t, breaks(...block('text', 'Hal')), says('Whole'));
      assert.equal((await chat.client.send('One')).error.message, 'Overloaded');
      assert.deepEqual(await chat.client.retry(), COMPLETED);
      assert.deepEqual(outline(chat.prompt()), ['One']);
      await chat.goesOnFrom('Whole');
    });

    it('after the retry of a run that failed once an approved call had run', async (t) => {
      const chat = await start(t, calls(mail()), breaks(), says('Sent'));
      await chat.client.send('One');
      assert.equal((await chat.answer(true)).status, 'failed');
      assert.deepEqual(await chat.client.retry(), COMPLETED);
      await chat.goesOnFrom('assistant calls m', 'm: text', 'Sent');
      assert.deepEqual([chat.ran, chat.statuses()], [['m'], ['completed']]);
    });
  });
}
