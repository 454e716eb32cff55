import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentClient } from '../../../src/entries/core.js';
import { reply, until } from '../../support/backend.js';
import { connect } from '../../support/client.js';
import { agentRuntime, agUi, aiSdk, aiSdkV4, ALL_PROTOCOLS } from '../../support/frames.js';

const parameters = {
  type: 'object',
  properties: { theme: { enum: ['light', 'dark'] } },
  required: ['theme'],
  additionalProperties: false,
};
const DARK = { theme: 'dark' };

function withTool(p, fields, ...replies) {
  const chat = connect(p, ...replies);
  const inputs = [];
  const execute = (input, context) => (inputs.push(input), fields.run ? fields.run(input, context) : { ok: true });
  chat.client.options.tools = [{ name: 'set_theme', description: 'Sets the theme', parameters, execute, ...fields }];
  const sent = (index = -1) => JSON.stringify(chat.requests.at(index).body);
  const approve = (answer, index = 0) =>
    chat.client.respond(chat.store.getSnapshot().waiting[index].approval.id, { approved: true, ...answer });
  return { ...chat, inputs, sent, approve };
}

const calling = (p, ...calls) =>
  reply(...p.start, ...calls.flatMap(([id, input = DARK, name = 'set_theme']) => p.call(id, name, input)), ...p.finish);
const saying = (p, text = 'Done.') => reply(...p.start, ...p.text(text), ...p.finish);

for (const p of ALL_PROTOCOLS) {
  describe(`${p.name}: page tools`, () => {
    it('runs a call once and goes on, as one run', async () => {
      const chat = withTool(p, { run: () => 'now dark' }, calling(p, ['c1']), saying(p), saying(p, ' Again.'));
      const ends = [];
      chat.client.onRunEnd = (result) => ends.push(result);
      assert.deepEqual(await chat.client.send('Hi'), { status: 'completed' });
      assert.deepEqual([ends.length, chat.statuses(), chat.text()], [1, ['completed'], 'Done.']);
      assert.match(chat.sent(), /now dark/);
      await chat.client.send('More');
      assert.deepEqual([chat.inputs, chat.requests.length], [[DARK], 3]);
    });

    it('runs parallel calls side by side, and sends their results together', async () => {
      const releases = [];
      const run = ({ theme }) =>
        new Promise((resolve) => {
          if (releases.push(() => resolve(`is ${theme}`)) === 2) for (const release of releases.reverse()) release();
        });
      const chat = withTool(p, { run }, calling(p, ['c1'], ['c2', { theme: 'light' }]), saying(p));
      await chat.client.send('Hi');
      assert.match(chat.sent(), /is dark.*is light/);
      assert.equal(chat.requests.length, 2);
    });

    it('tells the agent of a thrown error and of input that breaks the schema', async () => {
      const run = () => Promise.reject(new Error('No such stylesheet'));
      const chat = withTool(p, { run }, calling(p, ['c1'], ['c2', { theme: 'blue' }]), saying(p));
      assert.equal((await chat.client.send('Hi')).status, 'completed');
      assert.deepEqual([chat.statuses(), chat.inputs], [['failed', 'failed'], [DARK]]);
      assert.match(chat.sent(), /No such stylesheet.*theme: .*light/);
    });

    it('asks first where told to, and runs the edited input', async () => {
      const fields = { needsApproval: true, impact: ({ theme }) => `Goes ${theme}` };
      const chat = withTool(p, fields, calling(p, ['c1']), saying(p));
      assert.equal((await chat.client.send('Hi')).status, 'waiting_confirmation');
      const { approval } = chat.parts('tool')[0];
      assert.deepEqual([chat.inputs, approval.impact], [[], 'Goes dark']);
      assert.equal((await chat.approve({ input: { theme: 'blue' } })).error.code, 'invalid_input');
      assert.deepEqual(await chat.approve({ input: { theme: 'light' } }), { status: 'completed' });
      assert.deepEqual([chat.inputs, chat.requests.length], [[{ theme: 'light' }], 2]);
      assert.ok(!chat.sent().includes(approval.id), 'the approval is a local matter');
    });

    it('tells the agent of a denial, with its reason', async () => {
      const chat = withTool(p, { needsApproval: true }, calling(p, ['c1']), saying(p));
      await chat.client.send('Hi');
      assert.equal((await chat.approve({ approved: false, reason: 'Too gloomy' })).status, 'completed');
      assert.deepEqual([chat.inputs, chat.statuses()], [[], ['denied']]);
      assert.match(chat.sent(), /denied this call: Too gloomy/);
    });

    it('aborts a tool on Stop, drops its late result, and does not run it on a retry', async () => {
      let finish;
      const run = (_, { signal }) => new Promise((resolve) => (finish = () => (resolve('late'), signal.aborted)));
      const chat = withTool(p, { run }, calling(p, ['c1']), saying(p));
      const result = chat.client.send('Hi');
      await until(chat.store, () => chat.parts('tool')[0]?.inPage && chat.statuses()[0] === 'running');
      chat.client.stop();
      assert.deepEqual([finish(), await result], [true, { status: 'interrupted' }]);
      await chat.client.retry();
      assert.deepEqual([chat.statuses(), chat.inputs.length], [['canceled'], 1]);
      assert.match(chat.sent(), /stopped before/);
    });

    it('keeps a result whose request failed, for the retry', async () => {
      const chat = withTool(p, { run: () => 'kept' }, calling(p, ['c1']), new TypeError('offline'), saying(p));
      assert.equal((await chat.client.send('Hi')).error.code, 'network');
      assert.equal((await chat.client.retry()).status, 'completed');
      assert.deepEqual([chat.inputs.length, /kept/.test(chat.sent())], [1, true]);
    });

    it('fails after 25 rounds, and names the limit', async () => {
      const chat = withTool(p, {}, ...Array.from({ length: 30 }, (_, round) => calling(p, [`c${round % 2}`])));
      const { error } = await chat.client.send('Hi');
      assert.match(error.message, /25 .*toolRounds/);
      assert.deepEqual([chat.inputs.length, chat.requests.length, chat.statuses().at(-1)], [25, 26, 'canceled']);
    });

    it('leaves a call that nobody answers pending, with no follow-up', async () => {
      const chat = withTool(p, {}, calling(p, ['c1'], ['c2', {}, 'other']));
      chat.client.options.tools.push({ name: 'other', description: 'The host answers it' });
      assert.equal((await chat.client.send('Hi')).status, 'completed');
      assert.deepEqual([chat.statuses(), chat.requests.length], [['completed', 'pending'], 1]);
    });

    it('sends only what is new when asked to', async () => {
      const replies = [saying(p, 'First.'), calling(p, ['c1']), saying(p), new TypeError('offline'), saying(p)];
      const chat = withTool(p, { run: () => 'now dark' }, ...replies);
      chat.client.options.history = 'new';
      for (const text of ['one!', 'two!', 'three!', 'four!']) await chat.client.send(text);
      const heard = chat.requests.map((_, index) => chat.sent(index).match(/\w+!|now dark|First/g));
      const news = [['one!'], ['two!'], ['now dark'], ['three!'], ['three!', 'four!']];
      // AI SDK 4 has everything in a message's own fields and again in its parts.
      assert.deepEqual(heard, p === aiSdkV4 ? news.map((words) => words.flatMap((word) => [word, word])) : news);
    });
  });
}

describe('page tools', () => {
  it('sends their results to an AG-UI server whose own call waits for them', async () => {
    const rest = reply(...agUi.start, ...agUi.result('c2', 'Sunny'), ...agUi.text('Done.'), ...agUi.finish);
    const chat = withTool(agUi, {}, calling(agUi, ['c1'], ['c2', {}, 'weather']), rest);
    assert.equal((await chat.client.send('Hi')).status, 'completed');
    const results = chat.requests[1].body.messages.filter(({ role }) => role === 'tool');
    assert.deepEqual(
      results.map(({ toolCallId }) => toolCallId),
      ['c1'],
    );
    assert.deepEqual([chat.statuses(), chat.text()], [['completed', 'completed'], 'Done.']);
  });

  it('resumes once when several approvals wait, and runs the others meanwhile', async () => {
    const needsApproval = async ({ theme }) => theme === 'dark';
    const calls = calling(agUi, ['c1'], ['c2', { theme: 'light' }], ['c3']);
    const chat = withTool(agUi, { needsApproval }, calls, saying(agUi));
    await chat.client.send('Hi');
    assert.equal((await chat.approve()).status, 'waiting_confirmation');
    assert.deepEqual(chat.statuses(), ['pending', 'completed', 'waiting_confirmation']);
    await chat.approve({ approved: false });
    assert.deepEqual([chat.statuses(), chat.requests.length], [['completed', 'completed', 'denied'], 2]);
  });

  it("carries a server's approval and a page's result in one request, in either order of answering", async () => {
    for (const first of [0, 1]) {
      const frames = [...agUi.start, ...agUi.call('s1', 'pay', {}), ...agUi.call('c1', 'set_theme', DARK)];
      const chat = withTool(agUi, { needsApproval: true }, reply(...frames, ...agUi.ask('s1')), saying(agUi));
      await chat.client.send('Hi');
      await chat.approve({}, first);
      await chat.approve();
      const { resume, messages } = chat.requests[1].body;
      assert.deepEqual(resume, [
        {
          interruptId: 's1',
          status: 'resolved',
          payload: { approved: true, toolCall: { callId: 's1', name: 'pay', arguments: {} } },
        },
      ]);
      assert.deepEqual([messages.at(-1).content, chat.requests.length], ['{"ok":true}', 2]);
    }
  });

  it('answers an approval after a restore, and runs nothing before that', async () => {
    const before = withTool(aiSdk, { needsApproval: true }, calling(aiSdk, ['c1']));
    await before.client.send('Hi');
    const chat = withTool(aiSdk, { needsApproval: true }, saying(aiSdk));
    chat.client.restore(before.store.getTranscript());
    assert.deepEqual(chat.inputs, []);
    assert.equal((await chat.approve()).status, 'completed');
    assert.deepEqual(chat.inputs, [DARK]);
  });

  it('never runs a call that the server answered, or that the provider runs', async () => {
    const hosted = { ...aiSdk.call('c2', 'set_theme', DARK)[0], providerExecuted: true };
    const frames = [...aiSdk.call('c1', 'set_theme', DARK), ...aiSdk.result('c1', 1), hosted, ...aiSdk.finish];
    const chat = withTool(aiSdk, {}, reply(...frames));
    assert.equal((await chat.client.send('Hi')).status, 'completed');
    assert.deepEqual(chat.inputs, []);
  });

  it('tells the agent of input that is no JSON', async () => {
    const call = { type: 'tool_call.created', id: 'c1', name: 'set_theme', arguments: '{"theme": dark' };
    const chat = withTool(agentRuntime, {}, reply(call), saying(agentRuntime));
    assert.equal((await chat.client.send('Hi')).status, 'completed');
    assert.deepEqual([chat.inputs, chat.statuses(), /not valid JSON/.test(chat.sent())], [[], ['failed'], true]);
  });

  it('takes inherited names for no properties, and names only the real cause', async () => {
    const schema = { ...parameters, required: ['constructor'], properties: { theme: { type: 'number' } } };
    const chat = withTool(agUi, { parameters: Object.freeze(schema) }, calling(agUi, ['c1']), saying(agUi));
    await chat.client.send('Hi');
    assert.match(chat.parts('tool')[0].error, /required property "constructor".*theme: .*"number"/);
    assert.doesNotMatch(chat.parts('tool')[0].error, /additional|false/i);
  });

  it('stores a result as JSON, fails one that is none, and keeps the input from the tool', async () => {
    const results = [undefined, new Date(0), 1n];
    const run = (input) => ((input.theme = 'changed'), results.shift());
    const chat = withTool(agUi, { run }, calling(agUi, ['c1'], ['c2'], ['c3']), saying(agUi));
    await chat.client.send('Hi');
    const seen = chat.parts('tool').map(({ status, input, output }) => [status, input.theme, output]);
    assert.deepEqual(seen, [
      ['completed', 'dark', null],
      ['completed', 'dark', '1970-01-01T00:00:00.000Z'],
      ['failed', 'dark', undefined],
    ]);
  });

  it('neither offers nor runs a tool that is off', async () => {
    const chat = withTool(agUi, {}, calling(agUi, ['c1']), saying(agUi));
    chat.client.toolbox.setOn('set_theme', false);
    await chat.client.send('Hi');
    assert.deepEqual([chat.requests[0].body.tools, chat.inputs, chat.statuses()], [[], [], ['failed']]);
  });

  it('shares state both ways, and reads the context for each request', async () => {
    const snapshot = { type: 'STATE_SNAPSHOT', snapshot: { theme: 'light', seen: 1 } };
    const run = () =>
      chat.store.apply({ type: 'state-snapshot', state: { ...chat.store.getSnapshot().state, ...DARK } });
    const first = reply(...agUi.start, snapshot, ...agUi.call('c1', 'set_theme', DARK), ...agUi.finish);
    const chat = withTool(agUi, { run }, first, saying(agUi));
    chat.client.options.context = () => [{ description: 'Calls so far', value: chat.inputs.length }];
    await chat.client.send('Hi');
    const sent = chat.requests.map(({ body }) => [body.state, body.context[0].value]);
    assert.deepEqual(sent, [
      [{}, '0'],
      [{ theme: 'dark', seen: 1 }, '1'],
    ]);
  });

  it("works with a host's own agent", async () => {
    const client = new AgentClient({
      tools: [{ name: 'add', execute: ({ a, b }) => a + b }],
      async *agent({ messages, tools }) {
        const call = messages.at(-1).parts.find(({ type }) => type === 'tool');
        if (call) yield { type: 'text-delta', text: `It is ${call.output}.` };
        else yield { type: 'tool-input', toolCallId: 'c1', name: tools[0].name, input: { a: 1, b: 2 } };
      },
    });
    assert.equal((await client.send('Hi')).status, 'completed');
    assert.equal(client.store.getParts('text').at(-1).text, 'It is 3.');
  });
});
