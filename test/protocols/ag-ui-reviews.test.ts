import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { reply } from '../support/backend.js';
import { connect } from '../support/client.js';
import { agUi as p } from '../support/frames.js';

const [LS, PUSH] = [{ command: 'ls' }, { command: 'git push' }];
const ALL = ['approve', 'edit', 'reject', 'respond'];
const NOT_APPROVED = 'The user did not approve this call, so it did not run.';

const review = (inputs, allowedDecisions = ALL) => ({
  actionRequests: inputs.map((args) => ({ name: 'shell', args })),
  reviewConfigs: [{ actionName: 'shell', allowedDecisions }],
});
const event = (value, id?) => ({ type: 'CUSTOM', name: 'on_interrupt', value, rawEvent: id && { id } });
const outcome = (values) => ({
  type: 'RUN_FINISHED',
  outcome: {
    type: 'interrupt',
    interrupts: Object.entries(values).map(([id, raw]) => ({
      id,
      reason: 'langgraph:interrupt',
      metadata: { langgraph: { raw } },
    })),
  },
});
const calls = (...inputs) => inputs.flatMap((input, index) => p.call(`c${index}`, 'shell', input));
const run = (...frames) => reply(...p.start, ...frames.flat(), ...p.finish);

async function asked(...replies) {
  const chat = connect(p, ...replies, run(), run());
  const result = await chat.client.send('Go');
  const waiting = () => chat.store.getSnapshot().waiting;
  const answer = async (...answers) => {
    for (const given of answers) await chat.client.respond(waiting()[0].id, given);
  };
  const resumed = (index = 1) => chat.requests[index].body.forwardedProps.command?.resume;
  return { ...chat, result, waiting, answer, resumed };
}

describe('LangChain’s reviews over ag-ui', () => {
  it('matches each action to its own call, and sends the decisions in the order of the actions', async () => {
    const value = JSON.stringify(review([PUSH, LS, LS]));
    const chat = await asked(run(calls(LS, { command: 'pwd' }, LS, PUSH), event(value)));
    assert.deepEqual(
      chat
        .waiting()
        .map(({ id }) => id)
        .sort(),
      ['c0', 'c2', 'c3'],
    );
    await chat.client.respond('c0', { approved: false, reason: 'Not that' });
    await chat.client.respond('c2', { answer: 'a.txt' });
    chat.client.restore(JSON.parse(JSON.stringify(chat.store.getTranscript())));
    // Only a no outlasts a reload.
    await chat.client.respond('c2', { answer: 'a.txt' });
    await chat.client.respond('c3', { approved: true, input: { command: 'git push -n' } });
    assert.equal(chat.requests.length, 2);
    assert.deepEqual(chat.resumed().decisions, [
      { type: 'edit', editedAction: { name: 'shell', args: { command: 'git push -n' } } },
      { type: 'reject', message: 'Not that' },
      { type: 'respond', message: 'a.txt' },
    ]);
    assert.deepEqual(
      chat.requests[1].body.messages.map(({ role }) => role).filter((role) => role === 'tool'),
      [],
    );
  });

  it('reads and answers in Python’s spelling', async () => {
    const schema = { type: 'object', properties: { command: { type: 'string' } } };
    const value = {
      action_requests: [{ name: 'shell', args: LS, description: "Check this\n\nTool: shell\nArgs: {'command': 'ls'}" }],
      review_configs: [{ action_name: 'shell', allowed_decisions: ['approve', 'edit'], args_schema: schema }],
    };
    const chat = await asked(run(calls(LS), event(value)));
    const { impact, allowed, editable, schema: shown } = chat.waiting()[0].approval;
    assert.deepEqual([impact, allowed, editable, shown], ['Check this', ['approve'], true, schema]);
    await chat.answer({ approved: true, input: PUSH });
    assert.deepEqual(chat.resumed(), { decisions: [{ type: 'edit', edited_action: { name: 'shell', args: PUSH } }] });
  });

  it('takes only the decisions that are allowed', async () => {
    const chat = await asked(run(calls(LS), event(review([LS], ['respond']))));
    for (const answer of [{ approved: true }, { approved: false }]) {
      assert.equal((await chat.client.respond('c0', answer)).error.code, 'not_offered');
    }
    await chat.client.send('Never mind');
    assert.deepEqual(chat.resumed(), { decisions: [{ type: 'respond', message: NOT_APPROVED }] });
  });

  it('takes only an edit where a plain approval is not allowed', async () => {
    const chat = await asked(run(calls(LS), event(review([LS], ['edit', 'reject']))));
    assert.equal((await chat.client.respond('c0', { approved: true })).error.code, 'not_offered');
    await chat.answer({ approved: true, input: PUSH });
    assert.deepEqual(chat.resumed(), { decisions: [{ type: 'edit', editedAction: { name: 'shell', args: PUSH } }] });
  });

  it('gives a call that was not streamed a card, which gets the result when the call is announced', async () => {
    const results = [
      p.call('x', 'shell', PUSH),
      p.result('x', 'pushed'),
      p.call('y', 'shell', { command: 'pwd' }),
      p.call('z', 'shell', LS),
      p.result('z', 'a.txt'),
      p.result('y', '/'),
    ];
    const chat = await asked(run(event(review([LS, PUSH]))), run(...results));
    await chat.answer({ approved: true }, { approved: true });
    assert.deepEqual(
      chat.parts('tool').map(({ input, output }) => [input.command, output]),
      [
        ['ls', 'a.txt'],
        ['git push', 'pushed'],
        ['pwd', '/'],
      ],
    );
    await chat.client.send('Thanks');
    const sent = chat.requests[2].body.messages.flatMap(({ toolCalls = [], toolCallId = [] }) =>
      toolCalls.map(({ id }) => id).concat(toolCallId),
    );
    assert.deepEqual(sent, ['y', 'y']);
  });

  it('matches a call whatever the order of its keys', async () => {
    const chat = await asked(run(calls({ a: { x: 1, y: 2 }, b: 3 }), event(review([{ b: 3, a: { y: 2, x: 1 } }]))));
    assert.deepEqual(
      chat.parts('tool').map(({ id, status }) => [id, status]),
      [['c0', 'waiting_confirmation']],
    );
  });

  it('shows the input under review when the streamed call has another', async () => {
    const chat = await asked(run(calls(LS), event(review([PUSH]))));
    assert.deepEqual(
      chat.waiting().map(({ input }) => input),
      [PUSH],
    );
  });

  it('asks once when an interrupt comes as an event and in the outcome', async () => {
    const values = { i: review([LS]), q: { question: 'Which branch?' } };
    const events = Object.entries(values).map(([id, value]) => event(JSON.stringify(value), id));
    const chat = await asked(reply(...p.start, ...calls(LS), ...events, outcome(values)));
    assert.deepEqual(
      chat.waiting().map(({ type }) => type),
      ['tool', 'question'],
    );
    assert.match(chat.waiting()[1].message, /Which branch\?/);
    await chat.answer({ approved: true }, { answer: 'main' });
    assert.deepEqual(
      [chat.resumed(), chat.requests[1].body.resume],
      [{ i: { decisions: [{ type: 'approve' }] }, q: 'main' }, undefined],
    );
  });

  it('gives a skipped question none of another interrupt’s answer', async () => {
    const chat = await asked(run(calls(LS), event(review([LS]), 'i'), event('Which branch?', 'q')));
    await chat.answer({ approved: true }, { canceled: true });
    assert.deepEqual(chat.resumed(), { i: { decisions: [{ type: 'approve' }] } });
  });

  it('names the setting when several interrupts cannot be told apart', async () => {
    const chat = await asked(run(calls(LS, PUSH), event(review([LS])), event(review([PUSH]))));
    assert.deepEqual([chat.result.error.code, chat.waiting()], ['approval_unsupported', []]);
    assert.match(chat.result.error.message, /emitInterruptOutcome/);
  });

  it('closes every review before it delivers a new message', async () => {
    const snapshot = ({ body }) => ({ type: 'MESSAGES_SNAPSHOT', messages: body.messages.slice(0, 1) });
    const chat = await asked(
      run(calls(LS), event(review([LS]))),
      (request) => run(p.call('again', 'shell', PUSH), snapshot(request), event(review([PUSH]))),
      (request) => run(snapshot(request)),
      run(p.text('Fine')),
    );
    assert.deepEqual(await chat.client.send('Never mind'), { status: 'completed' });
    const closing = {
      interruptAfter: '*',
      command: { resume: { decisions: [{ type: 'reject', message: NOT_APPROVED }] } },
    };
    assert.deepEqual(
      chat.requests.map(({ body }) => body.forwardedProps),
      [{}, closing, closing, {}],
    );
    assert.deepEqual(
      chat.requests[3].body.messages.map(({ content }) => content),
      ['Go', 'Never mind'],
    );
    assert.deepEqual([chat.statuses(), chat.text()], [['canceled', 'canceled'], 'Fine']);
  });

  it('sends no decision for a call that cannot be refused', async () => {
    const chat = await asked(run(calls(LS), event(review([LS], ['approve']))));
    await chat.client.send('Never mind');
    assert.deepEqual(
      chat.requests.map(({ body }) => body.forwardedProps),
      [{}, {}],
    );
  });
});
