import { expect } from '@open-wc/testing';
import { setViewport } from '@web/test-runner-commands';
import { DEFAULT_LIMITS } from '../../../src/core/limits.js';
import { normalise } from '../../../src/elements/agent-thread-list/normalise.js';
import { snippetOf } from '../../../src/elements/agent-thread-list/snippet.js';
import { hitsIn, patternOf } from '../../../src/features/search/matches.js';
import { readText } from '../../../src/features/search/part-text.js';
import { deep } from '../../support/dom.js';
import { textsOf } from '../../support/page.js';
import { asked, listed, outline, searchFor, thread } from '../../support/thread-list.js';

const step = (title, steps) => ({ id: title, title, status: 'completed', steps });
const SEEN = thread(
  'Seen',
  'Use snake\\_case at AT&amp;T, a **bold** word, un*usual*ly, `a*b*c` and [the label](https://example.com/inline "hint").',
  '## Heading ##\n\n| Left | Right |\n|---|---|\n| x\\|y | ~~gone~~ |\n\n> - [x] [Named][ref]\n\n[ref]: https://example.com/defined',
  '```python\nkeep\\_this\n```\n\nNoted[^note].\n\n[^note]: At the **foot**',
  { type: 'artifact', id: 'd', version: 1, title: 'Quarterly figures', mediaType: 'text/plain', content: '1' },
  { type: 'file', mediaType: 'text/csv', url: 'https://example.com/stored', name: 'sales_2020.csv' },
  { type: 'task', ...step('Move house', [step('Pack', [step('Wrap the plates')])]) },
  { type: 'data', name: 'private', data: 'undrawn' },
);
const FOUND = [
  'snake_case',
  'AT&T',
  'bold word',
  'unusually',
  'a*b*c',
  'the label',
  'x|y',
  'Named',
  'keep\\_this',
].concat(['the foot', 'Quarterly', 'sales_2020.csv', 'Wrap the plates']);
const NOT_FOUND = ['example.com', 'hint', '**', '&amp;', 'snake\\_', '##', '---', '[x]', '~~', '```', 'undrawn'];

describe('the search of the list', () => {
  before(() => setViewport({ width: 1200, height: 600 }));

  it('finds and marks what the reader saw, and nothing else', async () => {
    const { list } = await listed([SEEN, thread('Other', 'Fine')]);
    for (const query of [...FOUND, ...NOT_FOUND]) {
      await searchFor(list, query);
      const wanted = FOUND.includes(query) ? [['Seen'], [query]] : [[], []];
      expect([outline(list), textsOf(list, '[part=snippet] mark')], query).to.eql(wanted);
    }
  });

  it('agrees with the search inside a long thread', () => {
    for (const query of [...FOUND, ...NOT_FOUND])
      expect(hitsIn(SEEN.messages, 0, patternOf(query)).length, query).to.equal(FOUND.includes(query) ? 1 : 0);
  });

  it('takes a user’s words as they are, and keeps markup in a snippet as text', async () => {
    const { chat, list } = await listed([{ ...thread('Mine'), messages: [asked('Why **two** <img src=x> stars?')] }]);
    await searchFor(list, '**TWO**');
    expect(textsOf(list, '[part=snippet]')).to.eql(['Why **two** <img src=x> stars?']);
    expect(deep(list, 'img')).to.equal(undefined);
    await expect(chat).to.be.accessible();
  });

  it('finds tags only where they show as text', async () => {
    for (const [attributes, wanted] of [
      ['', ['Tags']],
      ['allow-html', []],
    ]) {
      const { list } = await listed(
        [thread('Tags', 'Press <kbd>Tab</kbd>\n\n<div title="kbd">Block</div>')],
        attributes,
      );
      await searchFor(list, 'kbd');
      expect(outline(list)).to.eql(wanted);
      await searchFor(list, 'block tab');
      expect(outline(list)).to.eql(['Tags']);
    }
  });

  it('marks a match in a title, and keeps one deep in a long answer in sight', async () => {
    const { list } = await listed([
      thread('Café plans', `${'很长的句子，'.repeat(5000)}目标在这里${'。'.repeat(500)}`),
    ]);
    await searchFor(list, 'cafe');
    expect([textsOf(list, 'bdi mark'), textsOf(list, '[part=snippet]')]).to.eql([['Café'], []]);
    await searchFor(list, '目标');
    const [snippet, mark] = ['[part=snippet]', 'mark'].map((selector) => deep(list, selector).getBoundingClientRect());
    expect(mark.bottom).to.be.within(snippet.top, snippet.bottom + 1);
    expect(deep(list, '[part=snippet]').textContent.length).to.be.below(200);
  });

  it('marks the right characters where normalising changes the length', () => {
    const before = 'ß ﬁ 𝐀 e\u0301 ｶﾞ 😀 \u1112\u1161\u11ab ';
    for (let count = 0; count < 40; count++)
      for (const [query, word] of Object.entries({ strasse: 'Straße', ü: 'u\u0308', ギ: 'ｷﾞ', xy: '𝐱𝐲', 글: '글' })) {
        const shown = `${before.repeat(count)}${word} ${before}`;
        const snippet = snippetOf({ shown, plain: normalise(shown) }, [normalise(query)]);
        expect([snippet[1], snippet.every((text) => text.isWellFormed())]).to.eql([word, true]);
      }
  });

  it('gives the page its turns while it reads a very long answer', async () => {
    let turns = 0;
    const timer = setInterval(() => turns++);
    const part = { type: 'text', text: 'A **bold** [word](https://example.com).\n\n'.repeat(30_000) };
    const text = await readText(part, 'assistant', { limits: DEFAULT_LIMITS });
    clearInterval(timer);
    expect(text === 'A bold word.\n'.repeat(30_000)).to.equal(true);
    expect(turns).to.be.above(1);
  });
});
