import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { partsOf, textIn } from '../../support/backend.js';
import { crashEverywhere, PAUSE } from '../../support/crashes.js';
import { agentRuntime, agUi, aiSdk, MAIL } from '../../support/frames.js';

const AI_START = [{ type: 'start', messageId: 'm1' }, { type: 'start-step' }];
const [AI_ASK] = aiSdk.ask('c3');
const searching = (say, id) => [...say.call(id, 'search', { q: id }), ...say.result(id, 'found')];
const plan = (say, ...statuses) =>
  say.carry('task', { id: 'plan', steps: statuses.map((status, id) => ({ id: `s${id}`, title: 'Step', status })) });
const addToState = (value) => ({ type: 'STATE_DELTA', delta: [{ op: 'add', path: '/list/-', value }] });

const SCRIPTS = {
  'one message over three replies, with a call after the approval': {
    protocol: 'ai-sdk',
    text: 'One two three four',
    replies: [
      [...AI_START, ...aiSdk.text('One ', 'a'), ...aiSdk.text('two ', 'a'), ...searching(aiSdk, 'c1')].concat(
        aiSdk.call('c2', 'locate', {}),
        aiSdk.finish,
      ),
      [...AI_START, ...aiSdk.text('three ', 'b'), ...aiSdk.call('c3', 'send_mail', MAIL), AI_ASK].concat(
        searching(aiSdk, 'c4'),
        aiSdk.finish,
      ),
      [...AI_START, ...aiSdk.result('c3', 'sent'), ...aiSdk.text('four', 'c'), ...aiSdk.finish],
    ],
  },
  'several messages, and deltas to the state, a plan and an artifact of an earlier reply': {
    protocol: 'ag-ui',
    text: 'One two three',
    replies: [
      [...agUi.start, { type: 'STATE_SNAPSHOT', snapshot: { list: [] } }, addToState(1)].concat(
        agUi.text('One ', 'a'),
        plan(agUi, 'running', 'pending'),
        agUi.carry('artifact', { id: 'doc', content: 'A' }),
        agUi.call('c2', 'locate', {}),
        agUi.finish,
      ),
      [...agUi.start, addToState(2), ...agUi.carry('artifact', { id: 'doc', delta: 'B' })].concat(
        agUi.text('two ', 'm1'),
        agUi.call('c3', 'send_mail', MAIL),
        agUi.ask('c3'),
      ),
      [...agUi.start, ...agUi.result('c3', 'sent'), addToState(3), ...agUi.text('three', 'c')].concat(
        plan(agUi, 'completed', 'completed'),
        agUi.finish,
      ),
    ],
  },
  'a reply that stays open for two approvals': {
    protocol: 'agent-runtime',
    text: 'One c1 c2 ',
    replies: [
      [...agentRuntime.start, ...agentRuntime.text('One ')].concat(
        ['c1', 'c2'].flatMap((id) => [
          ...agentRuntime.call(id, 'send_mail', MAIL),
          ...agentRuntime.ask(id),
          PAUSE,
          ...agentRuntime.result(id, 'sent'),
          ...agentRuntime.text(`${id} `),
        ]),
        agentRuntime.finish,
      ),
    ],
  },
  'a retry after a failure': {
    protocol: 'ai-sdk',
    text: 'One two',
    replies: [
      [...aiSdk.start, ...searching(aiSdk, 'c1'), ...aiSdk.text('Half'), ...aiSdk.error('Overloaded')],
      [...aiSdk.start, ...aiSdk.text('One '), ...aiSdk.text('two'), ...aiSdk.finish],
    ],
  },
};

/** A server that goes by event ids needs the first one. It still waits for an answer that never left the page. */
function canGoOn({ disk: { head }, isOwed, confirms }, protocol) {
  if (!head.live) return !isOwed;
  const { first, answers = [] } = head.live.bookmark ?? {};
  return isOwed && Boolean(first || protocol === 'ai-sdk') && answers.length === confirms;
}

const outcomeOf = ({ transcript, posts, confirms, toolRuns }) => ({ transcript, posts, confirms, toolRuns });

/** An attempt that Retry has put away, and then what is on show. */
const allText = ({ messages, branches = [] }) =>
  textIn([...branches.flatMap((branch) => branch.messages), ...messages]);

function assertNothingTwice(end, whole) {
  const calls = partsOf(end.transcript.messages, 'tool').map(({ id }) => id);
  assert.deepEqual(calls, [...new Set(calls)]);
  assert.ok(allText(whole.transcript).startsWith(allText(end.transcript)));
  for (const count of ['posts', 'confirms', 'toolRuns']) assert.ok(end[count] <= whole[count], count);
}

for (const [name, script] of Object.entries(SCRIPTS)) {
  describe(`crashes in ${name}`, () => {
    it('end as if there had been none, where the server resumes', async () => {
      const { whole, crashes } = await crashEverywhere({ ...script, resumes: true });
      assert.equal(textIn(whole.transcript.messages), script.text);
      const resumed = crashes.filter(({ left }) => canGoOn(left, script.protocol));
      assert.ok(resumed.length >= 5);
      for (const { end } of resumed) assert.deepEqual(outcomeOf(end), outcomeOf(whole));
      for (const { end } of crashes) assertNothingTwice(end, whole);
    });

    it('keep what was written, and say that it is not all, where it does not', async () => {
      const { whole, crashes } = await crashEverywhere({ ...script, resumes: false });
      for (const { left, end } of crashes) {
        const { messages } = end.transcript;
        assertNothingTwice(end, whole);
        assert.ok(allText(end.transcript).startsWith(allText(left.disk)));
        for (const { status = '' } of [...messages, ...messages.flatMap(({ parts }) => parts)])
          assert.doesNotMatch(status, /streaming|running/);
        const isMarked = messages.some(({ status }) => status === 'interrupted' || status === 'failed');
        if (!isMarked) assert.equal(textIn(messages), script.text);
      }
    });
  });
}
