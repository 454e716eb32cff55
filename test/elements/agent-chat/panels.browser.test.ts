import { expect, waitUntil } from '@open-wc/testing';
import { sendKeys, setViewport } from '@web/test-runner-commands';
import { css, html, register } from '../../../src/entries/extend.js';
import { deepAll, deepText, drawn } from '../../support/dom.js';
import { mount } from '../../support/page.js';

const CHAT = '<agent-chat style="height:500px"><button slot="tools">Notes</button></agent-chat>';
const notes = {
  title: 'notesTitle',
  openedBy: 'notes-open',
  styles: css`
    .notes {
      order: 3;
    }
  `,
  render: ({ session }, { state, redraw }) =>
    html`<button class="notes" @click=${() => ((state.count = (state.count ?? 0) + 1), redraw())}>
      ${session.status} ${state.count ?? 0}
    </button>`,
};

describe('a registered panel', () => {
  let unregister;
  afterEach(() => (unregister(), setViewport({ width: 800, height: 600 })));

  async function open(panel) {
    const { session: chat } = await mount(CHAT);
    unregister = register({ panels: { notes: panel }, strings: { en: { notesTitle: 'My notes' } } });
    await drawn();
    const opener = chat.querySelector('button');
    opener.focus();
    opener.dispatchEvent(new Event('notes-open', { bubbles: true, composed: true }));
    await waitUntil(() => chat.shadowRoot.activeElement?.ariaLabel === 'Close');
    return { chat, opener, part: (selector) => deepAll(chat, selector)[0] };
  }

  for (const [form, panel] of [
    ['a value', notes],
    ['a loader', async () => ({ default: notes })],
  ]) {
    it(`opens in a frame at its event, given as ${form}`, async () => {
      await setViewport({ width: 1200, height: 600 });
      const { part } = await open(panel);
      expect(part('[part=sidebar]').ariaLabel).to.equal('My notes');
      expect(getComputedStyle(part('.notes')).order).to.equal('3');
      expect(part('.main').inert).to.equal(false);
    });
  }

  it('covers a narrow chat, gives focus back on Escape and keeps its state', async () => {
    const { chat, opener, part } = await open(notes);
    expect(part('.main').inert).to.equal(true);
    part('.notes').click();
    await sendKeys({ press: 'Escape' });
    await waitUntil(() => document.activeElement === opener);
    expect(part('.notes')).to.equal(undefined);
    opener.dispatchEvent(new Event('notes-open', { bubbles: true, composed: true }));
    await drawn();
    expect(deepText(chat)).to.include('idle 1');
  });

  it('goes when it is unregistered', async () => {
    const { part } = await open(notes);
    unregister();
    await drawn();
    expect(part('[part=sidebar]')).to.equal(undefined);
    expect(part('.main').inert).to.equal(false);
  });
});
