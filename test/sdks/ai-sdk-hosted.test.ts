// The provider's own calls behind an AI SDK server, beside the SDK's own chat client.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { createOpenAI } from '@ai-sdk/openai';
import * as ai from 'ai';
import { encode, importAs, reasoning, said } from '../protocols/conversations.js';
import { partsOf, reply, sse, until } from '../support/backend.js';
import { item, MAIL } from '../support/frames.js';
import { asJson } from '../support/seeded.js';
import { serve } from './loopback.js';

const START = { type: 'response.created', response: { id: 'r', created_at: 1, model: 'm' } };
const END = { type: 'response.completed', response: { usage: { input_tokens: 1, output_tokens: 1 } } };
const CALL = { name: 'send_mail', server_label: 'own', arguments: JSON.stringify(MAIL) };
const asked = (id, index = 0) => item({ ...CALL, type: 'mcp_approval_request', id }, index);
const ran = (id, index = 1) =>
  item({ ...CALL, type: 'mcp_call', id: `ran_${id}`, approval_request_id: id, status: 'completed', output: id }, index);
const answer = (id) => {
  const [added, done] = said(id, 'Done', 5);
  return [added, { type: 'response.output_text.delta', item_id: id, output_index: 5, delta: 'Done' }, done];
};

const whole = (...frames) => reply(START, ...frames.flat(), END);
const unfinished = (...frames) =>
  new Response(new ReadableStream({ start: (body) => body.enqueue(Buffer.from(sse(START, ...frames.flat()))) }));

async function start(t, ...replies) {
  const [inputs, histories] = [[], []];
  const fetch = async (_url, { body }) => (inputs.push(JSON.parse(body).input), replies.shift());
  const openai = createOpenAI({ apiKey: 'none', fetch });
  const tools = {
    mcp: openai.tools.mcp({ serverLabel: 'own', serverUrl: 'https://mcp.test/', requireApproval: 'always' }),
    web_search: openai.tools.webSearch({}),
  };
  const chat = await serve(t, 'ai-sdk', async (body, response) => {
    histories.push(body.messages);
    const originalMessages = await ai.validateUIMessages({ messages: body.messages });
    const messages = await ai.convertToModelMessages(originalMessages);
    const { stream } = ai.streamText({ model: openai.responses('m'), tools, messages, onError() {} });
    await ai.pipeUIMessageStreamToResponse({ response, stream: ai.toUIMessageStream({ stream, originalMessages }) });
  });
  return { ...chat, inputs, histories };
}

class OfficialChat extends ai.AbstractChat {
  constructor(api) {
    const state = {
      status: 'ready',
      messages: [],
      pushMessage: (message) => state.messages.push(structuredClone(message)),
      popMessage: () => state.messages.pop(),
      replaceMessage: (index, message) => (state.messages[index] = structuredClone(message)),
      snapshot: structuredClone,
    };
    super({ state, transport: new ai.DefaultChatTransport({ api }) });
  }
}

describe('a hosted call behind an AI SDK server', () => {
  for (const ids of [['a'], ['a', 'b']]) {
    it(`runs on the card that asked, and goes back as from the SDK's client: ${ids.length} at once`, async (t) => {
      const script = () => [
        whole(...ids.map(asked)),
        whole(reasoning('rs'), ...ids.map((id, index) => ran(id, index + 1)), answer('m1')),
        whole(answer('m2')),
      ];
      const [ours, theirs] = [await start(t, ...script()), await start(t, ...script())];
      await ours.client.send('One');
      await Promise.all(ids.map((id) => ours.client.respond(id, { approved: true })));
      assert.deepEqual(await ours.client.send('Thanks'), { status: 'completed' });

      const official = new OfficialChat(theirs.client.options.src);
      await official.sendMessage({ text: 'One' });
      for (const id of ids) await official.addToolApprovalResponse({ id, approved: true });
      await official.sendMessage();
      await official.sendMessage({ text: 'Thanks' });

      assert.equal(theirs.inputs.length, 3);
      assert.deepEqual(ours.inputs, theirs.inputs);
      const outline = (calls) => calls.map(({ status, approval, output }) => [status, approval.id, output.output]);
      const cards = ids.map((id) => ['completed', id, id]);
      assert.deepEqual(outline(ours.calls()), cards);

      const stored = theirs.histories.at(-1);
      const imported = importAs('ai-sdk', stored);
      assert.deepEqual(outline(partsOf(imported, 'tool')), cards);
      const forModel = async (messages) => asJson(await ai.convertToModelMessages(messages));
      assert.deepEqual(await forModel(encode('ai-sdk', imported).messages), await forModel(stored));
    });
  }

  const kinds = (input) => input.map(({ role, id, approve }) => role ?? id ?? `approve: ${approve}`);

  it('has its result after its approval when a retry has removed its place', async (t) => {
    const failed = reply(START, ...ran('a'), {
      type: 'error',
      sequence_number: 1,
      error: { type: 'e', code: 'e', message: 'Busy' },
    });
    const chat = await start(t, whole(asked('a')), failed, whole(answer('m')));
    await chat.client.send('One');
    assert.equal((await chat.client.respond('a', { approved: true })).status, 'failed');
    await chat.client.retry();
    assert.deepEqual(kinds(chat.inputs.at(-1)), ['user', 'a', 'approve: true', 'ran_a']);
  });

  it('is not approved a second time after Stop', async (t) => {
    const chat = await start(t, whole(asked('a')), unfinished(answer('m1')), whole(answer('m2')));
    await chat.client.send('One');
    void chat.client.respond('a', { approved: true });
    await until(chat.client.store, chat.text);
    chat.client.stop();
    assert.deepEqual(await chat.client.send('Never mind'), { status: 'completed' });
    assert.deepEqual(kinds(chat.inputs.at(-1)), ['user', 'a', 'approve: false', 'm1', 'user']);
  });

  it('is kept from the model if it was stopped', async (t) => {
    const [searching] = item({ type: 'web_search_call', id: 'ws', status: 'in_progress' });
    const chat = await start(t, unfinished(searching), whole(answer('m')));
    void chat.client.send('One');
    await until(chat.client.store, () => chat.statuses()[0] === 'running');
    chat.client.stop();
    assert.deepEqual(await chat.client.send('Two'), { status: 'completed' });
    for (const ignoreIncompleteToolCalls of [true, false]) {
      const told = await ai.convertToModelMessages(chat.histories.at(-1), { ignoreIncompleteToolCalls });
      assert.deepEqual(kinds(told), ['user', 'user']);
    }
  });

  it('stays open while the provider defers its result', () => {
    const open = { type: 'tool-code', toolCallId: 'c', state: 'input-available', input: {}, providerExecuted: true };
    const imported = importAs('ai-sdk', [{ id: 'm', role: 'assistant', parts: [open] }]);
    assert.deepEqual(encode('ai-sdk', imported, { trigger: 'answer' }).messages[0].parts, [open]);
  });
});
