import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { register } from '../../../src/entries/extend.js';
import lazySearch from '../../../src/elements/agent-stream/lazy-search.js';
import approvals from '../../../src/features/approvals/lazy.js';
import editing from '../../../src/features/editing/lazy.js';
import files from '../../../src/features/files/lazy.js';
import search from '../../../src/features/search/lazy.js';
import sources from '../../../src/features/sources/lazy.js';
import tasks from '../../../src/features/tasks/lazy.js';
import toolDetails from '../../../src/features/tool-details/lazy.js';
import renderers from '../../../src/ui/renderers/lazy.js';
import { button, deep, deepFocus, deepText, drawn, eventually, shows } from '../../support/dom.js';
import { agUi, MAIL } from '../../support/frames.js';
import { messagesOf, opened, said, settled } from '../../support/long-thread.js';
import { answer, CHAT, fieldOf, running } from '../../support/page.js';

describe('views that load on need', () => {
  const warn = console.warn;
  let asked, release, isDown, removers;

  /** The same feature, with loaders that note their name and wait for `release`. */
  function gated(value, name, gate) {
    if (typeof value === 'function')
      return async () => {
        asked.push(name);
        await gate;
        if (isDown) throw new Error('The network is down.');
        return value();
      };
    if (typeof value !== 'object') return value;
    const nameOf = (key) => (name in { services: 1, partViews: 1, toolViews: 1, '': 1 } ? key : name);
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, gated(inner, nameOf(key), gate)]));
  }

  beforeEach(() => {
    [asked, isDown] = [[], false];
    const gate = new Promise((resolve) => (release = resolve));
    const features = [approvals, editing, files, renderers, search, sources, tasks, toolDetails];
    removers = features.map((feature) => register(gated(feature, '', gate)));
    removers.push(register(lazySearch));
  });

  afterEach(() => {
    console.warn = warn;
    for (const remove of removers) remove();
  });

  it('are not asked for by an answer with a closed card, until the reader points at that', async () => {
    const { session, write, finish } = await running();
    write(agUi.call('c', 'weather', { city: 'Oslo' }), agUi.result('c', 'The result'), agUi.text('It is *cold* [1].'));
    await finish();
    expect(asked).to.eql([]);
    deep(session, '.card').dispatchEvent(new Event('pointerenter'));
    await drawn();
    expect(asked).to.eql(['details']);
    deep(session, '.card > .head').click();
    release();
    await shows(session, 'The result');
  });

  it('include what calls a host’s renderer, which is asked for before any call', async () => {
    const { session, write, finish } = await running();
    session.renderers = { weather: ({ input }, { container }) => void (container.textContent = `In ${input?.city}`) };
    await eventually(() => asked.includes('hostView'));
    write(agUi.call('c', 'weather', { city: 'Oslo' }), agUi.result('c', 'The result'));
    await finish();
    release();
    await eventually(() => session.textContent.includes('In Oslo'));
  });

  it('show the error of a failed call at once', async () => {
    const parts = [{ type: 'tool', id: 'c', name: 'weather', status: 'failed', error: 'No such city' }];
    const { session } = await opened(messagesOf(2, { 1: { parts } }));
    expect(deepText(session)).to.include('No such city');
  });

  it('say that an approval failed to load, and load it on Retry', async () => {
    [isDown, console.warn] = [true, () => {}];
    const { session, write, finish } = await running(CHAT, answer(agUi.text('Sent')));
    write(agUi.call('c', 'send_mail', MAIL));
    await finish(agUi.ask('c'));
    expect(deep(session, '[aria-live]:has(p)').textContent).to.include('Send mail');
    release();
    const retry = await button(session, 'Retry');
    isDown = false;
    retry.click();
    const approve = await button(session, 'Approve');
    expect(deepText(session)).to.include(MAIL.subject);
    approve.click();
    await shows(session, 'Sent');
  });

  it('hold about their room, and the end stays in view', async () => {
    const steps = ['One', 'Two', 'Three', 'Four'].map((id) => ({ id, title: id, status: 'completed' }));
    const parts = [
      { type: 'task', id: 't', title: 'Plan', status: 'completed', steps },
      { type: 'file', mediaType: 'application/pdf', name: 'notes.pdf', url: 'https://example.com/notes.pdf' },
      { type: 'question', id: 'q', status: 'completed', message: 'Which?', answer: 'This' },
      { type: 'source', id: 's', url: 'https://example.com', title: 'Example' },
      { type: 'text', text: 'As said *here* [1].' },
    ];
    const { session, scroller, rows } = await opened(messagesOf(20, { 19: { parts } }));
    const [height, emphasis] = [rows().at(-1).offsetHeight, deep(session, 'em')];
    release();
    for (const selector of ['task-panel', '.chip', '[part=question]', '[part=citation]'])
      await eventually(() => deep(session, selector));
    await settled();
    expect(rows().at(-1).offsetHeight).to.be.closeTo(height, 30);
    expect(scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight).to.be.below(1);
    expect(deep(session, 'em') === emphasis).to.equal(true);
  });

  it('take Ctrl+F and what is typed while the search loads', async () => {
    const { session } = await opened(messagesOf(300, { 10: said(10, 'A needle') }));
    fieldOf(session).focus();
    await sendKeys({ press: 'Control+f' });
    await sendKeys({ type: 'nee' });
    release();
    await eventually(() => deepFocus().matches('.search input'));
    await sendKeys({ type: 'dle' });
    await shows(session, 'A needle');
    expect([deepFocus().value, fieldOf(session).value]).to.eql(['needle', '']);
  });

  it('keep a message on show until its editor has loaded, which then takes focus', async () => {
    const { session } = await opened(messagesOf(2));
    (await button(session, 'Edit message')).click();
    await drawn();
    expect(deepText(session)).to.include('Message 0');
    release();
    await eventually(() => deepFocus().value === 'Message 0.');
  });
});
