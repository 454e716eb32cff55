import { expect, fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { keyOf } from '../../../src/core/store/records.js';
import { viewStateOf } from '../../../src/session/view-state.js';
import { openReply } from '../../support/backend.js';
import { button, deep, deepAll, deepFocus, deepText, drawn, eventually, shows } from '../../support/dom.js';
import { agUi, MAIL } from '../../support/frames.js';
import { messagesOf, opened, PAGE, pagedStorage, reader, said, settled } from '../../support/long-thread.js';
import { alone, CHAT, click, mount, textsOf, transcript } from '../../support/page.js';

const call = (id, fields) => ({
  type: 'tool',
  id,
  name: 'mail',
  status: 'completed',
  input: MAIL,
  output: id,
  ...fields,
});
const isRun = (numbers) => numbers.length > 1 && numbers.every((number, at) => number === numbers[0] + at);

afterEach(() => scrollTo(0, 0));

describe('a long thread', () => {
  it('is drawn whole while it is short', async () => {
    expect((await opened(messagesOf(120))).rows().length).to.equal(120);
  });

  it('draws few rows in a box that grows with it, though something sticks out of that box', async () => {
    const badge = '<i style="position: absolute; bottom: -8px; width: 9px; height: 20px"></i>';
    const box = await fixture(
      `<div style="position: relative; overflow: auto"><agent-stream></agent-stream>${badge}</div>`,
    );
    box.firstChild.messages = messagesOf(600);
    await settled();
    expect(deepAll(box, '[part~=message]').length).to.be.within(3, 60);
  });

  it('opens 100,000 messages at the end, in few rows and little height, and reaches both ends by key', async () => {
    const { scroller, rows, shown } = await opened(messagesOf(100_000));
    expect(shown().at(-1)).to.equal(99_999);
    expect(rows().length).to.be.below(40);
    expect(scroller.scrollHeight).to.be.below(5e6);
    scroller.focus();
    await sendKeys({ press: 'Home' });
    await settled();
    expect([scroller.scrollTop, shown()[0], isRun(shown())]).to.eql([0, 0, true]);
    await sendKeys({ press: 'End' });
    await settled();
    expect([shown().at(-1), isRun(shown())]).to.eql([99_999, true]);
  });

  for (const [name, markup] of [
    ['the stream', CHAT],
    ['the page', PAGE],
  ]) {
    describe(`where ${name} scrolls`, () => {
      it('shows the messages that the scrollbar points at, and moves by just what the reader scrolls', async () => {
        const { scroller, rows, shown, inView, topOf, scrollTo } = await opened(messagesOf(2000), markup);
        await scrollTo(scroller.scrollHeight / 2);
        expect(shown()[0]).to.be.within(950, 1050);
        for (const step of [...Array(8).fill(-330), ...Array(5).fill(330)]) {
          const row = inView().at(step < 0 ? 0 : -1);
          const [top, offset] = [topOf(row), scroller.scrollTop + step];
          await scrollTo(offset);
          expect(topOf(row)).to.be.closeTo(top - step, 1);
          expect(scroller.scrollTop, 'a fling goes on').to.be.closeTo(offset, 1);
          expect([isRun(shown()), rows().length < 50]).to.eql([true, true]);
        }
        await scrollTo(0);
        expect([shown()[0], isRun(shown())]).to.eql([0, true]);
      });

      for (const count of [60, 2000]) {
        it(`holds the reader's place among ${count} when content above grows or the width changes`, async () => {
          const long = said(
            31,
            `Message 31.${'\n\nA paragraph of enough words to wrap in a narrow view of the thread.'.repeat(60)}`,
          );
          const { page, session, scroller, rows, numberOf, topOf, scrollTo } = await opened(
            messagesOf(count, { 31: long }),
            markup,
          );
          await scrollTo(0);
          const find = (number) => rows().find((row) => numberOf(row) === number);
          while (!find(31)) await scrollTo(scroller.scrollTop + 1000);
          const lines = find(31).querySelectorAll('p');
          await scrollTo(scroller.scrollTop + topOf(lines[10]));
          for (const change of [
            () => (find(30).style.height = '300px'),
            () => (lines[2].style.height = '500px'),
            () => (lines[2].style.height = ''),
            () => (page.style.width = '340px'),
            () => (page.style.width = ''),
            () => session.store.apply({ type: 'text-delta', text: 'More.\n\n'.repeat(30) }),
          ]) {
            change();
            await settled();
            expect(topOf(lines[10]), String(change)).to.be.closeTo(0, 1.5);
          }
        });
      }

      it('follows an answer after sending, until the reader scrolls up', async () => {
        const live = openReply(...agUi.start);
        const { session, scroller, topOf, scrollTo } = await opened(messagesOf(2000), markup, live);
        await scrollTo(5000);
        void session.send('Next');
        const grow = async (word) => {
          live.write(...agUi.text(`${'Line.\n\n'.repeat(40)}${word}\n\n`));
          await shows(session, word);
          await settled();
          return topOf(deepAll(session, '.text p').at(-1));
        };
        expect(await grow('First')).to.be.within(0, scroller.clientHeight);
        expect(await grow('Second')).to.be.within(0, scroller.clientHeight);
        await scrollTo(scroller.scrollTop - 2);
        expect(await grow('Third')).to.be.above(1000);
        await click(await button(session, 'Scroll to latest'));
        expect(await grow('Fourth')).to.be.within(0, scroller.clientHeight);
      });
    });
  }

  it('leaves the page where it is on opening', async () => {
    const { scroller, shown } = await opened(messagesOf(2000), PAGE);
    expect([scroller.scrollTop, shown()[0], isRun(shown())]).to.eql([0, 0, true]);
  });

  it('draws when it comes out of hiding', async () => {
    const { page, shown } = await opened(messagesOf(2000), `<div hidden>${CHAT}</div>`);
    page.firstElementChild.hidden = false;
    await settled();
    expect([shown().at(-1), isRun(shown())]).to.eql([1999, true]);
  });

  it('keeps focus, a selection and an open card through scrolling away', async () => {
    const messages = messagesOf(1000, { 3: { parts: [call('open')] }, 7: { parts: [call('focused')] } });
    const { session, scroller, rows, numberOf, scrollTo } = await opened(messages);
    await scrollTo(0);
    const heads = () => deepAll(session, '.head');
    await click(heads()[0]);
    const focused = heads()[1];
    focused.focus();
    getSelection().selectAllChildren(
      rows()
        .find((row) => numberOf(row) === 1)
        .querySelector('p'),
    );
    // WebKit scrolls to a new focus a frame later.
    await settled();
    await scrollTo(scroller.scrollHeight / 2);
    expect([heads().length, deepFocus() === focused, String(getSelection()).trim()]).to.eql([1, true, 'Message 1.']);
    await scrollTo(0);
    expect(heads().map((head) => head.ariaExpanded)).to.eql(['true', 'false']);
    getSelection().removeAllRanges();
  });

  it('keeps a half-edited approval through scrolling away', async () => {
    const waiting = call('c', {
      status: 'waiting_confirmation',
      output: undefined,
      approval: { id: 'c', editable: true },
    });
    const messages = messagesOf(1000).concat(messagesOf(300).map((_, at) => ({ ...said(1001), id: `x${at}` })));
    messages[999].parts = [waiting];
    const { session, scroller, scrollTo } = await opened(messages);
    viewStateOf(session.store).reveal(keyOf(session.store.getPart('tool', 'c')));
    await click(await button(session, 'Edit'));
    const field = () => deep(deep(session, 'tool-call-card'), 'input, textarea');
    field().select();
    await sendKeys({ type: 'half' });
    scroller.focus();
    await scrollTo(0);
    viewStateOf(session.store).reveal(keyOf(session.store.getPart('tool', 'c')));
    await settled();
    expect(field().value).to.equal('half');
  });

  it('brings a far card into view when it is revealed', async () => {
    const { session, topOf } = await opened(
      messagesOf(5000, { 1501: { parts: ['a', 'b', 'c'].map((id) => call(id)) } }),
    );
    viewStateOf(session.store).reveal(keyOf(session.store.getPart('tool', 'b')));
    await settled();
    expect(deepFocus().getRootNode().host.call.id).to.equal('b');
    expect(topOf(deepFocus())).to.be.within(0, 400);
  });

  it('loads earlier pages near the top, with no jump', async () => {
    const waiting = [];
    const storage = pagedStorage(messagesOf(300), () => new Promise((resolve) => waiting.push(resolve)));
    const { session } = await mount(CHAT);
    session.storage = storage;
    await shows(session, 'Message 299.');
    await settled();
    const { inView, topOf, numberOf, scrollTo, shown } = reader(session);
    expect(waiting.length).to.equal(0);
    for (const first of [200, 100]) {
      await scrollTo(0);
      const [row] = inView();
      const top = topOf(row);
      (await eventually(() => waiting[(200 - first) / 100]))();
      await eventually(() => session.store.getSnapshot().messages.length === 400 - first);
      await settled();
      expect(numberOf(row)).to.equal(first);
      expect(topOf(row)).to.be.closeTo(top, 1);
    }
    await scrollTo(0);
    expect([shown()[0], waiting.length]).to.eql([0, 2]);
  });

  it("shows a host's own messages, even when their ids repeat", async () => {
    const messages = messagesOf(500).map((message) => ({ ...message, id: 'same' }));
    const stream = await alone('agent-stream', { style: 'height: 400px', messages });
    stream.messages = [...messages, { ...said(500), id: 'same' }];
    await settled();
    const { shown } = reader(stream);
    expect([shown().at(-1), isRun(shown())]).to.eql([500, true]);
  });
});

describe('a long side list', () => {
  it('task-panel draws only the tasks near the view, with their calls', async () => {
    const { session } = await mount(
      '<agent-session><task-panel style="height: 400px; overflow: auto"></task-panel></agent-session>',
    );
    const partsAt = (index) => [
      { type: 'task', id: `t${index}`, title: 'T', status: 'completed', steps: [], toolCallIds: ['c'], error: '!' },
      call('c', { name: `item${index}` }),
    ];
    const messages = Array.from({ length: 2000 }, (_, index) => ({ ...said(2 * index + 1), parts: partsAt(index) }));
    session.restore(transcript(...messages));
    await settled();
    const links = textsOf(session, '[part=call] bdi');
    expect([links.length < 40, links[1], links.at(-1)]).to.eql([true, 'Item1', 'Item1999']);
  });

  it('agent-sources reads each address once, however many sources follow', async () => {
    const sources = Array.from({ length: 10_000 }, (_, index) => ({ url: `https://example.com/${index}` }));
    const list = await alone('agent-sources', { style: 'height: 400px; overflow: auto', sources });
    const { canParse } = URL;
    let count = 0;
    URL.canParse = (...given) => (count++, canParse(...given));
    list.sources = [...sources, { url: 'https://example.com/new' }];
    await drawn();
    URL.canParse = canParse;
    expect([count < 500, deepAll(list, 'li')[0].ariaSetSize]).to.eql([true, '10001']);
  });

  const lists = {
    'tool-call-list': (index) => call(`c${index}`, { name: `item${index}end` }),
    'agent-sources': (index) => ({ url: `https://example.com/${index}`, title: `Item${index}end` }),
  };
  for (const [tag, item] of Object.entries(lists)) {
    it(`${tag} draws only what is near the view`, async () => {
      const items = Array.from({ length: 20_000 }, (_, index) => item(index));
      const list = await alone(tag, { style: 'height: 400px; overflow: auto', calls: items, sources: items });
      const middle = () => deepAll(list, 'li').find((row) => row.getBoundingClientRect().bottom > 200);
      expect(Number(middle().ariaPosInSet)).to.be.within(2, 8);
      list.scrollTop = list.scrollHeight / 2;
      await drawn();
      const { ariaPosInSet, ariaSetSize } = middle();
      expect(Number(ariaPosInSet)).to.be.within(9900, 10_100);
      expect(deepText(middle())).to.match(new RegExp(`item ?${ariaPosInSet - 1} ?end`, 'i'));
      expect([ariaSetSize, deepAll(list, 'li').length < 70]).to.eql(['20000', true]);
    });
  }
});
