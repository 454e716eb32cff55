import { expect } from '@open-wc/testing';
import { exactly, markup, streamed, whole } from '../support/markdown.js';

/** The examples that we read differently on purpose, by the rule in docs/markdown.md that causes it. */
const ON_PURPOSE = {
  starBetweenDigits: [356],
  linkSchemes: [596, 598, 599, 601],
  bareAddresses: [602, 608, 611, 612],
};

const all = await (await fetch('/commonmark.json')).json();
const untab = (text) => text.replaceAll('→', '\t');
const SPEC_TAGS =
  /<\/?(?:p|h[1-6]|hr|br|em|strong|code|pre|blockquote|ul|ol|li)(?: (?:class|start)="[^"]*"| \/)?>|<a href|<\/a>/g;
const hasHtml = ({ section, markdown, html }) =>
  /HTML/.test(section) || html.replace(SPEC_TAGS, '').includes('<') || /<\/?a[ >]/.test(markdown);
const examples = all.filter((example) => !hasHtml(example));

/** A soft line break is a `br` here, and addresses are not percent-encoded. */
function comparable(root) {
  for (const link of root.querySelectorAll('a')) {
    link.setAttribute('href', encodeURI(link.getAttribute('href')).replace(/%25(?=[\dA-F]{2})/gi, '%'));
  }
  const pieces = markup(root).split(/(<pre>.*?<\/pre>)/s);
  const tidy = (text) =>
    text.replace(/\n?(<\/?(?:p|h\d|hr|blockquote|ul|ol|li)\b[^>]*>)\n?/g, '$1').replace(/^\n|\n$/g, '');
  return pieces.map((piece, index) => (index % 2 ? piece : tidy(piece).replace(/<br>\n?/g, '\n'))).join('');
}

describe('CommonMark', () => {
  it('gives the specified result, except where the docs say otherwise', () => {
    const differing = examples.filter(({ markdown, html }) => {
      const expected = comparable(new DOMParser().parseFromString(untab(html), 'text/html').body);
      const actual = comparable(whole(untab(markdown)));
      return actual !== expected;
    });
    expect(differing.map(({ number }) => number)).to.have.members(Object.values(ON_PURPOSE).flat());
    expect(examples.length).to.be.above(500);
    expect(1 - differing.length / examples.length).to.be.at.least(0.97);
  });

  it('gives the same DOM for every example when it comes a character at a time, with any line end', () => {
    for (const { markdown, number } of all) {
      const text = untab(markdown);
      const expected = exactly(whole(text));
      expect(exactly(streamed(text)), `example ${number}`).to.equal(expected);
      expect(exactly(streamed(text.replaceAll('\n', '\r\n'), 2)), `example ${number}, CRLF`).to.equal(expected);
    }
  });
});
