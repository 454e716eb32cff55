import { expect } from '@open-wc/testing';
import { slicedMarkup } from '../../../src/elements/artifact-viewer/large/sliced-markup.js';
import { layersOf } from '../../../src/elements/artifact-viewer/large/svg-layers.js';
import { inertMarkup } from '../../../src/security/inert-frame.js';
import { svgImageUrl } from '../../../src/security/svg-image.js';
import { button, deep, deepAll, eventually, shows } from '../../support/dom.js';
import { alone } from '../../support/page.js';

const times = (count, write) => Array.from({ length: count }, (_, n) => write(n)).join('');
const PERMISSIONS = { imageHosts: '', loadedImages: new Set() };
const WORDS = '<p>Some words.</p>'.repeat(7000);
const sliced = (content) => slicedMarkup(content, PERMISSIONS, () => undefined);
const parsed = ({ markup }) => new DOMParser().parseFromString(markup, 'text/html');
const viewerOf = (mediaType, content) =>
  alone('artifact-viewer', { artifact: { type: 'artifact', id: 'a', version: 1, title: 'Big', mediaType, content } });

describe('A large page', () => {
  const UNSAFE = `<p onclick="go()">a &lt;b&gt;</p><script>go()</script><a href="/away">b</a><img src="/pixel"><!-- c -->
    <meta http-equiv="refresh" content="0"><iframe></iframe><svg><a href="/away"><circle onload="go()"/></a></svg>`;

  for (const [name, start, piece] of [
    [
      'plain containers',
      '<title>T</title><style>p{margin:0}</style><body class="a" onload="go()"><main><div id="b">',
      UNSAFE,
    ],
    ['a table', '<table><tr><th>A</th></tr>', `<tr><td>${UNSAFE}</td></tr>`],
    ['a drawing', '<svg><g fill="red">', '<g><circle onload="go()"/><image href="/pixel"/><script>go()</script></g>'],
    ['elements that are removed', '<my-list><noscript>', UNSAFE],
  ]) {
    it(`is sanitised in slices exactly as it is whole: ${name}`, async () => {
      const content = start + piece.repeat(200);
      const result = await sliced(content);
      expect(result).to.eql(inertMarkup(content, PERMISSIONS));
      expect(result.markup).not.to.match(/go\(\)|away|pixel|refresh/);
    });
  }

  it('has its long lists and tables in groups, with every item in order', async () => {
    const items = times(4000, (n) => `${n} `);
    const list = `<ol start="5">${times(4000, (n) => `<li>${n} `)}</ol>`;
    const page = parsed(await sliced(`${list}<table><thead><tr><th>N<tbody>${times(4000, (n) => `<tr><td>${n} `)}`));
    expect(page.body.textContent).to.equal(`${items}N${items}`);
    expect(page.querySelectorAll('ol > div > li[value]').length).to.be.above(1);
    expect(page.querySelectorAll('div > table').length).to.be.above(1);
    for (const item of page.querySelectorAll('li[value]')) expect(item.value).to.equal(Number(item.textContent) + 5);
  });

  it('keeps children that a rule picks by their parent', async () => {
    const page = parsed(await sliced(`<style>main > p b { color: red }</style><main>${'<p><b>a</b>'.repeat(2000)}`));
    expect(page.querySelectorAll('main > p')).to.have.length(2000);
  });

  it('shows in the frame, and offers the images that it left out', async () => {
    const viewer = await viewerOf('text/html', `${WORDS}<img src="/pixel">The end`);
    await button(viewer, 'Load images');
    const frame = deep(viewer, 'iframe');
    expect([frame.sandbox.value, /The end/.test(frame.srcdoc), /pixel/.test(frame.srcdoc)]).to.eql(['', true, false]);
  });
});

describe('A large drawing', () => {
  const shapes = times(
    5000,
    (n) =>
      `<rect x="${n % 97}" y="${n % 89}" width="3" height="3" fill="${n % 2 ? 'url(#g)' : `#${100 + (n % 899)}`}"/>`,
  );
  const GRADIENT = '<defs><linearGradient id="g"><stop stop-color="teal"/></linearGradient></defs>';
  const svgOf = (body) => `<svg width="110" height="100" style="background: #eee">${body}</svg>`;
  const DRAWING = svgOf(`<g transform="translate(5)">${shapes}</g>${GRADIENT}`);

  async function pixelsOf(layers) {
    const context = new OffscreenCanvas(110, 100).getContext('2d');
    for (const layer of layers) {
      const image = Object.assign(new Image(), { src: svgImageUrl(layer) });
      await image.decode();
      context.drawImage(image, 0, 0);
    }
    return context.getImageData(0, 0, 110, 100).data.join();
  }

  it('looks the same in layers', async () => {
    const layers = layersOf(DRAWING);
    expect(layers.length).to.be.above(2);
    expect((await pixelsOf(layers)) === (await pixelsOf([DRAWING]))).to.equal(true);
  });

  it('stays whole where shapes depend on each other', () => {
    for (const end of ['<circle id="c"/><use href="#c"/>', '<rect style="mix-blend-mode: multiply"/>'])
      expect(layersOf(DRAWING.replace('</svg>', `${end}</svg>`))).to.have.length(1);
  });

  it('shows as one named picture, with its layers in one place', async () => {
    const viewer = await viewerOf('image/svg+xml', DRAWING);
    await eventually(() => deepAll(viewer, 'img').length === layersOf(DRAWING).length);
    const images = deepAll(viewer, 'img');
    expect(images.map(({ alt }) => alt).join('')).to.equal('Big');
    expect(new Set(images.map((image) => JSON.stringify(image.getBoundingClientRect()))).size).to.equal(1);
  });

  const masks = (count) =>
    times(count, (n) => `<mask id="a${n + 1}">${`<rect mask="url(#a${n})"/>`.repeat(10)}</mask>`);
  const uses = `<defs><g id="a">${'<rect/>'.repeat(30)}</g></defs>${'<use href="#a"/>'.padEnd(60).repeat(6000)}`;
  for (const [name, mediaType, content] of [
    ['in one layer', 'image/svg+xml', svgOf(`${shapes}${masks(9)}`)],
    ['in all layers together', 'image/svg+xml', svgOf(uses)],
    ['in a page', 'text/html', `${WORDS}<svg>${masks(9)}</svg>`],
  ]) {
    it(`is refused where it multiplies ${name}`, async () => {
      const viewer = await viewerOf(mediaType, content);
      await shows(viewer, ' too ');
      expect(deepAll(viewer, 'img, iframe')).to.eql([]);
    });
  }
});
