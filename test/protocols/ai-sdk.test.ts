import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { reply } from '../support/backend.js';
import { connect, play } from '../support/client.js';
import { aiSdk as p, MAIL } from '../support/frames.js';

describe('ai-sdk', () => {
  it('reads input from a string in args, and text that never ends', async () => {
    const chat = await play(
      p,
      [{ type: 'text-start', id: '0' }],
      p.text('Hi'),
      [{ type: 'tool-input-available', toolCallId: 'c', toolName: 'send_mail', args: JSON.stringify(MAIL) }],
      p.result('c', 'ok'),
      ['[DONE]'],
    );
    assert.deepEqual([chat.result.status, chat.text(), chat.parts('tool')[0].input], ['completed', 'Hi', MAIL]);
  });

  it('keeps one part open across a step boundary, and opens another for an id that starts again', async () => {
    const start = [{ type: 'text-start', id: '0' }];
    const chat = await play(
      p,
      start,
      p.text('a'),
      [{ type: 'finish-step' }, { type: 'start-step' }],
      p.text('b'),
      start,
      p.text('c'),
      p.finish,
    );
    assert.deepEqual(
      chat.parts('text').map(({ text }) => text),
      ['ab', 'c'],
    );
  });

  it('is interrupted by abort, although [DONE] follows', async () => {
    const chat = await play(p, p.text('a'), [{ type: 'abort' }, '[DONE]']);
    assert.deepEqual([chat.result, chat.store.status], [{ status: 'interrupted' }, 'idle']);
  });

  it('says why a response was cut short', async () => {
    const after = (finishReason) => play(p, p.text('a'), [{ type: 'finish', finishReason }, '[DONE]']);
    assert.equal((await after('length')).messages()[1].cutBy, 'length');
    assert.equal((await after('content-filter')).messages()[1].cutBy, 'filter');
    assert.equal((await after('interrupted')).result.error.code, 'cut_off');
    assert.equal((await after('error')).result.error.code, 'agent');
  });

  it('takes null, false and 0 for results, and text for input that is text', async () => {
    const calls = [null, false, 0].flatMap((output, id) => [
      ...p.call(`c${id}`, 'look', {}),
      ...p.result(`c${id}`, output),
    ]);
    const plain = [
      { type: 'tool-input-start', toolCallId: 't', toolName: 'sql', inputEncoding: 'text' },
      { type: 'tool-input-delta', toolCallId: 't', inputTextDelta: 'SELECT 1' },
    ];
    const chat = await play(p, calls, plain, p.finish);
    assert.deepEqual(
      chat.parts('tool').map(({ output }) => output),
      [null, false, 0, undefined],
    );
    assert.deepEqual(
      [chat.statuses(), chat.parts('tool')[3].input],
      [['completed', 'completed', 'completed', 'pending'], 'SELECT 1'],
    );
  });

  it('does not ask about an approval that the server decides', async () => {
    const chat = await play(
      p,
      p.call('c', 'send_mail', MAIL),
      [
        { type: 'tool-approval-request', approvalId: 'a', toolCallId: 'c', isAutomatic: true },
        { type: 'tool-approval-response', approvalId: 'a', approved: false, reason: 'Policy' },
      ],
      p.finish,
    );
    assert.deepEqual(
      [chat.result.status, chat.statuses(), chat.parts('tool')[0].approval.reason],
      ['completed', ['denied'], 'Policy'],
    );
  });

  it('refuses an edit, which a signature would not survive', async () => {
    const chat = await play(p, p.call('c', 'send_mail', MAIL), p.ask('c'));
    assert.equal((await chat.client.respond('c', { approved: true, input: {} })).error.code, 'not_editable');
  });

  it('discards a step that is reset', async () => {
    const step = (text) => [{ type: 'start-step' }, { type: 'text-start', id: '0' }, ...p.text(text)];
    const chat = await play(
      p,
      step('kept '),
      step('wrong'),
      p.call('c', 'look', {}),
      [{ type: 'reset-step' }],
      p.text('right'),
      p.finish,
    );
    assert.deepEqual([chat.text(), chat.store.getParts('tool')], ['kept right', []]);
  });

  it('shows a steering message as the user’s, and citations as sources', async () => {
    const source = { id: 's', url: 'https://example.com/', title: 'Example' };
    const chat = await play(
      p,
      p.text('a'),
      [
        { type: 'text-end', id: '0', citations: [{ source }] },
        { type: 'steering-message', id: 'u2', parts: [{ type: 'text', text: 'Shorter' }] },
      ],
      p.text('b'),
      p.finish,
    );
    assert.deepEqual(
      chat.messages().map(({ role, status, parts }) => [role, status, parts[0].text]),
      [
        ['user', 'completed', 'Hello'],
        ['assistant', 'completed', 'a'],
        ['user', 'completed', 'Shorter'],
        ['assistant', 'completed', 'b'],
      ],
    );
    assert.equal(chat.parts('source')[0].url, source.url);
  });

  it('passes transient data to observers only, and reads usage and model from metadata', async () => {
    const frames = [
      { type: 'start', messageMetadata: { model: 'm-1' } },
      { type: 'data-note', data: 1, transient: true },
      { type: 'finish', messageMetadata: { usage: { inputTokens: 2, outputTokens: 3 } } },
    ];
    const chat = connect(p, reply(...frames));
    const custom = [];
    chat.store.onEvent((event) => event.type === 'custom' && custom.push(event));
    await chat.client.send('Hi');
    const { model, usage } = chat.store.getSnapshot();
    assert.deepEqual([custom, chat.parts('data')], [[{ type: 'custom', name: 'note', value: 1 }], []]);
    assert.deepEqual([model, usage], ['m-1', { inputTokens: 2, outputTokens: 3, totalTokens: 5 }]);
  });

  it('regenerates an assistant message that failed before any call', async () => {
    const chat = connect(p, reply({ type: 'start', messageId: 'm1' }, ...p.text('half')), reply(...p.finish));
    await chat.client.send('Hi');
    await chat.client.retry();
    const { trigger, messageId, messages } = chat.requests[1].body;
    assert.deepEqual([trigger, messageId, messages.length], ['regenerate-message', 'm1', 1]);
  });

  it('sends a canceled approval back as denied', async () => {
    const chat = connect(p, reply(...p.call('c', 'send_mail', MAIL), ...p.ask('c')), reply(...p.finish));
    await chat.client.send('Hi');
    await chat.client.send('Never mind');
    const [{ state, approval }] = chat.requests[1].body.messages[1].parts;
    assert.deepEqual([state, approval.id, approval.approved], ['output-denied', 'c', false]);
  });
});
