import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { reply } from '../support/backend.js';
import { connect, play } from '../support/client.js';
import { agUi as p, MAIL } from '../support/frames.js';

const interrupted = (...interrupts) => ({ type: 'RUN_FINISHED', outcome: { type: 'interrupt', interrupts } });
const mailing = (interrupt) =>
  reply(
    ...p.call('c', 'send_mail', MAIL),
    interrupted({ id: 'i', reason: 'tool_call', toolCallId: 'c', ...interrupt }),
  );
const done = () => reply(...p.start, ...p.finish);

describe('ag-ui', () => {
  it('asks for SSE and nothing else, and sends state, reasoning and results back as they came', async () => {
    const first = [
      { type: 'STATE_SNAPSHOT', snapshot: { n: 1 } },
      { type: 'REASONING_MESSAGE_CONTENT', messageId: 'r', delta: 'Hm' },
      { type: 'REASONING_ENCRYPTED_VALUE', subtype: 'message', entityId: 'r', encryptedValue: 'E1' },
      { type: 'ACTIVITY_SNAPSHOT', messageId: 'act', activityType: 'PLAN', content: {} },
      {
        type: 'TOOL_CALL_CHUNK',
        toolCallId: 'c',
        toolCallName: 'look',
        parentMessageId: 'm1',
        delta: '{ "id": 12345678901234567890 }',
      },
      { type: 'REASONING_ENCRYPTED_VALUE', subtype: 'tool-call', entityId: 'c', encryptedValue: 'E2' },
      ...p.result('c', '{ "n": 1.0 }'),
      ...p.finish,
    ];
    const chat = connect(p, reply(...first), done());
    await chat.client.send('1');
    await chat.client.send('2');
    const { init, body } = chat.requests[1];
    assert.deepEqual(
      [init.headers.Accept, body.state, chat.parts('tool')[0].output],
      ['text/event-stream', { n: 1 }, { n: 1 }],
    );
    assert.deepEqual(body.messages.slice(1, -1), [
      { id: 'r', role: 'reasoning', content: 'Hm', encryptedValue: 'E1' },
      {
        id: 'm1',
        role: 'assistant',
        toolCalls: [
          {
            id: 'c',
            type: 'function',
            function: { name: 'look', arguments: '{ "id": 12345678901234567890 }' },
            encryptedValue: 'E2',
          },
        ],
      },
      { id: 'r-c', role: 'tool', toolCallId: 'c', content: '{ "n": 1.0 }' },
    ]);
  });

  it('reads several runs in one body, and is cut off inside the second', async () => {
    assert.equal((await play(p, p.start, p.text('a'), p.finish, p.start, p.text('b', 'm2'), p.finish)).text(), 'ab');
    assert.equal((await play(p, p.start, p.finish, p.start, p.text('b'))).result.error.code, 'cut_off');
    assert.equal((await play(p, p.start, ['[DONE]'])).result.error.code, 'cut_off');
  });

  it('is interrupted when the server cancels', async () => {
    const chat = await play(p, p.call('c', 'look', {}), [{ type: 'RUN_FINISHED', outcome: { type: 'cancelled' } }]);
    assert.deepEqual([chat.result, chat.statuses()], [{ status: 'interrupted' }, ['canceled']]);
  });

  it('fails only the card whose arguments are no JSON, and sends valid ones back', async () => {
    const [start, args, end] = p.call('c', 'look', {});
    const chat = connect(
      p,
      reply(start, { ...args, delta: '{"q": "a", oops' }, end, ...p.text('On.'), ...p.finish),
      done(),
    );
    assert.deepEqual(await chat.client.send('1'), { status: 'completed' });
    const [{ status, error, inputText }] = chat.parts('tool');
    assert.deepEqual(
      [status, error, inputText],
      ['failed', 'The input of this call is not valid JSON.', '{"q": "a", oops'],
    );
    await chat.client.send('2');
    assert.equal(chat.requests[1].body.messages[1].toolCalls[0].function.arguments, '{"q":"a"}');
  });

  it('joins the chunks of calls that interleave with each other and with text', async () => {
    const chunk = (toolCallId, delta) => ({ type: 'TOOL_CALL_CHUNK', toolCallId, toolCallName: 'look', delta });
    const chat = await play(
      p,
      [
        chunk('a', '{"q":'),
        chunk('b', '{"q":{}'),
        { type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta: 'x' },
        chunk('a', '1}'),
        chunk('b', '}'),
      ],
      p.finish,
    );
    assert.deepEqual(
      chat.parts('tool').map(({ input }) => input),
      [{ q: 1 }, { q: {} }],
    );
  });

  it('makes a task of steps and a call of a subagent, and sums usage', async () => {
    const step = (type, stepName) => ({ type: `STEP_${type}`, stepName });
    const chat = await play(
      p,
      p.start,
      [
        step('STARTED', 'look'),
        step('FINISHED', 'look'),
        step('STARTED', 'look'),
        { type: 'SUBAGENT_STARTED', subagentRunId: 's', name: 'reader' },
        { type: 'SUBAGENT_ERROR', subagentRunId: 's', message: 'Lost' },
      ],
      p.text('a'),
      [
        {
          type: 'RUN_FINISHED',
          usage: [
            { inputTokens: 1, outputTokens: 2 },
            { inputTokens: 3, outputTokens: 4, model: 'm-1' },
          ],
        },
      ],
    );
    const [[steps], [subagent]] = [chat.parts('task'), chat.parts('tool')];
    assert.deepEqual(
      [steps.status, steps.steps.map(({ title, status }) => `${title} ${status}`)],
      ['completed', ['look completed', 'look completed']],
    );
    assert.deepEqual(
      [subagent.messages[0].agent, subagent.status, subagent.error, chat.result.status],
      ['reader', 'failed', 'Lost', 'completed'],
    );
    assert.deepEqual(
      chat
        .messages()
        .map(({ id }) => id)
        .slice(1),
      ['m1'],
    );
    assert.deepEqual([chat.store.getSnapshot().usage.totalTokens, chat.store.getSnapshot().model], [10, 'm-1']);
  });

  it('patches activities, those that are tasks too, and honours replace: false', async () => {
    const activity = (messageId, activityType, content, replace?) => ({
      type: 'ACTIVITY_SNAPSHOT',
      messageId,
      activityType,
      content,
      replace,
    });
    const patch = (messageId, activityType, path, value) => ({
      type: 'ACTIVITY_DELTA',
      messageId,
      activityType,
      patch: [{ op: 'replace', path, value }],
    });
    const chat = await play(
      p,
      [
        activity('a', 'SEARCH', { n: 1 }),
        activity('a', 'SEARCH', { n: 9 }, false),
        patch('a', 'SEARCH', '/n', 2),
        activity('t', 'task', { title: 'Plan', steps: [{ title: 'Look', status: 'pending' }] }),
        patch('t', 'task', '/steps/0/status', 'done'),
        activity('f', 'artifact', { title: 'A', delta: 'x' }),
        patch('f', 'artifact', '/title', 'B'),
      ],
      p.finish,
    );
    assert.deepEqual(
      chat.parts('data').map(({ data }) => data),
      [{ n: 2 }],
    );
    assert.deepEqual(
      chat.parts('task').map(({ id, status }) => [id, status]),
      [['t', 'completed']],
    );
    assert.deepEqual(
      chat.parts('artifact').map(({ id, title, content }) => [id, title, content]),
      [['f', 'B', 'x']],
    );
  });

  it('does not show the user’s message again when the server streams it back', async () => {
    const chat = connect(p, ({ body }) =>
      reply(
        { type: 'TEXT_MESSAGE_START', messageId: body.messages[0].id, role: 'user' },
        ...p.text('Hi', body.messages[0].id),
        ...p.text('Yes'),
        ...p.finish,
      ),
    );
    await chat.client.send('Hi');
    assert.deepEqual(
      chat.messages().map(({ parts }) => parts[0].text),
      ['Hi', 'Yes'],
    );
  });
});

describe('ag-ui interrupts', () => {
  it('cancels an open one with the next message, once', async () => {
    const chat = connect(p, mailing(), new TypeError('offline'), done(), done());
    for (const text of ['1', '2', '3', '4']) await chat.client.send(text);
    const cancel = [{ interruptId: 'i', status: 'cancelled' }];
    assert.deepEqual(
      chat.requests.map(({ body }) => body.resume),
      [undefined, cancel, cancel, undefined],
    );
  });

  it('stops canceling one that the server no longer knows', async () => {
    const chat = connect(p, mailing(), new Response('Unknown interrupt', { status: 400 }), done());
    await chat.client.send('1');
    await chat.client.send('2');
    assert.deepEqual([await chat.client.retry(), chat.requests[2].body.resume], [{ status: 'completed' }, undefined]);
  });

  it('shows a call as canceled, once, when the server repeats and closes it in the next turn', async () => {
    const chat = connect(
      p,
      mailing(),
      reply(...p.start, ...p.call('c', 'send_mail', MAIL), ...p.result('c', 'Cancelled'), ...p.finish),
    );
    await chat.client.send('1');
    await chat.client.send('2');
    assert.deepEqual(chat.statuses(), ['canceled']);
  });

  it('carries an edit only where the schema has editedArgs', async () => {
    const chat = connect(p, mailing({ responseSchema: { properties: { approved: {}, editedArgs: {} } } }), done());
    await chat.client.send('Hi');
    await chat.client.respond('i', { approved: true, input: { to: 'b' } });
    assert.deepEqual(chat.requests[1].body.resume[0].payload, {
      approved: true,
      editedArgs: { to: 'b' },
      toolCall: { callId: 'c', name: 'send_mail', arguments: { to: 'b' } },
    });
    const plain = connect(p, mailing());
    await plain.client.send('Hi');
    assert.equal((await plain.client.respond('i', { approved: true, input: {} })).error.code, 'not_editable');
  });

  it('gives the call back with the decision, as the .NET server needs, unless the schema forbids it', async () => {
    const toolCall = { callId: 'c', name: 'send_mail', arguments: MAIL };
    const properties = { approved: { type: 'boolean' } };
    for (const [responseSchema, expected] of [
      [undefined, { toolCall }],
      [{ properties }, { toolCall }],
      [{ properties: { ...properties, toolCall: {} }, additionalProperties: false }, { toolCall }],
      [{ properties, additionalProperties: false }, {}],
      [{ properties, unevaluatedProperties: false }, {}],
    ]) {
      for (const approved of [true, false]) {
        const chat = connect(p, mailing({ responseSchema }), done());
        await chat.client.send('Hi');
        await chat.client.respond('i', { approved });
        assert.deepEqual(chat.requests[1].body.resume[0].payload, { approved, ...expected });
      }
    }
  });

  it('shows the call that Mastra names only in an interrupt, and leaves its run behind for a new message', async () => {
    const metadata = { mastra: { type: 'mastra_tool_approval', toolName: 'send_mail', args: MAIL } };
    const chat = connect(
      p,
      reply(interrupted({ id: 'i', reason: 'mastra:tool_approval', toolCallId: 'c', metadata })),
      done(),
    );
    await chat.client.send('Hi');
    const [{ name, input }] = chat.store.getSnapshot().waiting;
    assert.deepEqual([name, input], ['send_mail', MAIL]);
    await chat.client.send('Never mind');
    const { resume, messages } = chat.requests[1].body;
    assert.equal(resume, undefined);
    assert.match(messages.find(({ toolCallId }) => toolCallId === 'c').error, /did not approve/);
  });

  it('can only cancel one that has expired', async () => {
    const chat = connect(p, mailing({ expiresAt: '2020-01-01T00:00:00Z' }), done());
    await chat.client.send('Hi');
    await chat.client.respond('i', { approved: true });
    assert.deepEqual(chat.requests[1].body.resume, [{ interruptId: 'i', status: 'cancelled' }]);
  });

  it('asks a question for one that is about no call, or about an unknown call', async () => {
    const schema = { type: 'object', properties: { city: { type: 'string' } } };
    const chat = connect(
      p,
      reply(
        interrupted(
          { id: 'q', reason: 'input_required', message: 'Where?', responseSchema: schema },
          { id: 'x', reason: 'tool_call', toolCallId: 'gone' },
        ),
      ),
      done(),
    );
    await chat.client.send('Hi');
    assert.deepEqual(chat.parts('question')[0], {
      type: 'question',
      id: 'q',
      status: 'waiting_confirmation',
      message: 'Where?',
      schema,
    });
    await chat.client.respond('q', { answer: { city: '北京' } });
    await chat.client.respond('x', { approved: false });
    assert.deepEqual(
      chat.requests[1].body.resume.map(({ payload }) => payload),
      [{ city: '北京' }, { approved: false }],
    );
  });

  it('resumes an older LangGraph server through forwardedProps', async () => {
    const chat = connect(p, reply(...p.carry('on_interrupt', '{"message":"Which one?"}'), ...p.finish), done());
    await chat.client.send('Hi');
    const [{ id, message }] = chat.parts('question');
    await chat.client.respond(id, { answer: 'The first' });
    const { forwardedProps, resume } = chat.requests[1].body;
    assert.deepEqual(
      [message, forwardedProps, resume],
      ['Which one?', { command: { resume: 'The first' } }, undefined],
    );
  });
});
