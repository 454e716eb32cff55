import { expect } from '@open-wc/testing';
import { openReply } from '../../support/backend.js';
import { button, deep, deepText, eventually, shows } from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { answer, CHAT, click, mount, running } from '../../support/page.js';

describe('a run that gets nowhere', () => {
  it('says that the stream has stalled, until more arrives', async () => {
    const { session, write, finish } = await running();
    session.limits = { stallNotice: 10 };
    write(agUi.text('One'));
    const line = await eventually(() => deep(session, '[role=status] [part=notice]'));
    expect(deepText(line)).to.include('stalled');
    session.limits = undefined;
    write(agUi.text(' two'));
    await eventually(() => !deep(session, '[part=notice]'));
    await finish();
  });

  it('says that it is reconnecting', async () => {
    const first = openReply();
    const { session } = await mount(CHAT);
    session.fetch = async (_url, { method }) => (method === 'GET' ? openReply() : first).response;
    void session.send('Go');
    first.writeRaw(`id: 1\ndata: ${JSON.stringify(agUi.text('One')[0])}\n\n`);
    first.close();
    await shows(session, 'Reconnecting…');
    await click(await button(session, 'Stop'));
    expect([session.status, deep(session, '[part=notice]')]).to.eql(['idle', undefined]);
  });

  it('shows Retry-After, and counts down instead of sending', async () => {
    const busy = new Response('Slow down.', { status: 429, headers: { 'Retry-After': '90' } });
    const { session, requests } = await mount(CHAT, busy);
    await session.send('Go');
    const alert = await eventually(() => deep(session, '[role=alert]'));
    expect(alert.textContent).to.equal('Slow down. The server asks you to wait 1m 30s before you retry.');
    await click(await button(session, 'Retry'));
    const line = await eventually(() => deep(session, '[part=notice]'));
    expect(deepText(line)).to.match(/as the server asked…\s+1m \d+s/);
    expect(requests).to.have.length(1);
    session.stop();
  });
});

describe('page tools in a session', () => {
  it('run after Approve, with the settings of its attributes', async () => {
    const markup = '<agent-chat src="/agent" history="NEW" max-tokens="" style="height: 500px"></agent-chat>';
    const { session, requests } = await mount(markup, answer(agUi.call('c1', 'dim', {})), answer(agUi.text('Dimmed')));
    session.tools = [{ name: 'dim', needsApproval: true, impact: 'The page goes dark.', execute: () => 'dark' }];
    await session.send('Go');
    await shows(session, 'The page goes dark.');
    await click(await button(session, 'Approve'));
    await shows(session, 'Dimmed');
    expect(requests[1].body.messages.map(({ role, content }) => [role, content])).to.eql([['tool', 'dark']]);
  });
});
