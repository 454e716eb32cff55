import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { agUi, ALL_PROTOCOLS } from '../support/frames.js';
import { converse, LOOK, PROVIDERS, threeTurns } from './conversations.js';

const NAMES = ALL_PROTOCOLS.map(({ name }) => name);
const NONE = { type: 'object', properties: {} };

describe('tools in a request', () => {
  const tools = [LOOK, { name: 'search', description: '' }];
  const chatTools = [
    { type: 'function', function: LOOK },
    { type: 'function', function: { name: 'search' } },
  ];
  const expected = {
    'ag-ui': [LOOK, { ...tools[1], parameters: NONE }],
    'agent-runtime': chatTools,
    'openai-chat': chatTools,
    'openai-responses': [
      { type: 'function', ...LOOK, strict: false },
      { type: 'function', name: 'search', parameters: NONE, strict: false },
    ],
    anthropic: [
      { name: 'look', description: LOOK.description, input_schema: LOOK.parameters },
      { name: 'search', input_schema: NONE },
    ],
  };

  for (const name of ['openai-chat', 'openai-responses', 'anthropic']) {
    it(`have no choice at the top of a schema under ${name}`, () => {
      const sent = (parameters) => {
        const [tool] = converse(name)
          .say('Hi')
          .request({ tools: [{ name: 'a', parameters }] }).tools;
        return tool.input_schema ?? (tool.function ?? tool).parameters;
      };
      const [id, page, url] = [{ type: 'string' }, { const: 'page' }, { const: 'url' }];
      const branches = [{ properties: { kind: page } }, { allOf: [{ properties: { kind: url, id: {} } }] }];
      const own = { properties: { id }, required: ['id'], $defs: { id } };
      for (const keyword of ['anyOf', 'oneOf', 'allOf']) {
        assert.deepEqual(sent({ ...own, description: 'A place.', [keyword]: branches }), {
          ...own,
          type: 'object',
          properties: { id, kind: { anyOf: [page, url] } },
          description: `A place. Must match: ${JSON.stringify({ [keyword]: branches })}`,
        });
      }
      for (const rule of [{ not: { required: ['a'] } }, { enum: [{}] }])
        assert.deepEqual(sent(rule), { ...NONE, description: `Must match: ${JSON.stringify(rule)}` });
      const $defs = { Page: branches[0], Self: { anyOf: [{ $ref: '#/$defs/Self' }] } };
      const referring = sent({ $defs, anyOf: [{ $ref: '#/$defs/Page' }, { $ref: '#/$defs/Self' }] });
      assert.deepEqual([referring.properties, referring.$defs], [branches[0].properties, $defs]);
      const nested = { type: 'object', properties: { place: { anyOf: branches } } };
      assert.deepEqual(sent(nested), nested);
    });
  }

  for (const name of NAMES) {
    it(`have the form of ${name}, if it has one`, () => {
      assert.deepEqual(converse(name).say('Hi').request({ tools }).tools, expected[name]);
    });
  }

  for (const name of ['agent-runtime', 'openai-chat', 'openai-responses', 'anthropic']) {
    it(`stand beside the host’s in ${name}, with no name twice`, () => {
      const hosts = [{ type: 'hosted' }, { ...expected[name][1], own: true }];
      assert.deepEqual(
        converse(name)
          .say('Hi')
          .request({ tools, body: { tools: hosts } }).tools,
        [...hosts, expected[name][0]],
      );
    });
  }
});

describe('instructions', () => {
  for (const name of ['ag-ui', 'agent-runtime', 'ai-sdk-v4', 'openai-chat']) {
    it(`are the first message in ${name}`, () => {
      const [{ role, content }] = converse(name).say('Hi').request({ instructions: 'Be brief' }).messages;
      assert.deepEqual([role, content], ['system', 'Be brief']);
    });
  }

  it('do not enter the history when a snapshot repeats them', () => {
    const chat = converse('ag-ui').say('Hi');
    chat.hear(
      { type: 'MESSAGES_SNAPSHOT', messages: chat.request({ instructions: 'Be brief' }).messages },
      agUi.text('a'),
      agUi.finish,
    );
    assert.deepEqual(
      chat.messages().map(({ role }) => role),
      ['user', 'assistant'],
    );
  });
});

describe('only what the server has not seen', () => {
  for (const p of ALL_PROTOCOLS) {
    it(`is sent in ${p.name}`, () => {
      const chat = converse(p.name).say('FIRST').hear(p.start, p.text('ANSWER'), p.finish).say('SECOND');
      const found = (unseen) => [
        ...new Set(JSON.stringify(chat.request({ unseen })).match(/FIRST|ANSWER|SECOND|RESULT|THIRD/g)),
      ];
      assert.deepEqual(found({ results: [], messages: chat.messages().slice(-1) }), ['SECOND']);
      chat.hear(p.start, p.call('c', 'look', {}), p.finish).answer('c', 'RESULT');
      assert.deepEqual(found({ results: chat.parts('tool'), messages: [] }), ['RESULT']);
      chat.say('THIRD');
      assert.deepEqual(found({ results: chat.parts('tool'), messages: chat.messages().slice(-1) }), [
        'RESULT',
        'THIRD',
      ]);
    });
  }
});

describe('a conversation from another protocol', () => {
  for (const from of PROVIDERS) {
    it(`goes from ${from} with its words and results, and without what only that protocol can read`, () => {
      const chat = threeTurns(from);
      for (const to of NAMES.filter((name) => name !== from && !(from === 'openai-chat' && name === 'agent-runtime'))) {
        const body = JSON.stringify(chat.request({}, to));
        assert.match(body, /One.*At 07:10\..*Two.*was stopped.*Three/, to);
        assert.match(body, /"at\\?":7/, to);
        assert.doesNotMatch(
          body,
          /sealed|"sig"|"idx"|reasoning_content|providerExecuted|"(anthropic|responses|responseId|chat|v4)"/,
          to,
        );
      }
    });
  }
});
