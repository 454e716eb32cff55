import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { reply } from '../support/backend.js';
import { connect, play } from '../support/client.js';
import { agUi as p } from '../support/frames.js';
import { by, finished, outline, started } from '../support/subagents.js';
import { importAs } from './conversations.js';

const replying = (...frames) => reply(...p.start, ...frames.flat());
const sentIn = ({ requests }) =>
  requests.at(-1).body.messages.map(({ role, subagentRunId = 'lead' }) => `${subagentRunId} ${role}`);
const said = (id, content, fields?) => ({ id, role: 'assistant', content, ...fields });
const snapshot = (...messages) => [
  { type: 'MESSAGES_SNAPSHOT', messages: [{ id: 'u', role: 'user', content: 'Hello' }, ...messages] },
];
const delegating = said('m1', undefined, { toolCalls: [{ id: 'a', function: { name: 'task', arguments: '{}' } }] });

describe('AG-UI’s subagents', () => {
  it('nest under their calls, side by side and in depth', async () => {
    const chat = await play(
      p,
      p.call('a', 'task', {}),
      p.call('b', 'task', { other: 1 }),
      started('A', 'researcher', 'a'),
      started('B', 'tester', 'b'),
      by('A', p.text('Look')),
      by('B', p.text('Test'), p.call('c', 'task', {})),
      started('C', 'runner', 'c', 'B'),
      by('C', p.text('Run')),
      // Only a message's first event has to name its subagent.
      p.text('ing', 'A/m1'),
      by('B', p.result('c', 'ran')),
      p.result('a', 'found'),
      p.result('b', 'passed'),
      p.text('Done', 'm2'),
      p.finish,
    );
    assert.deepEqual(outline(chat.messages()), [
      ['task completed', 'Looking'],
      ['task completed', 'Test', ['task completed', 'Run']],
      'Done',
    ]);
    assert.deepEqual(
      chat.parts('tool').map(({ messages }) => messages.map(({ agent }) => agent)),
      [['researcher'], ['tester']],
    );
  });

  it('get a call where none started them, which never goes to the server', async () => {
    const first = replying(started('A', 'scout'), by('A', p.text('Seen')), finished('A', { result: 7 }), p.finish);
    const chat = connect(p, first, replying(p.finish));
    await chat.client.send('Hello');
    assert.deepEqual([outline(chat.messages()), chat.parts('tool')[0].output], [[[' completed', 'Seen']], 7]);
    await chat.client.send('More');
    assert.deepEqual(sentIn(chat), ['lead user', 'A assistant', 'lead user']);
  });

  it('show their error, though their call gets a result', async () => {
    const failure = [{ type: 'SUBAGENT_ERROR', subagentRunId: 'A', message: 'Lost' }];
    const chat = await play(
      p,
      p.call('a', 'task', {}),
      started('A', 'scout', 'a'),
      failure,
      p.result('a', 'No'),
      p.finish,
    );
    assert.deepEqual([chat.parts('tool')[0].messages.at(-1).error.message, chat.result.status], ['Lost', 'completed']);
  });

  it('ask for approval, and go on in the next response after a reload', async () => {
    const suspended = finished('A', { outcome: { type: 'suspended' } });
    const asking = await play(p, started('A', 'mailer'), by('A', p.call('s', 'send', {})), suspended, p.ask('s'));
    const chat = connect(
      p,
      replying(started('A', 'mailer'), by('A', p.result('s', 'sent'), p.text('Sent', 'm2')), finished('A'), p.finish),
    );
    chat.store.apply({ type: 'restore', transcript: asking.store.getTranscript() });
    await chat.client.respond('s', { approved: true });
    assert.deepEqual([chat.requests[0].body.resume[0].interruptId, sentIn(chat)], ['s', ['lead user', 'A assistant']]);
    assert.deepEqual(outline(chat.messages()), [[' completed', 'send completed', 'Sent']]);
  });

  it('have a page tool run, whose result goes back as theirs', async () => {
    for (const history of ['full', 'new']) {
      const first = replying(
        p.call('0', 'task', {}),
        started('A', 'stylist', '0'),
        by('A', p.call('0', 'set_theme', {})),
        p.finish,
      );
      const chat = connect(p, first, replying(p.result('0', 'styled'), p.finish));
      Object.assign(chat.client.options, {
        history,
        tools: [{ name: 'set_theme', description: '', execute: () => 'dark' }],
      });
      await chat.client.send('Hello');
      const results = chat.requests[1].body.messages.filter(({ role }) => role === 'tool');
      assert.deepEqual(
        results.map(({ subagentRunId, content }) => [subagentRunId, content]),
        [['A', 'dark']],
      );
      assert.deepEqual(outline(chat.messages()), [['task completed', 'set_theme completed']]);
    }
  });

  it('stay nested through snapshots, and go back only while the server keeps them', async () => {
    const start = [p.call('a', 'task', {}), started('A', 'scout', 'a'), by('A', p.text('See'))];
    const kept = snapshot(delegating, said('A/m1', 'Seen', { subagentRunId: 'A' }));
    for (const [last, text, sent] of [
      [kept, 'Seen', ['A assistant']],
      [snapshot(delegating), 'See', []],
    ]) {
      const chat = connect(p, replying(...start, last, last, p.finish), replying(p.finish));
      await chat.client.send('Hello');
      assert.deepEqual(outline(chat.messages()), [['task pending', text]]);
      await chat.client.send('More');
      assert.deepEqual(sentIn(chat), ['lead user', 'lead assistant', 'lead tool', ...sent, 'lead user']);
    }
  });

  it('nest when they come only in a snapshot or a history', async () => {
    const messages = [said('s', 'Seen', { subagentRunId: 'A' }), said('m', 'Done')];
    const chat = await play(p, snapshot(...messages), snapshot(...messages), p.finish);
    for (const read of [chat.messages(), importAs('ag-ui', messages)])
      assert.deepEqual(outline(read), [[' completed', 'Seen'], 'Done']);
  });

  it('are new when a later turn uses the same id', async () => {
    for (const callId of ['a', undefined]) {
      const turn = (words) =>
        replying(
          callId ? p.call(callId, 'task', {}) : [],
          started('A', 'scout', callId),
          by('A', p.text(words)),
          finished('A'),
          callId ? p.result(callId, 'ok') : [],
          p.finish,
        );
      const chat = connect(p, turn('First'), turn('Second'));
      for (const text of ['One', 'Two']) await chat.client.send(text);
      assert.deepEqual(
        outline(chat.messages()).map((row) => row.slice(1)),
        [['First'], ['Second']],
      );
      assert.deepEqual(
        chat.parts('tool').map(({ messages }) => messages[0].wire),
        [{ subagentRunId: 'A' }, { subagentRunId: 'A' }],
      );
    }
  });

  it('have no page tool run once they have failed', async () => {
    const failure = [{ type: 'SUBAGENT_ERROR', subagentRunId: 'A', message: 'Lost' }];
    const chat = connect(
      p,
      replying(
        p.call('a', 'task', {}),
        started('A', 'scout', 'a'),
        by('A', p.call('c', 'wipe', {})),
        failure,
        p.finish,
      ),
    );
    chat.client.options.tools = [{ name: 'wipe', description: '', execute: () => 'wiped' }];
    await chat.client.send('Hello');
    assert.deepEqual([outline(chat.messages()), chat.requests.length], [[['task pending', 'wipe canceled']], 1]);
  });

  it('are found in LangGraph’s namespaces, and its own steps make no task', async () => {
    const at = (namespace, input?) => ({ metadata: { langgraph_checkpoint_ns: namespace }, data: { input } });
    const steps = ['model_request', 'HumanInTheLoopMiddleware.after_model', 'tools'].flatMap((stepName) => [
      { type: 'STEP_STARTED', stepName },
      { type: 'STEP_FINISHED', stepName },
    ]);
    const running = { lg_tool_call: { id: 'a' } };
    const frames = [
      steps,
      p.call('a', 'task', {}),
      [
        { type: 'RAW', event: at('tools:1', running) },
        { type: 'RAW', event: at('tools:1|tools:2', running) },
      ],
      [{ ...p.text('Seen', 's')[0], rawEvent: at('tools:1|model:3') }],
      [{ ...p.result('a', 'Seen')[0], rawEvent: at('tools:1') }],
    ];
    const chat = connect(p, replying(...frames, p.finish), replying(p.finish));
    await chat.client.send('Hello');
    assert.deepEqual([outline(chat.messages()), chat.parts('task')], [[['task completed', 'Seen']], []]);
    await chat.client.send('More');
    assert.deepEqual(sentIn(chat), ['lead user', 'lead assistant', 'lead tool', 'lead user']);
  });
});

describe('a call that a snapshot omits', () => {
  it('stays on show if the user decided on it, and does not go back', async () => {
    const rest = replying(p.result('s', 'sent'), snapshot(said('m2', 'Done')), p.finish);
    const chat = connect(p, replying(p.call('s', 'send', {}), p.ask('s')), rest, replying(p.finish));
    await chat.client.send('Hello');
    await chat.client.respond('s', { approved: true });
    await chat.client.send('More');
    assert.deepEqual(chat.statuses(), ['completed']);
    assert.doesNotMatch(JSON.stringify(chat.requests[2].body.messages), /toolCall/);
  });
});
