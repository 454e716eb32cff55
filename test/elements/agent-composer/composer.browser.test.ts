import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { openReply } from '../../support/backend.js';
import { button, deep, deepFocus, deepText, drawn, eventually, shows } from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { alone, answer, CHAT, click, doubleClick, fieldOf, mount, record, running } from '../../support/page.js';

async function typed(root, text) {
  fieldOf(root).focus();
  await sendKeys({ type: text });
  return fieldOf(root);
}

describe('agent-composer', () => {
  it('sends once on Enter, adds a line on Shift+Enter, and sends no blank text', async () => {
    const composer = await alone('agent-composer');
    const sends = record(composer.parentNode, 'agent-send');
    const field = await typed(composer, 'one');
    await sendKeys({ press: 'Shift+Enter' });
    await sendKeys({ type: 'two' });
    await sendKeys({ press: 'Enter' });
    expect(field.value).to.equal('');
    await sendKeys({ type: '  ' });
    await sendKeys({ press: 'Enter' });
    expect(sends).to.eql([{ text: 'one\ntwo', files: [] }]);
  });

  for (const [browser, init] of Object.entries({ Chrome: { isComposing: true }, Safari: { keyCode: 229 } })) {
    it(`does not send on the Enter that confirms IME input in ${browser}`, async () => {
      const composer = await alone('agent-composer');
      const sends = record(composer, 'agent-send');
      const field = await typed(composer, '你好');
      field.dispatchEvent(new CompositionEvent('compositionstart'));
      if (!init.isComposing) field.dispatchEvent(new CompositionEvent('compositionend'));
      field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, ...init }));
      expect(sends).to.eql([]);
      if (init.isComposing) field.dispatchEvent(new CompositionEvent('compositionend'));
      await sendKeys({ press: 'Enter' });
      expect(sends).to.eql([{ text: '你好', files: [] }]);
    });
  }

  it('keeps the draft and sends nothing when the page cancels agent-send', async () => {
    const { page, session } = await mount(CHAT);
    record(page, 'agent-send', { cancel: true });
    const field = await typed(session, 'Hello');
    await click(await button(session, 'Send'));
    expect([field.value, session.getTranscript().messages]).to.eql(['Hello', []]);
  });

  it('lets the run go on when the page cancels agent-stop', async () => {
    const { page, session, requests } = await running();
    const stops = record(page, 'agent-stop', { cancel: true });
    await click(await button(session, 'Stop'));
    expect([stops.length, requests[0].init.signal.aborted]).to.eql([1, false]);
  });

  it('does not stop the run with the second half of a double click on Send', async () => {
    const { session, requests } = await mount(CHAT, answer(), openReply());
    await session.send('First');
    await typed(session, 'Hello');
    await doubleClick(await button(session, 'Send'));
    expect([session.status, requests.length]).to.eql(['submitted', 2]);
  });

  it('sends a suggestion once, however fast it is clicked again', async () => {
    const { page, session } = await mount(CHAT.replace('src', 'suggestions="Plan a trip|Write" src'), openReply());
    const sends = record(page, 'agent-send');
    const suggestion = await button(session, 'Plan a trip');
    for (const detail of [1, 2]) suggestion.dispatchEvent(new MouseEvent('click', { detail }));
    expect(sends).to.eql([{ text: 'Plan a trip', files: [] }]);
  });

  const endings = {
    Stop: async ({ session }) => click(await button(session, 'Stop')),
    finish: ({ live }) => (live.write(...agUi.finish), live.close()),
    error: ({ live }) => (live.write(...agUi.error('Busy')), live.close()),
  };
  for (const [name, end] of Object.entries(endings)) {
    it(`keeps focus and draft through send, streaming and ${name}`, async () => {
      const live = openReply(...agUi.start, ...agUi.text('Partial'));
      const { session } = await mount(CHAT, live);
      const field = await typed(session, 'Hello');
      await sendKeys({ press: 'Enter' });
      await shows(session, 'Partial');
      await sendKeys({ type: 'next' });
      await end({ session, live });
      await button(session, 'Send');
      expect([deepFocus() === field, field.value]).to.eql([true, 'next']);
    });
  }

  it('stops for good: the text stays, with no error and nothing late', async () => {
    const { session, write, requests } = await running(CHAT, answer(agUi.text('Second', 'm2')));
    write(agUi.text('Partial'));
    await shows(session, 'Partial');
    await click(await button(session, 'Stop'));
    expect(requests[0].init.signal.aborted).to.equal(true);
    expect(deep(session, '[role="alert"], [data-cursor]')?.outerHTML).to.equal(undefined);
    write(agUi.text(' late'));
    await typed(session, 'More');
    await click(await button(session, 'Send'));
    await shows(session, 'Second');
    expect(deepText(session)).to.include('Partial').and.not.include('late');
  });

  it('keeps the draft for a composer that is made anew', async () => {
    const { session } = await mount('<agent-session><agent-composer></agent-composer></agent-session>');
    await typed(session, 'Half a thought');
    session.innerHTML = '<agent-composer></agent-composer>';
    expect((await eventually(() => fieldOf(session))).value).to.equal('Half a thought');
  });

  it("does not carry one session's draft into another", async () => {
    const { page } = await mount(`<agent-session id="a"></agent-session><agent-session id="b"></agent-session>
      <agent-composer for="a"></agent-composer>`);
    const field = await typed(page, 'For a');
    const drafts = [];
    for (const id of ['b', 'a']) {
      page.querySelector('agent-composer').for = id;
      await drawn();
      drafts.push(field.value);
    }
    expect(drafts).to.eql(['', 'For a']);
  });

  it('keeps what was typed before its session appeared', async () => {
    const composer = await alone('agent-composer', { for: 'later' });
    const field = await typed(composer, 'Early');
    await mount('<agent-session id="later"></agent-session>');
    expect(field.value).to.equal('Early');
  });
});
