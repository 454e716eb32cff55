import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { button, buttonsNamed, deep, deepAll, deepFocus, eventually, shows } from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { answer, CHAT, click, doubleClick, record, running, textsOf } from '../../support/page.js';

const plan = (id, ...statuses) => [
  ...agUi.call(id, 'write_todos', {
    todos: statuses.map((status, index) => ({ content: `Step ${index + 1}`, status })),
  }),
  ...agUi.result(id, 'ok'),
];
const search = (query) => [...agUi.call('c', 'look_up', { query }), ...agUi.result('c', 'ok')];
const task = (status) => agUi.carry('task', { id: 't', title: 'Report', status, steps: ['Read'] });

describe('a plan', () => {
  it('stands for its calls, and leads from each step to its own, though ids repeat', async () => {
    const { session, write, finish } = await running();
    write(
      plan('c', 'in_progress', 'pending'),
      search('first'),
      plan('c', 'completed', 'in_progress'),
      search('second'),
    );
    write(search('third'), search('fourth'));
    await finish();
    expect(deepAll(session, 'task-panel').length).to.equal(1);
    expect(deepAll(session, 'tool-call-card').filter(({ call }) => call.name === 'write_todos')).to.eql([]);
    await shows(session, 'Used 4 tools');
    for (const [index, query] of [
      [2, 'third'],
      [0, 'first'],
    ]) {
      deepAll(session, '[part=call]')[index].focus();
      await sendKeys({ press: 'Enter' });
      const card = await eventually(() => deepFocus().closest('.card') && deepFocus().getRootNode().host.call);
      expect([card.input.query, deepFocus().ariaExpanded]).to.eql([query, 'true']);
    }
  });

  it('offers no link to a call that has no card, and names the others as the host does', async () => {
    const { session, write, finish } = await running();
    Object.assign(session, { toolParts: { save: 'artifact' }, toolTitles: { look_up: 'Find pages' } });
    write(plan('p', 'in_progress'), agUi.call('s', 'save', { content: 'Text' }), search('first'));
    await finish();
    expect(textsOf(session, '[part=call] bdi')).to.eql(['Find pages']);
    await shows(deep(session, 'tool-call-card'), 'Find pages');
  });

  it('starts folded to its active step in a narrow chat', async () => {
    const { session, write } = await running(CHAT.replace('height', 'width: 360px; height'));
    write(plan('c', 'completed', 'in_progress'));
    await shows(session, 'Step 2');
    expect(textsOf(session, '[part=step]')).to.eql([]);
  });
});

describe('a task', () => {
  it('without steps does not repeat the approval above it, and shows once that is answered', async () => {
    const { session, write } = await running();
    const report = (status) => agUi.carry('task', { id: 't', title: 'Errand', status });
    write(agUi.call('c', 'pay', {}), report('waiting_confirmation'));
    await shows(session, 'Errand');
    session.store.apply({ type: 'approval-request', toolCallId: 'c', approval: { id: 'c' } });
    await button(session, 'Approve');
    expect(deepAll(session, 'task-panel').length).to.equal(0);
    write(report('completed'));
    await shows(session, 'Errand');
  });

  it('with neither title nor steps shows only if it goes wrong', async () => {
    const { session, write } = await running();
    const report = (id, status) => agUi.carry('task', { id, status });
    write(report('a', 'completed'), report('b', 'running'), report('c', 'waiting_confirmation'));
    write(report('d', 'failed'), agUi.call('c', 'pay', {}));
    await shows(session, 'Pay');
    session.store.apply({ type: 'approval-request', toolCallId: 'c', approval: { id: 'c' } });
    await button(session, 'Approve');
    expect(deepAll(session, 'task-panel').map(({ task }) => task.id)).to.eql(['d']);
  });

  it('is canceled with its run by a double click, and retried', async () => {
    const { session, write, ended, requests } = await running(CHAT, answer(task('completed')));
    const asked = [record(session, 'agent-task-cancel'), record(session, 'agent-task-retry')];
    write(task('running'));
    await doubleClick(await button(session, 'Cancel task'));
    expect([(await ended).status, requests.length]).to.eql(['interrupted', 1]);
    await click(await button(session, 'Retry task'));
    await shows(deep(session, 'task-panel'), 'Done');
    expect([asked, buttonsNamed(session, 'Retry task')]).to.eql([[[{ id: 't' }], [{ id: 't' }]], []]);
  });

  it('goes on when the page cancels the event', async () => {
    const { session, write } = await running();
    const asked = record(session, 'agent-task-cancel', { cancel: true });
    write(task('running'));
    await click(await button(session, 'Cancel task'));
    expect([asked.length, session.status, session.store.getPart('task', 't').status]).to.eql([
      1,
      'streaming',
      'running',
    ]);
  });
});
