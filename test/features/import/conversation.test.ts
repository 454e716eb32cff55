import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { readTranscript } from '../../../src/core/store/read-transcript.js';
import { AgentStore } from '../../../src/core/store/whole-store.js';
import { versionsOf } from '../../../src/core/transcript.js';
import { readConversation } from '../../../src/features/import/conversation.js';
import { reply } from '../../support/backend.js';
import { connect } from '../../support/client.js';
import { chatGpt, claude, NO_PARENT, richChatGpt, richClaude, SECONDS, simpleChat } from '../../support/exports.js';
import { ALL_PROTOCOLS } from '../../support/frames.js';

function read(value) {
  const conversation = readConversation(structuredClone(value));
  return { ...conversation, ...readTranscript(conversation.transcript, 256) };
}
const said = (messages) => messages.map(({ parts }) => parts.map(({ text }) => text).join('')).join(' ');
const shown = (value) => said(read(value).messages).replaceAll('\n\n', '+');

/** Rows from `id<parent`. An id that begins with q is a question, with s a system message, and each says its id. */
const rowsOf = (tree, user = 'user') =>
  tree.split(' ').map((edge) => {
    const [id, parent = user === 'user' ? 'root' : NO_PARENT] = edge.split('<');
    return [id, parent, { q: user, s: 'system' }[id[0]] ?? 'assistant', id];
  });

/** Every path that the store's own switching of versions reaches, in the order of the versions. */
function pathsIn(transcript, from = 0, kind = 'question') {
  const { messages, branches = [] } = transcript;
  const at = messages.findIndex(({ role }, index) => index >= from && role === 'user');
  if (at < 0) return [said(messages).replaceAll('\n\n', '+')];
  const messageId = messages[at].id;
  const versions = versionsOf(branches, messageId, kind);
  return Array.from({ length: versions.count }, (_, position) => {
    const store = new AgentStore();
    store.apply({ type: 'restore', transcript });
    if (position !== versions.position) store.apply({ type: 'branch', messageId, kind, position });
    const next = store.getTranscript();
    return kind === 'question' ? pathsIn(next, at, 'answer') : pathsIn(next, at + 1);
  }).flat();
}

describe('a conversation of ChatGPT', () => {
  it('has what was on show, with its title and dates', () => {
    const { title, updatedAt, messages, missingFiles, leftOut } = read(richChatGpt);
    assert.deepEqual([title, updatedAt, missingFiles, leftOut], ['Chat rich', (SECONDS + 3600) * 1000, 1, 1]);
    assert.deepEqual(
      messages.map(({ createdAt }) => createdAt / 1000 - SECONDS),
      [2, 3],
    );
    const call = { type: 'tool', wire: { dynamic: true } };
    assert.deepEqual(
      messages.map(({ parts }) => parts),
      [
        [
          { type: 'file', mediaType: 'image/png', url: '', name: 'tower.png' },
          { type: 'text', text: 'How tall?' },
        ],
        [
          { type: 'reasoning', text: 'Measure it.' },
          {
            ...call,
            id: 'imp000000',
            name: 'python',
            status: 'completed',
            input: { input: '300 + 30' },
            output: '330',
          },
          { ...call, id: 'imp000001', name: 'web_run', status: 'canceled', input: { q: 'tower' } },
          { type: 'text', text: 'In Paris it is 330 m. ([Guide](https://example.com/a))' },
          { type: 'source', id: 'https://example.com/a', url: 'https://example.com/a', title: 'Guide' },
        ],
      ],
    );
  });

  it('may have null in any field', () => {
    const nulls = { create_time: null, metadata: null, recipient: null };
    const rows = [
      ['q', 'root', 'user', { content_type: 'text', parts: [null, 'q'] }, nulls],
      ['e', 'q', 'assistant', null, nulls],
      ['a', 'e', 'assistant', 'a', nulls],
    ];
    const fields = { title: null, create_time: null, update_time: 1e300, current_node: null, conversation_id: null };
    const { title, updatedAt, messages, id } = read(chatGpt('x', rows, fields));
    assert.deepEqual([title, updatedAt, said(messages)], [undefined, undefined, 'q a']);
    assert.equal(id, read(chatGpt('y', rows, fields)).id);
    assert.notEqual(id, read(chatGpt('y', rows.slice(0, 1), fields)).id);
  });

  it('shows code that was said as code', () => {
    const rows = [['a', 'root', 'assistant', { content_type: 'code', language: 'md', text: '```' }]];
    assert.equal(shown(chatGpt('x', rows)), '````md\n```\n````');
  });
});

describe('a conversation of Claude', () => {
  it('has its thoughts, calls and attached text', () => {
    const { title, updatedAt, messages, missingFiles } = read(richClaude);
    assert.deepEqual([title, updatedAt, missingFiles], ['Talk rich', Date.UTC(2024, 4, 2, 10, 0, 0, 500), 1]);
    const [notes, photo] = messages[0].parts;
    assert.deepEqual([notes.name, photo.name, photo.url], ['notes.pdf.txt', 'photo.jpg', '']);
    assert.equal(Buffer.from(notes.url.split(',')[1], 'base64').toString(), '季度 notes');
    assert.deepEqual(
      messages[1].parts.map((part) => part.text ?? part.url ?? [part.name, part.status, part.error, part.input]),
      [
        'Look it up.',
        ['Drive_search', 'failed', 'No access', { q: 'notes' }],
        'Short.',
        ['repl', 'canceled', undefined, { input: '["cut off"]' }],
        'https://example.com/b',
      ],
    );
  });

  it('is one path where it names no parents, also with text alone and ids that repeat', () => {
    for (const parent of [undefined, null]) {
      const rows = ['q', 'a', 'q', 'a'].map((id) => [id, parent, id === 'q' ? 'human' : 'assistant', [], { text: id }]);
      const { messages } = read(claude('x', rows));
      assert.deepEqual([said(messages), new Set(messages.map(({ id }) => id)).size], ['q a q a', 4]);
    }
  });

  it('has an id of its own, in the form of a UUID', () => {
    assert.notEqual(read(richClaude).id, read(richChatGpt).id);
    assert.match(read(richClaude).id, /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}$/);
  });
});

describe('versions', () => {
  const TREE = 'q1 a1<q1 q2<a1 a2<q2 a3<q2 q3<a3 a4<q3 q4<a3 a5<q4 a6<q4 a7<q1 q5 a8<q5 a9<q5';
  const PATHS = [
    'q1 a1 q2 a2',
    'q1 a1 q2 a3 q3 a4',
    'q1 a1 q2 a3 q4 a5',
    'q1 a1 q2 a3 q4 a6',
    'q1 a7',
    'q5 a8',
    'q5 a9',
  ];

  it('are all there in their order, whichever was on show', () => {
    for (const path of PATHS) {
      const leaf = path.split(' ').at(-1);
      for (const value of [
        chatGpt('x', rowsOf(TREE), { current_node: leaf }),
        claude('x', rowsOf(TREE, 'human'), { current_leaf_message_uuid: leaf }),
      ]) {
        assert.equal(shown(value), path);
        assert.deepEqual(pathsIn(read(value)), PATHS);
      }
    }
  });

  it('show the latest where the export does not say', () => {
    assert.equal(shown(claude('x', rowsOf('q1 a1<q1 a2<q1 q2<a1', 'human'))), 'q1 a1 q2');
    assert.equal(shown(chatGpt('x', rowsOf('q1 a1<q1 a2<q1'), { current_node: 'gone' })), 'q1 a2');
  });

  for (const [what, tree, paths] of [
    ['at hidden messages', 's1 q1<s1 s2<q1 a1<s2 s3<q1 a2<s3 s4 q2<s4', ['q1 a1', 'q1 a2', 'q2']],
    ['within an answer', 'q1 a1<q1 a2<a1 a3<a1 a4<q1', ['q1 a1+a2', 'q1 a1+a3', 'q1 a4']],
    ['between a question and an answer', 'q1 q2<q1 a1<q2 a2<q1 q3<a2 a3<a2', ['q1 q2 a1', 'q1 a2 q3', 'q1 a2+a3']],
    ['around a missing parent', 'q1 a1<q1 q2<gone a2<q2 q3<gone a3<q3', ['q1 a1 q2 a2', 'q1 a1 q3 a3']],
    ['beside a stray', 'q1 q2<gone a2<q2 a1<q1', ['q1 a1', 'q2 a2']],
    ['in a circle', 'q1<a2 a1<q1 q2<a1 a2<q2', ['q1 a1 q2 a2']],
    ['with a message that is its own parent', 'q1<q1 a1<q1', ['q1 a1']],
  ])
    it(`are kept ${what}`, () => assert.deepEqual(pathsIn(read(chatGpt('x', rowsOf(tree)))), paths));

  it('that have no question are counted', () => {
    assert.equal(read(chatGpt('x', rowsOf('a1 q1<a1 a2'))).leftOut, 2);
  });

  it('survive a chain of 50,000 messages, and 5,000 edits inside each other', () => {
    const id = (at) => (at < 0 ? 'root' : `${at % 2 ? 'a' : 'q'}${at}`);
    const chain = (length) => Array.from({ length }, (_, at) => `${id(at)}<${id(at - 1)}`);
    assert.equal(read(chatGpt('x', rowsOf(chain(50_000).join(' ')))).messages.length, 50_000);
    const edits = Array.from({ length: 5000 }, (_, at) => `qe${at}<${id(2 * at - 1)}`);
    const nested = read(chatGpt('x', rowsOf([...chain(10_000), ...edits].join(' ')), { current_node: 'qe0' }));
    const count = ({ messages, branches = [] }) => branches.reduce((sum, one) => sum + count(one), messages.length);
    assert.deepEqual([said(nested.messages), count(nested)], ['qe0', 15_000]);
  });

  it('do not repeat a long answer for each of its forks', () => {
    const comb = Array.from({ length: 3000 }, (_, at) => `b${at}<a${at} a${at + 1}<a${at}`);
    const value = chatGpt('x', rowsOf(`q a0<q ${comb.join(' ')}`));
    const { transcript, branches } = read(value);
    assert.equal(branches.length, 3000);
    assert.ok(JSON.stringify(transcript).length < JSON.stringify(value).length);
  });
});

describe('what is no conversation', () => {
  it('is refused with its reason', () => {
    const values = [chatGpt('x', rowsOf('s1')), claude('x', []), { mapping: 7 }, { mapping: { a: 7 } }, null, { a: 1 }];
    assert.deepEqual(values.map(readConversation), ['empty', 'empty', 'damaged', 'damaged', 'foreign', 'foreign']);
    assert.equal(shown(simpleChat('x')), 'Hello Fine');
  });
});

describe('an imported conversation', () => {
  for (const p of ALL_PROTOCOLS)
    it(`goes on with ${p.name}, and runs nothing`, async () => {
      for (const value of [richChatGpt, richClaude]) {
        const chat = connect(p, reply(...p.start, ...p.text('More'), ...p.finish));
        chat.client.restore(read(value).transcript);
        const before = chat.statuses();
        assert.deepEqual(await chat.client.send('Go on'), { status: 'completed' });
        assert.deepEqual([chat.statuses(), chat.requests.length], [before, 1]);
        assert.equal(chat.text().slice(-4), 'More');
        // Where calls and results are apart, each id is there twice.
        if (!/anthropic|openai|ag-ui/.test(p.name)) continue;
        const ids = JSON.stringify(chat.requests[0].body).match(/"imp\d+"/g);
        assert.deepEqual(ids.sort(), ['"imp000000"', '"imp000000"', '"imp000001"', '"imp000001"']);
      }
    });
});
