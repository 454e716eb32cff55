import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { html } from 'lit';
import { register } from '../../../src/core/registry/registry.js';
import { deep, drawn, eventually, shows } from '../../support/dom.js';
import { gated } from '../../support/gated.js';
import { alone, answer, click, mount } from '../../support/page.js';

const PAGE = '<agent-session src="/agent"><agent-composer></agent-composer></agent-session>';
const counter = {
  render(session, { state, redraw }) {
    const count = () => ((state.count = (state.count ?? 0) + 1), redraw());
    return html`<button id="count" @click=${count}>${session.src} ${state.count ?? 0}</button><input id="note" aria-label="Note" />`;
  },
};

describe('what agent-composer takes from the registry', () => {
  let unregister;
  afterEach(() => unregister());

  it('draws a control with its session, and leaves it its clicks, keys and focus', async () => {
    unregister = register({ composerControls: { counter } });
    const { page, requests } = await mount(PAGE);
    const composer = page.querySelector('agent-composer');
    composer.value = 'Draft';
    await click(deep(page, '#count'));
    await shows(page, '/agent 1');
    await click(deep(page, '#note'));
    await sendKeys({ type: 'abc' });
    await sendKeys({ press: 'Enter' });
    await drawn();
    expect(composer.shadowRoot.activeElement.id).to.equal('note');
    expect([deep(page, '#note').value, composer.value, requests]).to.eql(['abc', 'Draft', []]);
  });

  it('leaves the field its width, however many controls there are', async () => {
    const { page } = await mount(`<div style="width: 360px">${PAGE}</div>`);
    const { width } = deep(page, '[part=field]').getBoundingClientRect();
    unregister = register({ composerControls: { counter, second: counter } });
    await shows(page, '/agent 0');
    expect(deep(page, '[part=field]').getBoundingClientRect().width).to.be.at.least(width);
  });

  it("keeps a control's state for each conversation", async () => {
    unregister = register({ composerControls: { counter: async () => counter } });
    const { page, session } = await mount(PAGE.replace('src', 'thread-id="a" src'));
    await shows(page, '/agent 0');
    await click(deep(page, '#count'));
    session.threadId = 'b';
    await shows(page, '/agent 0');
    session.threadId = 'a';
    await shows(page, '/agent 1');
  });

  it('draws no control without a session', async () => {
    unregister = register({ composerControls: { counter } });
    const composer = await alone('agent-composer');
    expect(Boolean(composer.shadowRoot.querySelector('#count'))).to.equal(false);
  });

  describe('with a file tray that has not loaded', () => {
    async function pressSend() {
      const tray = gated(() => import('../../../src/elements/agent-composer/file-tray.js'));
      unregister = register({ services: { fileTray: tray.loader } });
      const mounted = await mount(PAGE, answer());
      const composer = Object.assign(mounted.page.querySelector('agent-composer'), { value: 'See' });
      expect(tray.loads).to.equal(0);
      composer.attach([new File(['text'], 'notes.txt', { type: 'text/plain' })]);
      await drawn();
      await click(deep(composer, '[part=button]'));
      return { ...mounted, composer, tray };
    }

    it('holds Send until the file is ready', async () => {
      const { session, tray, requests } = await pressSend();
      expect(requests).to.eql([]);
      tray.release();
      await eventually(() => requests.length);
      expect(session.getTranscript().messages[0].parts.map(({ name, text }) => name ?? text)).to.eql([
        'notes.txt',
        'See',
      ]);
    });

    it('names the file and keeps the text if the load fails', async () => {
      const { page, composer, tray, requests } = await pressSend();
      tray.fail();
      await shows(page, 'notes.txt');
      await drawn();
      expect([composer.value, requests]).to.eql(['See', []]);
    });
  });
});
