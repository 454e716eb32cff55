import { expect } from '@open-wc/testing';
import { buttonsNamed, copied, deepFocus, eventually, saved } from '../support/dom.js';
import { whole, writer } from '../support/markdown.js';

const press = (root, name) => buttonsNamed(root, name)[0].click();

describe('controls', () => {
  it('wait until their block is complete', () => {
    const { write } = writer();
    expect(write('```js\na\n').querySelector('button')).to.equal(null);
    expect(write('```\n|a|\n|-|\n|b|\n').querySelectorAll('button')).to.have.length(2);
    expect(write('\n').querySelectorAll('button')).to.have.length(4);
  });

  it('copy and download code', async () => {
    const root = whole('- x\n  ```Python title=a\n  if a:\n  \tb\n  ```\n\n```../../x\nc\n```\n\n```EXE\nd\n```');
    expect(await copied(() => press(root, 'Copy'))).to.eql(['if a:\n\tb']);
    expect(await saved(() => buttonsNamed(root, 'Download').forEach((button) => button.click()))).to.eql([
      { name: 'code.py', text: 'if a:\n\tb\n' },
      { name: 'code.txt', text: 'c\n' },
      { name: 'code.exe.txt', text: 'd\n' },
    ]);
  });

  it('copy a table as Markdown', async () => {
    const root = whole('a | b\n:-: | -\n`x|y` | **z**');
    expect(await copied(() => press(root, 'Copy as Markdown'))).to.eql([
      '| a | b |\n| :---: | --- |\n| `x\\|y` | **z** |',
    ]);
  });

  it('copy a table as CSV in which no cell is a formula', async () => {
    const cells = ['=1+1', '**+a**', '-2+3', '@x', '-1.5', '+1,200', '-3%', 'a "b"<br>c', 'a;=b', '&#61;x'];
    const root = whole(`|h|\n|-|\n${cells.map((cell) => `|${cell}|`).join('\n')}`);
    const [csv] = await copied(() => press(root, 'Copy as CSV'));
    expect(csv.split('\r\n')).to.eql([
      'h',
      "'=1+1",
      "'+a",
      "'-2+3",
      "'@x",
      '-1.5',
      '"+1,200"',
      '-3%',
      '"a ""b""\nc"',
      `"a;'=b"`,
      "'=x",
    ]);
  });

  it('go to a footnote and back', () => {
    const root = whole('a[^x]\n\n[^w]: other\n[^x]: note');
    press(root, 'Footnote 2');
    expect(deepFocus().textContent).to.equal('note');
    press(root, 'Back to the text');
    expect(deepFocus().ariaLabel).to.equal('Footnote 2');
  });

  it('follow the language, and keep their block', async () => {
    const { element, end } = writer();
    const pre = end('```\na\n```').querySelector('pre');
    element.lang = 'zh-CN';
    await eventually(() => buttonsNamed(element, '复制').length);
    expect(pre.isConnected).to.equal(true);
  });
});

describe('images', () => {
  const src = new URL('/test/fixtures/dot.svg', location.href).href;

  it('wait for a click, however they are written', () => {
    for (const text of [
      `![alt](${src})`,
      `![alt][r]\n\n[r]: ${src}`,
      `[![alt](${src})](/x)`,
      '![alt](/test/fixtures/dot.svg?1)',
    ]) {
      const root = whole(text);
      expect(root.querySelector('img'), text).to.equal(null);
      expect(root.textContent).to.contain('alt');
      press(root, 'Load image');
      expect(root.querySelector('img').src).to.contain(src);
    }
  });

  it('load unasked from a listed host, or with no request', () => {
    expect(whole(`![a](${src})`, { imageHosts: 'self' }).querySelector('img').src).to.equal(src);
    expect(whole('![a](data:image/gif;base64,R0lGODlhAQABAAAAACw=)').querySelector('img')).not.to.equal(null);
  });
});

describe("a host's fence renderer", () => {
  it('draws in one container in the light DOM, until its block goes', async () => {
    const calls = [];
    const chart = (fence, place) => {
      calls.push({ fence, ...place });
      place.container.textContent = fence.code;
    };
    const { element, write, set } = writer({ fenceRenderers: { Chart: chart } });
    for (const delta of ['```ch', 'art\n1', ',2\n', '```\n', 'text']) write(delta);
    expect(calls.map(({ fence }) => [fence.code, fence.complete])).to.eql([
      ['1', false],
      ['1,2', false],
      ['1,2', true],
    ]);
    expect(calls.every(({ container }) => container === element.firstElementChild)).to.equal(true);
    expect(calls[0].container.checkVisibility()).to.equal(true);
    expect(element.shadowRoot.querySelector('pre').checkVisibility()).to.equal(false);
    set('other', false);
    await eventually(() => calls[0].signal.aborted && !element.firstElementChild);
  });

  it('leaves the source on show if it throws', () => {
    const { error } = console;
    console.error = () => {};
    const root = whole('```chart\n1\n```', { fenceRenderers: { chart: () => JSON.parse('{') } });
    console.error = error;
    expect(root.querySelector('pre').checkVisibility()).to.equal(true);
  });
});
