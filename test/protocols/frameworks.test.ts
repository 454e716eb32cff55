// Replies of real frameworks, recorded by `RECORD=1 npm run test:backends`. In each, the user approves two calls,
// denies the third, and then says thanks.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { reply, streamOf } from '../support/backend.js';
import { outline } from '../support/subagents.js';
import { connect } from '../support/client.js';
import { MAILS } from '../support/mails.js';
import { langGraph } from '../support/langgraph.js';

function load(name) {
  const lines = readFileSync(new URL(`../fixtures/backends/${name}.jsonl`, import.meta.url), 'utf8');
  const exchanges = [];
  for (const line of lines.trim().split('\n')) {
    const { request, ...frame } = JSON.parse(line);
    if (request) exchanges.push({ request, frames: [] });
    else exchanges.at(-1).frames.push(frame);
  }
  return exchanges;
}

/** All that a request says about approvals, in either protocol. */
function answersIn({ resume, forwardedProps, runId, toolCallId, resumeData, messages }) {
  if (forwardedProps) return { resume, ...forwardedProps };
  if (resumeData) return { runId, toolCallId, resumeData };
  const responded = messages.flatMap(({ parts }) => parts).filter(({ state }) => state === 'approval-responded');
  return {
    parts: responded.length
      ? responded.map(({ toolCallId, input, approval }) => [toolCallId, input, approval])
      : undefined,
  };
}

const APPROVED = [true, true, false];
const DECISIONS = [{ type: 'approve' }, { type: 'approve' }, { type: 'reject' }];

const ofType = (frames, type) => frames.filter((frame) => frame.type === type);
const interruptsIn = (frames) => frames.flatMap(({ outcome }) => outcome?.interrupts ?? []);
const respondedParts = (frames) =>
  ofType(frames, 'tool-approval-request').map(({ toolCallId, approvalId: id }, index) => [
    toolCallId,
    MAILS[index],
    { id, approved: APPROVED[index] },
  ]);

/** The protocol, and the answers that are due for the recorded frames: one entry for each request. */
const BACKENDS = {
  'ai-sdk': ['ai-sdk', (frames) => [{ parts: respondedParts(frames) }]],
  'openai-agents': ['ai-sdk', (frames) => [{ parts: respondedParts(frames) }]],
  'mastra-v6': ['ai-sdk', (frames) => respondedParts(frames).map((part) => ({ parts: [part] }))],
  mastra: [
    'ai-sdk',
    (frames) =>
      ofType(frames, 'data-tool-call-approval').map(({ data: { runId, toolCallId } }, index) => ({
        runId,
        toolCallId,
        resumeData: { approved: APPROVED[index] },
      })),
  ],
  'mastra-ag-ui': [
    'ag-ui',
    (frames) =>
      interruptsIn(frames).map(({ id }, index) => ({
        resume: [{ interruptId: id, status: 'resolved', payload: { approved: APPROVED[index] } }],
      })),
  ],
  langgraph: ['ag-ui', () => [{ command: { resume: { decisions: DECISIONS } } }]],
  'langgraph-outcome': [
    'ag-ui',
    (frames) => [
      { resume: [{ interruptId: interruptsIn(frames)[0].id, status: 'resolved', payload: { decisions: DECISIONS } }] },
    ],
  ],
  'langgraph-per-call': [
    'ag-ui',
    (frames) => [
      { command: { resume: Object.fromEntries(interruptsIn(frames).map(({ id }, index) => [id, DECISIONS[index]])) } },
    ],
  ],
};

const plain = (value) => JSON.parse(JSON.stringify(value));

describe('recorded approvals of real frameworks', () => {
  for (const [name, [protocol, answersFor]] of Object.entries(BACKENDS)) {
    it(name, async () => {
      const exchanges = load(name);
      const chat = connect(
        protocol,
        ...exchanges.map(({ frames }) => reply(...frames, ...(protocol === 'ai-sdk' ? ['[DONE]'] : []))),
      );
      await chat.client.send('Send the report');
      chat.client.restore(plain(chat.store.getTranscript()));
      for (const [index, approved] of APPROVED.entries()) {
        const [call] = chat.store.getSnapshot().waiting;
        assert.deepEqual([call.name, call.input, call.approval.impact], ['send_mail', MAILS[index], undefined]);
        await chat.client.respond(call.id, { approved });
      }
      assert.deepEqual(await chat.client.send('Thanks'), { status: 'completed' });

      assert.deepEqual(chat.statuses(), ['completed', 'completed', 'denied']);
      assert.deepEqual(chat.parts('question'), []);
      assert.equal(chat.text(), 'I need to ask first.That is settled.You said: Thanks');
      const expected = [{}, ...answersFor(exchanges.flatMap(({ frames }) => frames)), {}];
      assert.deepEqual(plain(chat.requests.map(({ body }) => answersIn(body))), expected);
      assert.deepEqual(plain(exchanges.map(({ request }) => answersIn(request))), expected, 'what the server took');
    });
  }
});

// Longer runs, with subagents and plans. They are kept outside this project.
const SHARED = new URL('../../../shared/fixtures/frameworks/', import.meta.url);

describe('subagents in longer recordings', { skip: !existsSync(SHARED) && 'there is no ../shared' }, () => {
  const read = (name) => readFileSync(new URL(name, SHARED));
  for (const [name, protocol] of [
    ['agui-langgraph-followup', 'ag-ui'],
    ['agui-langgraph-outcome', 'ag-ui'],
    ['aisdk7', 'ai-sdk'],
    ['mastra-default', 'ai-sdk'],
    ['mastra-v6-full', 'ai-sdk'],
  ]) {
    it(name, async () => {
      const chat = connect(protocol, streamOf([read(`${name}.1.sse`)]));
      await chat.client.send('Fix the failing test');
      const [researcher, tester, ...others] = outline(chat.messages()).filter(Array.isArray);
      assert.deepEqual(researcher.slice(-2), [
        'grep_repo completed',
        'RESEARCHER: sum() subtracts in src/sum.ts line 2.',
      ]);
      assert.deepEqual(
        [...tester.slice(-2), ...others],
        ['run_tests completed', 'TESTER: one test fails, sum.test.ts.'],
      );
      assert.doesNotMatch(chat.text(), /RESEARCHER|TESTER/);
      assert.deepEqual(
        chat.parts('task').filter(({ tool }) => !tool),
        [],
      );
    });
  }

  it('sends LangGraph only the messages of its last snapshot, and the new one', async () => {
    const chat = connect('ag-ui', ...[1, 2, 3].map((turn) => streamOf([read(`agui-langgraph-followup.${turn}.sse`)])));
    await chat.client.send('Fix the failing test');
    await Promise.all(
      chat.store.getSnapshot().waiting.map(({ approval }) => chat.client.respond(approval.id, { approved: true })),
    );
    await chat.client.send('Thanks');
    const last = String(read('agui-langgraph-followup.2.sse'))
      .match(/(?<=^data: )\{"type":"MESSAGES_SNAPSHOT".*/gm)
      .at(-1);
    const idsOf = (messages) => messages.map(({ id, toolCallId }) => toolCallId ?? id);
    const sent = chat.requests[2].body.messages;
    assert.deepEqual([sent.length, idsOf(sent.slice(0, -1))], [11, idsOf(JSON.parse(last).messages)]);
  });
});

describe('approvals at the end of longer recordings', { skip: !existsSync(SHARED) && 'there is no ../shared' }, () => {
  for (const [name, protocol, expected] of [
    ['agui-langgraph-followup', 'ag-ui', ['npm test', 'git push']],
    ['agui-langgraph-outcome', 'ag-ui', ['npm test', 'git push']],
    ['mastra-default', 'ai-sdk', ['src/sum.ts']],
    ['mastra-v6-full', 'ai-sdk', ['src/sum.ts']],
    ['openai-agents', 'ai-sdk', ['src/sum.ts', 'npm test', 'git push']],
  ]) {
    it(name, async () => {
      const chat = connect(protocol, streamOf([readFileSync(new URL(`${name}.1.sse`, SHARED))]));
      await chat.client.send('Fix the failing test');
      const { waiting } = chat.store.getSnapshot();
      assert.deepEqual(
        waiting.map(({ input }) => input.command ?? input.path),
        expected,
      );
      assert.ok(waiting.every(({ id }) => id.startsWith('call_')));
    });
  }

  it('langgraph-native, whose subagents stay out of the lead’s messages', async () => {
    const chat = langGraph({ stream: [readFileSync(new URL('langgraph-native.1.sse', SHARED))] });
    await chat.client.send('Fix the failing test');
    const { waiting } = chat.store.getSnapshot();
    assert.deepEqual(
      waiting.map(({ id, input }) => [id, input.command]),
      [
        ['call_deep_208', 'npm test'],
        ['call_deep_209', 'git push'],
      ],
    );
    const tasks = chat.parts('tool').filter(({ name }) => name === 'task');
    assert.deepEqual(
      tasks.map(({ messages }) => [messages[0].agent, messages.at(-1).parts.at(-1).text]),
      tasks.map(({ input, output }) => [input.subagent_type, output]),
    );
    assert.equal(tasks.length, 2);
    assert.doesNotMatch(chat.text(), /RESEARCHER|TESTER/);
  });
});

it('reads the recorded A2A task that asks a question', { skip: !existsSync(SHARED) }, async () => {
  const recorded = (turn) => (request) => {
    const frames = readFileSync(new URL(`a2a-input-required.${turn}.sse`, SHARED), 'utf8');
    return streamOf([frames.replaceAll(`user-${turn}`, request.body.params.message.messageId)]);
  };
  const chat = connect('a2a', recorded(1), recorded(2));
  await chat.client.send('Write a test report.');
  assert.equal((await chat.client.respond('agent-2', { answer: 'main' })).status, 'completed');
  assert.match(chat.requests[1].body.params.message.taskId, /^4f950c52/);
  const contentOf = (part) => part.content ?? part.title ?? part.message ?? part.data ?? part.url ?? part.text;
  assert.deepEqual(
    chat
      .messages()
      .slice(1)
      .flatMap(({ parts }) => parts.map(contentOf)),
    [
      'Looking at the test runs.',
      'Which branch should the report cover?',
      'Writing the report.',
      '# Tests on main\n\nAll 3 tests pass.\n',
      { passed: 3, failed: 0 },
      'data:text/csv;base64,cGFzc2VkLGZhaWxlZAozLDAK',
      'The report is ready.',
    ],
  );
});
