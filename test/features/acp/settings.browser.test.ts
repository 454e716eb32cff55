import { expect } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { acpAgent, chunk, select } from '../../support/acp.js';
import { deepAll, deepFocus, eventually, shows } from '../../support/dom.js';
import { CHAT, mount } from '../../support/page.js';

const configOptions = [
  select('mode', 'ask', ['ask', 'plan'], 'Session mode'),
  select('model', 'small', ['small', 'big'], 'Model'),
  select('effort', 'only', ['only']),
];

async function start(methods, settings = {}) {
  const agent = acpAgent({ 'session/new': () => ({ sessionId: 's', configOptions }), ...methods });
  const { session } = await mount(CHAT);
  window.WebSocket = agent.options.WebSocket;
  Object.assign(session, { protocol: 'acp', cwd: '/project' }, settings);
  const pickers = () => deepAll(session, 'select');
  const show = (expected) =>
    eventually(
      () =>
        pickers()
          .map((one) => `${one.ariaLabel}: ${one.value}`)
          .join() === expected,
    );
  return { ...agent, session, pickers, show };
}

describe('an ACP agent’s settings', () => {
  const { WebSocket } = window;
  afterEach(() => (window.WebSocket = WebSocket));

  it('are chosen by keyboard, and reach the agent with the next message', async () => {
    const { session, pickers, show, sent } = await start();
    await session.send('Hi');
    await show('Session mode: ask,Model: small');
    const picker = await eventually(() => pickers().find(({ disabled }) => !disabled));
    await expect(session).to.be.accessible();
    picker.focus();
    await sendKeys({ press: 'p' });
    await eventually(() => session.state.acp.settings[0].value === 'plan');
    expect(deepFocus()).to.equal(picker);
    await session.send('Go on');
    expect(sent('set_config_option')).to.eql([{ sessionId: 's', configId: 'mode', value: 'plan' }]);
  });

  it('follow the agent during a turn, cannot be changed then, and go with their conversation', async () => {
    let finish;
    const prompt = (_params, { update }) => {
      update({ sessionUpdate: 'current_mode_update', currentModeId: 'plan' });
      update(chunk('Planning'));
      return new Promise((resolve) => (finish = resolve));
    };
    const { session, pickers, show } = await start({ 'session/prompt': prompt }, { model: 'small' });
    void session.send('Hi');
    await show('Session mode: plan');
    expect(pickers()[0].disabled).to.equal(true);
    finish();
    await eventually(() => !pickers()[0].disabled);
    await session.threads.open();
    await show('');
  });

  it('have names where the agent gives none, and its sign-in error is in the reader’s language', async () => {
    const modes = { currentModeId: 'a', availableModes: [{ id: 'a' }, { id: 'b' }] };
    const methods = {
      'session/new': () => ({ sessionId: 's', modes }),
      'session/prompt': () => Promise.reject({ code: -32000, message: 'No key' }),
    };
    const { session, show } = await start(methods, { lang: 'zh-Hans' });
    await session.send('Hi');
    await show('模式: a');
    await shows(session, '智能体需要你登录');
  });
});
