import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { call, fileWith } from '../../support/approvals.js';
import { connect } from '../../support/client.js';

const TEST = { command: 'npm test', cwd: '/app' };
const RULE = { tool: 'bash', input: TEST };

/** A client whose agent asks for whatever `ask` is given. `ask` says whether that was approved unasked. */
function asked(options) {
  const { client } = connect('ag-ui');
  const [changes, answers] = [[], []];
  let next;
  const agent = async function* (request) {
    answers.push(...request.answers.map(({ answer }) => answer));
    if (request.trigger === 'send') yield* next;
  };
  Object.assign(client.options, {
    agent,
    alwaysAllow: true,
    onPermissionsChange: (all) => changes.push(all),
    ...options,
  });
  let count = 0;
  const ask = async (input, { name = 'bash', ...approval } = {}) => {
    const id = `c${++count}`;
    next = [
      { type: 'tool-input', toolCallId: id, name, input },
      { type: 'approval-request', toolCallId: id, approval: { id, ...approval } },
    ];
    await client.send('Go');
    await setImmediate();
    return !client.store.getSnapshot().waiting.length;
  };
  return { client, changes, answers, ask, answer: (given) => client.respond(`c${count}`, given) };
}

const others = {
  'another command': { ...TEST, command: 'git push' },
  'a longer command': { ...TEST, command: 'npm test && git push' },
  'another folder': { ...TEST, cwd: '/' },
  'no folder': { command: 'npm test' },
  'an environment': { ...TEST, env: { NODE_OPTIONS: '-r ./x' } },
  'the same words as a list': { ...TEST, command: ['npm', 'test'] },
};
for (const [name, input] of Object.entries(others))
  test(`a remembered command does not cover ${name}`, async () => {
    const { ask, answer } = asked();
    await ask({ ...TEST, description: 'Run the tests' });
    await answer({ approved: true, always: 'input' });
    assert.deepEqual([await ask({ description: 'Again', ...TEST }), await ask(input)], [true, false]);
  });

test('a description counts where the input is no command', async () => {
  const { ask } = asked({ permissions: [{ tool: 'bash', input: { description: 'A' } }] });
  assert.deepEqual([await ask({ description: 'A' }), await ask({ description: 'B' })], [true, false]);
});

test('an edited command is remembered as edited', async () => {
  const { ask, answer } = asked();
  await ask({ command: 'git push' }, { editable: true });
  await answer({ approved: true, always: 'input', input: TEST });
  assert.deepEqual([await ask(TEST), await ask({ command: 'git push' })], [true, false]);
});

test('always: true from a program still covers the whole tool', async () => {
  const { client, ask, answer } = asked();
  await ask(TEST);
  await answer({ approved: true, always: true });
  assert.deepEqual([await ask({ command: 'git push' }), client.alwaysAllowed.names], [true, ['bash']]);
});

test('a rule that the host keeps outlasts the conversation, and ends when the host drops it', async () => {
  const { client, ask, answer } = asked();
  client.options.onPermissionsChange = (all) => (client.options.permissions = JSON.parse(JSON.stringify(all)));
  await ask(TEST);
  await answer({ approved: true, always: 'input' });
  const kept = client.options.permissions;
  client.options.permissions = [];
  assert.deepEqual([kept, await ask(TEST)], [[RULE], false]);
  client.options.permissions = kept;
  client.restore(fileWith([]));
  assert.equal(await ask(TEST), true);
});

test("revoking one command leaves the tool's others, and ends the host's rule too", async () => {
  const list = { tool: 'bash', input: { command: 'ls' } };
  const { client, ask, changes } = asked({ permissions: [RULE, list] });
  client.alwaysAllowed.revoke('bash', TEST);
  assert.deepEqual([await ask(TEST), await ask(list.input), changes], [false, true, [[list]]]);
});

test("a rule does not cover another server's tool of that name", async () => {
  const { ask } = asked({ permissions: [{ tool: 'bash', toolKey: 'one' }] });
  assert.deepEqual(
    [await ask(TEST, { toolKey: 'two' }), await ask(TEST), await ask(TEST, { toolKey: 'one' })],
    [false, false, true],
  );
});

test('a malformed rule allows nothing, and is reported once', async (t) => {
  const error = t.mock.method(console, 'error', () => {});
  const { ask } = asked({ permissions: [{ tool: 'bash', command: 'ls' }, null, 'bash'] });
  assert.deepEqual([await ask(TEST), await ask(TEST), error.mock.callCount()], [false, false, 3]);
});

test("the host's rules approve no call of a stored conversation", async () => {
  const { client } = asked({ permissions: [RULE] });
  client.restore(fileWith([call('old', 'bash', TEST, 'waiting_confirmation', { approval: { id: 'old' } })]));
  client.store.apply({ type: 'tool-input', toolCallId: 'new', name: 'bash', input: TEST });
  client.store.apply({ type: 'approval-request', toolCallId: 'new', approval: { id: 'new' } });
  await setImmediate();
  assert.deepEqual(
    client.store.getSnapshot().waiting.map(({ id }) => id),
    ['old'],
  );
});

test('an answer from the stream grants nothing', async () => {
  const { client, ask, changes } = asked();
  await ask(TEST);
  client.store.apply({ type: 'answer', id: 'c1', answer: { approved: true, always: true }, fromServer: true });
  assert.deepEqual([await ask(TEST), changes], [false, []]);
});

const options = [
  { id: 'always', label: 'Always', approved: true, always: true },
  { id: 'no', label: 'No', approved: false },
];

test("an answer carries the server's option, and only one that fits it", async () => {
  const { ask, answer, answers } = asked();
  await ask(TEST, { options });
  for (const given of [{ approved: false, option: 'always' }, { approved: true, option: 'other' }, { approved: true }])
    assert.equal((await answer(given)).error.code, 'not_offered');
  await answer({ approved: true, option: 'always' });
  assert.deepEqual(answers, [{ approved: true, option: 'always' }]);
});

test("a stored denial is sent without the server's option", async () => {
  const { client, ask, answers } = asked();
  const approval = { id: 'old', approved: false, unsent: true, options, option: 'always' };
  client.restore(fileWith([call('old', 'bash', TEST, 'denied', { approval })]));
  await ask(TEST);
  assert.deepEqual(answers, [{ approved: false }]);
});
