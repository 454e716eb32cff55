import { expect } from '@open-wc/testing';
import { toMathMl } from '../../src/extras/math/mathml.js';
import { isTooCostly } from '../../src/security/drawing-cost.js';

const times = (count, write) => Array.from({ length: count }, (_, n) => write(n)).join('');
const svg = (body) => `<svg xmlns="http://www.w3.org/2000/svg">${body}</svg>`;
/** Nine levels, each with ten shapes that refer to the level before. */
const levels = (tag, shape) => times(9, (n) => `<${tag} id="a${n + 1}">${shape(n).repeat(10)}</${tag}>`);

describe('an SVG', () => {
  const uses = svg(levels('g', (n) => `<use href="#a${n}"/>`));
  const COSTLY = {
    uses,
    masks: svg(levels('mask', (n) => `<rect mask="url(#a${n})"/>`)),
    patterns: svg(levels('pattern', (n) => `<rect style="fill: url('#a${n}')"/>`)),
    'a style sheet': svg(
      `<style>${times(9, (n) => `.c${n}{clip-path:url(#a${n})}`)}</style>${levels('clipPath', (n) => `<rect class="c${n}"/>`)}`,
    ),
    markers: svg(levels('marker', (n) => `<path marker-mid="url(#a${n})" d="M0 0 1 1 2 2"/>`)),
    filters: svg(`<filter id="f">${'<feTurbulence/>'.repeat(20)}</filter>${'<rect filter="url(#f)"/>'.repeat(20)}`),
    'an image inside it': svg(`<image href="data:image/svg+xml;base64,${btoa(uses)}"/>`),
  };
  for (const [name, source] of Object.entries(COSTLY)) {
    it(`is too costly where it multiplies through ${name}`, () => {
      expect(isTooCostly(source, 'svg')).to.equal(true);
      expect(isTooCostly(`data:image/svg+xml,${encodeURIComponent(source)}`, 'url')).to.equal(true);
    });
  }

  it('may have many shapes, references and shadows', () => {
    const shadow = '<filter id="f"><feFlood/><feOffset/><feGaussianBlur/><feBlend/></filter>';
    const shapes = '<use href="#c" fill="url(#g)"/>'.repeat(10_000) + '<rect filter="url(#f)"/>'.repeat(200);
    const source = svg(`<linearGradient id="g"><stop/><stop/></linearGradient><circle id="c"/>${shadow}${shapes}`);
    expect(isTooCostly(source, 'svg')).to.equal(false);
  });
});

it('HTML is too costly where it nests without end, and not where end tags are optional', () => {
  expect(isTooCostly('<div>'.repeat(50_000), 'html')).to.equal(true);
  expect(isTooCostly('<li><b>a</b><br>'.repeat(50_000), 'html')).to.equal(false);
});

describe('a formula', () => {
  const { raw } = String;

  it('is refused where it grows far past its source', () => {
    for (const tex of [
      raw`\def\a{${'x'.repeat(4000)}}\def\b{${raw`\a`.repeat(30)}}${raw`\b`.repeat(30)}`,
      raw`\def\a#1{${'#1'.repeat(2000)}}\a{${'x'.repeat(5000)}}`,
      raw`\begin{alignat}{99999999}a\end{alignat}`,
      raw`\def\e{align}\def\n{9999}\begin{\e at}{\n\n}a\end{\e at}`,
      raw`\begin{matrix}${'&'.repeat(4000)}${raw`\\`.repeat(2500)}\end{matrix}`,
      raw`\begin{matrix}${'&'.repeat(100)}${raw`\\`.repeat(100)}\end{matrix}`,
    ])
      expect(() => toMathMl(tex, true), tex.slice(0, 30)).to.throw('too large');
  });

  it('may define macros, align and hold a large matrix', () => {
    for (const tex of [
      raw`\newcommand{\n}[1]{\left\lVert#1\right\rVert}\def\R{\mathbb{R}}\n{x+y}\le\n{x}+\n{y}\iff x\in\R`,
      raw`\begin{alignat}{2}100&=b&c&=d\end{alignat}`,
      raw`\ce{2H2 + O2 ->[\Delta] 2H2O}`,
      raw`\begin{pmatrix}${raw`${'1&'.repeat(39)}1\\`.repeat(40)}\end{pmatrix}`,
    ])
      expect(toMathMl(tex, true).localName).to.equal('math');
  });
});
