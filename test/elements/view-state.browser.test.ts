import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { button, buttonsNamed, copied, deep, deepAll, deepText, drawn, eventually } from '../support/dom.js';
import { agUi, MAIL } from '../support/frames.js';
import { messagesOf, reader, settled } from '../support/long-thread.js';
import { alone, assistant, CHAT, click, fieldOf, mount, running, transcript } from '../support/page.js';

const VIEWER = '<agent-session src="/agent"><artifact-viewer></artifact-viewer></agent-session>';
const press = async (root, name) => click(await button(root, name));
const bodyOf = (root) => deepText(deep(root, '[part="body"]'));
const version = (version, content, mediaType = 'text/plain') => ({
  type: 'artifact',
  id: 'report',
  version,
  title: 'Report',
  mediaType,
  content,
});
const call = (fields) => ({ type: 'tool', id: 'c', name: 'run', status: 'completed', input: {}, ...fields });

async function show(session, id, ...parts) {
  session.restore({ ...transcript(assistant(parts)), id });
  await drawn();
}

async function turnTo(session, id) {
  await session.threads.open(id);
  await drawn();
}

describe('what the reader did in one conversation', () => {
  it('keeps an unsaved edit there, away from an artifact of the same id elsewhere', async () => {
    const { session } = await mount(VIEWER);
    await show(session, 'first', version(1, 'Mine'));
    await press(session, 'Edit');
    await sendKeys({ type: '!' });
    await turnTo(session, undefined);
    await show(session, 'second', version(1, 'Other'));
    expect([fieldOf(session)?.value, bodyOf(session)]).to.eql([undefined, 'Other']);
    await turnTo(session, 'first');
    expect(fieldOf(session).value).to.equal('Mine!');
    session.store.apply({ type: 'thread-update', id: 'copy' });
    await drawn();
    expect(fieldOf(session).value).to.equal('Mine!');
  });

  it('chooses no version in another', async () => {
    const { session } = await mount(VIEWER);
    await show(session, 'first', version(1, 'a'), version(2, 'b'));
    await press(session, 'Previous version');
    await show(session, 'second', version(1, 'Old'), version(2, 'New'));
    expect(bodyOf(session)).to.equal('New');
  });

  it('keeps a half-edited approval through a look at another', async () => {
    const { session, write, finish } = await running();
    write(agUi.call('c', 'send_mail', MAIL));
    const interrupts = [
      {
        id: 'c',
        reason: 'tool_call',
        toolCallId: 'c',
        responseSchema: { properties: { approved: {}, editedArgs: {} } },
      },
    ];
    await finish([{ type: 'RUN_FINISHED', outcome: { type: 'interrupt', interrupts } }]);
    const { threadId } = session;
    await press(session, 'Edit');
    await sendKeys({ press: 'End' });
    await sendKeys({ type: '.au' });
    await turnTo(session, undefined);
    await turnTo(session, threadId);
    expect(deep(session, '.field input')?.value).to.equal('team@example.com.au');
  });

  it("does not open the panel over another's thread", async () => {
    const { session } = await mount(CHAT.replace('height', 'width: 400px; height'));
    await show(session, 'first', version(1, 'a'));
    await click(deep(session, '[part=artifact]'));
    await eventually(() => deep(session, 'artifact-viewer'));
    await show(session, 'second', version(1, 'b'));
    expect(deepAll(session, 'artifact-viewer, [inert]').length).to.equal(0);
  });

  it('is gone after clearHistory: an edit, leave to run scripts and to load an image', async () => {
    const { session } = await mount(VIEWER.replace('<artifact', '<agent-stream></agent-stream><artifact'));
    const parts = [{ type: 'text', text: '![dot](/test/fixtures/dot.svg)' }, version(1, '<p>Hi', 'text/html')];
    await show(session, 'same', ...parts);
    for (const name of ['Load image', 'Run', 'Edit']) await press(session, name);
    await session.clearHistory();
    await drawn();
    await show(session, 'same', ...parts);
    const count = (name) => buttonsNamed(session, name).length;
    expect([count('Save'), count('Run'), count('Load image')]).to.eql([0, 1, 1]);
  });

  it('is gone from the searches and the log after clearHistory, though the id stays', async () => {
    const views =
      '<agent-thread-list></agent-thread-list><agent-stream></agent-stream><agent-inspector></agent-inspector>';
    const { session } = await mount(`<agent-session thread-id="thread">${views}</agent-session>`);
    session.restore(transcript(...messagesOf(122)));
    session.store.apply({ type: 'thread-update', title: 'secret' });
    await drawn();
    deep(session, 'agent-stream').openSearch();
    await drawn();
    await sendKeys({ type: 'x' });
    deep(session, 'nav [type=search]').focus();
    await sendKeys({ type: 'x' });
    await session.clearHistory();
    await drawn();
    expect(deepAll(session, 'input').filter(({ value }) => value).length).to.equal(0);
    expect(JSON.stringify(deep(session, 'agent-inspector').getRecording())).not.to.include('secret');
  });

  it('leaves no query in the search of another', async () => {
    const { session } = await mount(CHAT);
    const search = async (id) => {
      session.restore({ ...transcript(...messagesOf(130)), id });
      await drawn();
      deep(session, 'agent-stream').openSearch();
      await drawn();
      return deep(session, '.search input');
    };
    await search('first');
    await sendKeys({ type: 'secret' });
    expect((await search('second')).value).to.equal('');
  });
});

describe("a host's own parts", () => {
  it('stay open through scrolling away, each by itself though ids repeat', async () => {
    const messages = messagesOf(300, { 297: { parts: [call()] }, 299: { parts: [call()] } });
    const stream = await alone('agent-stream', { style: 'height: 400px', messages });
    const { scroller, scrollTo } = reader(stream);
    await settled();
    deepAll(stream, '.head')[0].click();
    await drawn();
    await scrollTo(0);
    await scrollTo(scroller.scrollHeight);
    expect(deepAll(stream, '.head').map(({ ariaExpanded }) => ariaExpanded)).to.eql(['true', 'false']);
  });

  it('start a question blank though an earlier one had its id', async () => {
    const question = { type: 'question', id: 'q', status: 'waiting_confirmation' };
    const stream = await alone('agent-stream', { messages: [assistant([question])] });
    deep(stream, 'input').focus();
    await sendKeys({ type: 'Oslo' });
    stream.messages = [assistant([{ ...question, status: 'completed' }]), assistant([question], { id: 'b' })];
    await drawn();
    expect(deep(stream, 'input').value).to.equal('');
  });

  it('start an approval afresh though a finished call had its id', async () => {
    const asking = (to) =>
      call({ status: 'waiting_confirmation', input: { to }, approval: { id: 'c', editable: true } });
    const card = await alone('tool-call-card', { call: asking('first') });
    await press(card, 'Edit');
    await sendKeys({ type: 'typed' });
    for (card.call of [call({ approval: { id: 'c', approved: true } }), asking('second')]) await drawn();
    expect([deepAll(card, 'input').length, deepText(deep(card, 'dl') ?? card).includes('second')]).to.eql([0, true]);
  });

  it("get a container each from a renderer, and end the last one's signal", async () => {
    const places = [];
    const draw = (_, place) => places.push(place);
    const card = await alone('tool-call-card', { renderers: { run: draw, walk: draw }, call: call() });
    for (card.call of [call({ id: 'd' }), call({ id: 'd', name: 'walk' }), call({ id: 'd', name: 'walk' })])
      await drawn();
    expect(new Set(places.map(({ container }) => container)).size).to.equal(3);
    expect(places.map(({ signal }) => signal.aborted)).to.eql([true, true, false, false]);
  });
});

describe('Copy', () => {
  it('takes the version on show, though that changed while it was copying', async () => {
    const viewer = await alone('artifact-viewer', { artifact: [version(1, 'One'), version(2, 'Two')] });
    const copy = await button(viewer, 'Copy');
    const texts = await copied(async () => {
      copy.click();
      buttonsNamed(viewer, 'Previous version')[0].click();
      await eventually(() => copy.ariaLabel === 'Copied');
      await eventually(() => copy.ariaLabel === 'Copy');
      copy.click();
    });
    expect(texts).to.eql(['Two', 'One']);
  });

  it('works on a page that is served without TLS, and so has no clipboard object', async () => {
    const viewer = await alone('artifact-viewer', { artifact: version(1, 'One\nTwo') });
    const field = await alone('textarea');
    Object.defineProperty(navigator, 'clipboard', { configurable: true });
    await press(viewer, 'Copy');
    delete navigator.clipboard;
    field.focus();
    await sendKeys({ press: 'Control+v' });
    expect([field.value, buttonsNamed(viewer, 'Copied').length]).to.eql(['One\nTwo', 1]);
  });
});
