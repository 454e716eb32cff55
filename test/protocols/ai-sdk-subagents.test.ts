import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { keyOf } from '../../src/core/store/records.js';
import { reply } from '../support/backend.js';
import { connect, play } from '../support/client.js';
import { aiSdk as p } from '../support/frames.js';
import { outline } from '../support/subagents.js';
import { converse, importAs } from './conversations.js';

const message = (...parts) => ({ id: '', role: 'assistant', parts: [{ type: 'step-start' }, ...parts] });
const text = (words, state = 'done') => ({ type: 'text', text: words, state });
const tool = (name, state, fields?) => ({ type: `tool-${name}`, toolCallId: '0', state, input: {}, ...fields });
const sofar = (toolCallId, ...parts) => [{ ...p.result(toolCallId, message(...parts))[0], preliminary: true }];

describe('a subagent’s message as a tool’s output', () => {
  it('grows in its call, in depth too, and goes back as the output that it was', async () => {
    const whole = message(
      text('Looking'),
      tool('helper', 'output-available', { output: message(text('Deep')) }),
      text('Found'),
    );
    const frames = [
      p.call('0', 'researcher', {}),
      p.call('1', 'tester', {}),
      sofar('0', text('Look', 'streaming')),
      sofar('1', tool('test', 'input-streaming')),
      sofar(
        '0',
        text('Looking'),
        tool('helper', 'output-available', { output: message(text('De', 'streaming')), preliminary: true }),
      ),
      p.result('0', whole),
      p.result('1', message(tool('test', 'output-error', { errorText: 'Red' }))),
    ];
    const chat = connect(p, reply(...frames.flat(), ...p.finish), reply(...p.finish));
    await chat.client.send('Hello');
    const expected = [
      ['researcher completed', 'Looking', ['helper completed', 'Deep'], 'Found'],
      ['tester completed', 'test failed'],
    ];
    assert.deepEqual(outline(chat.messages()), expected);
    await chat.client.send('More');
    const { messages } = chat.requests[1].body;
    assert.deepEqual([messages.length, messages[1].parts.length, messages[1].parts[0].output], [3, 2, whole]);
    assert.deepEqual(outline(importAs('ai-sdk', messages)), expected);
  });

  it('keeps its text the same part as it grows, and starts again when it is rewritten', () => {
    const { store, decoder } = converse('ai-sdk').say('Hello').hear();
    const hear = (frames) => {
      frames.flatMap((frame) => decoder.decode(frame)).forEach(store.apply);
      return store.getPart('tool', 'a').messages?.[0].parts;
    };
    hear([...p.start, ...p.call('a', 'researcher', {})]);
    const [before] = hear(sofar('a', text('Look', 'streaming')));
    const [after] = hear(sofar('a', text('Looking', 'streaming')));
    assert.deepEqual([after.text, keyOf(after)], ['Looking', keyOf(before)]);
    assert.deepEqual(
      hear(sofar('a', text('Other'))).map((part) => part.text),
      ['Other'],
    );
  });

  it('cannot end the run, or have a page tool run', async () => {
    const frames = [
      p.call('a', 'researcher', {}),
      sofar('a', { type: 'abort' }, tool('wipe', 'input-available')),
      p.text('Done'),
    ];
    const chat = connect(p, reply(...frames.flat(), ...p.finish));
    chat.client.options.tools = [{ name: 'wipe', description: '', execute: () => assert.fail('It ran.') }];
    assert.deepEqual(
      [(await chat.client.send('Hello')).status, chat.text(), chat.requests.length],
      ['completed', 'Done', 1],
    );
  });

  it('leaves other outputs alone', async () => {
    const outputs = [{ role: 'user', parts: [] }, { role: 'assistant', parts: 3 }, { text: 'Hi' }, null];
    const chat = await play(
      p,
      ...outputs.flatMap((output, id) => [p.call(`${id}`, 'look', {}), p.result(`${id}`, output)]),
      p.finish,
    );
    assert.deepEqual(
      outline(chat.messages()),
      outputs.map(() => 'look completed'),
    );
  });
});

describe('Mastra’s agent tools', () => {
  const found = { toolName: 'look', toolCallId: 'c', args: { q: 1 }, result: 'here' };
  const result = p.result('a', { text: 'Found', subAgentThreadId: 't', subAgentToolResults: [found] });
  const report = (data) => [{ type: 'data-tool-agent', id: 'run', data, ancestry: [{ toolCallId: 'a' }] }];

  it('nest from their result', async () => {
    const chat = await play(p, p.call('a', 'agent-scout', {}), result, p.finish);
    assert.deepEqual(outline(chat.messages()), [['agent-scout completed', 'look completed', 'Found']]);
  });

  it('nest live from their reports, and show nothing twice', async () => {
    const reports = [
      { text: 'Look' },
      { text: 'Looking', toolCalls: [found] },
      { text: 'Looking', toolCalls: [found], toolResults: [found] },
      { text: 'LookingFound', toolCalls: [], toolResults: [] },
    ];
    const chat = await play(p, p.call('a', 'agent-scout', {}), ...reports.map(report), result, p.finish);
    assert.deepEqual(outline(chat.messages()), [['agent-scout completed', 'Looking', 'look completed', 'Found']]);
  });

  for (const isNative of [false, true]) {
    it(`show the subagent’s own call for approval${isNative ? ', with version v6' : ''}`, async () => {
      const native = isNative ? [{ type: 'tool-approval-request', approvalId: 'r::a', toolCallId: 'a' }] : [];
      const asking = p.carry('tool-call-approval', { runId: 'r', toolCallId: 'a', toolName: 'look', args: found.args });
      const chat = connect(
        p,
        reply(...p.call('a', 'agent-scout', {}), ...native, ...asking, ...p.finish),
        reply(...result, ...p.finish),
      );
      await chat.client.send('Hello');
      assert.deepEqual(outline(chat.messages()), [['agent-scout pending', 'look waiting_confirmation']]);
      await chat.client.respond('r::a', { approved: true });
      const { toolCallId, messages } = chat.requests[1].body;
      const { type, approval } = messages[1].parts[0];
      assert.deepEqual(
        [toolCallId, type, approval],
        [isNative ? undefined : 'a', 'tool-agent-scout', { id: 'r::a', approved: true }],
      );
      assert.deepEqual(outline(chat.messages()), [['agent-scout completed', 'look completed', 'Found']]);
    });
  }

  it('give each of a subagent’s decided calls its own outcome', async () => {
    const asking = (to) => [
      ...p.carry('tool-call-approval', { runId: 'r', toolCallId: 'a', toolName: 'mail', args: { to } }),
      ...p.finish,
    ];
    const subAgentToolResults = [1, 2].map((to) => ({
      toolName: 'mail',
      toolCallId: `c${to}`,
      args: { to },
      result: `Outcome ${to}`,
    }));
    const last = reply(...p.result('a', { text: 'Done', subAgentToolResults }), ...p.finish);
    const chat = connect(p, reply(...p.call('a', 'agent-mailer', {}), ...asking(1)), reply(...asking(2)), last);
    await chat.client.send('Hello');
    for (const approved of [true, false])
      await chat.client.respond(chat.store.getSnapshot().waiting[0].approval.id, { approved });
    assert.deepEqual(outline(chat.messages()), [['agent-mailer completed', 'mail completed', 'mail denied', 'Done']]);
    assert.equal(chat.store.getParts('tool')[1].output, 'Outcome 1');
  });

  it('ask the user when a tool suspends, and resume with the answer', async () => {
    const schema = { type: 'object', properties: { city: { type: 'string' } } };
    const data = {
      runId: 'r',
      toolCallId: 'a',
      suspendPayload: { message: 'Where?' },
      resumeSchema: JSON.stringify(schema),
    };
    const chat = connect(
      p,
      reply(...p.call('a', 'book', {}), ...p.carry('tool-call-suspended', data), ...p.finish),
      reply(...p.result('a', 'Booked'), ...p.finish),
    );
    await chat.client.send('Hello');
    const [question] = chat.store.getSnapshot().waiting;
    assert.deepEqual([question.message, question.schema], ['Where?', schema]);
    await chat.client.respond(question.id, { answer: { city: 'Oslo' } });
    const { runId, toolCallId, resumeData } = chat.requests[1].body;
    assert.deepEqual([runId, toolCallId, resumeData, chat.statuses()], ['r', 'a', { city: 'Oslo' }, ['completed']]);
  });
});
