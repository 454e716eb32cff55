import { expect } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { reply } from '../../support/backend.js';
import { button, buttonsNamed, deep, deepAll, deepFocus, drawn, eventually, shows } from '../../support/dom.js';
import { agUi, aiSdk } from '../../support/frames.js';
import {
  alone,
  answer,
  assistant,
  centreOf,
  CHAT,
  click,
  doubleClick,
  mount,
  record,
  running,
} from '../../support/page.js';

const ask = ({ store }, id, approval, fields) => {
  store.apply({ type: 'tool-input', toolCallId: id, name: 'ping', input: { to: id }, ...fields });
  store.apply({ type: 'approval-request', toolCallId: id, approval: { id, ...approval }, ...fields });
};

/** A live run in which these approvals wait, by id. */
async function waiting(approvals) {
  const { session, page } = await running();
  for (const [id, approval] of Object.entries(approvals)) ask(session, id, approval);
  await button(session, 'Deny all');
  await drawn();
  return { session, asks: record(page, 'agent-approval') };
}
const idsOf = (parts) => parts.map(({ id }) => id);
const cardOf = (root, id) => deepAll(root, 'tool-call-card').find(({ call }) => call.id === id);

describe('Approve all and Deny all', () => {
  for (const wire of [agUi, aiSdk])
    for (const [name, approved] of Object.entries({ 'Approve all': true, 'Deny all': false }))
      it(`${name} answers each call over ${wire.name}, resumes once and keeps focus`, async () => {
        const ids = ['a', 'b', 'c'];
        const { session, page, requests } = await mount(
          CHAT.replace('src', `protocol="${wire.name}" src`),
          reply(...wire.start, ...ids.flatMap((id) => wire.call(id, 'ping', {})), ...wire.ask(...ids)),
          reply(...wire.start, ...wire.text('Over', 'm2'), ...wire.finish),
        );
        const asks = record(page, 'agent-approval');
        await session.send('Go');
        (await button(session, name)).focus();
        await sendKeys({ press: 'Enter' });
        await shows(session, 'Over');
        expect(asks).to.eql(ids.map((id) => ({ id, answer: { approved } })));
        expect([requests.length, buttonsNamed(session, name)]).to.eql([2, []]);
        expect(deepFocus().checkVisibility() && deepFocus().className).to.equal('head');
      });

  it('lets each tool of the page run once', async () => {
    const { session, requests } = await mount(
      CHAT,
      answer(agUi.call('a', 'pay', { n: 1 }), agUi.call('b', 'pay', { n: 2 })),
      answer(agUi.text('Paid', 'm2')),
    );
    const ran = [];
    session.tools = [{ name: 'pay', needsApproval: true, execute: ({ n }) => ran.push(n) }];
    await session.send('Go');
    await doubleClick(await button(session, 'Approve all'));
    await shows(session, 'Paid');
    expect([ran, requests.length]).to.eql([[1, 2], 2]);
  });

  it('are not offered for one call and a question, and leave a question alone', async () => {
    const { session, asks } = await waiting({ a: {}, b: {} });
    session.store.apply({ type: 'question', question: { id: 'q', message: 'Sure?' } });
    await shows(session, 'Sure?');
    await click(await button(session, 'Approve all'));
    expect(idsOf(asks)).to.eql(['a', 'b']);
    ask(session, 'c');
    await eventually(() => cardOf(session, 'c'));
    expect(buttonsNamed(session, 'Approve all')).to.eql([]);
  });

  it('leave a call that has arrived and is not drawn yet', async () => {
    const { session, asks } = await waiting({ a: {}, b: {} });
    const all = await button(session, 'Approve all');
    ask(session, 'late');
    all.click();
    expect(idsOf(asks)).to.eql(['a', 'b']);
  });

  it('leave a call that is drawn while the button is held', async () => {
    const { session, asks } = await waiting({ a: {}, b: {} });
    const all = await button(session, 'Approve all');
    await sendMouse({ type: 'move', position: centreOf(all) });
    await sendMouse({ type: 'down' });
    ask(session, 'late');
    await eventually(() => buttonsNamed(session, 'Approve').length === 3);
    await sendMouse({ type: 'move', position: centreOf(all) });
    await sendMouse({ type: 'up' });
    expect(idsOf(asks)).to.eql(['a', 'b']);
  });

  it('leave what does not take the decision, has expired, or can only be allowed for good', async () => {
    const forGood = { options: [{ id: 'always', label: 'Always', approved: true, always: true }] };
    const { session, asks } = await waiting({ a: {}, b: { allowed: ['deny'] }, c: { expiresAt: 1 }, d: forGood });
    await click(await button(session, 'Approve all'));
    expect(idsOf(asks)).to.eql(['a']);
    await click(await button(session, 'Deny all'));
    expect(idsOf(asks)).to.eql(['a', 'b', 'd']);
  });

  for (const name of ['Approve all', 'Deny all'])
    it(`${name} leaves a call whose edit or reason is half typed`, async () => {
      const { session, asks } = await waiting({ a: { editable: true }, b: {}, c: {} });
      await click(await button(cardOf(session, 'a'), 'Edit'));
      await sendKeys({ type: 'half' });
      await click(await button(cardOf(session, 'b'), 'Add a reason'));
      await sendKeys({ type: 'Not th' });
      await click(await button(session, name));
      expect([idsOf(asks), deep(cardOf(session, 'b'), '.reason').value]).to.eql([['c'], 'Not th']);
    });

  it('keep from the session each answer that the page cancels', async () => {
    const { session } = await waiting({ a: {}, b: {} });
    session.addEventListener('agent-approval', (event) => event.detail.id === 'b' && event.preventDefault());
    await click(await button(session, 'Approve all'));
    expect(idsOf(session.store.getSnapshot().waiting)).to.eql(['b']);
  });

  it("reach a subagent's calls", async () => {
    const { session, asks } = await waiting({ a: {}, b: {} });
    session.store.apply({ type: 'tool-input', toolCallId: 'task', name: 'task', input: {} });
    ask(session, 'inner', {}, { within: ['task'] });
    await eventually(() => buttonsNamed(session, 'Approve').length === 3);
    await click(await button(session, 'Approve all'));
    expect(idsOf(asks)).to.eql(['a', 'b', 'inner']);
  });

  it("answer a host's own messages once, and are accessible", async () => {
    const parts = ['a', 'b'].map((id) => ({
      type: 'tool',
      id,
      name: 'ping',
      status: 'waiting_confirmation',
      approval: { id },
    }));
    const stream = await alone('agent-stream', { messages: [assistant(parts)] });
    const asks = record(stream, 'agent-approval');
    await button(stream, 'Approve all');
    await expect(stream).to.be.accessible();
    for (const name of ['Approve all', 'Deny all']) await click(await button(stream, name));
    expect(idsOf(asks)).to.eql(['a', 'b']);
  });
});
