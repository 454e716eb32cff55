// The same replies go to OpenAI's own client and to ours.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import OpenAI from 'openai';
import { toResponseInputItems } from 'openai/lib/responses/ResponseInputItems';
import { completed, converse, encode, importAs, reasoning, said } from '../protocols/conversations.js';
import { reply } from '../support/backend.js';
import { connect } from '../support/client.js';
import { chunk, item, openAiResponses as p } from '../support/frames.js';
import { typeErrors } from './type-errors.js';

const HI = { role: 'user', content: 'Hi' };
const NO_RESULT = 'The call got no result.';
const caller = { type: 'program', caller_id: 'p' };
const done = { status: 'completed' };
const call = (type, fields) => ({ type, id: 'i', call_id: 'c', ...fields });
const output = (type, fields) => ({ type, id: 'o', call_id: 'c', ...fields });

const action = { commands: ['ls'], max_output_length: null, timeout_ms: null };
const SHELL = call('shell_call', { ...done, action, environment: { type: 'local' }, caller, created_by: 'model' });
const PATCH = call('apply_patch_call', { ...done, operation: { type: 'delete_file', path: 'a' }, caller });
const SEARCH = call('tool_search_call', { ...done, arguments: { q: 'mail' }, execution: 'client' });
const READ = { ...done, start_seconds: 0, end_seconds: 1, modalities: ['audio'] };
const ON_SERVER = { execution: 'server', file_id: 'file-1' };
const LISTED = { stdout: 'a', stderr: '', outcome: { type: 'exit', exit_code: 0 }, created_by: 'box' };

/** The calls that the provider answers with an item of their own. */
const HOSTED = [
  [
    { ...SHELL, environment: { type: 'container_reference', container_id: 'box' } },
    output('shell_call_output', { ...done, output: [LISTED], max_output_length: null, created_by: 'box' }),
  ],
  [PATCH, output('apply_patch_call_output', { status: 'failed', output: 'No such file' })],
  [call('clock_call'), output('clock_call_output', { output: '07:10' })],
  ...['c', null].map((id) => [
    { ...SEARCH, call_id: id, execution: 'server' },
    output('tool_search_output', { ...done, call_id: id, execution: 'server', tools: [], created_by: 'search' }),
  ]),
  [call('video_metadata_call', ON_SERVER), output('video_metadata_call_output', { execution: 'server', output: 'No' })],
  [
    call('video_read_call', { ...READ, ...ON_SERVER }),
    output('video_read_call_output', { ...done, execution: 'server', output: 'No' }),
  ],
  [
    call('function_call', { name: 'own', arguments: '{}' }),
    { type: 'function_call_output', call_id: 'c', output: 'a' },
  ],
];

/** The calls that wait for this side, each with what it is told if nobody answers. */
const LOCAL = [
  [call('function_call', { name: 'f', arguments: '{}', caller }), { caller, output: NO_RESULT }],
  [call('custom_tool_call', { name: 'f', input: 'a', caller }), { caller, output: NO_RESULT }],
  [SHELL, { caller, output: [{ stdout: '', stderr: NO_RESULT, outcome: { type: 'exit', exit_code: 1 } }] }],
  [PATCH, { caller, status: 'failed', output: NO_RESULT }],
  [SEARCH, { type: 'tool_search_output', execution: 'client', tools: [] }],
];

const UNANSWERABLE = [
  call('computer_call', { ...done, actions: [{ type: 'screenshot' }], pending_safety_checks: [{ id: 's' }] }),
  call('local_shell_call', { ...done, action: { type: 'exec', command: ['ls'], env: {} } }),
  call('video_metadata_call', { execution: 'client', video_id: 'v' }),
  call('video_read_call', { ...READ, execution: 'client', video_id: 'v' }),
  call('clock_call'),
];

const framesOf = (items) => items.flatMap((fields, index) => item(fields, index));
const hear = (...items) => converse(p.name).say('Hi').hear(p.start, framesOf(items), completed('r1'));
const unseen = { results: [], messages: [] };

describe('openai-responses', () => {
  for (const pair of HOSTED) {
    it(`finishes a hosted ${pair[0].type}, and goes on after a tool of the page beside it`, async () => {
      const look = { type: 'function_call', id: 'fc', call_id: 'mine', name: 'look', arguments: '{}' };
      const items = [pair[0], look, pair[1]];
      const chat = connect(p, reply(...p.start, ...framesOf(items), completed('r1')), reply(...p.start, ...p.finish));
      chat.client.options.tools = [{ name: 'look', description: '', execute: () => 'Seen' }];
      await chat.client.send('Hi');
      assert.deepEqual(chat.statuses(), [pair[1].status ?? 'completed', 'completed']);
      const seen = { type: 'function_call_output', call_id: 'mine', output: 'Seen' };
      const expected = [HI, ...toResponseInputItems(items), seen];
      assert.deepEqual(chat.requests[1].body.input, expected);
      assert.deepEqual(
        hear(...pair)
          .say('More')
          .request({ unseen }).input,
        [{ role: 'user', content: 'More' }],
      );
      assert.deepEqual(encode(p.name, importAs(p.name, expected)).input, expected);
    });
  }

  it('keeps apart the outputs of hosted calls that share an id', () => {
    const items = ['07:10', '07:11'].flatMap((time) => [
      call('clock_call', { id: `i${time}` }),
      output('clock_call_output', { id: `o${time}`, output: time }),
    ]);
    assert.deepEqual(hear(...items).request().input, [HI, ...toResponseInputItems(items)]);
  });

  it('sends back the items that show nothing', () => {
    const items = [
      { type: 'compaction', id: 'a', encrypted_content: 'sealed', created_by: 'server' },
      { type: 'current_time_reminder', id: 'b', current_time: '07:10' },
      ...['developer', 'tool'].map((role) => ({ type: 'additional_tools', id: role, role, tools: [] })),
      call('program', { code: 'f()', fingerprint: 'x' }),
      output('program_output', { ...done, result: '1' }),
    ];
    assert.deepEqual(hear(...items).request().input, [HI, ...toResponseInputItems(items)]);
  });

  for (const [asked, told] of LOCAL) {
    it(`answers a ${asked.type} in its own form`, () => {
      const answer = { type: `${asked.type}_output`, call_id: 'c', ...told };
      assert.deepEqual(hear(asked).request().input, [HI, ...toResponseInputItems([asked]), answer]);
    });
  }

  for (const asked of UNANSWERABLE) {
    it(`tells of an unanswered ${asked.type} as a function's, and does not go on from its response`, () => {
      const request = hear(said('m', 'a')[1].item)
        .say('More')
        .hear(p.start, reasoning('rs'), item(asked), completed('r2'))
        .request({ unseen });
      assert.deepEqual(
        [request.previous_response_id, request.input.map(({ type, role }) => type ?? role), request.input[2].output],
        ['r1', ['user', 'function_call', 'function_call_output'], NO_RESULT],
      );
    });
  }

  it('sends all of these with the SDK’s types', () => {
    const type = "import('openai').OpenAI.Responses.ResponseCreateParams";
    const waiting = [...LOCAL.map(([asked]) => asked), ...UNANSWERABLE];
    const chats = [
      ...HOSTED.map((pair) => hear(...pair)),
      ...waiting.flatMap((asked) => [hear(asked), hear(asked).answer('c', 'a')]),
    ];
    const cases = chats.map((chat) => ({
      label: chat.parts('tool')[0].name,
      type,
      value: chat.request({ model: 'm' }),
    }));
    assert.deepEqual(typeErrors(cases), []);
  });

  it('gives a generated image its media type', () => {
    const typeOf = (format) =>
      hear({ type: 'image_generation_call', id: 'i', result: 'AAAA', output_format: format }).parts('file')[0]
        .mediaType;
    assert.deepEqual(['svg', 'jpeg', null].map(typeOf), ['image/svg+xml', 'image/jpeg', 'image/png']);
  });
});

describe('openai-chat', () => {
  async function both(...chunks) {
    const frames = chunks.map((frame) => ({ id: 'r', ...frame }));
    const openai = new OpenAI({ apiKey: 'none', fetch: async () => reply(...frames) });
    const theirs = await openai.chat.completions.stream({ model: 'm', messages: [HI] }).finalMessage();
    return { theirs, ours: converse('openai-chat').say('Hi').hear(frames) };
  }

  it('reads a custom call, and sends it back as one', async () => {
    const piece = (fields) => chunk({ role: 'assistant', tool_calls: [{ index: 0, ...fields }] });
    const { theirs, ours } = await both(
      piece({ id: 'c', type: 'custom', custom: { name: 'sql', input: 'select' } }),
      piece({ custom: { input: ' 1' } }),
      chunk({}, 'tool_calls'),
    );
    assert.deepEqual(
      ours.parts('tool').map(({ name, input }) => [name, input]),
      [['sql', 'select 1']],
    );
    const tools = [{ type: 'custom', custom: { name: 'sql' } }];
    const request = ours.request({ tools: [{ name: 'sql' }], body: { tools } });
    assert.deepEqual([request.messages[1].tool_calls, request.tools], [theirs.tool_calls, tools]);
    assert.deepEqual(encode('openai-chat', importAs('openai-chat', request.messages)).messages, request.messages);
  });

  it('shows a spoken answer as its transcript', async () => {
    const { theirs, ours } = await both(
      chunk({ role: 'assistant', audio: { id: 'a', transcript: 'At ' } }),
      chunk({ audio: { data: 'AAAA', transcript: '07:10.' } }),
      chunk({ audio: { expires_at: 1 } }, 'stop'),
    );
    assert.deepEqual([ours.text(), theirs.audio.transcript], ['At 07:10.', 'At 07:10.']);
    assert.deepEqual(ours.request().messages[1], { role: 'assistant', content: 'At 07:10.' });
  });
});
