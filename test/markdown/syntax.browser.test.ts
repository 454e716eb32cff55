import { expect } from '@open-wc/testing';
import { exactly, markup, streamed, whole } from '../support/markdown.js';

function reads(text, expected, properties?) {
  const root = whole(text, properties);
  expect(markup(root), text).to.equal(expected);
  expect(exactly(streamed(text, 1, properties)), `streamed: ${text}`).to.equal(exactly(root));
}
const inline = (text, expected = text) => reads(text, `<p>${expected}</p>`);
const cells = (text) => [...whole(text).querySelectorAll('tr')].map((row) => [...row.cells].map(markup));

describe('emphasis', () => {
  it('leaves stray markers as written', () => {
    for (const text of ['snake_case_name', 'a * b', '2*3*4', '2**10 and 3**4', '*args', 'ends with *', '~5 or ~6']) {
      inline(text);
    }
  });

  it('opens and closes beside CJK text with punctuation inside', () => {
    inline('**注意：**Node 20', '<strong>注意：</strong>Node 20');
    inline('**注意:**Node 20', '<strong>注意:</strong>Node 20');
    inline('见**"配置"**和**(可选)**项', '见<strong>"配置"</strong>和<strong>(可选)</strong>项');
    inline('用**`npm`**安装', '用<strong><code>npm</code></strong>安装');
    inline('增长**50%**以上', '增长<strong>50%</strong>以上');
    inline('**甲。**乙，**「丙」**。', '<strong>甲。</strong>乙，<strong>「丙」</strong>。');
    inline('*外**「内」**外*', '<em>外<strong>「内」</strong>外</em>');
    inline('𠮷**「野」**𠮷', '𠮷<strong>「野」</strong>𠮷');
    reads(
      '# **甲：**乙\n> ~~丙。~~丁',
      '<h1><strong>甲：</strong>乙</h1><blockquote><p><del>丙。</del>丁</p></blockquote>',
    );
    expect(cells('|a|\n|-|\n|**甲：**乙|')[1]).to.eql(['<strong>甲：</strong>乙']);
  });
});

describe('links', () => {
  const a = (href, label = href) => `<a href="${href}">${label}</a>`;

  it('ends a bare URL before full-width punctuation and closing emphasis', () => {
    for (const mark of '。，、；：！？（）「」') {
      inline(`见https://a.example/b?c=1${mark}再`, `见${a('https://a.example/b?c=1')}${mark}再`);
    }
    inline('**https://a.example/b**后', `<strong>${a('https://a.example/b')}</strong>后`);
    inline('访问https://a.example获取', `访问${a('https://a.example')}获取`);
    inline('https://a.example/维基/a_b_c.', `${a('https://a.example/维基/a_b_c')}.`);
    inline('(see www.a.example/x_(y))', `(see ${a('http://www.a.example/x_(y)', 'www.a.example/x_(y)')})`);
    inline('写信到a.b_c@a.example。', `写信到${a('mailto:a.b_c@a.example', 'a.b_c@a.example')}。`);
  });

  it('leaves only the label for any other scheme, however it is written', () => {
    const targets = ['javascript:x', 'JaVaScRiPt:x', '<java\tscript:x>', '&#106;avascript:x', 'javascript&colon;x'];
    for (const target of [...targets, 'data:text/html,x', 'vbscript:x', 'file:///x', 'blob:x', 'ftp://a.example']) {
      inline(`[go](${target})`, 'go');
      reads(`[go]\n\n[go]: ${target}`, '<p>go</p>');
    }
    inline('vector<std::string>', 'vector&lt;std::string>');
    inline('[constructor] [valueOf]');
  });

  it('opens in another tab and tells it nothing', () => {
    expect(whole('[a](/b)').querySelector('a')).to.include({ target: '_blank', rel: 'noopener noreferrer' });
  });
});

describe('math', () => {
  it('reads nothing between the delimiters as Markdown', () => {
    for (const math of ['$a*b*c_1$', '\\(a*b*c\\)', '$$a*b*c$$', '\\[ [a](b) \\]']) {
      inline(`x ${math} y`, `x <math>${math}</math> y`);
    }
    reads('So $$\na\n=\n- b\n$$ ok', '<p>So <math>$$\na\n=\n- b\n$$</math> ok</p>');
    reads('$$\na\n\n+ b\n$$', '<p><math>$$\na\n\n+ b\n$$</math></p>');
    reads('1. x\n   \\[\n   a\n   - b\n   \\]\n2. y', '<ol><li>x<br><math>\\[\na\n- b\n\\]</math></li><li>y</li></ol>');
    reads('> $$\n> a\n> ---\n> $$', '<blockquote><p><math>$$\na\n---\n$$</math></p></blockquote>');
  });

  it('goes back to Markdown when display math never closes', () => {
    reads('Price: $$\n- good\n\nNext', '<p>Price: $$</p><ul><li>good</li></ul><p>Next</p>');
    reads('$$\n\n- a\n\n# b', '<p>$$</p><ul><li>a</li></ul><h1>b</h1>');
  });

  it('leaves prices and variables alone', () => {
    for (const text of ['$5-$10', '$HOME or $PATH', 'US$5 or $ 6$', '$$ or $$$', '5$ and 6$']) inline(text);
    inline('$a\nb$', '$a<br>b$');
    inline('\\$a$', '$a$');
    inline('$5 or `a$`', '$5 or <code>a$</code>');
    inline('$2n$ for $5', '<math>$2n$</math> for $5');
  });
});

describe('code', () => {
  const code = (text) => [...whole(text).querySelectorAll('pre')].map((pre) => pre.textContent);

  it('is verbatim', () => {
    inline('`<br> $a$ &amp; \\* https://a.example`', '<code>&lt;br> $a$ &amp;amp; \\* https://a.example</code>');
    expect(code('```\n\t$$ [^1] &amp;\n\n```')).to.eql(['\t$$ [^1] &amp;\n\n']);
  });

  it('keeps blocks inside a Markdown fence, and only there', () => {
    const inner = '```js\na\n```\n\n```sh\nb\n```\n';
    expect(code(`\`\`\`MD\n${inner}\`\`\`\nafter`)).to.eql([inner]);
    expect(code('````md\n```js\na\n````\nafter')).to.eql(['```js\na\n']);
    expect(code('```text\n```js\n```\nafter')).to.eql(['```js\n']);
  });
});

describe('tables', () => {
  it('splits cells only at real borders', () => {
    expect(cells('|a|b|\n|-|-|\n|`x|y`|\\(a|b\\)|\n|$5|$10|\n|5$|10$|\n|`x\\|y`|a\\|b|').slice(1)).to.eql([
      ['<code>x|y</code>', '<math>\\(a|b\\)</math>'],
      ['$5', '$10'],
      ['5$', '10$'],
      ['<code>x|y</code>', 'a|b'],
    ]);
  });

  it('loses nothing from uneven rows, and breaks lines at any br', () => {
    expect(cells('| a | b |\n|---|\n| 1<BR>2 |\n| 1 | 2 | 3 |')).to.eql([
      ['a', 'b'],
      ['1<br>2', ''],
      ['1', '2 | 3'],
    ]);
  });

  it('keeps alignment, and the text around it', () => {
    const head = '<thead><tr><th align="center">a</th><th align="right">b</th></tr></thead>';
    const body = '<tbody><tr><td align="center">1</td><td align="right">2</td></tr></tbody>';
    reads('x\n| a | b |\n|:-:|--:|\n| 1 | 2 |\ny', `<p>x</p><table>${head}${body}</table><p>y</p>`);
    expect(cells('a | b\n--- | ---\n1 | 2')).to.have.length(2);
  });
});

describe('other blocks', () => {
  it('draws alerts, in the language of the page', () => {
    const root = whole('> [!warning]\n> Hot\n\n> [!OTHER]', { lang: 'en' });
    expect(root.querySelector('[role=note]').textContent).to.equal('WarningHot');
    expect(root.querySelector('blockquote').textContent).to.equal('[!OTHER]');
  });

  it('draws task items', () => {
    reads(
      '- [X] a\n- [ ] b\n- [x](/y)',
      '<ul><li><input checked="">a</li><li><input>b</li><li><a href="/y">x</a></li></ul>',
    );
  });

  it('ties footnotes to definitions anywhere, and leaves the others', () => {
    const marker = '<sup><button>1</button></sup>';
    reads(
      '[^Note]: one\n    more\n\nA[^note] [^0-9] [^none] `[^note]`',
      `<p>A${marker} [^0-9] [^none] <code>[^note]</code></p><ol><li><p>one<br>more</p></li></ol>`,
    );
  });

  it('keeps a line separator as text', () => {
    reads('# a\u2028b\n- c\u2028d', '<h1>a\u2028b</h1><ul><li>c\u2028d</li></ul>');
  });
});

describe('raw HTML, where the host allows it', () => {
  const allowed = { allowHtml: true };

  it('draws known tags around Markdown, and leaves the others as text', () => {
    reads('<kbd>**K**</kbd> List<T> <u>open', '<p><kbd><strong>K</strong></kbd> List&lt;T> &lt;u>open</p>', allowed);
    reads(
      '<details>\n<summary>*More*</summary>\n\n- a\n</details>\nb',
      '<details><summary><em>More</em></summary><ul><li>a</li></ul></details><p>b</p>',
      allowed,
    );
  });

  it('keeps no script, handler, style, unsafe link or image request', () => {
    const attack = '<a href="javascript:x" onclick="x">a</a><b style="color:red" id="x">b</b><img src="/x" alt="c">';
    for (const text of [attack, `<div class="x">${attack}<script>x</script><iframe src="/x"></iframe><form></div>`]) {
      const root = whole(text, allowed);
      expect(root.querySelector('a, img, script, iframe, form, [style], [onclick], [id], .x')).to.equal(null);
      expect(root.querySelector('b').textContent).to.equal('b');
      expect(root.querySelector('.image-placeholder').textContent).to.contain('c');
    }
  });
});
