import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { play } from '../support/client.js';
import { aiSdkV4 as p, line } from '../support/frames.js';
import { converse, FILES, STOPPED, threeTurns } from './conversations.js';

const hear = (...frames) =>
  converse(p.name)
    .say('Hi')
    .hear(p.start, ...frames);

describe('ai-sdk-v4', () => {
  it('keeps data and annotations from before the start and after the end', async () => {
    const chat = await play(
      p,
      line('2', [1]),
      p.start,
      p.finish,
      line('8', ['note']),
      line('2', [{ type: 'task', id: 't', title: 'Plan' }]),
    );
    assert.deepEqual(
      chat.parts('data').map(({ name, data }) => [name, data]),
      [
        ['data', 1],
        ['annotation', 'note'],
      ],
    );
    assert.deepEqual([chat.result.status, chat.parts('task')[0].title], ['completed', 'Plan']);
  });

  it('reads usage, and why a response was cut short', () => {
    const chat = hear(line('d', { finishReason: 'length', usage: { promptTokens: 1, completionTokens: null } }));
    assert.deepEqual([chat.end.cutBy, chat.store.getSnapshot().usage], ['length', { inputTokens: 1 }]);
    assert.equal(hear(line('d', { finishReason: 'content-filter' })).end.cutBy, 'filter');
  });

  it('joins the text of a step that is continued, and of no other', () => {
    const texts = (isContinued) =>
      hear(p.text('a'), line('e', { isContinued }), p.start, p.text('b'), p.finish)
        .parts('text')
        .map(({ text }) => text);
    assert.deepEqual([texts(true), texts(false)], [['ab'], ['a', 'b']]);
  });

  it('sends three turns with signed reasoning, annotations and every call answered', () => {
    const [first, answer, , stopped] = threeTurns(p.name, [FILES[2]]).request().messages;
    const toolInvocation = {
      state: 'result',
      step: 0,
      toolCallId: 'c1',
      toolName: 'look',
      args: { q: 'a' },
      result: { at: 7 },
    };
    assert.deepEqual(first.experimental_attachments, [
      { name: 'b.pdf', contentType: 'application/pdf', url: FILES[2].url },
    ]);
    assert.deepEqual(answer, {
      role: 'assistant',
      content: 'At 07:10.',
      annotations: [{ rated: 5 }],
      toolInvocations: [toolInvocation],
      parts: [
        { type: 'step-start' },
        { type: 'reasoning', reasoning: 'Hm', details: [{ type: 'text', text: 'Hm', signature: 'sig' }] },
        { type: 'reasoning', reasoning: '', details: [{ type: 'redacted', data: 'sealed' }] },
        { type: 'tool-invocation', toolInvocation },
        { type: 'step-start' },
        { type: 'text', text: 'At 07:10.' },
      ],
    });
    assert.deepEqual(stopped.toolInvocations[0].result, { error: STOPPED });
  });

  it('says where a dropped response is, as does the newer protocol', () => {
    const url = (name) => converse(name).hear().decoder.resumeUrl(new URL('http://agent.test/chat/?v=1')).href;
    assert.deepEqual(
      [url(p.name), url('ai-sdk')],
      ['http://agent.test/chat/?v=1&chatId=t', 'http://agent.test/chat/t/stream?v=1'],
    );
  });
});
