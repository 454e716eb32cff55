import { expect } from '@open-wc/testing';
import { AgentStore } from '../../src/entries/core.js';
import { exactly, streamed, whole } from '../support/markdown.js';

const lines = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('\n');
const depthOf = (root, selector) => {
  let depth = 0;
  for (let node = root; (node = node.querySelector(selector));) depth++;
  return depth;
};
const remarks = (root) => [...root.querySelectorAll('.remark')].map(({ textContent }) => textContent).join();

/** Draws a block between two others, which must not suffer from it. */
function between(block, properties?) {
  const text = `**before**\n\n${block}\n\n**after**`;
  const root = whole(text, properties);
  expect([root.firstChild.innerHTML, root.lastChild.innerHTML]).to.eql([
    '<strong>before</strong>',
    '<strong>after</strong>',
  ]);
  expect(exactly(streamed(text, Math.max(999, text.length >> 5), properties)) === exactly(root)).to.equal(true);
  return root;
}

describe('degenerate input', () => {
  it('shows quotes past the depth limit as text', () => {
    const root = between(`${'>'.repeat(20_000)} end`);
    expect(depthOf(root, 'blockquote')).to.equal(32);
    expect(root.textContent).to.contain(`${'>'.repeat(20_000 - 32)} end`);
    expect(remarks(root)).to.contain('Nesting past 32 levels');
  });

  it('shows lists past the depth limit as text', () => {
    const root = between(lines(400, (n) => `${'  '.repeat(n)}- level ${n}`));
    expect(depthOf(root, 'ul')).to.equal(32);
    expect(root.textContent).to.contain('- level 32').and.contain('- level 399');
  });

  it('stops nesting emphasis at the depth limit', () => {
    expect(depthOf(between(`${'*'.repeat(20_000)}a${'*'.repeat(20_000)}`), 'strong strong')).to.be.within(16, 32);
  });

  for (const unit of ['[', '*a **b ', '[a](b ', '![a', '\\( ', '_a ']) {
    it(`shows the rest as text after 1,000 unclosed ${unit}`, () => {
      const block = `${unit.repeat(unit.length > 1 ? 10_000 : 50_000)} \`end\``;
      const root = between(block);
      expect(root.textContent).to.contain(block.slice(-5000));
      expect(remarks(root)).to.contain('1,000').and.contain('unclosed markers');
    });
  }

  it('does not count what is closed', () => {
    const root = between(`${'[1] *a* $5 2*3 '.repeat(3000)}`);
    expect([root.querySelectorAll('em').length, remarks(root)]).to.eql([3000, '']);
  });

  it('goes on in another paragraph after 500 lines', () => {
    const paragraphs = [...between(lines(1200, String)).children].slice(1, -1);
    expect(paragraphs.map((paragraph) => paragraph.firstChild.data)).to.eql(['0', '500', '1000']);
  });

  it('numbers a list right to its end when its groups can be skipped', () => {
    const groups = between(lines(2000, (n) => `${n + 7}. ${n + 7}`)).querySelectorAll('ol[data-vast] > .run');
    expect(groups).to.have.length(78);
    for (const { firstChild } of groups) expect(firstChild.value).to.equal(Number(firstChild.textContent));
  });

  it('keeps every line of a vast fence in order', () => {
    const code = `${lines(30_000, String)}\n`;
    expect(between(`~~~\n${code}~~~`).querySelector('code[data-vast]').textContent === code).to.equal(true);
  });

  it('shows a table of too many columns as text', () => {
    const root = between(
      `${'|a'.repeat(3000)}|\n${'|-'.repeat(3000)}|\n${lines(300, (n) => `${'|b'.repeat(2999)}|${n}|`)}`,
    );
    expect(root.querySelector('table')).to.equal(null);
    expect(root.textContent).to.contain('|b|299|').and.contain('columns shows as text');
  });

  it('shows the rows past a configured number of cells as text', () => {
    const store = new AgentStore({ limits: { tableCells: 10 } });
    const root = between(`|a|b|\n|-|-|\n${lines(9, (n) => `|*${n}*|x|`)}`, { store });
    expect(root.querySelectorAll('th, td')).to.have.length(10);
    expect(root.querySelector('.overflow').textContent).to.contain('Past 10 cells').and.contain('|*4*|x|\n|*5*|x|');
  });
});
