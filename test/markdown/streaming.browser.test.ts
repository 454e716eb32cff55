import { expect } from '@open-wc/testing';
import { eventually } from '../support/dom.js';
import { exactly, markup, streamed, unfinished, whole, writer } from '../support/markdown.js';

const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const LONG = {
  paragraph: repeat(600, (n) => `word ${n} is **bold** and [linked](/a${n}), `),
  'paragraph after a stray marker': `*args and [0, ${repeat(900, (n) => `word ${n} is \`code\`, `)}`,
  'Chinese paragraph': repeat(900, (n) => `第${n}句**很重要。**`),
  fence: `\`\`\`\n${repeat(900, (n) => `line ${n}\n`)}\`\`\``,
  table: `|a|b|\n|-|-|\n${repeat(500, (n) => `|row ${n}|*x*|\n`)}`,
  list: repeat(600, (n) => `${n + 1}. item *${n}*\n`),
  'fence in a list in a quote': `> - a\n>   \`\`\`\n${repeat(900, (n) => `>   line ${n}\n`)}`,
  'nested list': `- a\n${repeat(600, (n) => `  - item ${n}\n`)}`,
  blocks: repeat(300, (n) => `## Part ${n}\n\nSome text.\n\n`),
};

const textNodes = (root) => {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  return Array.from({
    [Symbol.iterator]: () => ({ next: () => ({ done: !walker.nextNode(), value: walker.currentNode }) }),
  });
};

describe('an unfinished tail', () => {
  const looks = (text, expected) => expect(markup(unfinished(text)), text).to.equal(expected);

  it('looks finished', () => {
    looks('a **b', '<p>a <strong>b</strong></p>');
    looks('a **b*', '<p>a <strong>b</strong></p>');
    looks('***a* ~~b _c', '<p><strong><em>a</em> <del>b <em>c</em></del></strong></p>');
    looks('这是**“重', '<p>这是<strong>“重</strong></p>');
    looks('a `b *c', '<p>a <code>b *c</code></p>');
    looks('a $x^2 + ', '<p>a <math>x^2 +</math></p>');
    looks('$$\na\n- b', '<p><math>\na\n- b</math></p>');
    looks('```js\na\n``', '<pre><code>a</code></pre>');
    looks('| a | b', '<table><thead><tr><th>a</th><th>b</th></tr></thead></table>');
    looks('a\n-', '<p>a</p>');
    looks('a \uD83D', '<p>a</p>');
  });

  it('does not take what is no marker for one', () => {
    for (const text of ['costs $5 a', 'in $HOME now', 'list[0', 'a*b', 'snake_ca', '2*3', '42']) {
      looks(text, `<p>${text}</p>`);
    }
  });

  it('makes no link of half an address', () => {
    for (const text of [
      '[a](https://a.example/x',
      'https://a.example/x',
      '<https://a.example',
      'a@b.example',
      '[a]\n\n[a]: /x',
    ]) {
      expect(unfinished(text).querySelector('a'), text).to.equal(null);
    }
    looks('see [the **gui', '<p>see the <strong>gui</strong></p>');
    looks('see [guide](https://a.ex', '<p>see guide</p>');
  });

  it('shows no marker at any moment', () => {
    const text = [
      '## A **title**\n\nSome *em*, __strong__, ~~gone~~, `code`, ``a b``, [link](https://a.example/x "t")[^1]<br>more',
      '> [!NOTE]\n> A &amp; B\n\n- [x] done\n- [ ] open\n  1. one\n  2. two\n\n---\n\n![alt](https://a.example/i)',
      '| a | **b** |\n| :-- | --: |\n| `c` | [d](/e) |\n\n```js\nlet a\n```\n\n[^1]: Note\n\n[r]: /x "y"\n',
    ].join('\n\n');
    streamed(text, 1, {}, (root, sofar) => expect(root.textContent, sofar).not.to.match(/[*_~`|#>[\]()<!:;-]/));
  });

  it('has a cursor at its end, and only while it streams', () => {
    const { write, end } = writer();
    const cursors = (root) => [...root.querySelectorAll('[data-cursor]')].map((element) => element.textContent);
    expect(cursors(write('a\n\n- b\n- c'))).to.eql(['c']);
    expect(cursors(write('\n\n```\nd'))).to.eql(['d']);
    expect(cursors(end())).to.eql([]);
  });
});

describe('a growing text', () => {
  for (const [name, text] of Object.entries(LONG)) {
    it(`changes little for each delta, keeps its nodes and ends as in one piece: ${name}`, () => {
      const { write, end } = writer();
      const middle = text.length >> 1;
      for (let at = 0; at < middle; at += 50) write(text.slice(at, Math.min(at + 50, middle)));
      const root = write('');
      const early = textNodes(root).slice(0, -8);
      const observer = new MutationObserver(() => {});
      observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
      for (let at = middle; at < text.length; at += 50) {
        write(text.slice(at, at + 50));
        expect(observer.takeRecords().length).to.be.below(40);
      }
      expect(exactly(end())).to.equal(exactly(whole(text)));
      expect(early.length).to.be.above(5);
      expect(early.filter((node) => !node.isConnected)).to.eql([]);
    });
  }

  it('keeps a selection, also in text that is still growing and in a list that turns loose', () => {
    const { write, end } = writer();
    const [node] = textNodes(write('- first wor'));
    getSelection().setBaseAndExtent(node, 0, node, 5);
    for (const character of 'ds **b**\n\n- second\n\n[x]: /y\n') write(character);
    end();
    expect(String(getSelection())).to.equal('first');
  });

  it('keeps the scroll offset and focus of a code block', () => {
    const { element, write, end } = writer();
    const pre = write(`\`\`\`\n${'wide '.repeat(200)}\n`).querySelector('pre');
    pre.focus();
    pre.scrollLeft = 120;
    for (let line = 0; line < 80; line++) write('more\n');
    end('```\n\nafter');
    expect([element.shadowRoot.activeElement, pre.scrollLeft]).to.eql([pre, 120]);
  });

  it('resolves a late definition without replacing what is around it', () => {
    const { write } = writer();
    const root = write(`See [the guide][g] and **this**[^n1].\n\n${LONG.blocks}`);
    const strong = root.querySelector('strong');
    write('[g]: /guide\n[^n1]: Note\n');
    expect(markup(root.firstChild)).to.equal(
      'See <a href="/guide">the guide</a> and <strong>this</strong><sup><button>1</button></sup>.',
    );
    expect(root.querySelector('strong')).to.equal(strong);
  });

  it('can go on after it seemed to end, and can be replaced', () => {
    const { end, set } = writer();
    const text = 'a **b** [c]\n- d\n\n$$\n- e\n$$\n\n[c]: /x\n[^1]: f\n\n|g|\n|-|\n|h|';
    for (const character of text.slice(0, -1)) end(character);
    expect(exactly(end('|'))).to.equal(exactly(whole(text)));
    expect(markup(set('other', false))).to.equal('<p>other</p>');
  });

  it('fades new text in without touching the DOM, when asked to', async () => {
    const { write } = writer({ fadeText: true });
    write('one');
    const root = write(' two');
    const range = [...CSS.highlights.get('agent-fade-0')].at(-1);
    expect(range.startContainer.data.slice(range.startOffset, range.endOffset)).to.equal(' two');
    expect(root.firstChild.childNodes).to.have.length(1);
    await eventually(() => [...CSS.highlights.values()].every(({ size }) => !size));
  });
});
