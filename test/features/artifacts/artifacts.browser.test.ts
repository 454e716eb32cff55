import { expect } from '@open-wc/testing';
import { sendKeys, setViewport } from '@web/test-runner-commands';
import { button, deep, deepFocus, deepText, drawn, eventually, saved, shows } from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { alone, assistant, click, running, textsOf } from '../../support/page.js';

const version = (version, content) => ({
  type: 'artifact',
  id: 'd',
  version,
  title: 'Notes',
  mediaType: 'text/markdown',
  content,
});
const update = (id, content) => agUi.carry('artifact', { id, title: id, mediaType: 'text/markdown', content });

describe('artifact-viewer', () => {
  it('previews its own artifact, shows the source and downloads it', async () => {
    const viewer = await alone('artifact-viewer', { artifact: version(1, '**Bold**') });
    expect(textsOf(viewer, 'strong')).to.eql(['Bold']);
    await click(await button(viewer, 'Source'));
    expect(textsOf(viewer, 'pre')).to.eql(['**Bold**']);
    expect(await saved(async () => (await button(viewer, 'Download')).click())).to.eql([
      { name: 'Notes.md', text: '**Bold**' },
    ]);
  });

  it('shows code verbatim, whatever fences and language it holds', async () => {
    const content = 'a\n````\n# b\n~~~\n\t<c>';
    for (const language of ['js', 'js`\n# Title']) {
      const artifact = { ...version(1, content), mediaType: 'text/plain', language };
      const viewer = await alone('artifact-viewer', { artifact });
      expect([textsOf(viewer, 'pre'), textsOf(viewer, 'h1, h3')]).to.eql([[content], []]);
    }
  });

  it("shows the source of a page, and not the host's view of an html fence", async () => {
    const { session, write } = await running(
      '<agent-session src="/agent"><artifact-viewer></artifact-viewer></agent-session>',
    );
    session.fenceRenderers = { html: (_, { container }) => (container.textContent = 'Hosted') };
    write(agUi.carry('artifact', { id: 'p', title: 'page.html', content: '<p>Page</p>' }));
    await shows(session, '<p>Page</p>');
    expect(deepText(session)).not.to.include('Hosted');
  });

  it('steps through versions, until a newer one takes over', async () => {
    const viewer = await alone('artifact-viewer', { artifact: [version(1, 'One'), version(2, 'Two')] });
    await shows(viewer, 'Two');
    await click(await button(viewer, 'Previous version'));
    expect(deepText(viewer)).to.include('One').and.include('v1 of 2');
    viewer.artifact = [...viewer.artifact, version(3, 'Three')];
    await shows(viewer, 'Three');
  });

  it('shows the artifact with its artifact-id, or the latest', async () => {
    const { session, write } = await running(`<agent-session src="/agent">
      <artifact-viewer artifact-id="a"></artifact-viewer><artifact-viewer></artifact-viewer></agent-session>`);
    write(update('a', 'First'), update('b', 'Second'), agUi.carry('artifact', { id: 'b', delta: ' grows' }));
    await shows(session, 'grows');
    expect(textsOf(session, '[part="body"]')).to.eql(['First', 'Second grows']);
  });
});

describe('the panel of agent-chat', () => {
  afterEach(() => setViewport({ width: 800, height: 600 }));

  it('opens beside a wide thread without taking focus', async () => {
    await setViewport({ width: 1200, height: 600 });
    const { session, write } = await running();
    session.focus();
    write(update('a', 'First'));
    await shows(session, 'First');
    expect(deepFocus().localName).to.equal('textarea');
  });

  for (const style of ['', 'display: block; height: 400px']) {
    it(`shares the whole height with the thread, given the style "${style}"`, async () => {
      await setViewport({ width: 1200, height: 600 });
      const { session, write } = await running(`<agent-chat src="/agent" style="${style}"></agent-chat>`);
      write(update('a', 'First'));
      await shows(session, 'First');
      const heights = [session, deep(session, '.main'), deep(session, 'artifact-viewer')].map(
        (box) => box.offsetHeight,
      );
      expect(heights).to.eql(Array(3).fill(style ? 400 : 584));
    });
  }

  it('does not cover the thread when a wide chat becomes narrow', async () => {
    await setViewport({ width: 1200, height: 600 });
    const { session, write } = await running();
    write(update('a', 'First'));
    await shows(session, 'First');
    await setViewport({ width: 500, height: 600 });
    await eventually(() => !deep(session, 'artifact-viewer'));
    expect(deep(session, '.main').inert).to.equal(false);
  });

  it("opens from a card when narrow, on that card's artifact, and gives focus back", async () => {
    const { session, write, finish } = await running();
    write(update('a', 'First'), update('b', 'Second'));
    await finish();
    const card = deep(session, '[part="artifact"]');
    expect(deepText(session)).not.to.include('Second');
    await click(card);
    await shows(session, 'First');
    await sendKeys({ press: 'Escape' });
    await drawn();
    expect([deepText(session).includes('First'), deepFocus() === card]).to.eql([false, true]);
  });
});

describe('the cards of an artifact', () => {
  it('are one for each answer, with the last version that it wrote', async () => {
    const question = (id) => ({ id, role: 'user', status: 'completed', parts: [{ type: 'text', text: 'Write' }] });
    const wrote = (number) => assistant([version(number, 'Text')], { id: `m${number}` });
    const stream = await alone('agent-stream', { messages: [question('a'), wrote(1), question('b'), wrote(2)] });
    const cards = () => textsOf(stream, '[part=artifact] .kind').join();
    await eventually(() => cards() === 'Document · v1,Document · v2');
    stream.messages = [...stream.messages, wrote(3)];
    await eventually(() => cards() === 'Document · v1,Document · v3');
  });
});

describe('an SVG', () => {
  const drawings = {
    'no namespace for xlink': '<svg width="9" height="9"><g id="a"/><use xlink:href="#a"/></svg>',
    'a namespace on an inner one only': '<svg width="9" height="9"><svg xmlns="http://www.w3.org/2000/svg"/></svg>',
    'a Markdown fence around it': '```svg\r\n<svg width="9" height="9"/>\r\n```\r\n',
    'a comment of 100,000 open tags': `<svg width="9" height="9"><!--${'<svg '.repeat(100_000)}--></svg>`,
  };
  for (const [name, content] of Object.entries(drawings)) {
    it(`is drawn with ${name}`, async () => {
      const artifact = { type: 'artifact', id: 'd', version: 1, title: '', mediaType: 'image/svg+xml', content };
      const viewer = await alone('artifact-viewer', { artifact });
      await (await eventually(() => deep(viewer, 'img'))).decode();
      const [{ name: fileName }] = await saved(async () => (await button(viewer, 'Download')).click());
      expect([deep(viewer, 'img').naturalWidth, fileName]).to.eql([9, 'Artifact.svg']);
    });
  }
});
