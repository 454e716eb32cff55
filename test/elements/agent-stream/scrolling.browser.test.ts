import { expect } from '@open-wc/testing';
import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { openReply } from '../../support/backend.js';
import { button, buttonsNamed, deep, deepAll, drawn, eventually, shows } from '../../support/dom.js';
import { agUi, MAIL } from '../../support/frames.js';
import { CHAT, click, fieldOf, running } from '../../support/page.js';

const SCROLLED = 'onscrollend' in window ? 'scrollend' : 'scroll';

async function following() {
  const chat = await running(CHAT, openReply());
  const scroller = deep(chat.session, '.scroller');
  let batch = 0;
  const grow = async (count = 30) => {
    chat.write(agUi.text(`${'A paragraph of some words.\n\n'.repeat(count)}Batch ${++batch}.\n\n`));
    await shows(chat.session, `Batch ${batch}.`);
    await drawn();
  };
  const gap = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;
  const atEnd = () => eventually(() => gap() < 1, 'the end is in view');
  const staysPut = async () => {
    const top = scroller.scrollTop;
    await grow();
    expect(scroller.scrollTop).to.equal(top);
  };
  await grow();
  expect(scroller.scrollTop).to.be.above(100);
  return { ...chat, scroller, grow, gap, atEnd, staysPut };
}

describe('following', () => {
  it('holds through a large delta, late layout and a growing composer', async () => {
    const { session, grow, gap, atEnd } = await following();
    await grow(500);
    expect(gap()).to.be.below(1);
    deep(session, '.text p').style.height = '900px';
    await atEnd();
    fieldOf(session).focus();
    for (let line = 0; line < 4; line++) await sendKeys({ press: 'Shift+Enter' });
    await atEnd();
    await grow();
    expect(gap()).to.be.below(1);
  });

  it('holds when content shrinks and grows at once', async () => {
    const { session, write, grow, gap } = await following();
    write([{ type: 'REASONING_MESSAGE_CONTENT', messageId: 'r', delta: 'A thought.\n\n'.repeat(20) }]);
    await shows(session, 'A thought.');
    await drawn();
    write(agUi.text('Then an answer.\n\n'.repeat(3), 'm2'));
    await shows(session, 'Then an answer.');
    await grow();
    expect(gap()).to.be.below(1);
  });

  it('holds when nodes are replaced by others of the same size, as highlighting does', async () => {
    const { session, grow, gap } = await following();
    const paragraph = deep(session, '.text p');
    paragraph.replaceChildren(Object.assign(document.createElement('span'), { textContent: paragraph.textContent }));
    await drawn();
    await grow();
    expect(gap()).to.be.below(1);
  });

  for (const pixels of [1, 200]) {
    it(`ends with a scroll of ${pixels} px upwards, and resumes at the bottom`, async () => {
      const { scroller, grow, gap, staysPut } = await following();
      scroller.scrollTop -= pixels;
      await staysPut();
      scroller.scrollTop = scroller.scrollHeight;
      await drawn();
      await grow();
      expect(gap()).to.be.below(1);
    });
  }

  it('ends with a key that scrolls up', async () => {
    const { scroller, grow, gap } = await following();
    scroller.focus();
    const settled = new Promise((resolve) => scroller.addEventListener(SCROLLED, () => gap() >= 1 && resolve()));
    await sendKeys({ press: 'ArrowUp' });
    await grow();
    await settled;
    expect(gap()).to.be.above(500);
  });

  it('resumes with Scroll to latest', async () => {
    const { session, scroller, grow, atEnd } = await following();
    scroller.scrollTop = 0;
    await click(await button(session, 'Scroll to latest'));
    await atEnd();
    await grow();
    await atEnd();
    expect(buttonsNamed(session, 'Scroll to latest').length).to.equal(0);
  });

  it('resumes on sending', async () => {
    const { session, scroller, gap } = await following();
    scroller.scrollTop = 0;
    await drawn();
    void session.send('Next');
    await shows(session, 'Next');
    await drawn();
    expect(gap()).to.be.below(1);
  });

  it('lifts a question to the top on sending, where it stays until the answer fills the view', async () => {
    const { session, scroller, finish, gap } = await following();
    await finish();
    session.agent = async function* () {
      yield { type: 'text-delta', text: 'Short.' };
    };
    await session.send('Next');
    await shows(session, 'Short.');
    await drawn();
    const top = () =>
      deepAll(session, '.bubble').at(-1).getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    expect(top()).to.be.within(0, 24);
    session.store.apply({ type: 'text-delta', text: `${'More.\n\n'.repeat(30)}The end` });
    await shows(session, 'The end');
    await drawn();
    expect([top() < 0, gap() < 1]).to.eql([true, true]);
  });

  it('lifts a question also when the thread is just as tall as the view', async () => {
    const { session, scroller, finish } = await following();
    await finish();
    session.agent = async function* () {
      yield { type: 'text-delta', text: 'Short.' };
    };
    const thread = scroller.firstElementChild;
    Object.assign(thread.style, { boxSizing: 'border-box', height: `${scroller.clientHeight}px` });
    await session.send('Next');
    await shows(session, 'Short.');
    expect(deep(session, '.lifted')).to.exist;
  });

  // Plain events, since desktop Firefox and WebKit cannot construct a Touch, and WebKit scrolls by a made-up WheelEvent.
  const touch = (type, clientY) => Object.assign(new Event(type), { touches: [{ clientY }] });
  const gestures = {
    wheel: () => [Object.assign(new Event('wheel'), { deltaY: -1 })],
    finger: () => [touch('touchstart', 100), touch('touchmove', 103)],
  };
  for (const [name, eventsFor] of Object.entries(gestures)) {
    it(`ends as soon as the ${name} starts to scroll up`, async () => {
      const { scroller, staysPut } = await following();
      for (const event of eventsFor()) scroller.dispatchEvent(event);
      await staysPut();
    });
  }

  it('holds through a click on text', async () => {
    const { session, grow, gap } = await following();
    await click(deep(session, '.text p:last-of-type'));
    await grow();
    expect(gap()).to.be.below(1);
  });

  it('holds after an approval is given with the mouse', async () => {
    const { session, write, finish, gap } = await following();
    write(agUi.call('c', 'mail', MAIL));
    await finish(agUi.ask('c'));
    await click(await button(session, 'Approve'));
    session.store.apply({ type: 'text-delta', text: `${'More.\n\n'.repeat(30)}The end` });
    await shows(session, 'The end');
    await drawn();
    expect(gap()).to.be.below(1);
  });

  it("keeps the reader's selection and place while text arrives", async () => {
    const { session, staysPut, finish } = await following();
    const { x, y } = deep(session, '.text p:nth-last-of-type(3)').getBoundingClientRect();
    await sendMouse({ type: 'move', position: [Math.round(x + 1), Math.round(y + 8)] });
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'move', position: [Math.round(x + 90), Math.round(y + 8)] });
    await sendMouse({ type: 'up' });
    const selected = String(getSelection());
    await staysPut();
    await finish();
    expect(String(getSelection())).to.equal(selected).and.include('A para');
    getSelection().removeAllRanges();
  });

  it("keeps the reader's place when the chat is moved", async () => {
    const { page, session, scroller, staysPut } = await following();
    scroller.scrollTop = 120;
    await drawn();
    page.append(session);
    await staysPut();
    expect(scroller.scrollTop).to.equal(120);
  });
});
