import { expect, fixture } from '@open-wc/testing';
import { register } from '../../../src/core/registry/registry.js';
import { AgentStore } from '../../../src/core/store/whole-store.js';
import { backend } from '../../support/backend.js';
import { deep, drawn, eventually, shows } from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { gated } from '../../support/gated.js';
import { answer } from '../../support/page.js';

describe('an agent-session whose code has not loaded', () => {
  let code;
  let unregister;
  beforeEach(() => {
    code = gated(() => import('../../../src/elements/agent-session/service.js'));
    unregister = register({ services: { session: code.loader } });
  });
  afterEach(() => unregister());

  async function mount(inner = '', after = '') {
    const page = await fixture(`<div><agent-session id="s" src="/agent">${inner}</agent-session>${after}</div>`);
    const { fetch, requests } = backend(answer(agUi.text('Hello')));
    await drawn();
    return { page, session: Object.assign(page.firstElementChild, { fetch }), requests };
  }

  it('holds its settings, loads nothing, and says what has to wait', async () => {
    const { session } = await mount('<agent-stream></agent-stream>');
    const store = new AgentStore();
    const given = { store, state: { n: 1 }, limits: { toolRounds: 3 }, toolParts: { plan: 'task' }, threadId: 't' };
    Object.assign(session, given);
    await drawn();
    for (const [name, value] of Object.entries(given)) expect(session[name] === value, name).to.equal(true);
    expect([session.status, session.error, code.loads]).to.eql(['idle', undefined, 0]);
    for (const read of [() => session.threads, () => session.toolbox, () => session.getTranscript()])
      expect(read).to.throw('await element.load()');
    code.release();
    await session.load();
    expect(store.getTranscript()).to.deep.include({ id: 't', state: { n: 1 } });
    expect(store.limits.toolRounds).to.equal(3);
  });

  it('runs calls in order after the load, and connects what is slotted', async () => {
    const { session, requests } = await mount('<agent-stream></agent-stream>');
    const messages = [{ id: 'u', role: 'user', status: 'completed', parts: [{ type: 'text', text: 'Earlier' }] }];
    session.restore({ version: 1, id: 'a', state: {}, messages });
    const result = session.send('Now');
    code.release();
    expect(await result).to.eql({ status: 'completed' });
    expect(requests[0].body.messages.map(({ content }) => content)).to.eql(['Earlier', 'Now']);
    await shows(session, 'Hello');
  });

  it('fails a send when the load fails, and does not send it later', async () => {
    const { session, requests } = await mount();
    const result = session.send('Lost');
    await eventually(() => code.loads);
    code.fail();
    expect((await result).error.code).to.equal('load_failed');
    code.release();
    await session.send('Again');
    expect(requests.map(({ body }) => body.messages.map(({ content }) => content))).to.eql([['Again']]);
  });

  it('is loaded by an element that names it with for', async () => {
    const { page, session } = await mount('', '<agent-composer for="s"></agent-composer>');
    await eventually(() => code.loads);
    code.release();
    await eventually(() => session.store);
    page.lastElementChild.value = 'Hi';
    await drawn();
    deep(page, '[part=button]').click();
    await eventually(() => session.getTranscript().messages.length === 2);
  });
});
