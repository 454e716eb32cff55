import { expect, fixture } from '@open-wc/testing';
import { AgentStore } from '../../src/core/store/whole-store.js';
import { AgentSession } from '../../src/elements/agent-session/agent-session.js';
import { backend } from '../support/backend.js';
import { button, deep, deepText, drawn, shows } from '../support/dom.js';
import { agUi, MAIL } from '../support/frames.js';
import { alone, answer, assistant, mount, running, transcript } from '../support/page.js';

const saying = (text) => transcript(assistant([{ type: 'text', text }]));

describe('finding a store', () => {
  it('prefers store to for, and for to the session above', async () => {
    const page = await fixture(`<div><agent-session id="named"></agent-session>
      <agent-session><agent-stream></agent-stream></agent-session></div>`);
    const stream = page.querySelector('agent-stream');
    page.children[0].restore(saying('Named'));
    page.children[1].restore(saying('Above'));
    const store = new AgentStore();
    store.apply({ type: 'restore', transcript: saying('Given') });
    await shows(stream, 'Above');
    stream.setAttribute('for', 'named');
    await shows(stream, 'Named');
    stream.store = store;
    await shows(stream, 'Given');
    stream.store = undefined;
    stream.removeAttribute('for');
    await shows(stream, 'Above');
  });

  it('finds a session that is defined later, above it or by id', async () => {
    const page = await fixture(`<div><agent-stream for="late"></agent-stream>
      <late-session id="late"><agent-stream></agent-stream></late-session></div>`);
    await drawn();
    customElements.define('late-session', class extends AgentSession {});
    page.querySelector('#late').restore(saying('Late'));
    for (const stream of page.querySelectorAll('agent-stream')) await shows(stream, 'Late');
  });

  it('follows an id to a session that is connected later, and to its replacement', async () => {
    const page = await fixture('<div><agent-stream for="s"></agent-stream></div>');
    for (const text of ['First', 'Second']) {
      page.querySelector('#s')?.remove();
      page.appendChild(Object.assign(document.createElement('agent-session'), { id: 's' })).restore(saying(text));
      await shows(page, text);
    }
  });

  it("looks through a host's shadow root, and follows a move to another session", async () => {
    const page = await fixture('<div><agent-session><p></p></agent-session><agent-session></agent-session></div>');
    page.children[0].restore(saying('One'));
    page.children[1].restore(saying('Two'));
    const wrapper = page.querySelector('p');
    wrapper.attachShadow({ mode: 'open' }).innerHTML = '<agent-stream></agent-stream>';
    await shows(wrapper, 'One');
    page.children[1].append(wrapper);
    await shows(wrapper, 'Two');
  });

  it('acts on the session that owns a given store', async () => {
    const { session, write, finish } = await running(
      '<agent-session src="/a"></agent-session>',
      answer(agUi.text('Sent', 'm2')),
    );
    const stream = await alone('agent-stream', { store: session.store });
    write(agUi.call('c', 'mail', MAIL));
    await finish(agUi.ask('c'));
    (await button(stream, 'Approve')).click();
    await shows(stream, 'Sent');
  });

  it('keeps two sessions apart, one inside the other', async () => {
    const { page, session } = await mount(
      `<agent-session src="/a"><agent-stream></agent-stream>
        <agent-session src="/b"><agent-stream></agent-stream></agent-session></agent-session>`,
      answer(agUi.text('Outer')),
    );
    const inner = Object.assign(session.querySelector('agent-session'), {
      fetch: backend(answer(agUi.text('Inner'))).fetch,
    });
    await Promise.all([session.send('A'), inner.send('B')]);
    await drawn();
    const texts = [...page.querySelectorAll('agent-stream')].map((stream) => deepText(stream).replace(/\s/g, ''));
    expect(texts).to.eql(['AOuter', 'BInner']);
  });
});

describe('drawing', () => {
  it('happens once a frame, however many events arrive', async () => {
    const { session } = await running();
    await drawn();
    let updates = 0;
    deep(session, 'agent-stream').addController({ hostUpdated: () => updates++ });
    for (let count = 0; count < 50; count++) {
      session.store.apply({ type: 'text-delta', text: 'x' });
      await Promise.resolve();
    }
    await drawn();
    expect(deepText(session)).to.include('x'.repeat(50));
    expect(updates).to.equal(1);
  });

  it('leaves older messages untouched by a token', async () => {
    const { session, write, finish } = await running(undefined, new Promise(() => {}));
    write(agUi.text('Old **answer**'), agUi.call('c', 'mail', MAIL), agUi.result('c', 'ok'));
    await finish();
    void session.send('More');
    session.store.apply({ type: 'text-delta', text: 'New' });
    await shows(session, 'New');
    const changes = [];
    const observer = new MutationObserver((records) => changes.push(...records));
    for (const old of [deep(session, '[data-role="assistant"]'), deep(session, 'tool-call-card').shadowRoot])
      observer.observe(old, { subtree: true, childList: true, attributes: true, characterData: true });
    session.store.apply({ type: 'text-delta', text: ' token' });
    await shows(session, 'New token');
    expect(changes.length).to.equal(0);
  });
});
