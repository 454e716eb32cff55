import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { textOf } from '../../../src/core/text-of.js';
import { partsAsSent } from '../../../src/protocols/shared/writing.js';
import { textIn } from '../../support/backend.js';
import { ended, storeAfter, userMessage } from '../../support/client.js';

const delta = (text) => ({ type: 'text-delta', messageId: 'm', text });

function shown(store) {
  const { turn } = store.getSnapshot();
  return [textIn(turn, 'reasoning'), textIn(turn)];
}

/** Every way to cut a text in three, and one character at a time. */
function* splitsOf(text) {
  yield [...text];
  for (let first = 0; first <= text.length; first++) {
    for (let second = first; second <= text.length; second++) {
      yield [text.slice(0, first), text.slice(first, second), text.slice(second)];
    }
  }
}

describe('think tags', () => {
  for (const [text, reasoning, answer] of [
    ['<think>Hm</think>Hi', 'Hm', 'Hi'],
    [' \n<THINK>Hm</Think>Hi', 'Hm', 'Hi'],
    ['<think></think>Hi', '', 'Hi'],
    ['</THINK>\nHi', '', '\nHi'],
    ['<think>a<</b</thin</think>>', 'a<</b</thin', '>'],
    ['<think><think>a</think>b</think>', '<think>a', 'b</think>'],
    ['<think>a</think><think>b</think>', 'a', '<think>b</think>'],
    ['<think>Cut</thi', 'Cut</thi', ''],
    ['Hi <think>a</think>', '', 'Hi <think>a</think>'],
    [' <thinker>', '', ' <thinker>'],
    ['<<think>a', '', '<<think>a'],
    [' <thin', '', ' <thin'],
  ]) {
    it(`reads ${JSON.stringify(text)} alike at any split and whole, and never removes what it showed`, () => {
      for (const pieces of splitsOf(text)) {
        const store = storeAfter();
        for (const piece of pieces) {
          store.apply(delta(piece));
          const [reasoningSoFar, answerSoFar] = shown(store);
          assert.ok(reasoning.startsWith(reasoningSoFar) && answer.startsWith(answerSoFar), pieces.join('|'));
        }
        store.apply(ended());
        assert.deepEqual(shown(store), [reasoning, answer], pieces.join('|'));
      }
      const message = { id: 'm', role: 'assistant', status: 'completed', parts: [{ type: 'text', text }] };
      assert.deepEqual(shown(storeAfter({ type: 'messages-snapshot', messages: [message] })), [reasoning, answer]);
    });
  }

  for (const [text, reasoning, answer = text] of [
    ['Be brief.\n</think>\n\nHi', 'Be brief.\n', '\n\nHi'],
    ['Hm\r\n </think> \r\nHi', 'Hm\r\n ', ' \r\nHi'],
    ['\n</think>\nHi', '\n', '\nHi'],
    ['Hm\n</think>', 'Hm\n', ''],
    ['a\n</think>\nb\n</think>\n', 'a\n', '\nb\n</think>\n'],
    ['`<think>`?\n</think>\nb', '`<think>`?\n', '\nb'],
    ['```\na\n```\n</think>\nb', '```\na\n```\n', '\nb'],
    ['Be brief.</think>\n\nHi', 'Be brief.', '\n\nHi'],
    ['简短些。</think>\n你好', '简短些。', '\n你好'],
    ['不是。</think>是结束标签', ''],
    ['End with </think>\nb', ''],
    ['a\n</think> ends it', ''],
    ['a\n`</think>`\n', ''],
    ['```\n</think>\n```\n</think>', ''],
    ['So:\n<think>\na\n</think>\nb', ''],
    ['a\n</thi', ''],
  ]) {
    it(`reads ${JSON.stringify(text)} alike at any split and whole, and sends it back as it came`, () => {
      const message = { id: 'm', role: 'assistant', status: 'completed', parts: [{ type: 'text', text }] };
      const streams = [...splitsOf(text)].map((pieces) => [...pieces.map(delta), ended()]);
      for (const events of [...streams, [{ type: 'messages-snapshot', messages: [message] }]]) {
        const store = storeAfter(...events);
        assert.deepEqual(shown(store), [reasoning, answer], JSON.stringify(events));
        assert.equal(textOf(partsAsSent(JSON.parse(JSON.stringify(store.getSnapshot().turn[0])))), text);
      }
    });
  }

  it('never shows part of a lone closing tag', () => {
    const store = storeAfter();
    for (const character of 'Hm\n</think>\nHi') {
      store.apply(delta(character));
      assert.doesNotMatch(shown(store).join(), /</);
    }
    assert.deepEqual(shown(store), ['Hm\n', '\nHi']);
  });

  it('is not set back by a snapshot from before a lone closing tag', () => {
    const message = { id: 'm', role: 'assistant', status: 'completed', parts: [{ type: 'text', text: 'Hm' }] };
    const snapshot = { type: 'messages-snapshot', messages: [userMessage('u1').message, message] };
    assert.deepEqual(shown(storeAfter(delta('Hm\n</think>\nH'), snapshot, delta('i'), ended())), ['Hm\n', '\nHi']);
  });

  it('keeps what it held back when the run is stopped or fails', () => {
    for (const status of ['interrupted', 'failed']) {
      assert.deepEqual(shown(storeAfter(delta('<thi'), ended(status))), ['', '<thi']);
      assert.deepEqual(shown(storeAfter(delta('<think>a</'), ended(status))), ['a</', '']);
    }
  });

  it('lets the model think again after a call', () => {
    const call = { type: 'tool-input', messageId: 'm', toolCallId: 'c', name: 'search', input: {} };
    const { parts } = storeAfter(delta('<think>a</think>b'), call, delta('<think>c</think>d')).getSnapshot().turn[0];
    assert.deepEqual(
      parts.map(({ type }) => type),
      ['reasoning', 'text', 'tool', 'reasoning', 'text'],
    );
  });

  it('takes a block for leading when only white space came in the part before', () => {
    const events = [delta('\n'), { type: 'text-end', messageId: 'm' }, delta('<think>a</think>b'), ended()];
    assert.deepEqual(shown(storeAfter(...events)), ['a', '\nb']);
  });

  it('does not show text twice when a snapshot arrives while a part is open', () => {
    for (const text of ['<think>Hm</think>Hi', ' <b>Hi', 'Hi', 'Hm\n</think>\nHi']) {
      const expected = shown(storeAfter(delta(text), ended()));
      for (let at = 1; at < text.length; at++) {
        const message = {
          id: 'm',
          role: 'assistant',
          status: 'completed',
          parts: [{ type: 'text', text: text.slice(0, at) }],
        };
        const snapshot = { type: 'messages-snapshot', messages: [userMessage('u1').message, message] };
        const store = storeAfter(delta(text.slice(0, at)), snapshot, delta(text.slice(at)), ended());
        assert.deepEqual(shown(store), expected, `${text} at ${at}`);
      }
    }
  });

  it('leaves the tags in a user’s message alone', () => {
    const store = storeAfter({ type: 'message-start', messageId: 'm', role: 'user' }, delta('<think>a</think>'));
    assert.deepEqual(store.getSnapshot().messages[1].parts, [{ type: 'text', text: '<think>a</think>' }]);
  });
});
