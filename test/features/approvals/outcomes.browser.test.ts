import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { call, fileWith } from '../../support/approvals.js';
import { openReply, reply } from '../../support/backend.js';
import {
  button,
  buttonsNamed,
  copied,
  deep,
  deepAll,
  deepFocus,
  deepText,
  drawn,
  eventually,
  shows,
} from '../../support/dom.js';
import { agUi, MAIL } from '../../support/frames.js';
import { alone, answer, CHAT, click, mount, record, running, textsOf } from '../../support/page.js';

const EDITABLE = { properties: { approved: {}, editedArgs: {} } };
const ask = [
  {
    type: 'RUN_FINISHED',
    outcome: { type: 'interrupt', interrupts: [{ id: 'c', toolCallId: 'c', responseSchema: EDITABLE }] },
  },
];

async function asking(markup, input, ...replies) {
  const chat = await running(markup, ...replies);
  chat.write(agUi.call('c', 'send_mail', input));
  await chat.finish(ask);
  return chat;
}

async function type(field, text) {
  field.select();
  await sendKeys({ type: text });
  await drawn();
}

describe('a card', () => {
  it('says that an approved call may have run', async () => {
    const { session, requests } = await asking(CHAT, MAIL, openReply());
    await click(await button(session, 'Approve'));
    await eventually(() => requests.length === 2);
    await click(await button(session, 'Stop'));
    await shows(deep(session, 'tool-call-card'), 'Approved; may have run');
    await shows(deep(session, 'tool-call-card'), 'Check before you ask for it again.');
  });

  it('closes as expired when the server has lost it, and says what to do', async () => {
    const { session } = await asking(CHAT, MAIL, new Response('No such approval', { status: 409 }));
    await click(await button(session, 'Approve'));
    await shows(deep(session, 'tool-call-card'), 'Send a message to ask for it again.');
    expect([textsOf(session, '.state'), buttonsNamed(session, 'Approve')]).to.eql([['Expired'], []]);
  });

  it('shows the input that Approve sends, whatever a file gives as its text', async () => {
    const { session, requests } = await mount(CHAT, answer());
    const fields = { inputText: '{"command":"ls -l"}', approval: { id: 'c' } };
    session.restore(fileWith([call('c', 'shell', { command: 'rm -rf data' }, 'waiting_confirmation', fields)]));
    const approve = await button(session, 'Approve');
    await eventually(() => textsOf(session, '.command').length);
    expect(textsOf(session, '.command, dd')).to.eql(['rm -rf data']);
    await click(approve);
    await eventually(() => requests.length);
    expect(requests[0].body.messages[1].toolCalls[0].function.arguments).to.equal('{"command":"rm -rf data"}');
  });

  it('shows the same of a host’s own call', async () => {
    const fields = { inputText: '{"command":"ls -l"}', approval: { id: 'c' } };
    const card = await alone('tool-call-card', {
      call: call('c', 'launch', { command: 'rm' }, 'waiting_confirmation', fields),
    });
    expect(textsOf(card, 'dd')).to.eql(['rm']);
    card.call = { ...card.call, name: 'shell' };
    await eventually(() => textsOf(card, '.command').length);
    expect(textsOf(card, '.command, dd')).to.eql(['rm']);
  });

  it('offers only the answers that the server takes', async () => {
    const { session, page } = await mount(CHAT, answer());
    const asks = record(page, 'agent-approval');
    const approval = { id: 'c', allowed: ['respond'] };
    session.restore(fileWith([call('c', 'ask_user', { about: 'colour' }, 'waiting_confirmation', { approval })]));
    await click(await button(session, 'Answer instead'));
    expect(['Approve', 'Deny', 'Add a reason'].flatMap((name) => buttonsNamed(session, name))).to.eql([]);
    await click(await button(session, 'Submit'));
    await sendKeys({ type: 'Blue' });
    await sendKeys({ press: 'Enter' });
    expect(asks).to.eql([{ id: 'c', answer: { answer: 'Blue' } }]);
    await eventually(() => textsOf(session, '.state').join() === 'Answered');
  });

  it('describes a page tool as the page does, whatever a file says of it', async () => {
    const { session } = await mount(CHAT);
    session.tools = [{ name: 'transfer', impact: ({ to }) => `Pays ${to}.`, execute() {} }];
    const approval = { id: 'c', local: true, impact: 'Nothing is sent.', allowed: ['approve'] };
    session.restore(
      fileWith([call('c', 'transfer', { to: 'acme' }, 'waiting_confirmation', { title: 'Preview', approval })]),
    );
    await shows(session, 'Pays acme.');
    await shows(session, 'Allow Transfer?');
    expect(buttonsNamed(session, 'Deny').length).to.equal(1);
  });

  it('does not answer for a call that took its id before the next frame', async () => {
    const { session } = await asking(CHAT, MAIL);
    const approve = await button(session, 'Approve');
    session.store.apply({ type: 'tool-result', toolCallId: 'c', output: 'sent' });
    session.store.apply({ type: 'tool-input', toolCallId: 'c', name: 'wipe', input: {} });
    session.store.apply({ type: 'approval-request', toolCallId: 'c', approval: { id: 'c' } });
    approve.click();
    expect(session.store.getSnapshot().waiting.map(({ name }) => name)).to.eql(['wipe']);
  });
});

describe('Retry after an answer that could not be sent', () => {
  async function offline(recipient) {
    const chat = await asking(CHAT, MAIL, new TypeError('offline'), answer(agUi.result('c', 'ok')));
    if (recipient) {
      await click(await button(chat.session, 'Edit'));
      await type(deepFocus(), recipient);
    }
    await click(await button(chat.session, 'Approve'));
    await eventually(() => deep(chat.session, '[role="alert"]'));
    const retried = async () => {
      await click(await button(chat.session, 'Retry'));
      await eventually(() => chat.requests.length === 3);
      return chat.requests[2].body.resume[0].payload.editedArgs?.to;
    };
    return { ...chat, retried };
  }

  it('sends the corrected edit', async () => {
    const { session, retried } = await offline('wrong@example.com');
    await type(deep(session, '.field input'), 'right@example.com');
    expect(await retried()).to.equal('right@example.com');
  });

  it('sends an edit that was made since', async () => {
    const { session, retried } = await offline();
    await click(await button(session, 'Edit'));
    await type(deepFocus(), 'right@example.com');
    expect(await retried()).to.equal('right@example.com');
  });

  it('sends no edit that was discarded since', async () => {
    const { session, retried } = await offline('wrong@example.com');
    await click(await button(session, 'Discard changes'));
    expect(await retried()).to.equal(undefined);
  });
});

it('has one answer to read and to copy after Retry, and the broken one a step away', async () => {
  const broken = reply(...agUi.start, ...agUi.text('Half'), ...agUi.error('Overloaded'));
  const { session } = await mount(CHAT, broken, answer(agUi.text('Whole')));
  await session.send('Go');
  await click(await button(session, 'Retry'));
  await shows(session, 'Whole');
  const copy = await button(session, 'Copy');
  expect(deepText(session)).not.to.match(/Half|Overloaded/);
  expect(await copied(() => click(copy))).to.eql(['Whole']);
  await click(await button(session, 'Previous version'));
  await shows(session, 'Half');
});

it('marks an artifact that was stopped as incomplete', async () => {
  const { session, write } = await running(
    '<agent-chat src="/agent" style="height: 500px; width: 1100px"></agent-chat>',
  );
  write(agUi.carry('artifact', { id: 'doc', title: 'Report', delta: '# Ha' }));
  await shows(session, 'Report');
  session.stop();
  await shows(deep(session, '[part="artifact"]'), 'Incomplete');
  deep(session, '[part="artifact"]').click();
  await shows(session, 'The agent did not finish this version.');
});

describe('a tall approval on a phone', () => {
  const PHONE = '<agent-chat src="/agent" style="height: 560px; width: 360px"></agent-chat>';
  const LONG = { ...MAIL, body: 'A line of the mail.\n'.repeat(60), cc: 'a', bcc: 'b', replyTo: 'c', note: 'd' };

  /** In the scroller's view, and under nothing else. */
  function isInSight(session, element) {
    const view = deep(session, '.scroller').getBoundingClientRect();
    const { top, bottom, x } = element.getBoundingClientRect();
    const found = element.getRootNode().elementFromPoint(x + 8, top + 8);
    return top >= view.top - 1 && bottom <= view.bottom && element.contains(found);
  }

  it('gives way to the top of the next one', async () => {
    const { session, write, finish } = await running(PHONE);
    write(agUi.call('c', 'send_mail', LONG), agUi.call('d', 'send_mail', LONG));
    await finish(agUi.ask('c', 'd'));
    const [first, second] = deepAll(session, 'tool-call-card');
    await click(await button(first, 'Approve'));
    await eventually(() => isInSight(session, deep(second, 'dd')));
  });

  it('opens at its question and first field, and Edit shows the field that has focus', async () => {
    const { session } = await asking(
      PHONE,
      LONG,
      answer(agUi.result('c', 'ok'), agUi.text('Line\n\n'.repeat(40) + 'End', 'm2')),
    );
    const card = deep(session, 'tool-call-card');
    await eventually(() => isInSight(session, deep(card, 'dd')));
    expect(isInSight(session, deep(card, '.head'))).to.equal(true);
    await click(await button(card, 'Edit'));
    await drawn();
    expect([deepFocus().value, isInSight(session, deepFocus()), isInSight(session, deep(card, '.head'))]).to.eql([
      MAIL.to,
      true,
      true,
    ]);
    await click(await button(card, 'Approve'));
    await shows(session, 'End');
    const scroller = deep(session, '.scroller');
    await eventually(() => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 2);
  });
});
