import { expect, fixture } from '@open-wc/testing';
import '../../../src/entries/elements/agent-session.js';
import { backend, reply } from '../../support/backend.js';
import { deep, drawn, eventually } from '../../support/dom.js';
import { agUi, MAIL } from '../../support/frames.js';

const MARKUP = '<agent-session src="/agent"><agent-stream></agent-stream></agent-session>';
const told = (session) => deep(session, '[aria-live]').textContent;

async function answered(...frames) {
  const session = await fixture(MARKUP);
  session.fetch = backend(reply(...agUi.start, ...frames.flat())).fetch;
  await session.send('Go');
  return session;
}

describe('a stream that is defined after events came', () => {
  it('announces a reply and an approval that it missed, once, and nothing that was restored', async () => {
    const restored = await answered(agUi.text('Old news'), agUi.finish);
    restored.restore(restored.getTranscript());
    const replied = await answered(agUi.text('The reply'), agUi.finish);
    const waiting = await answered(agUi.call('c', 'send_mail', MAIL), agUi.ask('c'));
    expect(customElements.get('agent-stream')).to.equal(undefined);

    await import('../../../src/entries/elements/agent-stream.js');
    await eventually(() => told(replied) && told(waiting));
    document.body.lastElementChild.append(replied);
    await drawn();
    expect([told(restored), told(replied)]).to.eql(['', 'The reply']);
    expect(told(waiting).match(/Send mail/g).length).to.equal(1);
  });
});
