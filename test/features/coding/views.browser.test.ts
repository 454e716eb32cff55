import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { register } from '../../../src/entries/extend.js';
import * as samples from '../../../stories/support/coding.js';
import { button, copied, deep, deepAll, deepFocus, deepText, drawn, eventually, shows } from '../../support/dom.js';
import { alone, assistant, click, record, textsOf } from '../../support/page.js';

const call = (name, input, fields = {}) => ({ type: 'tool', id: 'c', name, input, status: 'completed', ...fields });
const printing = (output) => call('bash', { command: 'make' }, { status: 'running', output });
const find = (root, selector) => eventually(() => deep(root, selector), selector);
const press = async (...keys) => {
  for (const key of keys) await sendKeys({ press: key });
  await drawn();
};

async function cardWith(part, selector, fields = {}) {
  const card = await alone('tool-call-card', { call: part, ...fields });
  await find(card, selector);
  return card;
}

async function change(card, part) {
  card.call = part;
  await drawn();
}

describe('a terminal', () => {
  it('shows live output, copies it as it shows, and has the exit code in the row', async () => {
    const card = await cardWith(printing('\x1b[32mok\x1b[0m\n1%\r9%'), '.output');
    expect(textsOf(card, '.output > div > div')).to.eql(['ok', '9%']);
    expect(await copied(async () => click(await button(card, 'Copy output')))).to.eql(['ok\n9%']);
    await change(card, call('bash', { command: 'make' }, { output: { output: 'ok', exitCode: 0, killed: false } }));
    expect(deepText(deep(card, '.head'))).to.include('Exit code 0');
    // The reader has used it, so it stays open.
    expect(deepText(deep(card, '.body'))).to.include('killed');
    await expect(card).to.be.accessible();
  });

  it('is not folded away with other calls when its command failed', async () => {
    const parts = [1, 0, 0, 0].map((exitCode, id) =>
      call('bash', { command: 'make' }, { id: `${id}`, output: { output: 'Out', exitCode } }),
    );
    const stream = await alone('agent-stream', { messages: [assistant(parts)] });
    await shows(stream, 'Used 3 tools');
    expect(deep(stream, 'tool-call-card').parentElement.hidden).to.equal(false);
    expect(deep(stream, '.status').dataset.status).to.equal('failed');
  });

  it('shows both streams while both grow', async () => {
    const card = await cardWith(printing({ stdout: 'a\n', stderr: 'x' }), '.output');
    await change(card, printing({ stdout: 'a\nb', stderr: 'x\ny\n' }));
    expect(textsOf(card, '.output > div > div')).to.eql(['a', 'b', 'x', 'y']);
  });

  it('shows the output in a failure once, without its escapes', async () => {
    const failed = call(
      'Bash',
      { command: 'make' },
      { status: 'failed', error: 'Exit code 2\n\x1b[31mno rule\x1b[0m' },
    );
    const card = await cardWith(failed, '.output');
    expect(deepText(card).match(/no rule|\[31m/g)).to.eql(['no rule']);
    expect(deepText(deep(card, '.head'))).to.include('Exit code 2');
  });

  it('links only what the URL policy allows, and keeps markup as text', async () => {
    const link = (url, text) => `\x1b]8;;${url}\x1b\\${text}\x1b]8;;\x1b\\`;
    const output = `${link('javascript:x()', 'bad')} ${link('file:///a', 'file')} ${link('https://a.example/?a;b', 'good')}\n<img src=x> http://localhost:\x1b[1m80\x1b[0m/.`;
    const card = await cardWith(printing(output), '.output');
    expect(deepAll(card, 'a').map((a) => a.getAttribute('href'))).to.eql([
      'https://a.example/?a;b',
      'http://localhost:80/',
    ]);
    expect(deep(card, '.output').textContent).to.equal('bad file good<img src=x> http://localhost:80/.');
  });

  it('draws the end of 100,000 lines, follows it, and holds still for a reader who scrolls up', async () => {
    const lines = (count) => Array.from({ length: count }, (_, at) => `line ${at + 1}\n`).join('');
    const card = await cardWith(printing(lines(50_000)), '.output');
    const box = deep(card, '.output');
    const last = () => box.firstElementChild.lastElementChild;
    await change(card, printing(lines(99_000)));
    expect(box.querySelectorAll('*').length).to.be.below(250);
    expect(last().textContent).to.equal('line 99000');
    expect(box.getBoundingClientRect().bottom - last().getBoundingClientRect().bottom).to.be.within(0, 10);
    const scroll = (top) => new Promise((resolve) => (box.addEventListener('scroll', resolve), (box.scrollTop = top)));
    await scroll(-300);
    await change(card, printing(lines(100_000)));
    expect(last().textContent).to.equal('line 99000');
    await click(await button(card, 'Show 200 more lines'));
    await shows(card, 'line 98601');
    await scroll(0);
    await shows(card, 'line 100000');
  });

  it('leaves no nodes behind as lines pass through it', async () => {
    const card = await cardWith(printing('line\n'), '.output');
    for (let count = 200; count <= 4000; count += 200) await change(card, printing('line\n'.repeat(count)));
    expect(deep(card, '.output > div').childNodes.length).to.be.below(2000);
  });

  for (const scheme of ['light', 'dark'])
    it(`has a contrast of 4.5 for every pair of colours in ${scheme}`, async () => {
      const codes = (base) => [0, 60].flatMap((bright) => Array.from({ length: 8 }, (_, at) => base + bright + at));
      const rows = [49, 7, ...codes(40)].map((paper) =>
        [2, ...codes(30)].map((ink) => `\x1b[0;${paper};${ink}mx`).join(''),
      );
      const card = await cardWith(printing(rows.join('\n')), '.output');
      card.parentElement.style.colorScheme = scheme;
      const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
      const luminance = (...layers) => {
        for (canvas.fillStyle of layers) canvas.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(
          (value) => ((value / 255 + 0.055) / 1.055) ** 2.4,
        );
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
      };
      const surface = getComputedStyle(deep(card, '.terminal')).backgroundColor;
      expect(luminance(surface) > 0.5).to.equal(scheme === 'light');
      const spans = deepAll(card, '.output span').map((span) => getComputedStyle(span));
      const ratios = spans.map(({ color, backgroundColor }) => luminance(color) / luminance(surface, backgroundColor));
      expect(ratios.length).to.equal(18 * 17);
      expect(Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)))).to.be.at.least(4.5);
      expect(new Set(spans.slice(0, 17).map(({ color }) => color)).size).to.be.at.least(14);
    });
});

describe('an approval', () => {
  const asking = (name, input) => samples.asking(call(name, input));

  it('shows an edit as a diff, with every other field and the invisible characters', async () => {
    const input = {
      file_path: 'src/a\u202e.js',
      old_string: 'return a - b;',
      new_string: 'return a + b;\u200b',
      replace_all: true,
    };
    const card = await cardWith(asking('Edit', input), 'ins');
    expect([textsOf(card, 'del'), textsOf(card, 'ins')]).to.eql([['return a - b;'], ['return a + b;U+200B']]);
    expect([textsOf(card, '.path'), textsOf(card, 'dt'), textsOf(card, 'dd')]).to.eql([
      ['src/aU+202E.js'],
      ['replace_all'],
      ['true'],
    ]);
    await expect(card).to.be.accessible();
    const answers = record(card, 'agent-approval');
    await click(await button(card, 'Approve'));
    expect(answers).to.eql([{ id: 'c', answer: { approved: true } }]);
  });

  it('has a command and its folder in the code face, and lets no escape act', async () => {
    const card = await cardWith(asking('bash', { command: 'rm -r x\r\x1b[Kls', cwd: '/tmp' }), '.command');
    expect(textsOf(card, '.command')).to.eql(['rm -r xU+000DU+001B[Kls']);
    for (const selector of ['.command code', 'dd div'])
      expect(getComputedStyle(deep(card, selector)).fontFamily).to.include('monospace');
  });

  it('cuts no path at 320 px, and gives a way to the end of a long file', async () => {
    const path = `${'folder/'.repeat(30)}${'name'.repeat(30)}.js`;
    const card = await cardWith(asking('write_file', { path, content: `${'a\n'.repeat(400)}the end` }), 'ins');
    card.style.width = '320px';
    const { right } = card.getBoundingClientRect();
    for (const span of deepAll(card, '.path span')) expect(span.getBoundingClientRect().right).to.be.below(right);
    await click(await button(card, 'Show 1 more line'));
    await shows(card, 'the end');
  });

  it('leaves a very long line to the plain view, which cuts it and offers the rest', async () => {
    const card = await cardWith(asking('write_file', { path: 'a', content: 'a' }), 'ins');
    await change(card, asking('write_file', { path: 'a', content: 'a'.repeat(500_000) }));
    expect(textsOf(card, 'dt')).to.eql(['path', 'content']);
    await button(card, 'Show all');
  });

  it('keeps long numbers as they were written', async () => {
    const inputText = '{"command":"ls","job":12345678901234567890}';
    const card = await cardWith({ ...asking('bash', JSON.parse(inputText)), inputText }, '.command');
    expect(textsOf(card, 'dd')).to.eql(['12345678901234567890']);
  });

  it('follows the host’s mapping, and is plain for another shape or with the views off', async () => {
    const card = await cardWith(asking('run', { command: 'ls' }), '.command', { renderers: { run: 'bash' } });
    await change(card, asking('run', { script: 'ls' }));
    expect(textsOf(card, 'dt')).to.eql(['script']);
    card.renderers = { bash: 'plain' };
    await change(card, asking('bash', { command: 'ls' }));
    expect(textsOf(card, 'dt')).to.eql(['command']);
    card.renderers = undefined;
    await find(card, '.command');
    const remove = register({ services: { coding: {} } });
    await drawn();
    const labels = textsOf(card, 'dt');
    remove();
    expect(labels).to.eql(['command']);
  });

  it('is plain where the views cannot load', async () => {
    let tries = 0;
    const remove = register({ services: { coding: () => Promise.reject(new Error(`Failed load ${++tries}`)) } });
    try {
      const card = await cardWith(asking('bash', { command: 'ls' }), 'dd');
      await eventually(() => tries);
      await drawn();
      expect([textsOf(card, 'dd'), textsOf(card, '.load-failure')]).to.eql([['ls'], []]);
    } finally {
      remove();
    }
  });
});

describe('a read', () => {
  it('is code with its numbers in the margin, and copies without them', async () => {
    const card = await alone('tool-call-card', {
      call: call('Read', { file_path: 'a', offset: 7 }, { output: '  7→a\n  8→b' }),
    });
    await click(deep(card, '.head'));
    await find(card, '[data-line]');
    expect(deepAll(card, '[data-line]').map((row) => `${row.dataset.line} ${row.textContent}`)).to.eql(['7 a', '8 b']);
    expect(await copied(async () => click(await button(card, 'Copy')))).to.eql(['a\nb']);
    await expect(card).to.be.accessible();
  });
});

describe('changed files', () => {
  const edit = (path, fields = {}) =>
    call('edit', { path, old_string: 'a', new_string: `b\n${path}` }, { id: path, ...fields });

  it('count the calls that ran, also a subagent’s, and open each diff by keyboard', async () => {
    const helper = call('task', {}, { messages: [assistant([edit('src/b.js')], { id: 'inner' })] });
    const parts = [
      edit('src/a.js'),
      edit('./src/a.js'),
      helper,
      edit('denied.js', { status: 'denied' }),
      edit('no.js', { output: 'Error: not found' }),
    ];
    const stream = await alone('agent-stream', { messages: [assistant(parts)] });
    const head = await find(stream, '.changed-files button');
    expect(head.textContent).to.equal('2 files changed+6 −3');
    await click(head);
    expect(textsOf(stream, '[role=treeitem]')).to.eql(['src', 'a.js+4 −2', 'b.js+2 −1']);
    await press('Tab', 'ArrowRight', 'Enter');
    expect(textsOf(stream, '.changed-files ins')).to.eql(['b', 'src/a.js', 'b', './src/a.js']);
    await expect(stream).to.be.accessible();
    await press('End', ' ');
    expect(textsOf(stream, '.changed-files ins')).to.eql(['b', 'src/b.js']);
    await press('ArrowLeft', 'ArrowLeft');
    expect([deepFocus().ariaExpanded, deepAll(stream, '[role=treeitem]').length]).to.eql(['false', 1]);
  });
});

describe('artifacts', () => {
  it('are a tree when they are many and have paths', async () => {
    const viewer = await alone('artifact-viewer', { artifact: samples.files });
    await find(viewer, '[role=tree]');
    await click(deepAll(viewer, '[role=treeitem]').find((row) => row.textContent === 'CartRow.tsx'));
    await shows(viewer, '// src/components/cart/CartRow.tsx');
    await press('ArrowUp', 'Enter');
    expect([textsOf(viewer, '[aria-selected=true]'), deepFocus().textContent]).to.eql([
      ['CartList.tsx'],
      'CartList.tsx',
    ]);
    await expect(viewer).to.be.accessible();
    viewer.artifact = samples.files.slice(0, 3);
    await drawn();
    expect([deepAll(viewer, '[role=tab]').length, deep(viewer, '[role=tree]')]).to.eql([3, undefined]);
  });
});
