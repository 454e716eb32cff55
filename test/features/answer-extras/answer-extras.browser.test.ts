import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { reply } from '../../support/backend.js';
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
import { agUi, aiSdk, MAIL } from '../../support/frames.js';
import { opened, said } from '../../support/long-thread.js';
import { alone, answer, CHAT, click, mount, record, running, textsOf } from '../../support/page.js';

const press = async (root, name) => click(await button(root, name));
const lastOf = (session) => session.getTranscript().messages.at(-1);
const counted = (inputTokens, outputTokens) => ({ ...agUi.finish[0], usage: [{ inputTokens, outputTokens }] });
const followUpsIn = (root) => textsOf(root, '[part=follow-up]');
const MODELS = [
  { id: 'small', label: 'Small', contextWindow: 1000 },
  { id: 'large', label: '<b>Large</b>', contextWindow: 4000 },
];

describe('models and usage', () => {
  it('sends the choice, sums an answer over an approval, and fills the meter from its last request', async () => {
    const { session, requests } = await mount(
      CHAT,
      reply(...agUi.start, ...agUi.call('c', 'mail', MAIL), { ...counted(700, 50), ...agUi.ask('c')[0] }),
      reply(...agUi.start, ...agUi.result('c', 'Sent'), ...agUi.text('Done', 'm2'), counted(900, 100)),
    );
    session.models = MODELS;
    const changes = record(session, 'agent-model-change');
    const select = await eventually(() => deep(session, 'select[aria-label=Model]'));
    expect([session.model, textsOf(select, 'option'), deep(session, 'meter')]).to.eql([
      'small',
      ['Small', '<b>Large</b>'],
      undefined,
    ]);
    select.value = 'large';
    for (const type of ['input', 'change']) select.dispatchEvent(new Event(type, { bubbles: true }));
    await session.send('Mail it');
    await press(session, 'Approve');
    await shows(session, '1,750 tokens');
    expect([changes, requests.map(({ body }) => body.forwardedProps.model)]).to.eql([
      [{ model: 'large' }],
      ['large', 'large'],
    ]);
    const meter = deep(session, 'meter');
    expect([deepAll(session, '[part=usage]').length, meter.value, meter.max]).to.eql([1, 1000, 4000]);
    await expect(session).to.be.accessible();

    session.model = 'unlisted';
    await eventually(() => select.value === 'unlisted' && !deep(session, 'meter'));
  });

  it('has no meter after an answer whose tokens do not tell the context', async () => {
    const { session } = await opened(
      [said(0, 'Q'), { ...said(1, 'A'), usage: { totalTokens: 12 }, contextTokens: 12 }],
      CHAT,
      reply(...agUi.start, ...agUi.call('c', 'mail', MAIL), ...agUi.result('c', 'Sent'), counted(900, 100)),
    );
    session.models = MODELS;
    await eventually(() => deep(session, 'meter'));
    await session.send('Mail it');
    await shows(session, '1,000 tokens');
    await eventually(() => !deep(session, 'meter'));
  });

  it("fills the meter from an ACP agent's own figures", async () => {
    const { session } = await mount(CHAT);
    session.state = { acp: { usage: { used: 30, size: 200 } } };
    const meter = await eventually(() => deep(session, 'meter'));
    expect([meter.ariaValueText, deep(session, 'select')]).to.eql(['30 of 200 tokens', undefined]);
  });

  it('shows tokens only when asked to', async () => {
    const { session } = await opened([said(0, 'Q'), { ...said(1, 'A'), usage: { totalTokens: 12 } }]);
    expect(deepText(session)).not.to.include('12');
    session.setAttribute('show-usage', '');
    await shows(session, '12 tokens');
  });
});

describe('follow-ups', () => {
  it('follow the last answer, and send their prompt', async () => {
    const { session, finish, write } = await running(CHAT, answer(agUi.text('Again', 'm2')));
    session.followUps = ['Why?', ' ', 'Why?', { label: 'More', prompt: 'Tell me more' }];
    write(agUi.text('Hello'));
    await shows(session, 'Hello');
    expect(followUpsIn(session)).to.eql([]);
    await finish();
    const sent = record(session, 'agent-send');
    await press(session, 'More');
    await shows(session, 'Again');
    await button(session, 'More');
    expect([sent, followUpsIn(session)]).to.eql([[{ text: 'Tell me more', files: [] }], ['Why?', 'More']]);
  });

  it('asks a function once for an answer, and aborts when the conversation goes on', async () => {
    const { session } = await opened([said(0, 'Q'), said(1, 'A')], CHAT, answer(agUi.text('B', 'b')));
    const calls = [];
    const make =
      () =>
      (message, { signal }) =>
        new Promise((resolve) => calls.push({ message, signal, resolve }));
    session.followUps = make();
    await eventually(() => calls.length);
    session.followUps = make();
    await drawn();
    await session.send('Next');
    await eventually(() => calls.length > 1);
    calls[1].resolve(['Fresh']);
    calls[0].resolve(['Stale']);
    await button(session, 'Fresh');
    expect(calls.map(({ message, signal }) => [message.id, signal.aborted])).to.eql([
      ['m1', true],
      ['b', false],
    ]);
    expect(followUpsIn(session)).to.eql(['Fresh']);
  });

  for (const [name, protocol, frames] of [
    ['a custom event', agUi, agUi.carry('follow_ups', { suggestions: [{ title: 'Why?', message: 'Say why' }] })],
    ['a data part', aiSdk, aiSdk.carry('suggested_questions', ['Why?'])],
    ['a transient one', aiSdk, [{ type: 'data-followUps', data: [{ prompt: 'Why?' }], transient: true }]],
  ]) {
    it(`come from ${name}, if the host asks, and for its own answer only`, async () => {
      const saying = (text, ...more) =>
        reply(...protocol.start, ...protocol.text(text, text), ...more, ...protocol.finish);
      const { session } = await mount(CHAT, saying('One', ...frames), saying('Two'));
      session.protocol = protocol.name;
      await session.send('Go');
      session.feedback = true;
      await press(session, 'Good answer');
      await button(session, 'Submit');
      expect(followUpsIn(session)).to.eql([]);
      session.setAttribute('follow-ups', '');
      await press(session, 'Why?');
      await eventually(() => buttonsNamed(session, 'Regenerate').length === 2);
      expect(followUpsIn(session)).to.eql([]);
    });
  }
});

describe("a host's own views", () => {
  it('show once for an answer of several messages, in the tree of the page', async () => {
    const { session, write, finish } = await running();
    const calls = [];
    const renderer =
      (name) =>
      (message, { container }) => {
        calls.push(name);
        container.textContent = `${name}:${message.parts.map(({ text }) => text).join('')}`;
      };
    session.messageRenderers = Object.fromEntries(
      ['avatar', 'actions', 'footer'].map((name) => [name, renderer(name)]),
    );
    for (const [text, id] of ['A1', 'B1', 'C2']) {
      write(agUi.text(text, id));
      await eventually(() => textsOf(session, '[part=text]').join('').endsWith(text) && calls.length);
    }
    expect(calls).to.eql(['avatar']);
    await finish();
    const shown = [...session.children].filter((child) => child.offsetHeight);
    expect(shown.map(({ textContent }) => textContent).sort()).to.eql(['actions:ABC', 'avatar:', 'footer:ABC']);
    session.messageRenderers = undefined;
    await eventually(() => !session.children.length);
  });

  it('add no actions or footer to an answer that was stopped before it began', async () => {
    const { session } = await running();
    const renderer =
      (name) =>
      (_, { container }) =>
        (container.textContent = name);
    session.messageRenderers = { avatar: renderer('avatar'), actions: renderer('actions'), footer: renderer('footer') };
    session.stop();
    await button(session, 'Retry');
    await eventually(() => session.textContent);
    expect(session.textContent).to.equal('avatar');
  });
});

describe('a rating', () => {
  it('is stored, and takes a comment by keyboard', async () => {
    const { session } = await opened([said(0, 'Q'), said(1, 'A')]);
    session.feedback = true;
    const given = record(session, 'agent-feedback');
    await press(session, 'Bad answer');
    const field = await eventually(() => deep(session, '[aria-label=Comment]'));
    await expect(session).to.be.accessible();
    await sendKeys({ press: 'Tab' });
    expect(deepFocus() === field).to.equal(true);
    await sendKeys({ type: ' Too <i>short ' });
    await sendKeys({ press: 'Enter' });
    await eventually(() => deepFocus().ariaLabel === 'Edit your comment: Too <i>short');
    expect(given).to.eql([
      { id: 'm1', rating: 'down' },
      { id: 'm1', rating: 'down', comment: 'Too <i>short' },
    ]);
    expect(lastOf(session)).to.include({ rating: 'down', ratingComment: 'Too <i>short' });

    await sendKeys({ press: 'Enter' });
    await eventually(() => deepFocus().value === 'Too <i>short');
    await sendKeys({ press: 'Escape' });
    await press(session, 'Bad answer');
    expect([lastOf(session), deep(session, '[part=comment]')]).to.eql([said(1, 'A'), undefined]);
  });

  it('is not stored if the page cancels it', async () => {
    const { session } = await opened([said(0, 'Q'), { ...said(1, 'A'), rating: 'up' }]);
    session.feedback = true;
    record(session, 'agent-feedback', { cancel: true });
    await press(session, 'Bad answer');
    expect([lastOf(session).rating, deep(session, '[aria-pressed=true]').ariaLabel]).to.eql(['up', 'Good answer']);
  });

  it("is marked on a host's own message too", async () => {
    const stream = await alone('agent-stream', { messages: [said(1, 'A')], messageActions: 'feedback' });
    await press(stream, 'Good answer');
    expect(deep(stream, '[aria-pressed=true]').ariaLabel).to.equal('Good answer');
  });
});

describe('the header slot', () => {
  const HEADER = '<b slot="header">Shop</b>';
  const middleOf = (element) => element.getBoundingClientRect().top + element.getBoundingClientRect().height / 2;

  it("takes the place of the bar's title, beside the button of the drawer", async () => {
    const { session } = await mount(
      `<agent-chat src="/agent" persist="session" style="width: 360px; height: 500px">${HEADER}</agent-chat>`,
    );
    expect(middleOf(await button(session, 'Conversations'))).to.be.closeTo(middleOf(session.querySelector('b')), 2);
    expect(deep(session, '[part=bar] bdi').checkVisibility()).to.equal(false);
  });

  it("takes the place of the launcher's title, beside Close", async () => {
    const { page } = await mount(
      `<agent-session></agent-session><agent-launcher src="/agent" persist="off" open>${HEADER}</agent-launcher>`,
    );
    expect(middleOf(await button(page, 'Close'))).to.be.closeTo(middleOf(page.querySelector('b')), 2);
    expect([deep(page, '[part=heading]').checkVisibility(), deep(page, 'dialog').ariaLabel]).to.eql([false, 'Chat']);
  });
});
