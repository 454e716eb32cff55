import { expect } from '@open-wc/testing';
import { button, buttonsNamed, copied, deep, deepAll, deepText, drawn, eventually, shows } from '../../support/dom.js';
import { agUi, MAIL } from '../../support/frames.js';
import { alone, answer, assistant, CHAT, click, mount, record, running, textsOf } from '../../support/page.js';

const text = (text) => ({ type: 'text', text });
const user = (id, words) => ({ id, role: 'user', status: 'completed', parts: [text(words)] });
const alerts = (root) => textsOf(root, '[role="alert"]');

describe('agent-stream with its own messages', () => {
  it('shows parts in order, and Markdown only in answers', async () => {
    const call = { type: 'tool', id: 'c', name: 'search', status: 'completed' };
    const messages = [user('u', '**Ask**'), assistant([text('**Before**'), call, { type: 'novel' }, text('After')])];
    const stream = await alone('agent-stream', { messages });
    expect(deepText(stream)).to.match(/\*\*Ask\*\*\s*Before\s*Search.*After/s);
    expect(textsOf(stream, 'strong')).to.eql(['Before']);
  });

  it('follows a list that is reordered, shortened or has repeated ids', async () => {
    const stream = await alone('agent-stream');
    const [a, b, c] = [user('a', 'A'), user('b', 'B'), user('b', 'C')];
    for (const messages of [[a, b, c], [c, a], [b], []]) {
      stream.messages = messages;
      await drawn();
      expect(textsOf(stream, '.message')).to.eql(messages.map(({ parts }) => parts[0].text));
    }
  });

  it('shows a failure, and asks the page to retry', async () => {
    const error = { code: 'busy', message: 'Too busy' };
    const stream = await alone('agent-stream', { messages: [assistant([], { status: 'failed', error })] });
    const retries = record(stream.parentNode, 'agent-retry');
    await click(await button(stream, 'Retry'));
    expect([alerts(stream), retries.length]).to.eql([['Too busy'], 1]);
  });

  it('keeps a card open, and in place, as its message changes', async () => {
    const version = (status) => [assistant([{ type: 'tool', id: 'c', name: 'search', status }])];
    const stream = await alone('agent-stream', { messages: version('running') });
    const head = deep(stream, '.head');
    await click(head);
    stream.messages = version('completed');
    await shows(stream, 'Done');
    expect([head.isConnected, head.ariaExpanded]).to.eql([true, 'true']);
  });
});

describe('agent-stream in a run', () => {
  it('has a cursor only on the last text, while that grows', async () => {
    const { session, write, finish } = await running();
    const cursors = () => textsOf(session, '[data-cursor]');
    write(agUi.text('One\n\nTwo'));
    await shows(session, 'Two');
    expect(cursors()).to.eql(['Two']);
    write(agUi.call('c', 'mail', MAIL));
    await shows(session, 'Mail');
    expect(cursors()).to.eql([]);
    write(agUi.result('c', 'ok'), agUi.text('Three', 'm2'));
    await shows(session, 'Three');
    expect(cursors()).to.eql(['Three']);
    await finish();
    expect(cursors()).to.eql([]);
  });

  it('copies the whole answer as Markdown', async () => {
    const { session, write, finish } = await running();
    write(agUi.text('**One**'), agUi.text('Two', 'm2'));
    await finish();
    expect(await copied(async () => (await button(session, 'Copy')).click())).to.eql(['**One**\n\nTwo']);
  });

  const failures = { 'an error event': [...agUi.error('Too busy'), ...agUi.finish], 'a close with no finish': [] };
  for (const [name, frames] of Object.entries(failures)) {
    it(`shows ${name} once, keeps what arrived and leaves no card spinning`, async () => {
      const { session, write, finish } = await running();
      write(agUi.text('Partial'), agUi.call('c', 'mail', MAIL));
      await finish(frames);
      expect(alerts(session)).to.eql([session.error.message]);
      expect(deepText(session)).to.include('Partial').and.include(MAIL.to);
      expect(textsOf(session, '.state')).to.eql(['Stopped']);
    });
  }

  it('marks only the call that failed, with its error', async () => {
    const { session, write, finish } = await running();
    write(agUi.call('c', 'mail', MAIL), agUi.call('d', 'mail', MAIL));
    await eventually(() => deepAll(session, 'tool-call-card').length === 2);
    session.store.apply({ type: 'tool-error', toolCallId: 'c', error: 'No such box' });
    await finish();
    expect([textsOf(session, '.state'), textsOf(session, '.failure'), alerts(session)]).to.eql([
      ['Failed', 'Queued'],
      ['No such box'],
      [],
    ]);
  });

  it('goes on with Retry after a request that failed outright', async () => {
    const { session } = await mount(CHAT, new Response('Down', { status: 503 }), answer(agUi.text('Back')));
    await session.send('Go');
    await click(await button(session, 'Retry'));
    await shows(session, 'Back');
    expect([alerts(session), textsOf(session, '.bubble'), buttonsNamed(session, 'Retry').length]).to.eql([
      [],
      ['Go'],
      0,
    ]);
  });

  it('removes the alert with Dismiss, and still offers Retry', async () => {
    const { session, finish } = await running();
    await finish(agUi.error('Too busy'));
    await click(await button(session, 'Dismiss'));
    expect([alerts(session), session.status, buttonsNamed(session, 'Retry').length]).to.eql([[], 'idle', 1]);
  });

  it('does neither when the page cancels', async () => {
    const { page, session, finish, requests } = await running();
    const asks = ['agent-retry', 'agent-error-clear'].map((type) => record(page, type, { cancel: true }));
    await finish(agUi.error('Too busy'));
    for (const name of ['Retry', 'Dismiss']) await click(await button(session, name));
    expect([asks.flat().length, alerts(session), requests.length]).to.eql([2, ['Too busy'], 1]);
  });
});

describe('a growing text', () => {
  it('is drawn from its deltas, in every stream that shows it, and whole when a snapshot replaces it', async () => {
    const { page, session } = await mount('<agent-session><agent-stream></agent-stream></agent-session>');
    const apply = async (...events) => (events.forEach(session.store.apply), drawn());
    const delta = (text) => ({ type: 'text-delta', messageId: 'm', text });
    await apply({ type: 'run-start' }, delta('One'), delta(' **tw'));
    const bold = deep(page, 'strong');
    session.append(document.createElement('agent-stream'));
    await apply(delta('o**'), delta(''), delta(' three'));
    expect([textsOf(page, '.text'), deep(page, 'strong') === bold]).to.eql([['One two three', 'One two three'], true]);
    await apply({ type: 'messages-snapshot', messages: [assistant([text('Other')], { id: 'm' })] });
    await apply(delta(' words'));
    const stored = session.getTranscript().messages.flatMap(({ parts }) => parts.map(({ text }) => text.trim()));
    expect(stored.join(' ')).to.equal('Other words');
    expect(textsOf(page, '.text')).to.eql([...stored, ...stored]);
  });
});
