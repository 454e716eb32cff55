import { expect } from '@open-wc/testing';
import { toMathMl } from '../../src/features/math/mathml.js';
import { drawingCost, isTooDeep } from '../../src/security/drawing-cost.js';
import { svgIn } from '../../src/security/svg-source.js';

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
    filters: svg(`<filter id="f">${'<feTurbulence/>'.repeat(400)}</filter>${'<rect filter="url(#f)"/>'.repeat(400)}`),
    'percent signs': svg(levels('g', (n) => `<use href="#%61${n}"/>`)),
    'white space': svg(levels('g', (n) => `<use href=" #&#9;a&#10;${n} "/>`)),
    'a prefix': svg(levels('g', (n) => `<use xmlns:x="http://www.w3.org/1999/xlink" x:href="#a${n}"/>`)),
    entities: `<!DOCTYPE svg [<!ENTITY u "#a">]>${svg(levels('g', (n) => `<use href="&u;${n}"/>`))}`,
    'names that are used twice': uses.replace('</svg>', `${times(9, (n) => `<g id="a${n + 1}"/>`)}</svg>`),
    'names with punctuation': uses.replace(/(["#])a(?=\d)/g, "$1é ')style"),
    'CSS escapes': svg(levels('mask', (n) => `<rect mask="u\\72l(\\23\\61 ${n})"/>`)),
    variables: svg(
      `<style>svg{${times(9, (n) => `--v${n}:url(#a${n});`)}}</style>${levels('mask', (n) => `<rect style="mask:var(--v${n})"/>`)}`,
    ),
    'nested rules': svg(
      `<style>${times(9, (n) => `.c${n}{/*}*/@media all{mask:url(#a${n})}}`)}</style>${levels('mask', (n) => `<rect class="c${n}"/>`)}`,
    ),
    animation: svg(levels('g', (n) => `<use><set attributeName="href" to="#a${n}"/></use>`)),
    'inherited paint': svg(
      times(9, (n) => `<g fill="url(#a${n})"><pattern id="a${n + 1}">${'<rect/>'.repeat(10)}</pattern></g>`),
    ),
    'a comment': svg(levels('mask', (n) => `<rect mask="/*url('*/url(#a${n})"/>`)),
    'an imported sheet': svg('<style>@\\69mport "data:text/css,";</style>'),
    'a ring': svg(times(9, (n) => `<g id="a${n}"><g href="#a${n + 1}"/>${`<use href="#a${n - 1}"/>`.repeat(10)}</g>`)),
    'an attribute that hides the rest': uses.replace('<g', '<g style="" xstyle="" style·=""'),
    'an image inside it': svg(`<image href="data:image/svg+xml;base64,${btoa(uses)}"/>`),
  };
  for (const [name, source] of Object.entries(COSTLY)) {
    it(`is too costly where it multiplies through ${name}`, () => {
      expect(drawingCost(source)).to.equal(Infinity);
      expect(drawingCost(svgIn(`data:image/svg+xml,${encodeURIComponent(source)}`))).to.equal(Infinity);
    });
  }

  it('may have many shapes, references and shadows', () => {
    const shadow = '<filter id="f"><feFlood/><feOffset/><feGaussianBlur/><feBlend/></filter>';
    const shapes = '<use href="#c" fill="url(#g)"/>'.repeat(10_000) + '<rect filter="url(#f)"/>'.repeat(200);
    const source = svg(`<linearGradient id="g"><stop/><stop/></linearGradient><circle id="c"/>${shadow}${shapes}`);
    expect(drawingCost(source)).to.be.below(Infinity);
  });

  const ORDINARY = {
    grain: `<filter id="f"><feTurbulence/><feDisplacementMap/></filter>${'<rect filter="url(#f)"/>'.repeat(1000)}`,
    shadows: `<filter id="f"><feGaussianBlur/><feOffset/><feMerge><feMergeNode/><feMergeNode/></feMerge></filter>${'<circle filter="url(#f)"/>'.repeat(5000)}`,
    hatching: `<pattern id="p"><path/></pattern><g fill="url(#p)">${'<rect/>'.repeat(20_000)}</g>`,
    'arrows whose rule also matches the arrowhead': `<style>path{marker-end:url(#m);fill:var(--c)}</style><marker id="m"><path/></marker>${'<path/>'.repeat(2000)}`,
    'names in Chinese': times(
      300,
      (n) => `<clipPath id="剪切_${n}"><rect/></clipPath><g clip-path="url(#剪切_${n})"/>`,
    ),
    'references to nothing': '<use href="#gone" fill="url(#gone)"/>'.repeat(2000),
  };
  for (const [name, body] of Object.entries(ORDINARY))
    it(`may have ${name}`, () => expect(drawingCost(svg(body))).to.be.below(Infinity));

  it('is read from an address however that is written', () => {
    const wide = btoa(`\xff\xfe${uses.replace(/./g, '$&\0')}`);
    for (const url of [`\x01 DA\nTA:image/s\tvg+xml;base64,${btoa(uses)}#top`, `data:image/svg+xml;base64,${wide}`])
      expect(svgIn(url)).to.equal(uses);
  });

  it('may be an icon in a large page with many rules and variables', () => {
    const icon = `url("data:image/svg+xml,${encodeURIComponent(svg('<path/>'.repeat(50)))}")`;
    const rules = `:root{--i:${icon}}p{background:${icon}}${times(3000, (n) => `.c${n},p{color:var(--c)}`)}`;
    expect(drawingCost(`<style>${rules}</style>${'<p>a'.repeat(10_000)}`, 'text/html')).to.be.below(Infinity);
  });

  it('costs nothing where it is broken', () => {
    for (const data of ['...', 'PHN2Zy8+PLACEHOLDER_X', btoa('<svg><g')])
      expect(drawingCost(`<a href="#a">x</a><img src="data:image/svg+xml;base64,${data}">`, 'text/html')).to.be.below(
        1000,
      );
  });
});

it('HTML is too costly where it nests without end, and not where end tags are optional', () => {
  expect(isTooDeep('<div>'.repeat(50_000))).to.equal(true);
  expect(isTooDeep('<li><b>a</b><br>'.repeat(50_000))).to.equal(false);
});

describe('a formula', () => {
  const { raw } = String;

  it('is refused where it grows far past its source', () => {
    for (const tex of [
      raw`\def\a{${'x'.repeat(4000)}}\def\b{${raw`\a`.repeat(30)}}${raw`\b`.repeat(30)}`,
      raw`\def\a#1{${'#1'.repeat(2000)}}\a{${'x'.repeat(5000)}}`,
      raw`\begin{matrix}${'&'.repeat(200)}${raw`\\`.repeat(200)}${' '.repeat(9000)}\end{matrix}`,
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
