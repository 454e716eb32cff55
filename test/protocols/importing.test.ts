import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { AgentStore } from '../../src/entries/core.js';
import { partsOf, textIn } from '../support/backend.js';
import { ALL_PROTOCOLS } from '../support/frames.js';
import { encode, FILES, importAs, PROVIDERS, threeTurns } from './conversations.js';

const SHARED = new URL('../../../shared/fixtures/streams/', import.meta.url);
const listIn = (request) => request.messages ?? request.input;
const again = (name, list, fields?) => listIn(encode(name, importAs(name, list), fields));

for (const { name } of ALL_PROTOCOLS) {
  describe(`importing ${name}`, () => {
    const list = listIn(threeTurns(PROVIDERS.includes(name) ? name : 'openai-chat', FILES).request({}, name));

    it('gives a transcript with results on their calls', () => {
      const messages = importAs(name, list);
      // In AG-UI, reasoning is a message of its own.
      const roles = ['user', ...(name === 'ag-ui' ? ['assistant'] : []), 'assistant', 'user', 'assistant', 'user'];
      assert.deepEqual(
        messages.map(({ role }) => role),
        roles,
      );
      assert.equal(new Set(messages.map(({ id }) => id)).size, roles.length);
      assert.ok(messages.every(({ status, createdAt }) => status === 'completed' && createdAt === undefined));
      const [{ id, input, output, status }] = partsOf(messages, 'tool');
      assert.deepEqual([id, input, output, status], ['c1', { q: 'a' }, { at: 7 }, 'completed']);
      assert.deepEqual([textIn(messages), textIn(messages, 'reasoning')], ['At 07:10.', 'Hm']);
      const store = new AgentStore();
      store.apply({ type: 'restore', transcript: { version: 1, id: 't', messages, state: {} } });
      assert.deepEqual(store.getTranscript().messages, messages);
    });

    it('sends back what it read', () => assert.deepEqual(again(name, list), list));

    it('names the index of what it cannot read', () => {
      const unreadable = [
        null,
        'Hi',
        {},
        { role: 'robot', content: 'a', parts: [] },
        { role: 'user', content: 5 },
        { role: 'tool', content: 'a' },
      ];
      for (const message of unreadable) {
        assert.throws(() => importAs(name, [list[0], message]), { name: 'TypeError', message: /^messages\[1\] / });
      }
    });
  });
}

describe('importing histories that were written elsewhere', () => {
  const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };
  const histories = {
    'openai-chat': [
      { role: 'developer', content: 'Be brief' },
      { role: 'user', name: 'ana', content: [{ type: 'file', file: { file_id: 'f' } }] },
      {
        role: 'assistant',
        content: null,
        tool_calls: [{ id: 'c', type: 'function', function: { name: 'look', arguments: '{ }' } }],
      },
      { role: 'tool', tool_call_id: 'c', content: [{ type: 'text', text: 'a' }] },
    ],
    'openai-responses': [
      { role: 'developer', content: 'Be brief' },
      { role: 'user', content: [{ type: 'input_image', file_id: 'f', detail: 'low' }] },
      { type: 'mcp_approval_request', id: 'ask', name: 'send', server_label: 'own', arguments: '{}' },
      { type: 'mcp_approval_response', approval_request_id: 'ask', approve: true },
      {
        type: 'mcp_call',
        id: 'ran',
        approval_request_id: 'ask',
        name: 'send',
        server_label: 'own',
        arguments: '{}',
        output: 'Sent',
      },
      { type: 'message', role: 'assistant', content: 'Done', phase: 'final_answer' },
    ],
    anthropic: [
      { role: 'user', content: [{ type: 'document', source: { type: 'file', file_id: 'f' } }] },
      { role: 'assistant', content: [{ type: 'tool_use', id: 'c', name: 'look', input: {} }] },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c', content: [image] }] },
    ],
  };
  for (const [name, list] of Object.entries(histories)) {
    it(`keeps what only ${name} can say`, () => assert.deepEqual(again(name, list), list));
  }

  it('sends none of that under another protocol', () => {
    for (const [from, list] of Object.entries(histories)) {
      for (const { name } of ALL_PROTOCOLS.filter(({ name }) => name !== from && name !== 'agent-runtime')) {
        const body = JSON.stringify(encode(name, importAs(from, list)));
        assert.doesNotMatch(body, /developer|file_id|"ana"|resultPartsOf|"(url|value)":""/, `${from} as ${name}`);
      }
    }
  });

  it('reads AI SDK 4 messages from before there were parts', () => {
    const call = (step) => ({
      state: 'result',
      step,
      toolCallId: `c${step}`,
      toolName: 'look',
      args: {},
      result: step,
    });
    const [sent] = again('ai-sdk-v4', [{ role: 'assistant', content: 'Done', toolInvocations: [call(0), call(1)] }]);
    assert.deepEqual([sent.toolInvocations, sent.parts.at(-1)], [[call(0), call(1)], { type: 'text', text: 'Done' }]);
  });

  it('leaves an open approval answerable, and a denied call denied', () => {
    const part = (state, approval) => ({ type: 'tool-send', toolCallId: approval.id, input: {}, state, approval });
    const parts = [
      part('approval-requested', { id: 'a', signature: 's' }),
      part('output-denied', { id: 'b', approved: false, reason: 'No' }),
    ];
    const calls = partsOf(importAs('ai-sdk', [{ role: 'assistant', parts }]), 'tool');
    assert.deepEqual(
      calls.map(({ status, approval }) => [status, approval]),
      [
        ['waiting_confirmation', { id: 'a', wire: { signature: 's' } }],
        ['denied', { id: 'b', approved: false, reason: 'No' }],
      ],
    );
  });

  it('gives messages that share an id one each', () => {
    const [first, second] = importAs(
      'ag-ui',
      ['a', 'b'].map((content) => ({ id: 'x', role: 'user', content })),
    );
    assert.deepEqual([first.id, second.id === 'x'], ['x', false]);
  });

  for (const name of ['ag-ui', 'ai-sdk', 'ai-sdk-v4']) {
    it(`sends back what the official client of ${name} sent`, { skip: !existsSync(SHARED) }, () => {
      const { messages } = JSON.parse(readFileSync(new URL(`${name}/frontend-tool.followup.json`, SHARED)));
      assert.deepEqual(again(name, messages), messages);
    });
  }
});
