import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { play } from '../support/client.js';
import { agUi as p } from '../support/frames.js';

const chunk = (delta, messageId?) => [{ type: 'TEXT_MESSAGE_CHUNK', messageId, delta }];
const snapshot = (id, content) => [{ type: 'MESSAGES_SNAPSHOT', messages: [{ id, role: 'assistant', content }] }];
const textsIn = (chat) => chat.parts('text').map(({ text }) => text);

describe('text in chunks, which has no end event', () => {
  it('is shown once when the last snapshot has it under another id and in other words', async () => {
    const chat = await play(p, p.start, chunk(' Hi ', 'streamed'), snapshot('stored', 'Hi'), p.finish);
    assert.deepEqual(textsIn(chat), ['Hi']);
  });

  it('stays one part when it goes on after a snapshot that lags behind', async () => {
    for (const id of ['m', undefined]) {
      const step = [{ type: 'STEP_STARTED', stepName: 'write' }];
      const chat = await play(p, p.start, chunk('**bo', 'm'), snapshot('m', '**'), step, chunk('ld**', id), p.finish);
      assert.deepEqual(textsIn(chat), ['**bold**']);
    }
  });
});
