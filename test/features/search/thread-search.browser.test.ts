import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { hitsIn, patternOf } from '../../../src/features/search/matches.js';
import { button, buttonsNamed, deep, deepFocus, eventually, shows } from '../../support/dom.js';
import { messagesOf, opened, pagedStorage, said, settled } from '../../support/long-thread.js';
import { CHAT, click, fieldOf, mount } from '../../support/page.js';

const current = () => [...(CSS.highlights.get('agent-current-match') ?? [])][0];
const status = (session) => deep(session, '.search [role="status"]').textContent;
const isInView = (range) => range.getBoundingClientRect().top > 50 && range.getBoundingClientRect().bottom < 450;

describe('the search of a long thread', () => {
  it('leaves a short thread to the browser', async () => {
    const { session, scroller } = await opened(messagesOf(20));
    const event = new KeyboardEvent('keydown', {
      key: 'f',
      ctrlKey: true,
      bubbles: true,
      composed: true,
      cancelable: true,
    });
    expect([scroller.dispatchEvent(event), buttonsNamed(session, 'Find in conversation').length]).to.eql([true, 0]);
  });

  it('counts, marks and steps through every match, in text and in closed cards', async () => {
    const tool = { type: 'tool', id: 'c', name: 'look', status: 'completed', input: {}, output: 'one nEEdle' };
    const changes = {
      10: said(10, 'A NEEDLE'),
      801: { parts: [tool] },
      1501: said(1501, `Nee**dle**${'\n\nGap.'.repeat(50)} needle`),
    };
    const { session } = await opened(messagesOf(3000, changes));
    fieldOf(session).focus();
    await sendKeys({ press: 'Control+f' });
    await sendKeys({ type: 'needle' });
    await eventually(() => `${current()}` === 'needle');
    const seen = [];
    for (const key of ['Enter', 'Enter', 'Enter', 'Shift+Enter', 'Escape']) {
      await settled();
      seen.push(`${status(session)} ${current()} ${isInView(current())}`);
      await sendKeys({ press: key });
    }
    expect(seen).to.eql([
      '4 of 4 needle true',
      '1 of 4 NEEDLE true',
      '2 of 4 nEEdle true',
      '3 of 4 Needle true',
      '2 of 4 nEEdle true',
    ]);
    expect([CSS.highlights.get('agent-match').size, current(), deepFocus().ariaLabel]).to.eql([
      0,
      undefined,
      'Conversation',
    ]);
  });

  it('loads every page first, and says so if it cannot', async () => {
    let isDown = true;
    const { session } = await mount(CHAT);
    session.storage = pagedStorage(
      messagesOf(500, { 3: said(3, '账单问题') }),
      () => isDown && Promise.reject(new Error('down')),
    );
    await click(await button(session, 'Find in conversation'));
    await sendKeys({ type: '账单' });
    await shows(session, 'could not be loaded');
    expect(status(session)).to.equal('No matches');
    isDown = false;
    await sendKeys({ press: 'Escape' });
    await sendKeys({ press: 'Control+f' });
    await eventually(() => status(session) === '1 of 1' && current() && isInView(current()));
    expect(String(current())).to.equal('账单');
  });

  it('matches what the reader sees, however it is typed', () => {
    const cases = [
      ['ＡＰＩ，', 'api, API，', 2],
      ['a[0] || (b', 'Use `a[0] || (b)`', 1],
      [' bold  link ', '**Bold**\n[link](https://example.com)', 1],
      ['example', '[link](https://example.com)', 0],
      ['2*3', '2*3*4', 1],
      ['ÉTÉ', 'été', 1],
      ['.*', 'anything', 0],
    ];
    for (const [query, text, count] of cases)
      expect(hitsIn([said(1, text)], 0, patternOf(query))[0]?.count ?? 0, query).to.equal(count);
  });
});
