import { expect } from '@open-wc/testing';
import lazyMarkdown from '../../src/markdown/lazy.js';
import lazySecurity from '../../src/security/lazy.js';
import { gate, passes, registerForTest } from '../support/loaders.js';
import { exactly, markup, whole, writer } from '../support/markdown.js';

/** Puts a gate before one of the real loaders. */
function gated(name) {
  const service = gate({ ...lazyMarkdown.services, ...lazySecurity.services }[name]);
  registerForTest({ services: { [name]: service.loader } });
  return service;
}

it('loads nothing for prose, links, lists, entities and tables', async () => {
  const services = ['richMarkdown', 'rawHtml', 'svgGuard'].map(gated);
  const { element, end } = writer();
  const root = end('*a* &copy; [b](/b) `c`\n\n- e\n\n| f |\n| - |\n| g |');
  await element.updateComplete;
  expect(root.textContent).to.contain('©');
  expect(services.flatMap(({ attempts }) => attempts)).to.be.empty;
});

describe('a code block whose tools load on need', () => {
  const TEXT = '```js\none\ntwo\n```';

  it('shows its text at once, and keeps its size and nodes when they come', async () => {
    const expected = exactly(whole(TEXT));
    const tools = gated('richMarkdown');
    const { write, end } = writer();
    const root = write(TEXT.slice(0, 8));
    end(TEXT.slice(8));
    const [code, height] = [root.querySelector('.lines').firstChild, root.offsetHeight];
    expect(code.data).to.equal('one\ntwo\n');
    await tools.open();
    await passes(() => expect(exactly(root)).to.equal(expected));
    expect([code.isConnected, root.offsetHeight]).to.eql([true, height]);
  });

  it('says that they failed, and tries again', async () => {
    const tools = gated('richMarkdown');
    const root = whole(TEXT);
    await tools.fail();
    await passes(() => expect(root.querySelector('.remark')?.textContent).to.contain('could not be loaded'));
    await tools.open();
    await passes(() => expect(root.querySelectorAll('button')).to.have.length(2));
    expect(root.querySelectorAll('.remark').length).to.equal(0);
  });
});

it('shows the text of an image and a formula until their code has loaded, and makes no request', async () => {
  const TEXT = '![A map](//example.com/map.svg) and $x$';
  const expected = exactly(whole(TEXT));
  const [rich, guard] = ['richMarkdown', 'svgGuard'].map(gated);
  const root = whole(TEXT);
  expect(root.textContent).to.equal('A map and $x$');
  await rich.fail();
  await passes(() => expect(root.textContent).to.contain('could not be loaded'));
  await rich.open();
  await passes(() => expect(exactly(root)).to.equal(expected));
  expect([root.querySelectorAll('img').length, guard.attempts.length]).to.eql([0, 0]);
});

describe('raw HTML whose sanitiser loads on need', () => {
  const TEXT = 'First\n\nA <b onclick="x()">bold</b> word';
  const DRAWN = '<p>First</p><p>A <b>bold</b> word</p>';

  it('holds back the text from its first tag, and `updateComplete` waits for the rest', async () => {
    const sanitiser = gated('rawHtml');
    const { element, write, end } = writer({ allowHtml: true });
    write(TEXT.slice(0, 15));
    const root = end(TEXT.slice(15));
    const first = root.querySelector('p');
    expect(markup(root)).to.equal('<p>First</p><p>A</p>');
    const drawn = element.updateComplete.then(() => markup(root));
    await sanitiser.open();
    expect(await drawn).to.equal(DRAWN);
    expect(first.isConnected).to.be.true;
    expect(root.querySelectorAll('[onclick], [data-cursor]').length).to.equal(0);
  });

  it('shows as text with a note if that fails, and is drawn after a later try', async () => {
    const sanitiser = gated('rawHtml');
    const { element, end } = writer({ allowHtml: true });
    const root = end(TEXT);
    await sanitiser.fail();
    await passes(() => expect(element.shadowRoot.querySelector('[role=alert]')).to.exist);
    expect(root.textContent).to.contain('<b onclick="x()">bold</b> word');
    await sanitiser.open();
    await passes(() => expect(markup(element.shadowRoot.querySelector('.markdown'))).to.equal(DRAWN));
    expect(element.shadowRoot.querySelectorAll('[role=alert]').length).to.equal(0);
  });
});

describe('an SVG image whose cost guard loads on need', () => {
  const image = (body) =>
    `![a](data:image/svg+xml;base64,${btoa(`<svg xmlns="http://www.w3.org/2000/svg">${body}</svg>`)})`;
  const levels = Array.from({ length: 9 }, (_, at) => `<g id="g${at + 1}">${`<use href="#g${at}"/>`.repeat(10)}</g>`);

  it('does not show until it is checked, even after a failed load', async () => {
    const guard = gated('svgGuard');
    const root = whole(`${image('<rect/>')}\n\n${image(`<rect id="g0"/>${levels.join('')}`)}`);
    await guard.fail();
    await passes(() => expect(root.textContent).to.contain('Could not load'));
    expect(root.querySelectorAll('img, button').length).to.equal(0);
    await guard.open();
    await passes(() => expect(root.querySelector('p:first-child img')).to.exist);
    await passes(() => expect(root.lastElementChild.textContent).to.contain('Could not load'));
    expect(root.querySelectorAll('img')).to.have.length(1);
  });
});
