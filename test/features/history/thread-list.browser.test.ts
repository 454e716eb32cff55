import { expect } from '@open-wc/testing';
import { sendKeys, setViewport } from '@web/test-runner-commands';
import { marked } from 'marked';
import { button, buttonsNamed, deep, deepAll, deepFocus, drawn, eventually, saved, shows } from '../../support/dom.js';
import { agUi } from '../../support/frames.js';
import { answer, assistant, CHAT, click, fieldOf, mount, record, textsOf, transcript } from '../../support/page.js';

const user = (text) => ({ id: 'u', role: 'user', status: 'completed', parts: [{ type: 'text', text }] });
const thread = (id, title, text = 'Fine') => ({
  ...transcript(user('Hello'), assistant([{ type: 'text', text }])),
  id,
  title,
});
const THREADS = [thread('a', 'Trip', '东京的天气 ＯＫ'), thread('b', 'Budget', 'Straße im Café'), thread('c', '周报')];
const chatOf = (width, attributes = `persist persist-key="${crypto.randomUUID()}"`) =>
  `<agent-chat src="/agent" ${attributes} style="height: 500px; width: ${width}px"></agent-chat>`;

async function start(width = 1140, threads = THREADS, ...replies) {
  const { session: chat } = await mount(chatOf(width), ...replies);
  await chat.threads.opening;
  for (const [index, one] of threads.entries()) await chat.threads.import(one, Date.UTC(2020, 5, 15 - index, 12));
  await drawn();
  return { chat, list: deep(chat, 'agent-thread-list') };
}

const names = (root) => textsOf(root, '[part=thread] bdi');
const lists = (root, wanted) => eventually(() => String(names(root)) === String(wanted), `the rows ${wanted}`);
const focusIs = (name) =>
  eventually(() => (deepFocus().ariaLabel ?? (deepFocus().title || deepFocus().textContent)) === name, name);
const press = (key) => sendKeys({ press: key });

async function choose(root, name, action) {
  await click(await button(root, `Options for ${name}`));
  await click(await button(root, action));
}

function search(root, value) {
  deep(root, '[part=search]').focus();
  Object.assign(deep(root, '[part=search]'), { value }).dispatchEvent(new InputEvent('input'));
}

function pick(list, content) {
  const data = new DataTransfer();
  data.items.add(new File([content], 'in.json'));
  Object.assign(deep(list, '[type=file]'), { files: data.files }).dispatchEvent(new Event('change'));
}

async function exported(list, name, action) {
  const [file] = await saved(async () => {
    const record = HTMLAnchorElement.prototype.click;
    const done = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        resolve(record.call(this));
      };
    });
    await choose(list, name, action);
    await done;
  });
  return file;
}

describe('agent-thread-list', () => {
  before(() => setViewport({ width: 1200, height: 600 }));

  it('lists the latest first with dates, switches, and starts a new chat', async () => {
    const { chat, list } = await start();
    expect(names(list)).to.eql(['Trip', 'Budget', '周报']);
    expect(textsOf(list, 'small')[0]).to.match(/Jun 1[56], 2020/);
    await click(deepAll(list, '.open')[1]);
    await shows(chat, 'Straße');
    expect(deep(list, '[aria-current=true]').title).to.equal('Budget');
    await expect(chat).to.be.accessible();
    await click(await button(list, 'New chat'));
    await shows(chat, 'How can I help?');
    await focusIs('Message');
  });

  it('is worked by keyboard, and renames only on an Enter that is not the IME’s', async () => {
    const { chat, list } = await start();
    deep(list, '[part=search]').focus();
    for (const [key, name] of [
      ['ArrowDown', 'Trip'],
      ['End', '周报'],
      ['ArrowUp', 'Budget'],
      ['F2', 'Rename'],
    ]) {
      await press(key);
      await focusIs(name);
    }
    await sendKeys({ type: 'Dropped' });
    await press('Escape');
    await focusIs('Budget');
    await press('F2');
    await sendKeys({ type: '预算 <b>' });
    for (const init of [{ isComposing: true }, { keyCode: 229 }])
      for (const key of ['Enter', 'Escape'])
        deepFocus().dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, ...init }));
    await drawn();
    expect(deepFocus().value).to.equal('预算 <b>');
    await press('Enter');
    await focusIs('预算 <b>');
    expect((await chat.threads.export('b')).title).to.equal('预算 <b>');
  });

  it('searches titles and messages, in any case, width and accent', async () => {
    const { list } = await start();
    const cases = { 天气: ['Trip'], ' STRASSE  cafe': ['Budget'], 'trip ok': ['Trip'], 周: ['周报'], '.*': [] };
    for (const [query, wanted] of Object.entries(cases)) {
      search(list, query);
      await drawn();
      await eventually(() => !textsOf(list, '.empty').includes('Searching…'));
      expect(names(list), query).to.eql(wanted);
    }
    await shows(list, 'Nothing matches.');
  });

  it('puts titles before messages, and keeps a row that still matches through a keystroke', async () => {
    const { list } = await start(1140, [
      thread('a', 'Trip', 'On a budget'),
      thread('b', 'Budget'),
      thread('c', 'C', 'Bud'),
    ]);
    search(list, 'bud');
    await lists(list, ['Budget', 'Trip', 'C']);
    search(list, 'budg');
    await list.updateComplete;
    expect(names(list)).to.eql(['Budget', 'Trip']);
  });

  it('deletes with undo, which brings back the place, the date and the open conversation', async () => {
    const { chat, list } = await start();
    await chat.threads.open('b');
    const before = [chat.getTranscript(), chat.threads.items.map(({ updatedAt }) => updatedAt)];
    await choose(list, 'Budget', 'Delete');
    await focusIs('Undo');
    await choose(list, 'Trip', 'Delete');
    await lists(list, ['周报']);
    for (const name of ['Trip', 'Budget']) {
      await shows(list, `Deleted “${name}”.`);
      await click(await button(list, 'Undo'));
      await focusIs(name);
    }
    await shows(chat, 'Straße');
    expect([chat.getTranscript(), chat.threads.items.map(({ updatedAt }) => updatedAt)]).to.eql(before);
  });

  it('offers no undo to the next person, and deletes nothing if the page cancels', async () => {
    const { chat, list } = await start();
    for (const leave of [() => chat.clearHistory(), () => (chat.persistKey = crypto.randomUUID())]) {
      await chat.threads.import(thread('d', 'Secret'));
      await choose(list, 'Secret', 'Delete');
      await button(list, 'Undo');
      await leave();
      await eventually(() => !buttonsNamed(list, 'Undo').length);
    }
    await chat.threads.opening;
    await chat.threads.import(thread('d', 'Kept'));
    const asked = record(chat, 'agent-thread-delete', { cancel: true });
    await choose(list, 'Kept', 'Delete');
    expect([asked, names(list)]).to.eql([[{ id: 'd' }], ['Kept']]);
  });

  it('exports JSON that imports again, with a BOM and CRLF too', async () => {
    const { chat, list } = await start(1140, [thread('a', '../a:b?')]);
    const { name, text } = await exported(list, '../a:b?', 'Export as JSON');
    expect(name).to.equal('a-b-.json');
    pick(list, `\ufeff${text.replaceAll('\n', '\r\n')}`);
    await lists(list, ['../a:b?', '../a:b?']);
    expect((await chat.threads.export(chat.threads.items[0].id)).messages).to.eql(thread('a').messages);
  });

  it('names what is wrong with a file, and changes nothing', async () => {
    const { chat, list } = await start();
    for (const [content, cause] of [
      ['# Notes', '“in.json” could not be read'],
      [JSON.stringify({ ...THREADS[0], version: 2 }), 'newer format'],
      [JSON.stringify(transcript()), 'has no messages'],
      [JSON.stringify(transcript({ ...user('x'), role: 'cat' })), 'It is damaged, or is not a conversation.'],
      ['null', '“in.json” could not be imported. It is damaged'],
    ]) {
      pick(list, content);
      await shows(list, cause);
    }
    expect(chat.threads.items).to.have.length(3);
  });

  it('exports Markdown in which nothing runs into what follows', async () => {
    const escape = '```\n# Out\n````\n# Out';
    const parts = [
      { type: 'text', text: 'Cut off\r```js\rlet a' },
      { type: 'tool', id: 't', name: 'run\n# Out', status: 'completed', input: { q: 1 }, output: escape },
      {
        type: 'artifact',
        id: 'd',
        version: 2,
        title: 'Doc',
        mediaType: 'text/plain',
        language: '`\n#',
        content: escape,
      },
      { type: 'source', id: 's', title: 'A]b', url: 'https://example.com/a b)' },
      { type: 'source', id: 'j', title: 'Script', url: 'javascript:x' },
      { type: 'text', text: '<!-- open' },
    ];
    const { list } = await start(1140, [
      { ...transcript(user('Hi'), assistant(parts), { ...user('Bye'), id: 'v' }), title: 'T' },
    ]);
    const { name, text } = await exported(list, 'T', 'Export as Markdown');
    const page = new DOMParser().parseFromString(marked.parse(text).replace('<!--', ''), 'text/html');
    const all = (selector) => [...page.querySelectorAll(selector)].map((node) => node.href ?? node.textContent.trim());
    expect(name).to.equal('T.md');
    expect(all('body > :is(h1, h2)')).to.eql(['T', 'You', 'Assistant', 'You']);
    expect(all('pre')).to.eql(['let a', '{\n  "q": 1\n}', escape, escape]);
    expect(all('a')).to.eql(['https://example.com/a%20b)']);
  });

  it('draws what is in view of 10,000 conversations, and abandons a stale search', async () => {
    const { session: chat } = await mount(chatOf(1140, ''));
    const heads = Array.from({ length: 10_000 }, (_, n) => ({ id: `${n}`, title: `Chat ${n}`, updatedAt: 1e12 - n }));
    let loads = 0;
    let gate = Promise.resolve();
    chat.storage = {
      list: async () => heads,
      async load(id) {
        loads++;
        await gate;
        const { messages, ...head } = thread(id, `Chat ${id}`, id === '9999' ? 'needle' : 'hay');
        return { head: { ...head, ...heads[id], revision: 'r', length: 2 }, start: 0, messages };
      },
      save: async () => true,
    };
    await eventually(() => names(chat).length);
    await chat.threads.opening;
    const rows = deep(chat, '.rows');
    rows.scrollTop = rows.scrollHeight / 2;
    await eventually(() => names(chat).some((name) => /^Chat (49|50)\d\d$/.test(name)));
    deep(chat, 'agent-thread-list').focus();
    await focusIs('Chat 0');
    for (const [key, name] of [
      ['End', 'Chat 9999'],
      ['ArrowUp', 'Chat 9998'],
    ]) {
      await press(key);
      await focusIs(name);
      await drawn();
      expect(deepFocus().getBoundingClientRect().bottom).to.be.within(300, rows.getBoundingClientRect().bottom + 1);
    }
    expect(names(chat).length).to.be.below(60);
    await press('PageUp');
    await focusIs('Chat 9988');
    await press('PageDown');
    await focusIs('Chat 9998');
    await chat.threads.open('5000');
    await eventually(() => {
      const { top } = deep(chat, '[aria-current=true]').getBoundingClientRect();
      return top >= rows.getBoundingClientRect().top && top < rows.getBoundingClientRect().bottom;
    });

    let release;
    loads = 0;
    gate = new Promise((resolve) => (release = resolve));
    search(chat, '7');
    await eventually(() => loads);
    const busy = deep(chat, '.state [role=status]');
    expect([names(chat)[0], rows.scrollTop, busy.textContent]).to.eql(['Chat 7', 0, 'Searching…']);
    expect(busy.getBoundingClientRect().bottom).to.be.at.most(chat.getBoundingClientRect().bottom);
    search(chat, '');
    release();
    await drawn();
    expect(loads).to.be.at.most(8);
    search(chat, 'NEEDLE');
    await lists(chat, ['Chat 9999']);
    await shows(chat, 'Conversations found: 1 of 10,000');
  });

  it('keeps a search up with renaming and with new messages', async () => {
    const { chat } = await start(1140, THREADS, answer(agUi.text('The budget is fine')));
    search(chat, 'budget');
    await shows(chat, 'found: 1 of 3');
    await chat.threads.open('c');
    await chat.send('And?');
    await lists(chat, ['Budget', '周报']);
    deep(chat, '.open').focus();
    await chat.threads.rename('b', 'Money');
    await lists(chat, ['周报']);
    await focusIs('周报');
  });

  it('moves focus to the next row when one is renamed out of the results', async () => {
    const { chat } = await start(
      1140,
      ['a', 'b', 'c', 'd'].map((id) => thread(id, `Plan ${id}`)),
    );
    search(chat, 'plan');
    await shows(chat, 'found: 4 of 4');
    deepAll(chat, '.open')[1].focus();
    await chat.threads.rename('b', 'Other');
    await focusIs('Plan c');
  });

  it('keeps focus among the rows when the focused one is deleted from elsewhere', async () => {
    const { chat } = await start();
    deepAll(chat, '.open')[1].focus();
    await chat.threads.delete('b');
    await focusIs('周报');
  });

  it("closes a row's menu when the user turns elsewhere", async () => {
    const { chat } = await start();
    await click(await button(chat, 'Options for Trip'));
    await focusIs('Rename');
    await click(fieldOf(chat));
    await eventually(() => !buttonsNamed(chat, 'Rename').length);
  });

  it('shows a focused composer while a slow store loads, and keeps what is typed there', async () => {
    const { session: chat } = await mount(chatOf(600, `persist-key="${crypto.randomUUID()}"`));
    const { messages, ...head } = THREADS[0];
    let release;
    const gate = new Promise((resolve) => (release = resolve));
    chat.storage = { list: () => gate, load: async () => ({ head, start: 0, messages }), save: async () => true };
    await drawn();
    chat.focus();
    await sendKeys({ type: 'Early' });
    await eventually(() => fieldOf(chat).checkVisibility({ opacityProperty: true }));
    release([{ id: 'a', updatedAt: 1 }]);
    await shows(chat, '东京');
    await sendKeys({ type: ' bird' });
    expect(fieldOf(chat).value).to.equal('Early bird');
    await chat.threads.open();
    await eventually(() => fieldOf(chat).value === '');
  });

  it('is a column from 1140 px, a drawer below, and absent without history', async () => {
    expect((await start()).list.offsetWidth).to.equal(260);
    const fresh = Object.assign(document.createElement('agent-chat'), { persist: 'session', style: 'width: 1140px' });
    (await mount(CHAT)).session.after(fresh);
    expect(deep(fresh, 'agent-thread-list'), 'the column, before any frame').to.be.instanceOf(HTMLElement);
    const { session: plain } = await mount(chatOf(1140, 'persist="off"'));
    expect(deep(plain, 'agent-thread-list, [part=bar]')).to.equal(undefined);
    const { chat, list } = await start(1139);
    expect(list).to.equal(undefined);
    await click(await button(chat, 'Conversations'));
    await focusIs('New chat');
    await press('Escape');
    await focusIs('Conversations');
    await press('Enter');
    await click(await eventually(() => deep(chat, '.open')));
    await shows(chat, '东京');
    expect([deep(chat, 'agent-thread-list'), deepFocus()]).to.eql([undefined, fieldOf(chat)]);
  });

  it('shows the composer only where it stays, on a first visit and on a later one', async () => {
    for (const heads of [[], [{ id: 'a', updatedAt: 1 }]]) {
      const { session: chat } = await mount(chatOf(600, ''));
      const { messages, ...head } = THREADS[0];
      let release;
      const gate = new Promise((resolve) => (release = resolve));
      chat.storage = { list: () => gate, load: async () => ({ head, start: 0, messages }), save: async () => true };
      const isSeen = () => fieldOf(chat).checkVisibility({ opacityProperty: true });
      await drawn();
      chat.focus();
      expect([isSeen(), deepFocus()]).to.eql([false, fieldOf(chat)]);
      release(heads);
      await eventually(isSeen);
      const { top } = fieldOf(chat).getBoundingClientRect();
      await shows(chat, heads.length ? '东京' : 'How can I help?');
      expect([fieldOf(chat).getBoundingClientRect().top, deepFocus()]).to.eql([top, fieldOf(chat)]);
    }
  });

  it('shows no greeting while a stored conversation opens', async () => {
    const { chat } = await start(600, [], answer(agUi.text('Kept')));
    await chat.send('Hi');
    await chat.threads.save();
    const again = Object.assign(document.createElement('agent-chat'), {
      src: '/agent',
      persist: '',
      persistKey: chat.persistKey,
    });
    chat.after(again);
    const greetings = [deep(again, '[part=greeting]')];
    new MutationObserver(() => greetings.push(deep(again, '[part=greeting]'))).observe(again.shadowRoot, {
      childList: true,
      subtree: true,
    });
    await shows(again, 'Kept');
    expect(greetings.filter(Boolean)).to.eql([]);
  });
});
