import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { openReply } from '../../support/backend.js';
import { button, buttonsNamed, deep, deepAll, deepFocus, drawn, eventually, shows } from '../../support/dom.js';
import { agUi, MAIL } from '../../support/frames.js';
import { alone, answer, assistant, CHAT, click, doubleClick, record, running, textsOf } from '../../support/page.js';

async function asking(ids, ...replies) {
  const chat = await running(CHAT, ...replies);
  chat.write(...ids.map((id) => agUi.call(id, 'send_mail', MAIL)));
  await chat.finish(agUi.ask(...ids));
  return { ...chat, asks: record(chat.page, 'agent-approval') };
}
const sent = () => answer(agUi.result('c', 'ok'), agUi.text('It is sent', 'm2'));

describe('an approval', () => {
  it('shows the input, and resumes on the same card', async () => {
    const { session, requests, asks } = await asking(['c'], sent());
    const card = deep(session, 'tool-call-card');
    expect(textsOf(card, 'dd')).to.eql(Object.values(MAIL));
    await click(await button(card, 'Approve'));
    await shows(session, 'It is sent');
    expect(asks).to.eql([{ id: 'c', answer: { approved: true } }]);
    expect(requests.length).to.equal(2);
    expect(deepAll(session, 'tool-call-card').map((shown) => shown === card)).to.eql([true]);
    await shows(card, 'Done');
  });

  it('takes one answer from a double click, though the next card moves under the pointer', async () => {
    const { session, asks } = await asking(['c', 'd']);
    await doubleClick(buttonsNamed(session, 'Approve')[1]);
    expect(asks.map(({ id }) => id)).to.eql(['d']);
    expect(session.status).to.equal('waiting_confirmation');
  });

  it('takes one answer from a held key, which then does nothing else', async () => {
    const { session, asks } = await asking(['c', 'd']);
    const card = deep(session, 'tool-call-card');
    (await button(card, 'Approve')).focus();
    for (let count = 0; count < 4; count++) await sendKeys({ down: 'Enter' }).then(drawn);
    await sendKeys({ up: 'Enter' });
    expect(asks.length).to.equal(1);
    expect(deepFocus() === deep(card, '.head')).to.equal(true);
    expect(deepFocus().ariaExpanded).to.equal('false');
  });

  it('takes Approve and not a Deny straight after it', async () => {
    const { session, requests, asks } = await asking(['c'], sent());
    for (const pressed of [await button(session, 'Approve'), await button(session, 'Deny')]) pressed.click();
    await shows(session, 'It is sent');
    expect([asks.length, requests.length]).to.eql([1, 2]);
  });

  it('resumes once, when every call is decided', async () => {
    const { session, requests } = await asking(['c', 'd'], sent());
    await click(await button(session, 'Deny'));
    expect(requests.length).to.equal(1);
    await click(await button(session, 'Approve'));
    await shows(session, 'It is sent');
    expect(requests.length).to.equal(2);
    expect(textsOf(session, '.state').join()).to.match(/^Done.*,Denied$/);
  });

  for (const name of ['Approve', 'Retry']) {
    it(`is sent again with ${name} after a failed send`, async () => {
      const { session, requests } = await asking(['c'], new TypeError('offline'), sent());
      await click(await button(session, 'Approve'));
      await eventually(() => deep(session, '[role="alert"]'));
      await click(await button(session, name));
      await shows(session, 'It is sent');
      expect(requests[2].body.resume).to.have.length(1).and.eql(requests[1].body.resume);
    });
  }

  it('stays open when the page cancels the event', async () => {
    const { page, session, requests } = await asking(['c'], sent());
    page.addEventListener('agent-approval', (event) => event.preventDefault(), { once: true });
    await click(await button(session, 'Deny'));
    expect([session.status, requests.length]).to.eql(['waiting_confirmation', 1]);
    await click(await button(session, 'Approve'));
    await shows(session, 'It is sent');
  });

  it('is asked for once when two cards show it', async () => {
    const { session, asks } = await asking(['c'], openReply());
    const list = await alone('tool-call-list', { store: session.store });
    const listAsks = record(list, 'agent-approval');
    (await button(session, 'Approve')).click();
    await drawn();
    expect(buttonsNamed(list, 'Approve').length).to.equal(0);
    expect([asks.length, listAsks.length]).to.eql([1, 0]);
  });

  it('closes when the user sends a message', async () => {
    const { session } = await asking(['c'], answer(agUi.text('Fine', 'm2')));
    await session.send('Never mind');
    await drawn();
    expect(textsOf(session, '.state')).to.eql(['Stopped']);
    expect(buttonsNamed(session, 'Approve').length).to.equal(0);
  });

  it('shows characters that would hide or reorder the input', async () => {
    const call = {
      type: 'tool',
      id: 'c',
      name: 'run',
      status: 'waiting_confirmation',
      input: { path: 'a\u202Eb\u200B' },
    };
    expect(textsOf(await alone('tool-call-card', { call }), 'dd')).to.eql(['aU+202EbU+200B']);
  });

  it('shows white space at the ends of a value, and a blank that is no white space', async () => {
    const input = { path: '/ ', blank: '\n', quotes: '""', filler: '/\u2800tmp', prose: 'Dear Ann,\nThanks\n' };
    const card = await alone('tool-call-card', {
      call: { type: 'tool', id: 'c', name: 'run', status: 'waiting_confirmation', input },
    });
    expect(textsOf(card, 'dd')).to.eql(['"/ "', '"\\n"', '"\\"\\""', '/U+2800tmp', 'Dear Ann,\nThanks']);
  });
});

describe('a question', () => {
  const question = (schema) => ({
    type: 'question',
    id: 'q',
    status: 'waiting_confirmation',
    message: 'Which?',
    schema,
  });

  it('gives what was entered, typed as its schema says', async () => {
    const schema = { properties: { city: { type: 'string' }, days: { type: 'integer' } }, required: ['city'] };
    const stream = await alone('agent-stream', { messages: [assistant([question(schema)])] });
    const asks = record(stream, 'agent-approval');
    await click(await button(stream, 'Submit'));
    expect(asks).to.eql([]);
    await sendKeys({ type: 'Oslo' });
    await sendKeys({ press: 'Tab' });
    await sendKeys({ type: '3' });
    await sendKeys({ press: 'Enter' });
    expect(asks).to.eql([{ id: 'q', answer: { answer: { city: 'Oslo', days: 3 } } }]);
  });

  it('is answered once, by Approve and not a Deny straight after it', async () => {
    const schema = { properties: { approved: { type: 'boolean' } } };
    const stream = await alone('agent-stream', { messages: [assistant([question(schema)])] });
    const asks = record(stream, 'agent-approval');
    for (const pressed of [await button(stream, 'Approve'), await button(stream, 'Deny')]) pressed.click();
    expect(asks).to.eql([{ id: 'q', answer: { approved: true } }]);
  });

  it('shows characters that would hide or reorder it', async () => {
    const stream = await alone('agent-stream', { messages: [assistant([{ ...question(), message: 'a\u202Eb' }])] });
    expect(textsOf(stream, '.body > p')).to.eql(['aU+202Eb']);
  });

  it('says that it has expired when its time comes', async () => {
    const messages = [assistant([{ ...question(), expiresAt: Date.now() + 300 }])];
    await shows(await alone('agent-stream', { messages }), 'This request has expired.');
  });

  it('can be answered again after a failed send', async () => {
    const { session, finish } = await running(CHAT, new TypeError('offline'), answer(agUi.text('Skipped it')));
    const interrupts = [{ id: 'q', reason: 'input_required', message: 'Which?' }];
    await finish([{ type: 'RUN_FINISHED', outcome: { type: 'interrupt', interrupts } }]);
    await click(await button(session, 'Skip'));
    await eventually(() => deep(session, '[role="alert"]'));
    await click(await button(session, 'Skip'));
    await shows(session, 'Skipped it');
  });
});
