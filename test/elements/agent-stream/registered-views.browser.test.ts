import { expect } from '@open-wc/testing';
import { css, html, nothing, register } from '../../../src/entries/extend.js';
import { button, buttonsNamed, deep, deepAll, deepText, drawn, eventually, shows } from '../../support/dom.js';
import { agUi, MAIL } from '../../support/frames.js';
import { messagesOf, opened, said, settled } from '../../support/long-thread.js';
import { alone, answer, assistant, CHAT, record, running, textsOf, transcript } from '../../support/page.js';

const call = (id, name, fields = {}) => ({ type: 'tool', id, name, status: 'completed', input: {}, ...fields });
const saying = (text) => ({ render: () => html`<b>${text}</b>` });
const BROKEN = {
  render() {
    throw new Error('Broken view');
  },
};

const counter = {
  render: (part, { state, redraw }) => {
    const add = () => ((state.count = (state.count ?? 0) + 1), redraw());
    return html`<button class="counter" @click=${add}>Count ${state.count ?? 0}</button>`;
  },
};

describe('registered views', () => {
  const logError = console.error;
  let removers = [];
  const add = (feature) => removers.push(register(feature));
  afterEach(() => {
    console.error = logError;
    for (const remove of removers) remove();
    removers = [];
  });

  it('open their card, bring their styles, and are not folded away', async () => {
    const styles = css`
      b {
        color: rgb(1, 2, 3);
      }
    `;
    add({ toolViews: { weather: { ...saying('Sunny'), styles } } });
    const stream = await alone('agent-stream', {
      messages: [assistant(['a', 'b', 'c'].map((id) => call(id, 'weather')))],
    });
    expect(deepAll(stream, 'b').map((b) => b.offsetHeight > 0 && getComputedStyle(b).color)).to.eql(
      Array(3).fill('rgb(1, 2, 3)'),
    );
  });

  it("give way to the host's renderers, which can also name them", async () => {
    add({ toolViews: { one: saying('Theirs'), 'with-hyphen': saying('Two') }, dataViews: { card: saying('Card') } });
    const data = (name) => ({ type: 'data', name, data: {} });
    const mine = (_, { container }) => (container.textContent = 'Mine');
    const parts = ['one', 'x', 'constructor'].map((name) => call(name, name));
    const stream = await alone('agent-stream', {
      messages: [assistant([...parts, data('card'), data('y'), data('constructor')])],
      renderers: { one: mine, x: 'with-hyphen' },
      dataRenderers: { card: mine, y: 'card' },
    });
    expect(deepText(stream).match(/Mine|Theirs|Two|Card/g)).to.eql(['Mine', 'Two', 'Mine', 'Card']);
  });

  it('reach history that is already drawn, whose Markdown keeps its nodes, and leave when removed', async () => {
    const parts = [
      { type: 'text', text: 'Some *words* [1]' },
      call('c', 'weather'),
      { type: 'data', name: 'n', data: 1 },
    ];
    const { session } = await opened(messagesOf(6, { 1: { parts } }));
    const emphasis = deep(session, 'em');
    add({ toolViews: { weather: saying('Sunny') }, dataViews: { n: saying('Data') } });
    await drawn();
    expect(textsOf(session, 'b')).to.eql(['Sunny', 'Data']);
    removers.pop()();
    await drawn();
    expect([textsOf(session, 'b'), deep(session, 'em') === emphasis]).to.eql([[], true]);
  });

  it('fall back to the plain view when they throw', async () => {
    console.error = () => {};
    add({ toolViews: { weather: BROKEN }, partViews: { text: BROKEN, task: BROKEN } });
    const task = { type: 'task', id: 't', title: 'The plan', status: 'completed', steps: [] };
    const parts = [{ type: 'text', text: 'Words' }, call('c', 'weather', { output: 'The result' }), task];
    const stream = await alone('agent-stream', { messages: [assistant(parts)] });
    expect(deepText(stream)).to.include('Words').and.include('The result').and.include('The plan');
  });

  it('leave an approval its card and every field of its input', async () => {
    add({ toolViews: { mail: saying('Mine') }, partViews: { tool: saying('No card') } });
    const { session, write, finish } = await running();
    write(agUi.call('c', 'mail', MAIL));
    await finish(agUi.ask('c'));
    await button(session, 'Approve');
    expect(deepText(session)).to.include('Mine').and.include(MAIL.subject);
  });

  it('add an action once under each message that they do not decline', async () => {
    const quote = { render: ({ role, id }) => (role === 'user' ? nothing : html`<b>${id}</b>`) };
    add({ messageActions: { quote } });
    const messages = [said(0), said(1), said(3), said(4), { ...said(5), status: 'streaming' }];
    const stream = await alone('agent-stream', { messages, messageActions: '' });
    expect(textsOf(stream, 'b')).to.eql(['m3']);
    expect(deepAll(stream, '[part=actions]').filter((row) => row.offsetHeight).length).to.equal(1);
  });

  it('keep the state of each part through a recycled row and another conversation, until history is cleared', async () => {
    add({ toolViews: { count: counter } });
    const messages = messagesOf(600, { 589: { parts: [call('same', 'count'), call('same', 'count')] } });
    const { session, scrollTo, scroller } = await opened(messages);
    const counts = () => textsOf(session, '.counter');
    const reopen = async () => {
      session.store.apply({ type: 'restore', transcript: { ...transcript(), id: 'other' } });
      await settled();
      session.store.apply({ type: 'restore', transcript: { ...transcript(), messages } });
      await settled();
    };
    const first = deep(session, '.counter');
    first.click();
    await scrollTo(0);
    expect(first.isConnected).to.equal(false);
    await scrollTo(scroller.scrollHeight);
    expect(counts()).to.eql(['Count 1', 'Count 0']);
    await reopen();
    expect(counts()).to.eql(['Count 1', 'Count 0']);
    await session.clearHistory();
    await reopen();
    expect(counts()).to.eql(['Count 0', 'Count 0']);
  });
});

describe("a renderer's context", () => {
  async function asking(renderer) {
    const chat = await running(CHAT, answer(agUi.text('Sent')));
    chat.session.renderers = { mail: renderer };
    chat.write(agUi.call('c', 'mail', MAIL));
    await drawn();
    return { ...chat, ask: () => chat.finish(agUi.ask('c')) };
  }

  it('answers an approval once, through an event that the page can cancel', async () => {
    let context;
    const { session, requests, ask } = await asking((_, given) => (context ??= given));
    const details = record(session, 'agent-approval');
    context.respond({ approved: true });
    await ask();
    session.addEventListener('agent-approval', (event) => event.preventDefault(), { once: true });
    context.respond({ approved: false });
    context.respond({ approved: true });
    context.respond({ approved: false });
    await shows(session, 'Sent');
    expect([details.map(({ answer }) => answer.approved), requests.length]).to.eql([[false, true], 2]);
    expect([context.session.store === session.store, context.t('approve')]).to.eql([true, 'Approve']);
  });

  it('answers nothing once its part has left', async () => {
    let context;
    const { session, ask } = await asking((_, given) => (context ??= given));
    await ask();
    const details = record(session, 'agent-approval');
    session.restore(session.getTranscript());
    await eventually(() => context.signal.aborted);
    context.respond({ approved: true });
    expect([details, buttonsNamed(session, 'Approve').length]).to.eql([[], 1]);
  });

  it('leaves the buttons working after an answer that the approval does not allow', async () => {
    let context;
    const { session, ask } = await asking((_, given) => (context = given));
    await ask();
    context.respond({ answer: 'Not offered' });
    await drawn();
    (await button(session, 'Approve')).click();
    await shows(session, 'Sent');
  });

  it('is the .context of a tag, also of one that is defined later', async () => {
    const { session } = await asking('context-view');
    customElements.define(
      'context-view',
      class extends HTMLElement {
        set context({ state, redraw }) {
          this.textContent = state.word ?? 'First';
          this.onclick = () => ((state.word = 'Second'), redraw());
        }
      },
    );
    await shows(session, 'First');
    session.querySelector('context-view').click();
    await shows(session, 'Second');
  });

  it('has state for each fence, which outlasts a look at another conversation', async () => {
    const messages = [said(0), said(1, '```box\na\n```\n\n```box\nb\n```')];
    const { session } = await opened(messages);
    session.fenceRenderers = {
      box: ({ code }, { container, state, redraw }) => {
        container.textContent = `${code.trim()}:${state.count ?? 0}`;
        container.onclick = () => ((state.count = 1), redraw());
      },
    };
    await shows(session, 'a:0');
    session.firstElementChild.click();
    await shows(session, 'a:1');
    for (const next of [{ id: 'other' }, { messages }]) {
      session.store.apply({ type: 'restore', transcript: { ...transcript(), ...next } });
      await settled();
    }
    expect([...session.children].map(({ textContent }) => textContent)).to.eql(['a:1', 'b:0']);
  });
});
