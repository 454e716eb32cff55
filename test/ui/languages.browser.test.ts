import { expect, fixture } from '@open-wc/testing';
import { register } from '../../src/entries/extend.js';
import { addLanguage } from '../../src/entries/index.js';
import { button, deep, deepText, drawn, shows } from '../support/dom.js';
import { alone, assistant, CHAT, fieldOf, mount, transcript } from '../support/page.js';

const CALL = { type: 'tool', id: 'c', name: 'find', status: 'completed' };
const messages = [assistant([CALL, { type: 'text', text: '```\ncode\n```' }])];

describe('strings', () => {
  it('on a session reach every element of it, and change live', async () => {
    const { page, session } = await mount(
      `<agent-chat id="s" style="height: 500px"></agent-chat><task-panel for="s"></task-panel>`,
    );
    session.restore(transcript(...messages));
    session.strings = { send: 'Go', completed: 'Finished', noTasks: 'Idle', copy: 'Take' };
    await Promise.all([button(page, 'Go'), button(page, 'Take'), shows(page, 'Finished'), shows(page, 'Idle')]);
    session.strings = undefined;
    await Promise.all([button(page, 'Send'), shows(page, 'Done'), shows(page, 'Plans and their steps')]);
  });

  it('on an element reach its parts, and come before the session’s', async () => {
    const { session } = await mount(
      '<agent-session><agent-stream></agent-stream><tool-call-list></tool-call-list></agent-session>',
    );
    const [stream, list] = session.children;
    session.restore(transcript(...messages));
    session.strings = { completed: 'Finished', copy: 'Take' };
    await shows(stream, 'Finished');
    stream.strings = { completed: 'Over' };
    await Promise.all([shows(stream, 'Over'), button(stream, 'Take'), shows(list, 'Finished')]);
  });

  it('are text, and what is no text is left out', async () => {
    const strings = { completed: '<b>$& {nope} {constructor}</b>', copy: 7 };
    const stream = await alone('agent-stream', { messages, strings });
    await Promise.all([shows(stream, strings.completed), button(stream, 'Copy')]);
    expect(deep(stream, 'b')).to.equal(undefined);
  });

  it('that are equal to the last ones redraw no part', async () => {
    const stream = await alone('agent-stream', { messages, strings: { completed: 'Over' } });
    const card = deep(stream, 'tool-call-card');
    const { t } = card;
    stream.strings = { completed: 'Over' };
    await drawn();
    expect([card.t === t, t('completed')]).to.eql([true, 'Over']);
  });
});

describe('a language', () => {
  it('and a direction are inherited through shadow roots, and change live', async () => {
    const page = await fixture('<div lang="ZH_cn"><div></div></div>');
    const root = page.firstChild.attachShadow({ mode: 'open' });
    const composer = root.appendChild(document.createElement('agent-composer'));
    const send = await button(composer, '发送');
    const isSendAtRight = () => send.getBoundingClientRect().x > fieldOf(composer).getBoundingClientRect().x;
    expect(isSendAtRight()).to.equal(true);
    Object.assign(page, { lang: '???', dir: 'rtl' });
    await button(composer, 'Send');
    expect(isSendAtRight()).to.equal(false);
    composer.lang = 'zh';
    await button(composer, '发送');
  });

  it('can be added while it shows', async () => {
    const { session } = await mount(`<div lang="pt-BR">${CHAT}</div>`);
    await shows(session, 'How can I help?');
    addLanguage('pt', { greeting: 'Como posso ajudar?' });
    await Promise.all([shows(session, 'Como posso ajudar?'), button(session, 'Send')]);
  });

  it('shows the nearest built-in one until it has loaded', async () => {
    const { promise, resolve } = Promise.withResolvers();
    const { session } = await mount(`<div lang="zh-TW">${CHAT}</div>`);
    register({ strings: { 'zh-Hant': () => promise } });
    await drawn();
    expect(deepText(session)).to.include('有什么可以帮你？');
    resolve({ default: { greeting: '有什麼可以幫忙？' } });
    await shows(session, '有什麼可以幫忙？');
  });
});
