import { expect } from '@open-wc/testing';
import { DEFAULT_LIMITS, markdownText } from '../../src/entries/extend.js';
import { withoutMarks } from '../../src/markdown/inline/provider-marks.js';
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
    for (const math of ['$a*b*c_1$', '\\(a*b*c\\)', '$$a*b*c$$', '\\[ y = [a](b) \\]']) {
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

  it('allows spaces inside dollars around what is plainly TeX', () => {
    const formulas = String.raw`$ f(x) = \frac{1}{x} $; $ x \to 0 $; $ \alpha$; $x^2 $; $ E = mc^2 $; $ a_1 + a_2 $; $ x $
      $ 2x + 1 = 5 $; $ f(x) $; $ [0, 1] $; $ (1, 2) $; $ AB $; $ |x| < 1 $; $ \int_0^1 x dx $; $ 2 + 2 = 4 $; $ n! $
      $ \text{the speed of light} = c $; $ area = \pi r^2 $; $ H_2O $; $ \text{面积} = 4 $; $ -x $; $ 5 \times 3 $
      $ 12 $; $ -0.5 $; $ 3:4 $; $ ABC $; $ sin(x) + cos(x) $; $ O(n log n) $; $ sin x $; $ 50\% $; $ \{1, 2\} $`;
    for (const math of formulas.split(/; |\n +/)) {
      inline(
        `Let ${math}, and ${math}.`,
        `Let M, and M.`.replaceAll('M', () => `<math>${math.replace('<', '&lt;')}</math>`),
      );
    }
    inline('设$ x $为$5，则 $ x^2 $ 是', '设<math>$ x $</math>为$5，则 <math>$ x^2 $</math> 是');
    inline('Step 1 $ x = 3 $', 'Step 1 <math>$ x = 3 $</math>');
    inline('5 $ or $ x^2 $ for $ 6', '5 $ or <math>$ x^2 $</math> for $ 6');
    expect(cells('| $ | m^2 | $ |\n|-|-|-|\n| $ |x| $ | 5 $ | 6 $ |')).to.eql([
      ['$', 'm^2', '$'],
      ['<math>$ |x| $</math>', '5 $', '6 $'],
    ]);
  });

  it('leaves spaced prices, prompts and variables alone', () => {
    const texts = String.raw`$ 5 or $ 10; 5 $ and 6 $; de 5 $ a 10 $; R$ 5 e R$ 10; $ 5 - $ 10; $ 5k – $ 10k; 10 $ 20 $
      5 $ + 3 $ = 8 $; 5 $ x 3 = 15 $; 10 $ US / 13 $ CA; 5 $ per m^2 or 7 $; 5 $/m^2 or 7 $/m^2; in $ or $ terms
      $ npm i $ npm test; $ ls my_dir $; $ cd C:\Users $; $HOME\bin, $PATH; $a_1 = $b; $x = $y; $5 \times 3 is $ 15
      价格 5 $ 每 m^2，或 7 $; $ and ^ and $; $ $; $ 5 $ 10 $ 15; $ 5 USD / $ 7; 5 $ USD 7 $`;
    for (const text of texts.split(/; |\n +/)) inline(text);
  });

  it('takes escaped brackets around what is no formula for brackets', () => {
    const insides = `1; 1, 2; 3-5; 12–15; sic; citation needed; Smith et al., 2020; ...; x; S1; p. 5; INFO; 注1; ^1; C++
      2024-01-05; my_file; and/or; Ctrl+C; --force; name=value; a-z; источник;  1 `;
    for (const inside of insides.split(/; |\n +/)) inline(`See \\[${inside}\\] here`, `See [${inside}] here`);
    inline('\\[1\\] Smith\n\\[2\\]\n\\[Your name\\]', '[1] Smith<br>[2]<br>[Your name]');
    inline('list\\[i+1\\] \\[**a note**\\]', 'list[i+1] [<strong>a note</strong>]');
    inline('[\\[2\\]](/a) [\\[b\\]](/a)', '<a href="/a">[2]</a> <a href="/a">[b]</a>');
    inline('See \\[[3](/a_1?b=c)\\]', 'See [<a href="/a_1?b=c">3</a>]');
    expect(cells('|a|\n|-|\n|\\[1\\]|')[1]).to.eql(['[1]']);
    expect(whole('\\[1\\] '.repeat(1500)).textContent).to.equal('[1] '.repeat(1500).trim());
    streamed('A \\[1\\].\n\\[Smith\\] b', 1, {}, (root) => expect(root.querySelector('.math')).to.equal(null));
  });

  it('still takes them for math around a formula, or on a line of their own', () => {
    for (const tex of ['x^2', 'a+b', 'a - b', 'F=mgh', ' x ', 'f(x)', '\\pi', 'x_1', '2×3', ' Area = length * width '])
      inline(`So \\[${tex}\\] holds`, `So <math>\\[${tex}\\]</math> holds`);
    for (const tex of [' 42 ', '\n42\n', 'x', '2ab']) inline(`So\n\\[${tex}\\]`, `So<br><math>\\[${tex}\\]</math>`);
  });

  it('draws a math environment on its own lines', () => {
    const environment = (name, body = '2x + y &= 7 \\\\\n- y &= *a*') => `\\begin{${name}}\n${body}\n\\end{${name}}`;
    const all = ['align', 'align*', 'equation', 'gather*', 'cases', 'pmatrix', 'eqnarray'].map((name) =>
      environment(name),
    );
    all.push(environment('equation', environment('aligned')), environment('bmatrix', environment('bmatrix', 'a')));
    all.push(environment('align', 'a\n\n=\nb'), '\\begin{equation} E = mc^2 \\end{equation}');
    for (const math of all)
      inline(`So:\n${math}\nDone`, `So:<br><math>${math.replaceAll('&', '&amp;')}</math><br>Done`);
    reads(
      '1. a\n   \\begin{cases}\n   - b\n   \\end{cases}\n2. c',
      '<ol><li>a<br><math>\\begin{cases}\n- b\n\\end{cases}</math></li><li>c</li></ol>',
    );
    streamed(all[0], 1, {}, (root) => expect(markup(root)).to.match(/^(<p>(<math>[^]*)?<\/p>)?$/));
  });

  it('leaves other environments, and those that are only named, as text', () => {
    inline('Use \\begin{align} a \\end{align}');
    inline('\\begin{align} and \\end{align} go together');
    inline('\\begin{itemize}\na\n\\end{itemize}', '\\begin{itemize}<br>a<br>\\end{itemize}');
    reads('\\begin{align}\n\n- a', '<p>\\begin{align}</p><ul><li>a</li></ul>');
  });
});

describe('a provider’s citation marks', () => {
  const MARKS = [
    '【4:0†source】',
    '【12†年度 报告.pdf】',
    '【F:src/a_b.ts†L1-L5】',
    '\uE200cite\uE202turn0search1\uE202turn0news2\uE201',
  ];

  it('are hidden, at every moment', () => {
    for (const mark of MARKS) {
      const text = `# A${mark}\nB ${mark}${mark}. **C.**${mark} D ${mark}E https://a.example/b${mark}\n\n|F${mark}|\n|-|`;
      const link = '<a href="https://a.example/b">https://a.example/b</a>';
      reads(
        text,
        `<h1>A</h1><p>B. <strong>C.</strong> D E ${link}</p><table><thead><tr><th>F</th></tr></thead></table>`,
      );
      streamed(text, 1, {}, (root, sofar) => expect(root.textContent, sofar).not.to.match(/[【†\d\uE200-\uE206]|cite/));
    }
    inline('\uE203Said.\uE204 Cut \uE200cite\uE202turn0', 'Said. Cut');
    inline('Cut【4:0†sou', 'Cut');
    inline('In \uE200entity\uE202["city","Paris","France"]\uE201.', 'In Paris.');
  });

  it('stay in code, as do other brackets', () => {
    for (const mark of MARKS)
      reads(`\`${mark}\`\n\`\`\`\n${mark}`, `<p><code>${mark}</code></p><pre><code>${mark}\n</code></pre>`);
    inline('【注意】 a† 【1】 【b');
  });

  it('are left out of the text to copy and to search', () => {
    for (const mark of MARKS) {
      const code = `\`${mark}\`\n\n\`\`\`\n\`${mark}\n\`\`\`\n`;
      expect(withoutMarks(`A ${mark}. ${code}【B】${mark}`)).to.equal(`A. ${code}【B】`);
      expect([...markdownText(`A ${mark}.`, { limits: DEFAULT_LIMITS })].join('')).to.equal('A.\n');
    }
  });
});

describe('code', () => {
  const code = (text) => [...whole(text).querySelectorAll('pre')].map((pre) => pre.textContent);

  it('is verbatim', () => {
    inline('`<br> $a$ &amp; \\* https://a.example`', '<code>&lt;br> $a$ &amp;amp; \\* https://a.example</code>');
    expect(code('```\n\t$$ [^1] &amp;\n\n```')).to.eql(['\t$$ [^1] &amp;\n\n']);
  });

  it('keeps code that is indented less than its fence in the list item', () => {
    const step = (body, closer = '   ') => `1. Create:\n   \`\`\`py\n${body}\n${closer}\`\`\`\n2. Run **now**.`;
    const shown = (body) =>
      `<ol><li>Create:<pre><code>${body}\n</code></pre></li><li>Run <strong>now</strong>.</li></ol>`;
    for (const body of [
      'import os\n# list\nprint(1)',
      'def f():\n    if a:\n        b\n\nf()',
      '- a\n2. b\n---',
      '\na',
    ])
      for (const closer of ['   ', '', '     ']) reads(step(body, closer), shown(body));
    reads(step('1. first\n2. second'), shown('1. first\n2. second'));
    reads(step('   import os\n\nprint(1)'), shown('import os\n\nprint(1)'));
    reads(step('  a:\n    b'), shown('a:\n  b'));
    reads(step('   a\n     b', ''), shown('a\n  b'));
    reads(step('   cat <<END\ntext\nEND\n   ls'), shown('cat &lt;&lt;END\ntext\nEND\nls'));
    expect(code('1. a\n   - b\n     ```\n   c\n       d\n     ```\n   - e')).to.eql(['c\n    d\n']);
    expect(code('- ```yaml\n- name: a\n  ```\n- b')).to.eql(['- name: a\n']);
  });

  it('ends a fence that is never closed with its item', () => {
    expect(code('1. a\n   ```\n   b\n2. c')).to.eql(['b\n']);
    expect(code('1. a\n   ```\n   b\n\nDone')).to.eql(['b\n\n']);
    expect(code('1. a\n   ```py\nb\n# c\n2. d\n\nDone')).to.eql(['b\n# c\n']);
    expect(code('3. a\n   ```sh\nb\n\n4. c\n   ```sh\nd\n   ```')).to.eql(['b\n\n', 'd\n']);
    expect(code('- a\n  ```sh\nb\n\n- c')).to.eql(['b\n\n']);
    expect(code('1. a\n   - b\n     ```\nc\n2. d')).to.eql(['c\n']);
    expect(code('- ``` opens a block\n- c')).to.eql(['']);
    expect(code('> - ```\n> a')).to.eql(['']);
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

  it('finds one right under the text of a list item, however it is indented', () => {
    const table =
      '<table><thead><tr><th>a</th><th>b</th></tr></thead><tbody><tr><td>1</td><td>2</td></tr></tbody></table>';
    for (const rows of ['| a | b |\n|---|---|\n| 1 | 2 |', 'a | b\n--- | ---\n1 | 2']) {
      for (const indent of ['', '  ', '   '])
        reads(`1. x\n${rows.replace(/^/gm, indent)}\n2. y | z`, `<ol><li>x${table}</li><li>y | z</li></ol>`);
      reads(`- w\n  - x\n${rows}\n- y`, `<ul><li>w<ul><li>x${table}</li></ul></li><li>y</li></ul>`);
      reads(`> x\n${rows}\n\ny`, `<blockquote><p>x</p>${table}</blockquote><p>y</p>`);
    }
    reads('- x\n| a | b |\n|-|-|\n| 1 | 2 |\ny', `<ul><li>x${table}</li></ul><p>y</p>`);
    reads('- x\n| y\n# a | b', '<ul><li>x<br>| y</li></ul><h1>a | b</h1>');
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
