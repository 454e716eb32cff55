import { expect } from '@open-wc/testing';
import { AgentStore } from '../../../src/core/store/whole-store.js';
import { deepAll, drawn } from '../../support/dom.js';
import { alone, textsOf } from '../../support/page.js';

const delta = (text) => ({ type: 'text-delta', partId: 'text', text });

/** A stream that has drawn the start of an answer. `frame` applies events, and waits for the end of the next frame. */
async function started(first) {
  const store = new AgentStore();
  const stream = await alone('agent-stream', { store });
  const frame = (...events) => {
    events.forEach(store.apply);
    return new Promise((resolve) => requestAnimationFrame(resolve)).then(() => stream.updateComplete);
  };
  await frame({ type: 'run-start' }, delta(first));
  await drawn();
  return { store, stream, frame };
}

describe('text that grows at the end of a thread', () => {
  it('shows in the next frame without an update of the stream, and outlasts the next update', async () => {
    const { stream, frame } = await started('One');
    let updates = 0;
    stream.addController({ hostUpdate: () => updates++ });
    await frame(delta(' **two'), delta('** three'));
    expect([textsOf(stream, '.markdown'), textsOf(stream, 'strong'), updates]).to.eql([['One two three'], ['two'], 0]);
    const [strong] = deepAll(stream, 'strong');
    stream.strings = { copy: 'Take' };
    await drawn();
    expect([textsOf(stream, '.markdown'), strong.isConnected]).to.eql([['One two three'], true]);
  });

  it('shows whatever else the same frame brings', async () => {
    const { stream, frame } = await started('One');
    await frame(delta(' two'), { type: 'tool-start', toolCallId: 'c', name: 'search' });
    expect([textsOf(stream, '.markdown'), deepAll(stream, 'tool-call-card').length]).to.eql([['One two'], 1]);
  });

  it('ends reasoning at a closing tag in the middle of a delta', async () => {
    const { stream, frame } = await started('<think>Hm');
    await frame(delta(', yes</think>Answer'));
    expect(textsOf(stream, '[part="text"]')).to.eql(['Answer']);
  });

  it('shows in each of two streams on one store', async () => {
    const { store, stream, frame } = await started('One');
    const other = await alone('agent-stream', { store });
    await frame(delta(' two'));
    await frame(delta(' three'));
    await other.updateComplete;
    expect([stream, other].flatMap((one) => textsOf(one, '.markdown'))).to.eql(['One two three', 'One two three']);
  });
});
