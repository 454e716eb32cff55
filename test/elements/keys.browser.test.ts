import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { button, deep, deepAll, deepFocus, drawn, eventually } from '../support/dom.js';
import { alone, assistant, CHAT, click, doubleClick, fieldOf, mount, record, transcript } from '../support/page.js';

const artifact = (content, mediaType) => ({ type: 'artifact', id: 'd', version: 1, title: 'D', mediaType, content });
const question = (id, schema) => ({ type: 'question', id, status: 'waiting_confirmation', message: 'Which?', schema });

async function holdEnterOn(element) {
  element.focus();
  for (let count = 0; count < 2; count++) await sendKeys({ down: 'Enter' }).then(drawn);
  await sendKeys({ up: 'Enter' });
}

async function chatWith(...parts) {
  const { session } = await mount(CHAT);
  session.restore(transcript(assistant(parts)));
  await drawn();
  return session;
}

describe('a held Enter', () => {
  it('on Add a reason denies nothing', async () => {
    const call = { type: 'tool', id: 'c', name: 'run', status: 'waiting_confirmation' };
    const card = await alone('tool-call-card', { call });
    const asks = record(card, 'agent-approval');
    await holdEnterOn(deep(card, '.foot .link'));
    expect([asks, deepFocus().className]).to.eql([[], 'reason']);
  });

  it('on All sources leaves the sidebar open', async () => {
    const session = await chatWith({ type: 'source', id: 's', title: 'A' });
    await click(await button(session, '1 source'));
    await holdEnterOn(await button(session, 'All sources'));
    expect(deepAll(session, 'agent-sources').length).to.equal(1);
  });
});

describe('a double click', () => {
  for (const name of ['Skip', 'Submit']) {
    it(`on ${name} answers one question, though the next takes its place`, async () => {
      const showing = (id) => [assistant([question(id, { default: 'x' })])];
      const stream = await alone('agent-stream', { messages: showing('first') });
      const asks = record(stream, 'agent-approval');
      stream.addEventListener('agent-approval', () => (stream.messages = showing('second')));
      await doubleClick(await button(stream, name));
      expect(asks.map(({ id }) => id)).to.eql(['first']);
    });
  }
});

describe('Escape', () => {
  it('that ends IME input leaves the panel open', async () => {
    const session = await chatWith(artifact('Text', 'text/plain'));
    await click(deep(session, '[part=artifact]'));
    await click(await button(session, 'Edit'));
    const init = { key: 'Escape', isComposing: true, bubbles: true, composed: true, cancelable: true };
    fieldOf(deep(session, 'artifact-viewer')).dispatchEvent(new KeyboardEvent('keydown', init));
    await drawn();
    expect(deepAll(session, 'artifact-viewer').length).to.equal(1);
  });
});

describe('focus', () => {
  it('can be given to a chat as soon as that is in the page', async () => {
    const page = await alone('div');
    page.appendChild(document.createElement('agent-chat')).focus();
    expect(deepFocus().ariaLabel).to.equal('Message');
  });

  it('goes from Load image to the image, and back to the button if that fails', async () => {
    for (const [src, tag] of [
      ['/test/fixtures/dot.svg', 'img'],
      ['/package.json', 'button'],
    ]) {
      const view = await alone('agent-markdown', { text: `![dot](${src})` });
      (await button(view, 'Load image')).focus();
      await sendKeys({ press: 'Enter' });
      await eventually(() => (tag === 'img' ? deep(view, 'img')?.naturalWidth : !deep(view, 'img')));
      await drawn();
      expect(deepFocus().localName).to.equal(tag);
    }
  });

  it("goes from Load images to the artifact's body", async () => {
    const viewer = await alone('artifact-viewer', {
      artifact: artifact('<img src="/test/fixtures/dot.svg">', 'text/html'),
    });
    (await button(viewer, 'Load images')).focus();
    await sendKeys({ press: 'Enter' }).then(drawn);
    expect(deepFocus().id).to.equal('body');
  });
});
