import { expect } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { render } from 'lit';
import { sourceView } from '../../../src/features/sources/source-views.js';
import { button, deep, deepAll, deepFocus, deepText, drawn, eventually, shows } from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { alone, assistant, centreOf, click, running, textsOf } from '../../support/page.js';

const source = (name) => ({
  type: 'source',
  id: name,
  url: `/${name}`,
  title: `Page ${name}`,
  snippet: `About ${name}`,
});
const text = (text) => ({ type: 'text', text });
const user = { id: 'u', role: 'user', status: 'completed', parts: [text('More')] };
const pillsIn = (root) => deepAll(root, '[part=citation]');
const cited = (root) =>
  pillsIn(root)
    .map((pill) => pill.textContent + pill.getAttribute('href'))
    .join(' ');
const answerOf = (markdown) =>
  alone('agent-stream', { messages: [assistant([text(markdown), source('a'), source('b')])] });
const FOUND = '引用: 7\r\n标题: Tides\r\nURL: /tides\r\n摘要: High at noon';

describe('a citation', () => {
  for (const marker of [
    '[1][2]',
    '[1, 2]',
    '[1-2]',
    '【1】【2】',
    '［１，２］',
    '**[1]** ![2]',
    '| [1] | [2] |\n|-|-|',
  ]) {
    it(`is read from ${JSON.stringify(marker)}`, async () => {
      expect(cited(await answerOf(marker))).to.equal('1/a 2/b');
    });
  }

  it('wraps with the word before it and the full stop after it', async () => {
    const stream = await answerOf('潮水在中午的时候最高[1]。');
    const [pill] = pillsIn(stream);
    const paragraph = pill.closest('p');
    const beside = (node, from) => {
      const range = new Range();
      range.setStart(node, from);
      range.setEnd(node, from + 1);
      // At the start of a line, WebKit adds an empty box at the end of the one before.
      const box = [...range.getClientRects()].find(({ width }) => width > 1);
      return Math.abs(box.y - pill.getBoundingClientRect().y) < 12;
    };
    for (let width = 150; width < 210; width += 4) {
      paragraph.style.width = `${width}px`;
      expect([beside(paragraph.firstChild, 9), beside(paragraph.lastChild, 0)], `${width} px`).to.eql([true, true]);
    }
  });

  it('stays text in code, and for a number that no source has', async () => {
    const stream = await answerOf('`x[1]` [3] [1, 3] [2-1] [2024]\n\n```\n[2]\n```');
    expect(cited(stream)).to.equal('');
    expect(textsOf(stream, '.markdown p')).to.eql(['x[1] [3] [1, 3] [2-1] [2024]']);
  });

  it('leaves links and definitions alone', async () => {
    const stream = await answerOf('[1](/own) [[1]](/own) [1][ref] [2]\n\n[ref]: /ref\n[2]: /two');
    expect(cited(stream)).to.equal('');
    expect(deepAll(stream, 'p a').map((link) => link.getAttribute('href'))).to.eql(['/own', '/own', '/ref', '/two']);
  });

  it('resolves across the messages of its own answer, and no further', async () => {
    const first = [assistant([source('a')], { id: '1' }), assistant([text('Yes [1]')], { id: '2' })];
    const stream = await alone('agent-stream', { messages: [...first, user, assistant([text('No [1]')])] });
    expect([cited(stream), textsOf(stream, '.markdown p')]).to.eql(['1/a', ['Yes 1', 'No [1]']]);
  });

  it('resolves when a mapped search arrives after the text, and keeps its nodes as that grows', async () => {
    const { session, write, finish } = await running();
    session.renderers = { look_up: 'web_search' };
    write([...'At noon[7]. Not [1].'].flatMap((character) => agUi.text(character)));
    await shows(session, 'At noon[7]. Not [1].');
    const paragraph = deep(session, '.markdown p');
    write(agUi.call('c', 'look_up', {}), agUi.result('c', FOUND));
    const pill = await eventually(() => pillsIn(paragraph)[0]);
    write(agUi.text(' More.', 'm2'));
    await finish();
    expect([cited(session), pill.isConnected, pill.ariaLabel]).to.eql(['7/tides', true, 'Source 7: Tides']);
  });

  it('has a preview on hover and on focus, which Escape closes', async () => {
    const stream = await answerOf('One [1] and two [2]');
    const previews = () => textsOf(stream, '[role=tooltip]:popover-open').join();
    await sendMouse({ type: 'move', position: centreOf(pillsIn(stream)[0]) });
    await eventually(() => /Page a.*About a/s.test(previews()));
    await sendMouse({ type: 'move', position: [700, 500] });
    await eventually(() => !previews());
    pillsIn(stream)[0].focus();
    await sendKeys({ press: 'Tab' });
    expect(previews()).to.include('About b').and.not.include('About a');
    await sendKeys({ press: 'Escape' });
    expect([previews(), deepFocus().textContent]).to.eql(['', '2']);
  });

  it('is no link where the address is unsafe', async () => {
    const stream = await alone('agent-stream', {
      messages: [assistant([text('[1]'), { ...source('a'), url: 'JavaScript:a' }])],
    });
    await click(pillsIn(stream)[0]);
    await shows(stream, 'About a');
    expect(deepAll(stream, 'a')).to.eql([]);
  });
});

describe('agent-sources', () => {
  it('shows its own data once each, as text', async () => {
    const sources = [{ url: 'https://a.test/', title: '<b>A</b>' }, { url: 'http://www.a.test?utm_source=x' }];
    const list = await alone('agent-sources', { sources });
    expect([textsOf(list, 'li a'), textsOf(list, '.host')]).to.eql([['<b>A</b>'], ['a.test']]);
    list.sources = [];
    await shows(list, 'Sources will appear here.');
  });

  it("opens as the chat's sidebar, follows the run and gives focus back", async () => {
    const { session, write, finish } = await running();
    write(agUi.call('c', 'web_search', {}), agUi.result('c', FOUND));
    await click(await button(session, '1 source'));
    const opener = await button(session, 'All sources');
    await click(opener);
    write(agUi.call('d', 'web_search', {}), agUi.result('d', JSON.stringify([source('b'), { url: '/tides/' }])));
    await finish();
    expect(textsOf(deep(session, 'agent-sources'), 'a')).to.eql(['Tides', 'Page b']);
    await sendKeys({ press: 'Escape' });
    await drawn();
    expect([deep(session, 'agent-sources'), deepText(deepFocus()).trim()]).to.eql([undefined, 'All sources']);
  });
});

it("gives a source with no number a letter, which no one takes for a citation's number", () => {
  const tileOf = (fields) => {
    const box = document.createElement('div');
    render(sourceView(fields), box);
    return box.querySelector('.mark').textContent;
  };
  const sources = [{ url: 'https://36kr.example/a' }, { title: '“2024 年报”' }, { title: '٢٠٢٤' }];
  expect(sources.map(tileOf)).to.eql(['K', '年', '•']);
});
