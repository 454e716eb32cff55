import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { button, buttonsNamed, copied, deep, deepFocus, deepText, eventually, shows } from '../../support/dom.js';
import { agUi, MAIL } from '../../support/frames.js';
import { messagesOf, opened, said, settled } from '../../support/long-thread.js';
import { alone, answer, CHAT, click, doubleClick, record, textsOf } from '../../support/page.js';

const saying = (text) => answer(agUi.text(text, text));
const press = async (session, name, at = -1) => {
  await button(session, name);
  await click(buttonsNamed(session, name).at(at));
};
const linesOf = (session) => session.getTranscript().messages.map(({ parts }) => parts[0].text);
const idle = (session) => eventually(() => session.status === 'idle').then(settled);
const editorOf = (session) => deep(session, '.editor textarea');
const APPROVED = {
  type: 'tool',
  id: 'c',
  name: 'mail',
  status: 'completed',
  input: MAIL,
  approval: { id: 'c', approved: true },
};
const pair = () => [said(0, 'Q'), said(1, 'A')];

describe('message actions', () => {
  it('copies a question, unless the page says no', async () => {
    const { session } = await opened(pair());
    expect(await copied(() => press(session, 'Copy message'))).to.eql(['Q']);
    const asked = record(session, 'agent-message-copy', { cancel: true });
    expect(await copied(() => press(session, 'Copy'))).to.eql([]);
    expect(asked).to.eql([{ id: 'm1', text: 'A' }]);
  });

  it('show under the last answer, but not while it waits for an approval', async () => {
    const isShown = async (call) => {
      const reply = { ...said(1, 'A'), parts: [{ type: 'text', text: 'A' }, call] };
      const { session } = await opened([said(0, 'Q'), reply]);
      return deep(session, '[data-role=assistant] > [part=actions]').matches('.shown');
    };
    const waiting = { ...APPROVED, status: 'waiting_confirmation', approval: { id: 'c' } };
    expect([await isShown(APPROVED), await isShown(waiting)]).to.eql([true, false]);
  });

  it('keeps the indentation of a question in its editor', async () => {
    const [question, reply] = pair();
    const { session } = await opened([{ ...question, parts: [{ type: 'text', text: '  a:\n  b:' }] }, reply]);
    await press(session, 'Edit message');
    expect(editorOf(session).value).to.equal('  a:\n  b:');
  });

  it('edits in place, and steps between the versions with focus kept', async () => {
    const { session } = await opened(pair(), CHAT, saying('B'));
    const edits = record(session, 'agent-message-edit');
    await press(session, 'Edit message');
    await sendKeys({ type: '2' });
    for (const fields of [{ isComposing: true }, { keyCode: 229 }])
      for (const key of ['Enter', 'Escape'])
        editorOf(session).dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, ...fields }));
    await sendKeys({ press: 'Shift+Enter' });
    await sendKeys({ type: 'x' });
    await sendKeys({ press: 'Enter' });
    await shows(session, '2 / 2');
    await idle(session);
    expect([edits, linesOf(session)]).to.eql([[{ id: 'm0', text: 'Q2\nx' }], ['Q2\nx', 'B']]);
    await press(session, 'Previous version');
    expect([linesOf(session), textsOf(session, '.stepper')]).to.eql([['Q', 'A'], ['1 / 2']]);
    expect([deepFocus().ariaLabel, editorOf(session)]).to.eql(['Previous version', undefined]);
  });

  it('keeps a half-written edit when the page cancels and when the stream is replaced, until Escape', async () => {
    const { session, requests } = await opened(
      pair(),
      '<agent-session src="/a"><agent-stream></agent-stream></agent-session>',
    );
    record(session, 'agent-message-edit', { cancel: true });
    await press(session, 'Edit message');
    await sendKeys({ type: ' half' });
    await sendKeys({ press: 'Enter' });
    session.replaceChildren(document.createElement('agent-stream'));
    await settled();
    expect([editorOf(session).value, requests.length]).to.eql(['Q half', 0]);
    editorOf(session).focus();
    await sendKeys({ press: 'Escape' });
    expect([textsOf(session, '.bubble'), deepFocus().ariaLabel]).to.eql([['Q'], 'Edit message']);
  });

  it('regenerates once on a double click, and keeps the stepper under the pointer', async () => {
    const { session, requests, topOf, scrollTo, rows, numberOf } = await opened(messagesOf(400), CHAT, saying('Short'));
    await scrollTo(0);
    await scrollTo(topOf(rows().find((row) => numberOf(row) === 5)));
    await doubleClick(
      rows()
        .find((row) => numberOf(row) === 5)
        .querySelector('.again button'),
    );
    await shows(session, '2 / 2');
    const top = topOf(deep(session, '.stepper'));
    const steps = record(session, 'agent-version-select');
    await press(session, 'Previous version');
    await settled();
    expect([requests.length, linesOf(session).length, steps[0].position]).to.eql([1, 400, 0]);
    expect(topOf(deep(session, '.stepper'))).to.be.closeTo(top, 1);
  });

  it('asks before it leaves an approved call behind', async () => {
    const messages = [...pair(), said(2), { ...said(3), parts: [APPROVED] }];
    const { session, requests } = await opened(messages, CHAT, saying('B'));
    const asked = record(session, 'agent-regenerate');
    await press(session, 'Edit message', 0);
    await sendKeys({ press: 'Enter' });
    expect(deepText(deep(session, '[role="alertdialog"]'))).to.include('does not undo');
    await sendKeys({ press: 'Escape' });
    await press(session, 'Cancel');
    await press(session, 'Regenerate', 0);
    expect([asked, requests.length, deepFocus().textContent]).to.eql([[], 0, 'Cancel']);
    await press(session, 'Continue');
    await shows(session, '2 / 2');
    expect([asked, linesOf(session)]).to.eql([[{ id: 'm1' }], ['Q', 'B']]);
  });

  it('offers thumbs with feedback, and takes a rating back', async () => {
    const { session } = await opened(pair());
    expect(buttonsNamed(session, 'Good answer').length).to.equal(0);
    session.setAttribute('feedback', '');
    const given = record(session, 'agent-feedback');
    for (const name of ['Good answer', 'Bad answer']) await press(session, name);
    expect(deep(session, '[aria-pressed="true"]').ariaLabel).to.equal('Bad answer');
    await press(session, 'Bad answer');
    expect(given.map(({ rating }) => rating)).to.eql(['up', 'down', null]);
  });

  it("offers only Copy for a host's own messages, until it asks for more", async () => {
    const stream = await alone('agent-stream', { messages: pair() });
    expect(buttonsNamed(stream, 'Regenerate').length).to.equal(0);
    stream.setAttribute('message-actions', 'Edit,Regenerate');
    const asked = record(stream, 'agent-regenerate');
    await press(stream, 'Regenerate');
    expect([asked, buttonsNamed(stream, 'Copy').length]).to.eql([[{ id: 'm1' }], 0]);
  });
});
