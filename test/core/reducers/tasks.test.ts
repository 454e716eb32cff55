import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ended, storeAfter, userMessage } from '../../support/client.js';

const task = (fields) => ({ type: 'data', name: 'task', data: { id: 't', ...fields } });
const nextTurn = [ended(), userMessage('u2'), { type: 'run-start' }];
const tasksAfter = (...events) => storeAfter(...events).getParts('task');
const outline = ({ status, steps }) => [status, ...steps.map((step) => `${step.title}: ${step.status}`)];
const PLAN = [
  { id: 'a', title: 'Read', status: 'running' },
  { id: 'b', title: 'Write' },
];

describe('a task', () => {
  it('merges updates by id, in its first place, and keeps what they omit', () => {
    const tasks = tasksAfter(
      task({ title: 'Report', steps: PLAN }),
      task({ id: 'other', title: 'Other' }),
      task({ status: 'running' }),
    );
    assert.deepEqual(
      tasks.map(({ title }) => title),
      ['Report', 'Other'],
    );
    assert.deepEqual(outline(tasks[0]), ['running', 'Read: running', 'Write: pending']);
  });

  it('changes only the steps that an update names, at any depth', () => {
    const [{ steps }] = tasksAfter(
      task({ steps: [{ id: 'top', title: 'Top', steps: PLAN }, PLAN[1]] }),
      task({ steps: [{ id: 'top', steps: [{ id: 'b', status: 'error', error: { message: 'Full' } }] }] }),
    );
    assert.deepEqual(
      steps.map(({ id }) => id),
      ['top', 'b'],
    );
    assert.deepEqual(steps[0].steps, [PLAN[0], { ...PLAN[1], status: 'failed', error: 'Full' }]);
  });

  it('takes a list of titled steps for the whole plan', () => {
    const [merged] = tasksAfter(
      task({ steps: PLAN }),
      task({
        steps: [
          { id: 'c', title: 'Ask' },
          { id: 'a', title: 'Skim' },
        ],
      }),
    );
    assert.deepEqual(outline(merged), ['running', 'Ask: pending', 'Skim: running']);
  });

  it('does not pass a status to another step that takes the same position', () => {
    const [merged] = tasksAfter(task({ steps: [{ title: 'Read', done: true }] }), task({ steps: ['Ask'] }));
    assert.deepEqual(outline(merged), ['pending', 'Ask: pending']);
  });

  it('understands common spellings of a status, and keeps its own for an unknown one', () => {
    const spellings = {
      pending: ['todo', 'NOT_STARTED', 'queued'],
      running: ['in_progress', 'in-progress', 'InProgress', 'mystery'],
      waiting_confirmation: ['waiting_confirmation', 'input-required', 'needs approval'],
      completed: ['done', 'Complete', 'success'],
      failed: ['error', 'FAILED', 'timed_out'],
      canceled: ['cancelled', 'canceled', 'aborted'],
    };
    for (const [expected, words] of Object.entries(spellings)) {
      for (const status of words) {
        const [merged] = tasksAfter(
          task({ status: 'running', steps: [PLAN[0]] }),
          task({ status, steps: [{ id: 'a', status }] }),
        );
        assert.deepEqual(outline(merged), [expected, `Read: ${expected}`], status);
      }
    }
  });

  it('has the status that its steps add up to, until it states one', () => {
    const statusFor = (...statuses) =>
      tasksAfter(task({ steps: statuses.map((status) => ({ title: 'Step', status })) }))[0].status;
    assert.equal(statusFor('todo', 'todo'), 'pending');
    assert.equal(statusFor('done', 'todo'), 'running');
    assert.equal(statusFor('done', 'skipped'), 'completed');
    assert.equal(statusFor('done', 'error'), 'failed');
    assert.equal(statusFor('cancelled', 'cancelled'), 'canceled');
    assert.equal(
      tasksAfter(task({ status: 'running' }), task({ steps: [{ title: 'Step', done: true }] }))[0].status,
      'running',
    );
  });

  it('ends its running steps with itself, and is timed', () => {
    const [merged] = tasksAfter(task({ steps: PLAN }), task({ status: 'error' }));
    assert.deepEqual(outline(merged), ['failed', 'Read: failed', 'Write: pending']);
    assert.deepEqual([merged.startedAt, merged.finishedAt], [1000, 1000]);
  });

  it('ignores stray events after its end', () => {
    const events = [task({ steps: PLAN }), task({ status: 'done' })];
    const strays = [
      task({ status: 'running', title: 'Late' }),
      task({ status: 'error' }),
      task({ steps: [{ id: 'a', status: 'running' }] }),
    ];
    for (const stray of strays) assert.deepEqual(tasksAfter(...events, stray), tasksAfter(...events));
    assert.deepEqual(tasksAfter(...events, ...nextTurn, task({ status: 'cancelled' })), tasksAfter(...events));
  });

  it('is a new task when a later turn starts its id again, by a status or by its steps', () => {
    for (const again of [{ status: 'running', steps: PLAN }, { steps: PLAN }]) {
      const tasks = tasksAfter(
        task({ status: 'done', steps: [{ title: 'Old', done: true }] }),
        ...nextTurn,
        task(again),
      );
      assert.deepEqual(tasks.map(outline), [
        ['completed', 'Old: completed'],
        ['running', 'Read: running', 'Write: pending'],
      ]);
    }
  });

  it('is canceled by a stop, and goes on if the agent takes it up again', () => {
    const stopped = [task({ status: 'running', steps: PLAN }), ended('interrupted')];
    assert.deepEqual(tasksAfter(...stopped).map(outline), [['canceled', 'Read: canceled', 'Write: pending']]);
    const resumed = tasksAfter(...stopped, { type: 'run-start' }, task({ steps: [{ id: 'b', status: 'running' }] }));
    assert.deepEqual(resumed.map(outline), [['running', 'Read: canceled', 'Write: running']]);
    assert.equal(resumed[0].finishedAt, undefined);
  });

  it('is canceled by a stop of a later run that worked on it', () => {
    const tasks = tasksAfter(
      task({ steps: ['Read'] }),
      ...nextTurn,
      task({ steps: [{ title: 'Read', status: 'running' }] }),
      ended('interrupted'),
    );
    assert.deepEqual(tasks.map(outline), [['canceled', 'Read: canceled']]);
  });

  it('takes the id of its carrier, and leaves a value that is no update as data', () => {
    assert.equal(tasksAfter({ type: 'data', name: 'task', id: 'carrier', data: { title: 'T' } })[0].id, 'carrier');
    for (const data of [null, 'text', [], { id: 't' }, { id: 't', steps: 3 }, { status: 'mystery' }]) {
      const { parts } = storeAfter({ type: 'data', name: 'task', data }).getSnapshot().turn[0];
      assert.deepEqual(parts, [{ type: 'data', name: 'task', data }]);
    }
  });
});
