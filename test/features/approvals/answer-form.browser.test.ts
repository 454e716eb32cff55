import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { html, register } from '../../../src/entries/extend.js';
import { button, buttonsNamed, deep, deepFocus, deepText, drawn, eventually, shows } from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { answer, CHAT, click, mount, running } from '../../support/page.js';

const PICK = { name: 'pick', answeredByUser: true };
const done = () => answer(agUi.text('Over', 'm2'));
const resultsIn = (requests) =>
  requests[1].body.messages.filter(({ role }) => role === 'tool').map(({ content }) => content);

async function asked(settings, calls = [agUi.call('c', 'pick', { question: 'Which day?' })]) {
  const mounted = await mount(CHAT, answer(...calls), done());
  Object.assign(mounted.session, { tools: [PICK] }, settings);
  await mounted.session.send('Go');
  await drawn();
  return mounted;
}

const choice =
  (output) =>
  (_call, { container, respond }) =>
    container.replaceChildren(
      Object.assign(document.createElement('button'), { textContent: 'Take', onclick: () => respond(output) }),
    );

describe('a tool that the user answers', () => {
  for (const output of [{ approved: false }, { canceled: true }, false, 0, ''])
    it(`gives ${JSON.stringify(output)} from its renderer, once`, async () => {
      const { session, requests } = await asked({ renderers: { pick: choice(output) }, alwaysAllow: true });
      await shows(session, 'Needs your answer');
      expect(deepText(session)).not.to.match(/Approve|Allow|Submit/);
      const take = await button(session, 'Take');
      take.click();
      take.click();
      await shows(session, 'Over');
      expect([requests.length, resultsIn(requests)]).to.eql([2, [output === '' ? '' : JSON.stringify(output)]]);
    });

  it('keeps an answer that is given while the reply still arrives', async () => {
    const { session, requests, write, finish } = await running(CHAT, done());
    Object.assign(session, { tools: [PICK], renderers: { pick: choice('early') } });
    write(agUi.call('c', 'pick', {}));
    await shows(session, 'Running');
    await click(await button(session, 'Take'));
    await finish();
    await shows(session, 'Over');
    expect(resultsIn(requests)).to.eql(['early']);
  });

  it('has a text field without a schema', async () => {
    const { session, requests } = await asked();
    await button(session, 'Submit');
    await shows(session, 'Which day?');
    await expect(session).to.be.accessible();
    deep(session, '.field input').focus();
    await sendKeys({ type: '周五' });
    await sendKeys({ press: 'Enter' });
    await shows(session, 'Over');
    expect(resultsIn(requests)).to.eql(['周五']);
    expect(deepFocus().matches('.head')).to.equal(true);
  });

  it('has a form from its schema, which checks the answer', async () => {
    const days = { type: 'array', items: { enum: ['Mon', 'Tue'] } };
    const outputSchema = {
      type: 'object',
      properties: { approved: { type: 'boolean' }, days },
      required: ['approved', 'days'],
    };
    const { session, requests } = await asked({ tools: [{ ...PICK, outputSchema }] });
    await click(await button(session, 'Submit'));
    await shows(session, 'This is required.');
    await expect(session).to.be.accessible();
    await sendKeys({ press: 'Space' });
    await click(await button(session, 'Submit'));
    await shows(session, 'Over');
    expect(resultsIn(requests)).to.eql(['{"approved":false,"days":["Mon"]}']);
  });

  it('is left alone by Approve all, and can be declined', async () => {
    const tools = [PICK, { name: 'pay', needsApproval: true, execute: () => 'paid' }];
    const calls = ['pay', 'pick', 'pay'].map((name, index) => agUi.call(`c${index}`, name, {}));
    const { session, requests } = await asked({ tools }, calls);
    await shows(session, 'Waiting for approval: 2');
    await click(await button(session, 'Approve all'));
    await eventually(() => !buttonsNamed(session, 'Approve').length);
    expect(requests.length).to.equal(1);
    await click(await button(session, 'Decline'));
    await shows(session, 'Over');
    expect(resultsIn(requests)).to.eql(['paid', 'The user denied this call.', 'paid']);
  });
});

describe('a standalone view', () => {
  const hasCard = (session) => deep(session, '[part=head]').checkVisibility();

  it('has no card, and keeps focus when it answers', async () => {
    const render = (call, { respond }) => call.output ?? html`<button @click=${() => respond('Friday')}>Take</button>`;
    const remove = register({ toolViews: { pick: { render, standalone: true } } });
    const { session, requests } = await asked();
    expect(hasCard(session)).to.equal(false);
    await click(await button(session, 'Take'));
    await shows(session, 'Over');
    expect([resultsIn(requests), hasCard(session), deepFocus().matches('[part=base]')]).to.eql([
      ['Friday'],
      false,
      true,
    ]);
    remove();
  });

  it('gets its card for an approval, and when the call comes to nothing', async () => {
    const tools = [{ name: 'pick', needsApproval: true, execute: () => 1 }];
    const renderers = { pick: { render: choice({ approved: false }), standalone: true } };
    const { session } = await asked({ tools, renderers });
    expect(hasCard(session)).to.equal(true);
    await click(await button(session, 'Take'));
    await shows(session, 'Denied');
    expect(hasCard(session)).to.equal(true);
  });
});
