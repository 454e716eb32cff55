import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { EventSchemas, RunAgentInputSchema } from '@ag-ui/core/schemas';
import { EventEncoder } from '@ag-ui/encoder';
import { until } from '../support/backend.js';
import { agUi, MAIL } from '../support/frames.js';
import { serve } from './loopback.js';

const COMPLETED = { status: 'completed' };

const says = (delta) => [{ type: 'TEXT_MESSAGE_CHUNK', messageId: `said-${delta}`, delta }];
const mail = (id) => agUi.call(id, 'send_mail', MAIL);
const asks = (...ids) => [{ ...agUi.finish[0], ...agUi.ask(...ids)[0] }];

/** Messages in one line each. */
const outline = (messages) =>
  messages.map(({ role, content, toolCalls, toolCallId, error }) => {
    if (role === 'tool') return `${toolCallId}: ${error ? 'error' : content}`;
    return toolCalls ? `calls ${toolCalls.map(({ id }) => id)}` : content;
  });

/** Plays one script per request that passes the official schema. One with no last event leaves the reply open. */
async function start(t, ...scripts) {
  const inputs = [];
  let open = [];
  const chat = await serve(t, 'ag-ui', (body, response, request) => {
    const input = RunAgentInputSchema.parse(body);
    // What the schema cannot say.
    assert.deepEqual(input.resume?.map(({ interruptId }) => interruptId) ?? [], open, 'Answer each interrupt, once.');
    assert.equal(new Set(input.messages.map(({ id }) => id)).size, input.messages.length, 'Repeat no id.');
    for (const { toolCalls = [] } of input.messages) for (const call of toolCalls) JSON.parse(call.function.arguments);
    inputs.push(input);

    const events = [...agUi.start, ...scripts.shift()];
    open = events.at(-1).outcome?.interrupts.map(({ id }) => id) ?? [];
    const encoder = new EventEncoder({ accept: request.headers.accept });
    response.writeHead(200, { 'content-type': encoder.getContentType() });
    for (const event of events) response.write(encoder.encodeBinary(EventSchemas.parse(event)));
    if (/^RUN_(FINISHED|ERROR)$/.test(events.at(-1).type)) response.end();
  });
  return {
    ...chat,
    inputs,
    /** Sends two more messages, and checks what the server is told of all that came before them. */
    async goesOnFrom(...history) {
      scripts.push([...says('Second'), ...agUi.finish], [...says('Third'), ...agUi.finish]);
      assert.deepEqual([await chat.client.send('Two'), await chat.client.send('Three')], [COMPLETED, COMPLETED]);
      assert.deepEqual(outline(inputs.at(-1).messages), ['One', ...history, 'Two', 'Second', 'Three']);
      assert.equal(new Set(inputs.map(({ threadId }) => threadId)).size, 1);
      assert.equal(new Set(inputs.map(({ runId }) => runId)).size, inputs.length);
    },
  };
}

describe('a server made with the AG-UI packages accepts further turns', () => {
  it('after reasoning, a call, an activity and state', async (t) => {
    const chat = await start(t, [
      { type: 'REASONING_MESSAGE_CHUNK', messageId: 'thought', delta: 'Hm' },
      { type: 'ACTIVITY_SNAPSHOT', messageId: 'activity', activityType: 'plan', content: {} },
      { type: 'STATE_DELTA', delta: [{ op: 'add', path: '/count', value: 1 }] },
      ...mail('a'),
      ...agUi.result('a', 'Sent'),
      ...says('Done'),
      ...agUi.finish,
    ]);
    await chat.client.send('One');
    await chat.goesOnFrom('Hm', 'calls a', 'a: Sent', 'Done');
    assert.deepEqual(chat.inputs.at(-1).state, { count: 1 });
  });

  it("after a page's tool has answered and failed", async (t) => {
    const paints = (id, theme) => [...agUi.call(id, 'set_theme', { theme }).map(inOwnMessage), ...agUi.finish];
    const inOwnMessage = (event) => (event.parentMessageId ? { ...event, parentMessageId: event.toolCallId } : event);
    const chat = await start(t, paints('a', 'dark'), paints('b', 'plaid'), [...says('Dark'), ...agUi.finish]);
    const declared = { name: 'set_theme', description: 'Sets the theme', parameters: { type: 'object' } };
    const themes = [];
    const execute = ({ theme }) => (themes.push(theme), theme === 'dark' ? { ok: true } : assert.fail('No such'));
    chat.client.options.tools = [{ ...declared, execute }];
    assert.deepEqual(await chat.client.send('One'), COMPLETED);
    await chat.goesOnFrom('calls a', 'a: {"ok":true}', 'calls b', 'b: error', 'Dark');
    assert.deepEqual([themes, chat.inputs.length], [['dark', 'plaid'], 5]);
    for (const { tools } of chat.inputs) assert.deepEqual(tools, [declared]);
  });

  it("after a page's tool and a server's approval in one run", async (t) => {
    const asking = [...agUi.call('a', 'set_theme', {}), ...mail('m'), ...asks('m')];
    const chat = await start(t, asking, [...agUi.result('m', 'Sent'), ...says('Both'), ...agUi.finish]);
    chat.client.options.tools = [{ name: 'set_theme', execute: () => 'Dark' }];
    assert.equal((await chat.client.send('One')).status, 'waiting_confirmation');
    assert.deepEqual(await chat.client.respond('m', { approved: true }), COMPLETED);
    assert.deepEqual(outline(chat.inputs[1].messages), ['One', 'calls a,m', 'a: Dark']);
    await chat.goesOnFrom('calls a,m', 'a: Dark', 'm: Sent', 'Both');
  });

  it('after an approval and a denial, given after a reload', async (t) => {
    const chat = await start(
      t,
      [...mail('a'), ...mail('b'), ...asks('a', 'b')],
      [...agUi.result('a', 'Sent'), ...says('Done'), ...agUi.finish],
    );
    await chat.client.send('One');
    chat.client.restore(chat.client.store.getTranscript());
    await chat.client.respond('a', { approved: true });
    assert.deepEqual(await chat.client.respond('b', { approved: false, reason: 'No' }), COMPLETED);
    assert.deepEqual(outline(chat.inputs[1].messages), ['One', 'calls a,b']);
    const toolCall = (callId) => ({ callId, name: 'send_mail', arguments: MAIL });
    assert.deepEqual(chat.inputs[1].resume, [
      { interruptId: 'a', status: 'resolved', payload: { approved: true, toolCall: toolCall('a') } },
      { interruptId: 'b', status: 'resolved', payload: { approved: false, reason: 'No', toolCall: toolCall('b') } },
    ]);
    await chat.goesOnFrom('calls a,b', 'a: Sent', 'b: error', 'Done');
    assert.deepEqual(chat.statuses(), ['completed', 'denied']);
  });

  it('after an approval that the user passed over', async (t) => {
    const chat = await start(t, [...mail('a'), ...asks('a')]);
    await chat.client.send('One');
    await chat.goesOnFrom('calls a', 'a: error');
    assert.deepEqual(chat.inputs[1].resume, [{ interruptId: 'a', status: 'cancelled' }]);
  });

  it('after a question whose answer is null', async (t) => {
    const asked = {
      ...agUi.finish[0],
      outcome: { type: 'interrupt', interrupts: [{ id: 'q', reason: 'input_required' }] },
    };
    const chat = await start(t, [asked], [...says('Done'), ...agUi.finish]);
    await chat.client.send('One');
    assert.deepEqual(await chat.client.respond('q', { answer: null }), COMPLETED);
    await chat.goesOnFrom('Done');
  });

  it('after a stop in the middle of a call', async (t) => {
    const chat = await start(t, [mail('a')[0], { type: 'TOOL_CALL_ARGS', toolCallId: 'a', delta: '{"to":"te' }]);
    void chat.client.send('One');
    await until(chat.client.store, () => chat.calls()[0]?.input);
    chat.client.stop();
    await chat.goesOnFrom('calls a', 'a: error');
  });

  it('after the retry of a run that failed once an approved call had run', async (t) => {
    const failing = [...agUi.result('a', 'Sent'), ...agUi.error('Overloaded')];
    const chat = await start(t, [...mail('a'), ...asks('a')], failing, [...says('Done'), ...agUi.finish]);
    await chat.client.send('One');
    assert.equal((await chat.client.respond('a', { approved: true })).error.message, 'Overloaded');
    assert.deepEqual(await chat.client.retry(), COMPLETED);
    assert.deepEqual(outline(chat.inputs[2].messages), ['One', 'calls a', 'a: Sent']);
    await chat.goesOnFrom('calls a', 'a: Sent', 'Done');
  });
});
