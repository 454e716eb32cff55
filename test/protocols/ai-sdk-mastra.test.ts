import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { reply } from '../support/backend.js';
import { connect, play } from '../support/client.js';
import { aiSdk as p, MAIL } from '../support/frames.js';

const asking = (toolCallId, fields = {}) => ({
  type: 'data-tool-call-approval',
  data: { runId: 'run', toolCallId, toolName: 'send_mail', args: MAIL, ...fields },
});

describe('Mastra’s approvals over ai-sdk', () => {
  it('shows a call that only the data part tells of, and sends the reason for a denial', async () => {
    const chat = connect(p, reply(...p.start, asking('c'), ...p.finish), reply(...p.finish));
    await chat.client.send('Go');
    assert.deepEqual(
      chat.parts('tool').map(({ name, input }) => [name, input]),
      [['send_mail', MAIL]],
    );
    await chat.client.respond('c', { approved: false, reason: 'Later' });
    const { runId, toolCallId, resumeData } = chat.requests[1].body;
    assert.deepEqual([runId, toolCallId, resumeData], ['run', 'c', { approved: false, reason: 'Later' }]);
  });

  it('names the setting when one request could not carry the decisions', async () => {
    for (const parts of [[asking('c'), asking('d')], [asking('c', { runId: null })]]) {
      const { result, store } = await play(p, p.start, parts, p.finish);
      assert.deepEqual([result.error.code, store.getSnapshot().waiting], ['approval_unsupported', []]);
      assert.match(result.error.message, /version: 'v6'/);
    }
  });

  it('does not ask again for an approval in an imported history', () => {
    const chat = connect(p);
    const call = { type: 'tool-send_mail', toolCallId: 'c', state: 'output-available', input: MAIL, output: 'Sent' };
    chat.client.importMessages('ai-sdk', [{ id: 'a', role: 'assistant', parts: [call, asking('c')] }]);
    assert.deepEqual(chat.statuses(), ['completed']);
  });
});
