import { expect } from '@open-wc/testing';
import { keyOf } from '../../../src/entries/core.js';
import { viewStateOf } from '../../../src/session/view-state.js';
import {
  button,
  buttonsNamed,
  deep,
  deepAll,
  deepFocus,
  deepText,
  drawn,
  eventually,
  shows,
} from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { alone, assistant, click, openEverything, running, textsOf } from '../../support/page.js';

const call = (name, fields) => ({ type: 'tool', id: 'c', name, input: {}, status: 'completed', ...fields });
const PIXEL = 'R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==';
const HITS =
  '引用：1\r\n标题：Lit\r\nurl：https://lit.example/a\r\n摘要：<b>Small</b>\r\n\r\n引用：2\r\n标题：Bad\r\nURL：javascript:x()';

async function opened(output, name = 'lookup', renderers = undefined) {
  const card = await alone('tool-call-card', { call: call(name, { output }), renderers });
  await openEverything(card);
  return card;
}

describe('the default view', () => {
  it('is a tree that folds, with long numbers exact', async () => {
    const card = await opened('{"user":{"id":12345678901234567890,"name":"Ann"}}');
    expect(textsOf(card, 'li li')).to.eql(['id: 12345678901234567890', 'name: Ann']);
    await click(deep(card, 'li > button'));
    expect(deepText(card)).to.not.include('Ann');
  });

  it('is a table for rows', async () => {
    const card = await opened({ rows: [{ a: 1 }, { constructor: 'x', a: null }] });
    expect([textsOf(card, 'th'), textsOf(card, 'td')]).to.eql([
      ['a', 'constructor'],
      ['1', '', 'null', 'x'],
    ]);
  });

  it('shows images that need no request, and asks for others', async () => {
    const src = `data:image/gif;base64,${PIXEL}`;
    const card = await opened([src, { type: 'image', source: { media_type: 'image/gif', data: PIXEL } }]);
    expect(deepAll(card, 'img').map((image) => image.src)).to.eql([src, src]);
    const remote = await opened(`${location.origin}/a.png`);
    expect([deepAll(remote, 'img').length, buttonsNamed(remote, 'Load image').length]).to.eql([0, 1]);
  });

  const many = (make) => Array.from({ length: 5000 }, (_, index) => make(`item ${index} of this list`));
  const large = {
    tree: [many((text) => ({ text, more: [1] }))],
    table: [many((text) => ({ text }))],
    'search view': [many((title) => ({ title, url: '/a' })), 'web_search'],
  };
  for (const [name, [output, tool]] of Object.entries(large)) {
    it(`draws a large ${name} in pages, and all of it on request`, async () => {
      const card = await opened(output, tool);
      const count = () => deepText(card).split('item ').length - 1;
      const first = count();
      expect(first).to.be.within(100, 500);
      await click(await button(card, 'Show more'));
      expect(count()).to.be.within(first * 1.8, first * 2.1);
      await click(await button(card, 'Show all'));
      expect([count(), buttonsNamed(card, 'Show all')]).to.eql([5000, []]);
    });
  }

  it('shows input as it streams, with the cursor on its last value', async () => {
    const card = await alone('tool-call-card', {
      call: call('x', { status: 'streaming', input: { a: 1, b: ['he'] } }),
    });
    await openEverything(card);
    expect(textsOf(card, '[data-cursor]')).to.eql(['he']);
  });
});

describe('built-in views', () => {
  it('show search results, as text and with safe links only', async () => {
    const card = await alone('tool-call-card', { call: call('web_search', { output: HITS }) });
    expect(deepAll(card, '.hit')).to.eql([]);
    await click(deep(card, '.head'));
    expect(deepAll(card, 'a').map(({ href }) => href)).to.eql(['https://lit.example/a']);
    expect(textsOf(card, '.hit').map((text) => text.replace(/\s+/g, ' '))).to.eql([
      '[1] Lit lit.example <b>Small</b>',
      '[2] Bad javascript:x()',
    ]);
  });

  it('fall back for a search result that they cannot read', async () => {
    expect(textsOf(await opened('Rate limited', 'web_search'), '[aria-label=Result]')).to.eql(['Rate limited']);
  });

  it("can be mapped to other names, and give way to the host's renderer", async () => {
    const own = (_, { container }) => (container.textContent = 'Mine');
    const hits = async (...given) => deepAll(await opened(HITS, ...given), '.hit').length;
    expect(await hits('find_pages', { find_pages: 'web_search' })).to.equal(2);
    expect(await hits('web_search', { web_search: 'default' })).to.equal(0);
    await shows(await opened(HITS, 'web_search', { web_search: own }), 'Mine');
  });

  it('show a mail field by field, and then its result', async () => {
    const { session, write } = await running();
    const args = (delta) => [{ type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta }];
    write([{ type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'send_mail' }], args('{"to":"a@ex'));
    await eventually(() => textsOf(session, 'dd [data-cursor]').join() === 'a@ex');
    write(args('ample.com","subject":"Hi","bcc":["b","c"],"body":"Dear'));
    await eventually(() => textsOf(session, 'dd [data-cursor]').join() === 'Dear');
    expect(textsOf(session, 'dt, dd').join('|')).to.equal('To|a@example.com|Subject|Hi|bcc|b, c|Body|Dear');
    write(args('"}'), agUi.result('c', 'Delivered'));
    await shows(session, 'Delivered');
    expect(deepAll(session, '[data-cursor]')).to.eql([]);
  });

  it('label a mail that waits, and keep it folded once it is answered', async () => {
    const mail = (status) => call('send_mail', { status, input: { to: 'a', cc: 'b' }, approval: { id: 'c' } });
    expect(textsOf(await alone('tool-call-card', { call: mail('waiting_confirmation') }), 'dt')).to.eql(['To', 'cc']);
    expect(deep(await alone('tool-call-card', { call: mail('completed') }), '.head').ariaExpanded).to.equal('false');
  });
});

describe('a narrow approval', () => {
  for (const dir of ['ltr', 'rtl']) {
    it(`has a short value beside its label and a long one below, in ${dir}`, async () => {
      const input = { seats: 2, note: 'A long note. '.repeat(9) };
      const waiting = call('book', { status: 'waiting_confirmation', input, approval: { id: 'c' } });
      const card = await alone('tool-call-card', { call: waiting, dir, style: 'width: 340px' });
      const [seats, two, note, text] = deepAll(card, 'dt, dd > div').map((box) => box.getBoundingClientRect());
      expect(two.top).to.equal(seats.top);
      expect(dir === 'rtl' ? seats.left - two.right : two.left - seats.right).to.be.closeTo(0, 1);
      expect(two.width < 20).to.equal(dir === 'rtl');
      expect(text.top).to.be.at.least(note.bottom);
    });
  }
});

describe('calls in a row', () => {
  const calls = (...statuses) => [assistant(statuses.map((status, id) => call('x', { id: `c${id}`, status })))];
  const visible = (stream) => deepAll(stream, 'tool-call-card').map((card) => card.checkVisibility());
  const done = 'completed';

  it('fold from three, and never a failed or waiting one', async () => {
    const messages = calls(done, done, 'failed', done, done, done, 'waiting_confirmation');
    const stream = await alone('agent-stream', { messages });
    const cards = deepAll(stream, 'tool-call-card');
    expect(visible(stream)).to.eql([true, true, true, false, false, false, true]);
    await click(await button(stream, 'Used 3 tools'));
    expect(cards.every((card) => card.checkVisibility())).to.equal(true);
  });

  it('unfold for a link to one of them', async () => {
    const { session, write } = await running();
    write(...['a', 'b', 'c'].map((id) => [...agUi.call(id, 'x', {}), ...agUi.result(id, 'ok')]));
    await button(session, 'Used 3 tools');
    viewStateOf(session.store).reveal(keyOf(session.store.getPart('tool', 'b')));
    await eventually(() => deepFocus() === deepAll(session, '.head')[1]);
    expect(visible(session)).to.eql([true, true, true]);
  });

  it('stay in view while the reader uses one', async () => {
    const { session, write } = await running();
    const finished = (id) => [...agUi.call(id, 'x', {}), ...agUi.result(id, 'ok')];
    write(finished('a'), finished('b'));
    await click(await eventually(() => deep(session, '.head')));
    write(finished('c'));
    await button(session, 'Used 3 tools');
    await drawn();
    expect(visible(session)).to.eql([true, true, true]);
  });
});
