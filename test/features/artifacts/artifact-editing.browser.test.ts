import { expect } from '@open-wc/testing';
import { sendKeys, setViewport } from '@web/test-runner-commands';
import { button, buttonsNamed, deep, deepFocus, deepText, drawn, eventually, shows } from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { alone, answer, click, fieldOf, record, running, textsOf } from '../../support/page.js';

const SESSION = '<agent-session src="/agent"><artifact-viewer></artifact-viewer></agent-session>';
const version = (version, content, fields = {}) => ({
  type: 'artifact',
  id: 'd',
  version,
  title: 'Notes',
  mediaType: 'text/plain',
  content,
  ...fields,
});
const update = (id, fields) => agUi.carry('artifact', { id, title: id, mediaType: 'text/plain', ...fields });
const press = async (root, name) => click(await button(root, name));
const bodyOf = (root) => deepText(deep(root, '[part="body"]'));

async function edit(root, text) {
  await press(root, 'Edit');
  await sendKeys({ type: text });
}

describe('editing an artifact', () => {
  it('makes a version that the agent gets with the next message', async () => {
    const { session, requests, write, finish } = await running(SESSION, answer());
    const edits = record(session, 'agent-artifact-edit');
    write(update('a', { content: 'One' }));
    await finish();
    await edit(session, ' more');
    await press(session, 'Save');
    await shows(session, 'v2 of 2 · You');
    expect([edits, bodyOf(session)]).to.eql([[{ id: 'a', content: 'One more' }], 'One more']);
    expect(deepFocus().part.value).to.equal('body');
    await session.send('Next');
    expect(requests[1].body.messages.at(-1).content).to.match(/^Next\n[^]*\nOne more\n/);
    expect(() => session.editArtifact('b', 'x')).to.throw('no artifact "b"');
  });

  it('keeps the draft through newer versions, other artifacts and a new element', async () => {
    const { session, write } = await running(SESSION);
    write(update('a', { content: 'One' }));
    await edit(session, '!');
    write(update('a', { content: 'Two' }), update('b', { content: 'Other' }));
    await shows(session, 'A newer version has come');
    await sendKeys({ type: '?' });
    session.replaceChildren(document.createElement('artifact-viewer'));
    expect((await eventually(() => fieldOf(session))).value).to.equal('One!?');
    await press(session, 'Save');
    const versions = session.store.getParts('artifact').map(({ content }) => content);
    expect(versions).to.eql(['One', 'Two', 'Other', 'One!?']);
  });

  it('works alone, keeps line ends, and restores', async () => {
    const viewer = await alone('artifact-viewer', { artifact: version(1, 'a\r\nb') });
    const edits = record(viewer, 'agent-artifact-edit');
    await edit(viewer, 'c');
    await sendKeys({ press: 'Control+Enter' });
    viewer.artifact = { ...viewer.artifact };
    await press(viewer, 'Previous version');
    await press(viewer, 'Restore');
    expect(edits.map(({ content }) => content)).to.eql(['a\r\nbc', 'a\r\nb']);
    expect(deepText(viewer)).to.include('v3 of 3');
  });

  it('leaves a canceled edit open, until the host adds it', async () => {
    const viewer = await alone('artifact-viewer', { artifact: version(1, 'a') });
    record(viewer, 'agent-artifact-edit', { cancel: true });
    await edit(viewer, 'b');
    await press(viewer, 'Save');
    expect(fieldOf(viewer).value).to.equal('ab');
    viewer.artifact = [viewer.artifact, version(2, 'ab')];
    await shows(viewer, 'v2 of 2');
  });

  it('makes no version of a discarded or unchanged draft', async () => {
    const viewer = await alone('artifact-viewer', { artifact: version(1, 'a') });
    const edits = record(viewer, 'agent-artifact-edit');
    await edit(viewer, 'b');
    await expect(viewer).to.be.accessible();
    await press(viewer, 'Cancel');
    await press(viewer, 'Edit');
    await press(viewer, 'Save');
    expect([edits, bodyOf(viewer)]).to.eql([[], 'a']);
  });
});

describe("the viewer's controls", () => {
  afterEach(() => setViewport({ width: 800, height: 600 }));

  it('switch tabs with the arrow keys', async () => {
    const viewer = await alone('artifact-viewer', {
      artifact: ['A', 'B', 'C'].map((id) => version(1, id, { id, title: id })),
    });
    deep(viewer, '[aria-selected="true"]').focus();
    for (const [key, id] of Object.entries({ ArrowRight: 'A', End: 'C', ArrowLeft: 'B' })) {
      await sendKeys({ press: key });
      expect([bodyOf(viewer), deepFocus().textContent, deepFocus().ariaSelected]).to.eql([id, id, 'true']);
    }
    await expect(viewer).to.be.accessible();
  });

  it('go into a menu when narrow', async () => {
    await setViewport({ width: 320, height: 600 });
    const viewer = await alone('artifact-viewer', {
      artifact: [1, 2].map((n) => version(n, `${n}`, { mediaType: 'text/markdown' })),
    });
    const isOpen = () => buttonsNamed(viewer, 'Download')[0].checkVisibility();
    expect([isOpen(), viewer.scrollWidth]).to.eql([false, viewer.clientWidth]);
    await press(viewer, 'More actions');
    expect(isOpen()).to.equal(true);
    await sendKeys({ press: 'Escape' });
    expect(isOpen()).to.equal(false);
  });

  it('fill the screen, until Escape', async () => {
    const viewer = await alone('artifact-viewer', { artifact: version(1, 'a') });
    await press(viewer, 'Full screen');
    await eventually(() => document.fullscreenElement === viewer);
    await sendKeys({ press: 'Escape' });
    await eventually(() => !document.fullscreenElement);
  });
});

describe("an artifact's content", () => {
  it('ends as written, however it was cut', async () => {
    const text = `${'line\r\n'.repeat(900)}${'👋'.repeat(3000)}a${'👋'.repeat(3000)} ${'word '.repeat(900)}`;
    const viewer = await alone('artifact-viewer', { artifact: version(1, '') });
    for (let end = 0; end < text.length + 701; end += 701) {
      viewer.artifact = version(1, text.slice(0, end));
      await viewer.updateComplete;
    }
    const chunks = [...deep(viewer, 'pre').children].map(({ textContent }) => textContent);
    expect(chunks.join('')).to.equal(text.replaceAll('\r', ''));
    expect(chunks.every((chunk) => chunk.length <= 4000 && chunk.isWellFormed())).to.equal(true);
  });

  it('is a page only once it has stopped growing', async () => {
    const viewer = await alone('artifact-viewer', { artifact: version(1, '<p>', { mediaType: 'text/html' }) });
    viewer.artifact = { ...viewer.artifact, content: '<p>More' };
    await viewer.updateComplete;
    expect(textsOf(viewer, 'pre, iframe')).to.eql(['<p>More']);
    await eventually(() => deep(viewer, 'iframe'));
  });

  it('is indented if it is JSON, with its numbers as written', async () => {
    const artifact = version(1, '{"b":[12345678901234567890,1.0],"1":{ },"s":"a, \\"{"}', {
      mediaType: 'application/json',
    });
    const viewer = await alone('artifact-viewer', { artifact });
    await drawn();
    expect(textsOf(viewer, 'pre')).to.eql([
      '{\n  "b": [\n    12345678901234567890,\n    1.0\n  ],\n  "1": {},\n  "s": "a, \\"{"\n}',
    ]);
  });

  for (const mediaType of ['text/csv', 'text/vnd.mermaid', 'application/vnd.vegalite.v5+json']) {
    it(`shows as source with a note, without the extra for ${mediaType}`, async () => {
      const viewer = await alone('artifact-viewer', { artifact: version(1, 'a,b', { mediaType }) });
      await shows(viewer, 'could not be loaded');
      expect(textsOf(viewer, 'pre')).to.eql(['a,b']);
    });
  }
});
