import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { keyOf } from '../../../src/core/store/records.js';
import { viewStateOf } from '../../../src/session/view-state.js';
import { button, deep, deepAll, deepFocus, deepText, drawn, eventually } from '../../support/dom.js';
import { click, running } from '../../support/page.js';

const CALLS = 2000;
const MAX_NODES = 5000;

const nodesIn = (node) =>
  [...node.childNodes, ...(node.shadowRoot?.childNodes ?? [])].reduce((sum, child) => sum + nodesIn(child), 1);

const start = (n, fields) => ({
  type: 'tool-input',
  toolCallId: `c${n}`,
  name: 'look_up',
  input: { query: `part ${n}.` },
  ...fields,
});
const result = (n) => ({ type: 'tool-result', toolCallId: `c${n}`, output: `Found ${n}.` });
const SHAPES = {
  'in a row': (n) => [start(n), result(n)],
  'with text between them': (n) => [{ type: 'text-delta', text: `Now **step** ${n}.` }, start(n), result(n)],
  'that failed': (n) => [start(n), { type: 'tool-error', toolCallId: `c${n}`, error: 'No such part' }],
  'in a message each': (n) => [start(n, { messageId: `m${n}` }), result(n)],
};

/** A live run, and the way to add calls to it. */
async function longRun(shape, count = CALLS) {
  const chat = await running();
  let next = 0;
  const add = async (calls) => {
    for (const end = next + calls; next < end; next++) shape(next).forEach(chat.session.store.apply);
    await drawn();
  };
  await add(count);
  const stream = deep(chat.session, 'agent-stream');
  if (count > 120 && chat.session.store.getSnapshot().turn.length === 1)
    await eventually(() => deep(stream, '.long-run'));
  await drawn();
  return { ...chat, add, stream, scroller: deep(stream, '.scroller') };
}

const cardOf = (root, n) => deepAll(root, 'tool-call-card').find(({ call }) => call.id === `c${n}`);

function isInView(element, scroller) {
  const [box, view] = [element?.getBoundingClientRect(), scroller.getBoundingClientRect()];
  return box?.height > 0 && box.bottom > view.top && box.top < view.bottom;
}
const cardsInView = ({ stream, scroller }) =>
  deepAll(stream, 'tool-call-card').filter((card) => isInView(card, scroller));

async function scrollTo({ scroller }, top) {
  scroller.scrollTop = top;
  await drawn();
  await drawn();
}

async function find({ stream }, text) {
  await click(await button(stream, 'Find in conversation'));
  await sendKeys({ type: text });
  await eventually(() => deep(stream, '.search [role=status]').textContent === '1 of 1');
}

for (const [name, shape] of Object.entries(SHAPES)) {
  describe(`2,000 calls ${name}`, () => {
    it('keep under 5,000 nodes wherever the reader is, and each can be scrolled to', async () => {
      const run = await longRun(shape);
      const { session, stream, scroller } = run;
      expect(nodesIn(session)).to.be.below(MAX_NODES);
      if (name === 'in a row') await click(await button(stream, 'Used 2,000 tools'));
      else await eventually(() => isInView(cardOf(stream, CALLS - 1), scroller));
      for (const share of [0.7, 0.3, 0]) {
        await scrollTo(run, scroller.scrollHeight * share);
        const numbers = cardsInView(run).map(({ call }) => Number(call.id.slice(1)));
        expect(numbers.length).to.be.above(1);
        expect(numbers).to.eql(numbers.map((_, at) => numbers[0] + at));
        expect(numbers[0]).to.be.closeTo(CALLS * share, share && 300);
        expect(nodesIn(session)).to.be.below(MAX_NODES);
      }
    });

    it('show an approval that waits among them', async () => {
      const { session, stream, scroller } = await longRun((n) => (n === 700 ? shape(n).slice(0, -1) : shape(n)));
      session.store.apply({ type: 'approval-request', toolCallId: 'c700', approval: { id: 'ask' } });
      await button(stream, 'Approve');
      await eventually(() => isInView(cardOf(stream, 700), scroller));
      expect(nodesIn(session)).to.be.below(MAX_NODES);
    });

    it('are found by the search', async () => {
      const run = await longRun(shape);
      await find(run, 'part 345.');
      await eventually(() => isInView(cardOf(run.stream, 345), run.scroller));
      await eventually(() => CSS.highlights.get('agent-current-match')?.size);
      expect(nodesIn(run.session)).to.be.below(MAX_NODES);
    });

    it('are reached by a link to one', async () => {
      const { session, stream, scroller } = await longRun(shape);
      viewStateOf(session.store).reveal(keyOf(session.store.getPart('tool', 'c900')));
      await eventually(() => deepFocus().getRootNode().host?.call?.id === 'c900');
      await drawn();
      expect(isInView(cardOf(stream, 900), scroller)).to.equal(true);
    });
  });
}

describe('a long run', () => {
  const shape = SHAPES['with text between them'];

  it('has its text found by the search', async () => {
    const run = await longRun(shape);
    await find(run, 'step 1234.');
    const [range] = await eventually(
      () => CSS.highlights.get('agent-current-match')?.size && CSS.highlights.get('agent-current-match'),
    );
    expect(deepText(range.commonAncestorContainer)).to.equal('Now step 1234.');
    await eventually(() => isInView(range, run.scroller));
  });

  it('of a subagent is found by the search', async () => {
    const run = await longRun(() => [start('task', { name: 'task' })], 1);
    for (let n = 0; n < CALLS; n++)
      for (const event of shape(n)) run.session.store.apply({ ...event, within: ['ctask'] });
    await find(run, 'part 345.');
    await eventually(() => isInView(cardOf(run.stream, 345), run.scroller));
    expect(nodesIn(run.session)).to.be.below(MAX_NODES);
  });

  it('is followed as it grows past the size that is drawn whole', async () => {
    const { add, stream, scroller } = await longRun(shape, 115);
    for (let n = 115; n < 135; n++) {
      await add(1);
      await eventually(() => isInView(cardOf(stream, n), scroller));
    }
    expect(deepAll(stream, 'tool-call-card').length).to.be.below(40);
  });

  it("keeps the reader's place and focus as it grows past that size", async () => {
    const run = await longRun(shape, 115);
    await scrollTo(run, run.scroller.scrollHeight / 2);
    const { call } = cardsInView(run)[1];
    const card = () => cardOf(run.stream, call.id.slice(1));
    deep(card(), '.head').focus();
    const { top } = card().getBoundingClientRect();
    for (let step = 0; step < 5; step++) await run.add(4);
    await eventually(() => deep(run.stream, '.long-run'));
    await run.add(500);
    expect(card().getBoundingClientRect().top).to.be.closeTo(top, 2);
    expect(deepFocus() === deep(card(), '.head')).to.equal(true);
  });

  it('moves by just as much as the reader scrolls up', async () => {
    const run = await longRun(shape);
    for (let step = 0; step < 20; step++) {
      const [card] = cardsInView(run);
      const { top } = card.getBoundingClientRect();
      await scrollTo(run, run.scroller.scrollTop - 300);
      expect(card.getBoundingClientRect().top).to.be.closeTo(top + 300, 2);
    }
  });
});
