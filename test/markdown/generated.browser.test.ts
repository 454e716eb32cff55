import { expect, fixtureCleanup } from '@open-wc/testing';
import fc from 'fast-check';
import '../../src/entries/extras/math.js';
import { drawMathAtOnce, exactly, whole, writer } from '../support/markdown.js';

const SEED = 20261225;

const SYNTAX = [
  ...[
    '\n',
    '\n',
    '\n',
    '\n\n',
    '\n\n',
    '\r\n',
    '\r',
    ' ',
    ' ',
    '  ',
    '    ',
    '\t',
    'word',
    'a b',
    '中文',
    '。',
    '😀',
    '1',
    '5',
  ],
  ...[
    '*',
    '**',
    '_',
    '__',
    '~',
    '~~',
    '`',
    '``',
    '\\',
    '&amp;',
    '&#',
    ';',
    '<br>',
    '<',
    '>',
    '!',
    ':',
    '"',
    '@a.example',
  ],
  ...[
    '\n- ',
    '\n  - ',
    '\n1. ',
    '\n2) ',
    '\n> ',
    '\n# ',
    '\n---',
    '\n===',
    '\n```',
    '\n```md',
    '\n~~~',
    '[x] ',
    '[!TIP]',
  ],
  ...[
    '[',
    ']',
    '(',
    ')',
    '[a]',
    '[a](/b)',
    '![i](/j)',
    '\n[a]: /c',
    '[^n]',
    '[^1]',
    '\n[^n]: ',
    '\n[^1]: ',
    'https://a.example',
  ],
  ...[
    '|',
    '\n| a | b |',
    '\n|---|:-:|',
    '$',
    '$$',
    '\n$$\n',
    '\\(',
    '\\)',
    '\\[',
    '\\]',
    'x^2',
    '<b>',
    '</b>',
    '\n<details>',
  ],
  ...['\n\\begin{align}', '\n\\end{align}', '$ x ', '【4', '†a】', '\uE200cite', '\uE201', '\n   ```'],
  ...['\n</details>', '\n<div>', 'some longer stretch of plain words to fill a paragraph '.repeat(3)],
];
const ATTACKS = [
  ...['<script>window.attacked=1</script>', '<img src=/leak onerror="window.attacked=1">', '<svg onload=attacked=1>'],
  ...[
    '<a href="javascript:attacked=1">',
    '<iframe src=/leak>',
    '<style>@import "/leak"</style>',
    '<video poster=/leak>',
  ],
  ...[
    '<div style="background:url(/leak)">',
    '<table background=/leak>',
    '<img srcset="/leak 1x">',
    '<base href=/leak>',
  ],
  ...[
    '[a](javascript:attacked=1)',
    '[a](<\u0001JAVAscript:x>)',
    '<javascript:x>',
    '\n[a]: data:text/html,x\n',
    '![a][a]',
  ],
  ...['![a](/leak)', '![a](//127.0.0.1/leak)', '[![a](/leak)](/b)', '\n[a]: /leak\n', '" onmouseover="attacked=1'],
  ...['$\\href{javascript:x}{a}$', '$\\includegraphics{/leak}$', '$\\style{background:url(/leak)}{a}$', '$\\ref{x}$'],
  ...['$\\color{url(/leak)}{a}$', '\n```"><img src=/leak>\n'],
];

const documents = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 70, size: 'max' }).map((parts) => parts.join(''));
const steps = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 6 });

function stream(text, sizes, properties, onStep = (_root) => {}) {
  const { write, end } = writer(properties);
  for (let at = 0, step = 0; at < text.length; step++)
    onStep(write(text.slice(at, (at += sizes[step % sizes.length]))));
  return end();
}

function expectHarmless(root) {
  expect(root.querySelector('script, style, iframe, object, embed, form, base, link, img, video, image')).to.equal(
    null,
  );
  for (const element of root.querySelectorAll('*')) {
    for (const { name, value } of element.attributes) {
      if (name === 'href') expect(new URL(value, location.href).protocol).to.match(/^(https?|mailto|tel):$/);
      else if (/^on|src|background/.test(name) || (name === 'style' && /url/i.test(value)))
        expect.fail(element.outerHTML);
    }
  }
}

describe('generated documents', function () {
  this.timeout(120_000);
  drawMathAtOnce();

  it('end in the same DOM however they are split', () => {
    const property = fc.property(documents(SYNTAX), steps, fc.boolean(), (text, sizes, allowHtml) => {
      expect(exactly(stream(text, sizes, { allowHtml }))).to.equal(exactly(whole(text, { allowHtml })));
    });
    fc.assert(property.afterEach(fixtureCleanup), { seed: SEED, numRuns: 1000 });
  });

  it('never yield a script, a handler, an unsafe URL or a request, at any moment', async () => {
    const requested = [];
    new PerformanceObserver((list) => requested.push(...list.getEntries().map(({ name }) => name))).observe({
      type: 'resource',
    });
    const property = fc.property(
      documents([...SYNTAX, ...ATTACKS, ...ATTACKS]),
      steps,
      fc.boolean(),
      (text, sizes, allowHtml) =>
        expectHarmless(
          stream(
            text,
            sizes.map((size) => size + 20),
            { allowHtml },
            expectHarmless,
          ),
        ),
    );
    fc.assert(property.afterEach(fixtureCleanup), { seed: SEED, numRuns: 200 });
    await (await fetch('/package.json?last')).text();
    while (!requested.some((url) => url.endsWith('?last'))) await new Promise(requestAnimationFrame);
    expect(requested.filter((url) => url.includes('leak'))).to.eql([]);
    expect(window).not.to.have.property('attacked');
  });
});
