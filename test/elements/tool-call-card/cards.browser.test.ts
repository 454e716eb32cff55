import { expect } from '@open-wc/testing';
import { button, buttonsNamed, copied, deep, deepFocus, deepText, drawn, shows } from '../../support/dom.js';
import { agUi, MAIL } from '../../support/frames.js';
import { alone, click, openEverything, record, running, textsOf } from '../../support/page.js';

const call = (fields) => ({ type: 'tool', id: 'c', name: 'send_mail', input: MAIL, ...fields });
const inSession = (markup) => running(`<agent-session src="/agent">${markup}</agent-session>`);

describe('tool-call-card', () => {
  const labels = {
    streaming: 'Preparing',
    pending: 'Queued',
    running: 'Running',
    waiting_confirmation: 'Needs approval',
    completed: 'Done',
    failed: 'Failed',
    denied: 'Denied',
    canceled: 'Stopped',
  };
  for (const [status, label] of Object.entries(labels)) {
    it(`shows a call that is ${status}, with its input`, async () => {
      const card = await alone('tool-call-card', { call: call({ status }) });
      await openEverything(card);
      expect(textsOf(card, '.state')).to.eql([label]);
      expect(deepText(card)).to.include('Send mail').and.include(MAIL.subject);
      expect(buttonsNamed(card, 'Approve').length).to.equal(status === 'waiting_confirmation' ? 1 : 0);
    });
  }

  it('asks the page, by the id of the approval, when it has no session', async () => {
    const approval = { id: 'ap', impact: 'Reaches 40 people' };
    const card = await alone('tool-call-card', { call: call({ status: 'waiting_confirmation', approval }) });
    const asks = record(card.parentNode, 'agent-approval');
    await shows(card, approval.impact);
    await click(await button(card, 'Deny'));
    expect(asks).to.eql([{ id: 'ap', answer: { approved: false } }]);
  });

  it('offers no Approve once the approval has expired', async () => {
    const approval = { id: 'ap', expiresAt: Date.now() + 500 };
    const card = await alone('tool-call-card', { call: call({ status: 'waiting_confirmation', approval }) });
    await button(card, 'Dismiss');
    expect(buttonsNamed(card, 'Approve').length).to.equal(0);
  });

  for (const output of [0, false, null]) {
    it(`shows the result ${output}`, async () => {
      const card = await alone('tool-call-card', { call: call({ status: 'completed', output }) });
      await openEverything(card);
      expect(textsOf(card, '[aria-label="Result"]')).to.eql([String(output)]);
    });
  }

  it('cuts long output at 10,000 characters until Show all, and copies all of it', async () => {
    const output = `${'x'.repeat(10_000)}END`;
    const card = await alone('tool-call-card', { call: call({ status: 'completed', output }) });
    await openEverything(card);
    const result = deep(card, '[aria-label="Result"]');
    expect(result.textContent).to.equal(`${'x'.repeat(10_000)}…`);
    expect(await copied(async () => (await button(card, 'Copy')).click())).to.eql([output]);
    await click(await button(card, 'Show all'));
    expect([result.textContent === output, deepFocus() === result]).to.eql([true, true]);
  });

  it('shows the latest call with its call-id, while the list shows every call', async () => {
    const { session, write } = await inSession(
      '<tool-call-card call-id="c"></tool-call-card><tool-call-list></tool-call-list>',
    );
    const [card, list] = session.children;
    await shows(list, 'Tool calls will appear here.');
    write(agUi.call('c', 'first', {}), agUi.result('c', 'ok'), agUi.call('d', 'other', {}));
    await shows(card, 'First');
    write(agUi.call('c', 'second', {}));
    await shows(card, 'Second');
    expect(textsOf(list, '.title')).to.eql(['First', 'Other', 'Second']);
  });

  it('is still open when the stream is made anew', async () => {
    const { session, write } = await inSession('<agent-stream></agent-stream>');
    write(agUi.call('c', 'first', {}), agUi.result('c', 'The result'));
    await shows(session, 'Done');
    await click(deep(session, '.head'));
    session.innerHTML = '<agent-stream></agent-stream>';
    await drawn();
    expect(deepText(session)).to.include('The result');
  });
});

describe('task-panel', () => {
  const steps = [
    { id: '1', title: 'Read', status: 'completed' },
    {
      id: '2',
      title: 'Write',
      status: 'running',
      steps: [{ id: '3', title: 'Check', status: 'failed', error: 'Typo' }],
    },
  ];

  it('shows its own task: steps, their states and progress', async () => {
    const panel = await alone('task-panel', {
      task: { type: 'task', id: 't', title: 'Plan', status: 'running', steps },
    });
    expect(textsOf(panel, '.step').map((step) => step.replace(/\s+/g, ' '))).to.eql([
      'Read Done',
      'Write Running',
      'Check Failed Typo',
    ]);
    expect(deep(panel, 'progress').position).to.equal(0.5);
    await click(deep(panel, '.head'));
    expect([textsOf(panel, '.step'), textsOf(panel, '.summary')]).to.eql([[], ['Write']]);
  });

  it('shows the task with its task-id, or every task', async () => {
    const { session, write } = await inSession('<task-panel task-id="b"></task-panel><task-panel></task-panel>');
    write(agUi.carry('task', { id: 'a', title: 'A' }), agUi.carry('task', { id: 'b', title: 'B', steps }));
    await shows(session, 'Write');
    expect([...session.children].map((panel) => textsOf(panel, '.title'))).to.eql([['B'], ['A', 'B']]);
  });

  it('has no running step after Stop', async () => {
    const { session, write } = await inSession('<task-panel></task-panel><agent-stream></agent-stream>');
    write(agUi.carry('task', { id: 'a', status: 'running', steps }));
    await shows(session, 'Running');
    session.stop();
    await drawn();
    expect(deepText(session)).to.include('Write').and.not.include('Running');
  });
});
