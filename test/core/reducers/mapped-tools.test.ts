import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentClient, AgentStore, cancelTask, retryTask } from '../../../src/entries/core.js';
import { ended, storeAfter, userMessage } from '../../support/client.js';

const todos = (...steps) => ({
  todos: steps.map((step) => ({ content: step.split(':')[0], status: step.split(':')[1] ?? 'pending' })),
});
const whole = (toolCallId, name, input = {}) => ({ type: 'tool-input', toolCallId, name, input });
const plan = (id, ...steps) => whole(id, 'write_todos', todos(...steps));
const outline = ({ steps }) => steps.map(({ title, status }) => `${title}:${status}`);
const nextTurn = [ended(), userMessage('u2'), { type: 'run-start' }];
const versions = (store) => store.getParts('artifact').map(({ id, version, content }) => [id, version, content]);

function stream(store, toolCallId, name, input, look = () => store.getSnapshot(), size = 1) {
  store.apply({ type: 'tool-start', toolCallId, name });
  const text = JSON.stringify(input);
  for (let at = 0; at < text.length; at += size) {
    store.apply({ type: 'tool-input-delta', toolCallId, text: text.slice(at, at + size) });
    look();
  }
  store.apply({ type: 'tool-input', toolCallId });
}

const writer = (mapping = 'artifact') => Object.assign(storeAfter(), { toolParts: { write: mapping } });

describe('a tool mapped to a task', () => {
  it('grows a plan while its input streams, and is not done before the list is', () => {
    const store = storeAfter();
    const seen = new Set();
    stream(store, 'c', 'write_todos', todos('Read:completed', 'Write'), () =>
      store.getParts('task').forEach((task) => seen.add(`${task.status} ${outline(task)}`)),
    );
    assert.ok(seen.has('pending Re:pending'));
    assert.ok(![...seen].some((state) => state.startsWith('completed')));
    assert.deepEqual(outline(store.getPart('task', 'write_todos')), ['Read:completed', 'Write:pending']);
  });

  it('updates one plan, whose rows stay while it is rewritten', () => {
    const store = storeAfter(plan('c1', 'Read:in_progress', 'Write'));
    stream(store, 'c2', 'write_todos', todos('Read:completed', 'Write:in_progress'), () =>
      assert.deepEqual(
        store.getParts('task').flatMap(({ steps }) => steps.map(({ title }) => title)),
        ['Read', 'Write'],
      ),
    );
    assert.deepEqual(store.getParts('task').map(outline), [['Read:completed', 'Write:running']]);
    assert.deepEqual(
      store.getParts('tool').map(({ mapped }) => mapped),
      [true, true],
    );
  });

  it('gives calls to the running step, and keeps them when steps are put before it', () => {
    const store = storeAfter(
      { type: 'tool-start', toolCallId: 'c1', name: 'write_todos' },
      { type: 'tool-input-delta', toolCallId: 'c1', text: JSON.stringify(todos('Read:in_progress')) },
      whole('s1', 'search'),
      { type: 'tool-input', toolCallId: 'c1' },
    );
    stream(store, 'c2', 'write_todos', todos('Ask:in_progress', 'Read:completed'));
    store.apply(whole('s2', 'search'));
    assert.deepEqual(
      store.getParts('task')[0].steps.map(({ toolCallIds }) => toolCallIds),
      [['s2'], ['s1']],
    );
  });

  it('goes on with an open plan in a later turn only if they share a step', () => {
    const first = [plan('c1', 'Read:in_progress', 'Write'), ...nextTurn];
    const same = storeAfter(...first);
    stream(same, 'c2', 'write_todos', todos('Ask', 'Read:completed'));
    assert.deepEqual(same.getParts('task').map(outline), [['Ask:pending', 'Read:completed']]);
    const other = storeAfter(...first);
    stream(other, 'c2', 'write_todos', todos('Cook:in_progress'));
    assert.deepEqual(
      other.getParts('task').map(({ status }) => status),
      ['canceled', 'running'],
    );
  });

  it('takes back the update of a call that failed, and shows that call', () => {
    const store = storeAfter(plan('c1', 'Read'), plan('c2', 'Cook'), {
      type: 'tool-error',
      toolCallId: 'c2',
      error: 'No',
    });
    assert.deepEqual(store.getParts('task').map(outline), [['Read:pending']]);
    assert.equal(store.getPart('tool', 'c2').mapped, undefined);
  });

  it('stops with its run, though nobody had read it', () => {
    const text = '{"todos":[{"content":"Read","status":"in_progress"},{"con';
    const store = storeAfter(
      { type: 'tool-start', toolCallId: 'c', name: 'write_todos' },
      { type: 'tool-input-delta', toolCallId: 'c', text },
      ended('interrupted'),
    );
    assert.deepEqual(store.getParts('task').map(outline), [['Read:canceled']]);
  });

  it('leaves a card for input that is no plan, and when the mapping is off', () => {
    const off = Object.assign(storeAfter(), { toolParts: { write_todos: null } });
    off.apply(plan('c', 'Read'));
    for (const store of [off, storeAfter(whole('c', 'write_todos', { todos: 7 })), storeAfter(plan('c'))]) {
      assert.deepEqual([store.getParts('task'), store.getPart('tool', 'c').mapped], [[], undefined]);
    }
  });

  it('is restored as it was, and found in a snapshot', () => {
    const transcript = storeAfter(plan('c', 'Read:completed'), ended()).getTranscript();
    const store = new AgentStore();
    store.apply({ type: 'restore', transcript });
    assert.deepEqual(store.getTranscript(), transcript);

    const call = { type: 'tool', id: 'c', name: 'write_todos', status: 'completed', input: todos('Read') };
    const messages = [userMessage('u1').message, { id: 'a', role: 'assistant', status: 'completed', parts: [call] }];
    const snapshot = { type: 'messages-snapshot', messages };
    assert.deepEqual(storeAfter(snapshot, snapshot).getParts('task').map(outline), [['Read:pending']]);
  });
});

describe('a tool mapped to an artifact', () => {
  it('makes one version of each call, in any order of fields', () => {
    const store = writer();
    const seen = new Set();
    stream(store, 'c1', 'write', { id: 'doc', content: 'One' }, () =>
      seen.add(store.getPart('artifact', 'doc')?.content),
    );
    stream(store, 'c2', 'write', { content: 'One two', id: 'doc' });
    stream(store, 'c3', 'write', { id: 'doc', content: 'One two three' });
    stream(store, 'c4', 'write', { id: 'doc', content: 'One two three' });
    assert.ok(seen.has('On'));
    assert.deepEqual(versions(store), [
      ['doc', 1, 'One'],
      ['doc', 2, 'One two'],
      ['doc', 3, 'One two three'],
    ]);
  });

  it('takes its title and type from a path', () => {
    const store = writer();
    stream(store, 'c', 'write', { content: 'a,b', file_path: 'table.csv' });
    assert.deepEqual(
      store.getParts('artifact').map(({ title, mediaType }) => [title, mediaType]),
      [['table.csv', 'text/csv']],
    );
  });

  it('follows an edit of the input, and goes with a denial', () => {
    const store = writer(({ body }) => ({ artifact: { id: 'doc', content: body.trim() } }));
    for (const [id, answer] of [
      ['c1', { approved: true, input: { body: 'Mine' } }],
      ['c2', { approved: false }],
    ]) {
      stream(store, id, 'write', { body: 'Theirs' });
      store.apply({ type: 'approval-request', toolCallId: id, approval: { id } });
      store.apply({ type: 'answer', id, answer });
    }
    assert.deepEqual(versions(store), [['doc', 1, 'Mine']]);
  });

  it('reads input a bounded number of times over, however often it is looked at', () => {
    const readIn = (length) => {
      let read = 0;
      const store = writer(({ content = '' }) => ((read += content.length), { artifact: { id: 'doc', content } }));
      stream(store, 'c', 'write', { content: 'x'.repeat(length) }, undefined, 100);
      assert.equal(store.getPart('artifact', 'doc').content.length, length);
      return read;
    };
    assert.ok(readIn(1_000_000) < 25_000_000);
  });
});

describe('an imported history', () => {
  const calls = [
    ['c1', 'write_todos', todos('Read:in_progress')],
    ['c2', 'write', { title: 'a.md', content: 'A' }],
    ['c3', 'write_todos', todos('Read:completed')],
  ];
  const history = (calls_, callId) => [
    { id: 'u', role: 'user', content: 'Go' },
    ...calls.flatMap(([id, name, input]) => [
      {
        id: `a${id}`,
        role: 'assistant',
        [calls_]: [{ id, type: 'function', function: { name, arguments: JSON.stringify(input) } }],
      },
      { id: `r${id}`, role: 'tool', [callId]: id, content: 'ok' },
    ]),
  ];
  for (const [protocol, messages] of [
    ['openai-chat', history('tool_calls', 'tool_call_id')],
    ['ag-ui', history('toolCalls', 'toolCallId')],
  ]) {
    it(`has the mapped parts in ${protocol}`, () => {
      const client = new AgentClient({}, new AgentStore({ toolParts: { write: 'artifact' } }));
      client.importMessages(protocol, messages);
      const [task, ...others] = client.store.getParts('task');
      assert.deepEqual([task.status, task.steps[0].toolCallIds, others], ['completed', ['c2'], []]);
      assert.deepEqual(versions(client.store), [['a.md', 1, 'A']]);
    });
  }
});

describe('a request', () => {
  for (const protocol of [
    'ag-ui',
    'ai-sdk',
    'ai-sdk-v4',
    'agent-runtime',
    'openai-chat',
    'openai-responses',
    'anthropic',
  ]) {
    it(`is the same in ${protocol} whether or not a tool is mapped`, async () => {
      const bodyWith = async (toolParts) => {
        const store = Object.assign(storeAfter(), { toolParts });
        const results = ['c1', 'c2'].map((toolCallId) => ({ type: 'tool-result', toolCallId, output: 'ok' }));
        [plan('c1', 'Read:in_progress'), whole('c2', 'search'), ...results, ended()].forEach(store.apply);
        let sent;
        const transport = async function* (body) {
          sent = JSON.stringify(body, (key, value) =>
            /^(id|.*Id|session_id|createdAt)$/.test(key) ? undefined : value,
          );
          yield '[DONE]';
        };
        await new AgentClient({ protocol, transport }, store).send('More');
        return sent;
      };
      const mapped = await bodyWith(undefined);
      assert.match(mapped, /write_todos/);
      assert.equal(mapped, await bodyWith({ write_todos: null }));
    });
  }
});

describe('cancel and retry', () => {
  const task = (fields) => ({ type: 'task', task: { id: 't', title: 'Report', ...fields } });
  const scripted = (...replies) => {
    const requests = [];
    const client = new AgentClient({
      async *agent(request) {
        for (const step of replies[requests.push(request) - 1]) {
          if (typeof step === 'function') step(client);
          else yield step;
        }
      },
    });
    return { client, requests, statuses: () => client.store.getParts('task').map(({ status }) => status) };
  };
  const cancel = (client) => cancelTask(client, 't');

  it('stops the run of a task, and goes on with it on retry', async () => {
    const { client, requests, statuses } = scripted([task({ status: 'running' }), cancel], [task({ status: 'done' })]);
    assert.equal((await client.send('Go')).status, 'interrupted');
    client.store.apply(task({ status: 'running' }));
    assert.deepEqual(statuses(), ['canceled']);
    await retryTask(client, 't');
    assert.deepEqual([requests[1].trigger, statuses()], ['retry', ['completed']]);
  });

  it('leaves alone a run that works on something else', async () => {
    const { client, statuses } = scripted([task({ status: 'running' })], [{ type: 'text-delta', text: 'Hi' }, cancel]);
    await client.send('Go');
    assert.deepEqual([(await client.send('Other')).status, statuses()], ['completed', ['canceled']]);
  });

  it('asks anew for a task that failed in a run that completed', async () => {
    const { client, requests, statuses } = scripted([task({ status: 'failed' })], [task({ status: 'running' })]);
    await client.send('Go');
    await retryTask(client, 't');
    assert.equal(requests[1].messages.at(-1).parts[0].text, 'Try this again: Report');
    assert.deepEqual(statuses(), ['failed', 'running']);
    assert.equal((await retryTask(client, 't')).error.code, 'not_retryable');
  });

  it('drops the old failure when the agent takes the task up', async () => {
    const failed = task({ status: 'failed', error: 'No', steps: [{ title: 'A', status: 'failed', error: 'No' }] });
    const { client } = scripted([failed, ended('failed')], [task({ status: 'running' })]);
    await client.send('Go');
    await retryTask(client, 't');
    assert.doesNotMatch(JSON.stringify(client.store.getParts('task')), /No|failed|finishedAt/);
  });
});
