import { expect } from '@open-wc/testing';
import { AgentStore } from '../../../src/core/store/whole-store.js';
import { backend, textIn } from '../../support/backend.js';
import { deepText, drawn, eventually, shows } from '../../support/dom.js';
import { agUi, MAIL } from '../../support/frames.js';
import { answer, mount, record, running } from '../../support/page.js';

const SESSION = '<agent-session src="/agent"><agent-stream></agent-stream></agent-session>';

describe('agent-session', () => {
  it('sends its headers, body, credentials, state and thread id through its fetch', async () => {
    const markup = '<agent-session src="/agent" credentials="include" thread-id="t-1"></agent-session>';
    const { session, requests } = await mount(markup, answer(), answer());
    let token = 0;
    Object.assign(session, { headers: async () => ({ 'x-token': `${++token}` }), body: { a: 1 }, state: { n: 2 } });
    await session.send('One');
    await session.send('Two');
    expect(requests.map(({ init }) => new Headers(init.headers).get('x-token'))).to.eql(['1', '2']);
    expect(String(requests[0].url)).to.match(/\/agent$/);
    expect(requests[0].init.credentials).to.equal('include');
    expect(requests[0].body).to.deep.include({ threadId: 't-1', forwardedProps: { a: 1 }, state: { n: 2 } });
  });

  it('gives a fresh store the thread id, state and limits that were set before it', async () => {
    const { session } = await mount('<agent-session src="/agent" thread-id="t-1"></agent-session>');
    Object.assign(session, { state: { n: 2 }, limits: { toolRounds: 3 }, store: new AgentStore() });
    await session.updateComplete;
    expect([session.threadId, session.state, session.limits.toolRounds]).to.eql(['t-1', { n: 2 }, 3]);
  });

  it('takes a number for a thread id', async () => {
    const { session } = await mount(SESSION);
    for (const id of [42, 0]) expect(Object.assign(session, { threadId: id }).threadId).to.equal(`${id}`);
    await session.threads.open(7);
    expect(session.threadId).to.equal('7');
  });

  it("shows the agent's state", async () => {
    const { session } = await mount(SESSION, answer([{ type: 'STATE_SNAPSHOT', snapshot: { city: 'Oslo' } }]));
    await session.send('Go');
    expect(session.state).to.eql({ city: 'Oslo' });
  });

  it('runs an agent function in place of src', async () => {
    const { session, requests } = await mount(SESSION);
    session.agent = async function* () {
      yield { type: 'text-delta', text: 'From the page' };
    };
    expect(await session.send('Go')).to.eql({ status: 'completed' });
    await shows(session, 'From the page');
    expect(requests).to.eql([]);
  });

  it('switches conversation with thread-id, ending the run, and switches back', async () => {
    const { session, write, ended } = await running(SESSION.replace('src', 'thread-id="a" src'));
    write(agUi.text('In a'));
    await shows(session, 'In a');
    session.setAttribute('thread-id', 'b');
    write(agUi.text(' late'));
    expect((await ended).status).to.equal('interrupted');
    await drawn();
    expect(deepText(session).trim()).to.equal('');
    session.threadId = 'a';
    await shows(session, 'In a');
    expect(textIn(session.getTranscript().messages)).to.equal('In a');
  });

  it('reports status and the end of a run to the page, and fires no asking event for a method', async () => {
    const { page, session } = await mount(SESSION, answer(agUi.text('Hi')), new Response('No', { status: 500 }));
    const [changes, ends] = [record(page, 'agent-status-change'), record(page, 'agent-run-end')];
    const asks = ['agent-send', 'agent-stop', 'agent-retry'].map((type) => record(page, type));
    await session.send('One');
    await session.send('Two');
    expect(session.error.httpStatus).to.equal(500);
    void session.retry();
    session.stop();
    expect(changes.map(({ status }) => status).join()).to.equal(
      'submitted,streaming,idle,submitted,error,submitted,idle',
    );
    expect(ends.map(({ status }) => status)).to.eql(['completed', 'failed', 'interrupted']);
    expect(asks.flat()).to.eql([]);
  });

  it('fires no agent-approval for respond', async () => {
    const { page, session, write, finish } = await running(SESSION, answer(agUi.result('c', 'sent')));
    const asks = record(page, 'agent-approval');
    write(agUi.call('c', 'mail', MAIL));
    await finish(agUi.ask('c'));
    expect(session.status).to.equal('waiting_confirmation');
    expect(await session.respond('c', { approved: true })).to.eql({ status: 'completed' });
    expect(asks).to.eql([]);
  });

  it('keeps its run when it is moved, even a frame later', async () => {
    const { page, session, write, finish, ended } = await running(SESSION);
    session.remove();
    await drawn();
    page.append(session);
    write(agUi.text('Still here'));
    await shows(session, 'Still here');
    await finish();
    expect((await ended).status).to.equal('completed');
  });

  it('stops its run when it is removed, and works again when it comes back', async () => {
    const { page, session, requests, ended } = await running(SESSION, answer(agUi.text('Back', 'm2')));
    session.remove();
    expect((await ended).status).to.equal('interrupted');
    expect(requests[0].init.signal.aborted).to.equal(true);
    page.append(session);
    const changes = record(page, 'agent-status-change');
    await session.send('Again');
    await shows(session, 'Back');
    expect(changes.at(-1)).to.eql({ status: 'idle', previous: 'streaming' });
  });

  describe('with properties set before it is defined', () => {
    // An element of a template's document is upgraded only when it joins the page.
    async function upgraded(properties) {
      const { page } = await mount(SESSION);
      const template = Object.assign(document.createElement('template'), { innerHTML: SESSION });
      const session = Object.assign(template.content.firstElementChild, properties);
      return () => page.appendChild(session);
    }

    it('uses them from the moment it is upgraded', async () => {
      const { fetch, requests } = backend(answer(agUi.text('Early')));
      const store = new AgentStore();
      const session = (await upgraded({ fetch, state: { n: 1 }, threadId: 'early', body: { a: 1 }, store }))();
      expect(session.store === store).to.equal(true);
      expect(await session.send('Go')).to.eql({ status: 'completed' });
      expect(requests[0].body).to.deep.include({ state: { n: 1 }, threadId: 'early', forwardedProps: { a: 1 } });
      await shows(session, 'Early');
    });

    it('lets a later value win', async () => {
      const session = (await upgraded({ body: { a: 1 } }))();
      session.body = { a: 2 };
      await eventually(() => session.hasUpdated);
      expect(session.body).to.eql({ a: 2 });
    });
  });
});
