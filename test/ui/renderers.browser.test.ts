import { expect } from '@open-wc/testing';
import { html, LitElement } from 'lit';
import { button, deep, deepText, drawn, eventually, shows } from '../support/dom.js';
import { agUi, MAIL } from '../support/frames.js';
import { alone, assistant, CHAT, openEverything, running, transcript } from '../support/page.js';

function spy() {
  const calls = [];
  const draw = (part, place) => {
    calls.push({ part, ...place });
    place.container.textContent = `Mine: ${part.status ?? part.data.n}`;
  };
  return { calls, draw };
}

describe('renderers', () => {
  it("call a function on each change, with one container that the page's CSS reaches", async () => {
    const { session, write } = await running(`<style>agent-chat > div { color: rgb(1, 2, 3) }</style>${CHAT}`);
    const { calls, draw } = spy();
    session.renderers = { mail: draw };
    write(agUi.call('c', 'mail', MAIL));
    await eventually(() => calls.length);
    write(agUi.result('c', 'ok'));
    await shows(session, 'Mine: completed');
    const count = calls.length;
    write(agUi.text('Afterwards'));
    await shows(session, 'Afterwards');
    const { container, signal } = calls[0];
    expect([calls.length, new Set(calls.map((call) => call.container)).size]).to.eql([count, 1]);
    expect([getComputedStyle(container).color, container.offsetHeight > 0]).to.eql(['rgb(1, 2, 3)', true]);
    expect(signal.aborted).to.equal(false);
    session.restore(transcript());
    await eventually(() => signal.aborted);
    expect(session.children.length).to.equal(0);
  });

  it('keep their container through a move, and end with a removal', async () => {
    const { page, session, write } = await running();
    const { calls, draw } = spy();
    session.dataRenderers = { count: draw };
    session.store.apply({ type: 'data', name: 'count', id: 'x', data: { n: 1 } });
    await shows(session, 'Mine: 1');
    page.append(session);
    session.store.apply({ type: 'data', name: 'count', id: 'x', data: { n: 2 } });
    await shows(session, 'Mine: 2');
    expect([calls[0].container === calls.at(-1).container, calls[0].signal.aborted]).to.eql([true, false]);
    write(agUi.finish);
    session.remove();
    await eventually(() => calls[0].signal.aborted);
    page.append(session);
    await shows(session, 'Mine: 2');
    expect(session.children.length).to.equal(1);
  });

  for (const when of ['before', 'after']) {
    it(`give .part to a tag that is defined ${when} its call arrives`, async () => {
      const tag = `mail-${when}`;
      class MailView extends LitElement {
        static properties = { part: { attribute: false } };
        render() {
          return html`Tag: ${this.part?.status}`;
        }
      }
      if (when === 'before') customElements.define(tag, MailView);
      const { session, write } = await running();
      session.renderers = { mail: tag };
      write(agUi.call('c', 'mail', MAIL));
      const view = await eventually(() => session.querySelector(tag));
      if (when === 'after') customElements.define(tag, MailView);
      await shows(session, `Tag: ${session.store.getPart('tool', 'c').status}`);
      write(agUi.result('c', 'ok'));
      await shows(view, 'Tag: completed');
    });
  }

  it('give .part to a data tag that keeps it as a plain field', async () => {
    customElements.define('plain-view', class extends HTMLElement {});
    const part = { type: 'data', name: 'count', data: { n: 1 } };
    const stream = await alone('agent-stream', {
      messages: [assistant([part])],
      dataRenderers: { count: 'plain-view' },
    });
    expect(stream.querySelector('plain-view').part).to.eql(part);
  });

  it('fall back to the plain card when one throws, and the run goes on', async () => {
    const { session, write, finish, ended } = await running();
    const [errors, original] = [[], console.error];
    console.error = (error) => errors.push(error.message);
    try {
      session.renderers = {
        mail: () => {
          throw new Error('Broken view');
        },
      };
      write(agUi.call('c', 'mail', MAIL), agUi.result('c', 'The result'), agUi.text('Afterwards'));
      await finish();
    } finally {
      console.error = original;
    }
    expect(deepText(session)).to.include('The result').and.include('Afterwards');
    expect([errors[0], (await ended).status]).to.eql(['Broken view', 'completed']);
  });

  it('leave the approval and its input in place', async () => {
    const { session, write, finish } = await running();
    session.renderers = { mail: spy().draw };
    write(agUi.call('c', 'mail', MAIL));
    await finish(agUi.ask('c'));
    await button(session, 'Approve');
    expect(deepText(session)).to.include('Mine').and.include(MAIL.subject);
  });

  it('apply to a call that is already on show, and are not found on the prototype', async () => {
    const { session, write, finish } = await running();
    write(agUi.call('c', 'mail', {}), agUi.result('c', 'ok'), agUi.call('d', 'constructor', MAIL));
    await finish();
    session.renderers = { mail: spy().draw };
    await drawn();
    await openEverything(session);
    expect(deepText(session)).to.include('Mine: completed').and.include(MAIL.subject);
    expect(deep(session, 'tool-call-card').call.name).to.equal('mail');
  });
});
