import { expect } from '@open-wc/testing';
import { sendKeys, setViewport } from '@web/test-runner-commands';
import { button, deep, deepAll, deepFocus, eventually, shows } from '../../support/dom.js';
import { click, textsOf } from '../../support/page.js';
import { choose, focusIs, listed, outline, thread } from '../../support/thread-list.js';

const isOutline = (root, wanted) => eventually(() => `${outline(root)}` === `${wanted}`, `the rows ${wanted}`);

describe('the groups of the list', () => {
  before(() => setViewport({ width: 1200, height: 600 }));

  it('stand under headings, which the keys pass over', async () => {
    const { chat, list } = await listed([
      [thread('A', 'x'), new Date(2020, 5, 20).getTime()],
      [thread('B', 'x'), new Date(2020, 5, 1).getTime()],
      [thread('C', 'x'), new Date(2020, 4, 31, 23, 59).getTime()],
    ]);
    expect(outline(list)).to.eql(['June 2020', 'A', 'B', 'May 2020', 'C']);
    expect(textsOf(list, 'h2')).to.eql(['June 2020', 'May 2020']);
    deepAll(list, '.open')[1].focus();
    await sendKeys({ press: 'ArrowDown' });
    await focusIs('C');
    await expect(chat).to.be.accessible();
  });

  it('have pinned conversations first, and focus follows a row there and back', async () => {
    const entries = Array.from({ length: 20 }, (_, n) => [thread(`T${n}`, 'x'), new Date(2020, 5, 25 - n).getTime()]);
    const names = entries.map(([{ title }]) => title);
    const { list } = await listed(entries);
    const isFocusInView = () => {
      const [row, view] = [deepFocus(), deep(list, '.rows')].map((element) => element.getBoundingClientRect());
      return row.top >= view.top - 1 && row.bottom <= view.bottom + 1;
    };
    await choose(list, 'T19', 'Pin');
    await isOutline(list, ['Pinned', 'T19', 'June 2020', ...names.slice(0, -1)]);
    await focusIs('T19');
    await eventually(isFocusInView);
    await sendKeys({ press: 'ArrowDown' });
    await focusIs('T0');
    await choose(list, 'T19', 'Unpin');
    await isOutline(list, ['June 2020', ...names]);
    await focusIs('T19');
    await eventually(isFocusInView);
  });
});

describe('the head of the list, and the bar', () => {
  it('show the word Import, on the button that opens the picker', async () => {
    const { list } = await listed([]);
    let opened = 0;
    deep(list, '[type=file]').addEventListener('click', (event) => (opened++, event.preventDefault()));
    const control = await button(list, 'Import');
    await click(control);
    expect([control.innerText, opened]).to.eql(['Import', 1]);
  });

  it('show the title of the conversation at 360 px, cut to fit', async () => {
    const { chat } = await listed([thread('Trip', 'x')], '', 360);
    const bar = deep(chat, '[part=bar]');
    await chat.threads.open('Trip');
    await shows(bar, 'Trip');
    await chat.threads.rename('Trip', 'A very long name '.repeat(9));
    await shows(bar, 'A very long name');
    expect([bar.scrollWidth, bar.offsetHeight]).to.eql([360, 48]);
    await chat.threads.open();
    await eventually(() => !bar.textContent.trim());
  });
});
