import { expect, fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { AgentStore, Recorder, replay } from '../../../src/entries/core.js';
import '../../../src/entries/index.js';
import { backend, openReply, partsOf, reply, textIn } from '../../support/backend.js';
import { inDatabase } from '../../support/database.js';
import { button, deep, deepText, eventually, shows } from '../../support/dom.js';
import { agUi, aiSdk } from '../../support/frames.js';
import { answer, assistant, click, fieldOf, record } from '../../support/page.js';

let person;
const opened = [];

/** A chat as another page load or tab would have it. */
async function open(attributes = 'persist', ...replies) {
  const chat = await fixture(
    `<agent-chat ${attributes} src="/agent" persist-key="${person}" style="height: 400px"></agent-chat>`,
  );
  const seen = backend(...replies);
  opened.push(Object.assign(chat, { fetch: seen.fetch, seen }));
  await chat.threads.opening;
  return chat;
}

const saved = (chat) => chat.threads.save();
const messagesOf = (chat) => chat.getTranscript().messages;
const linesOf = (chat) => messagesOf(chat).map((message) => textIn([{ ...message, role: 'assistant' }]));
const asking = () => reply(...agUi.start, ...agUi.call('c1', 'pay', {}), ...agUi.ask('c1'));

/** Cuts a chat off from other tabs, as if their news were still on its way. */
const deafen = (chat) => chat.threads.close();

const keyOf = (chat) => [JSON.stringify([`${location.origin}/agent`, person]), chat.threadId];

describe('persistence', () => {
  beforeEach(() => (person = crypto.randomUUID()));
  afterEach(() => opened.splice(0).forEach((chat) => chat.stop()));

  it('opens the conversation that thread-id names in a store that is given later', async () => {
    for (const id of ['named', 'latest']) {
      const before = await open(`persist thread-id="${id}"`, answer(agUi.text(id)));
      await before.send('Go');
      await saved(before);
    }
    const chat = await open('persist thread-id="named"');
    chat.store = new AgentStore();
    await chat.updateComplete;
    await chat.threads.opening;
    expect([chat.threadId, linesOf(chat)]).to.eql(['named', ['Go', 'named']]);
  });

  for (const mode of ['persist', 'persist=" Session "']) {
    it('does not keep a replay that the session is given as its store', async () => {
      const chat = await open('persist', answer(agUi.text('Mine')));
      const recorder = new Recorder(chat.store);
      await chat.send('Hello');
      const own = chat.store;
      const { store, finished } = replay(recorder.getRecording(), { speed: Infinity });
      await saved(chat);
      chat.store = store;
      await finished;
      await shows(chat, 'Mine');
      await saved(chat);
      expect((await open()).threads.items.map(({ id }) => id)).to.eql([own.getSnapshot().id]);
    });

    it(`${mode} brings back messages, branches, artifacts and the draft`, async () => {
      const report = agUi.carry('artifact', { id: 'doc', content: '# 报告' });
      const before = await open(mode, answer(agUi.text('One')), answer(agUi.text('Two'), report));
      await before.send('Go');
      await before.regenerate(messagesOf(before)[1].id);
      fieldOf(before).focus();
      await sendKeys({ type: 'half a thought' });
      await saved(before);

      const after = await open(mode);
      expect(after.getTranscript()).to.eql(before.getTranscript());
      await eventually(() => fieldOf(after).value === 'half a thought');
      after.selectVersion(messagesOf(after)[1].id, 0);
      expect(linesOf(after)).to.eql(['Go', 'One']);
    });

    it(`${mode} leaves nothing after clearHistory, in other tabs either`, async () => {
      const chat = await open(mode, answer(agUi.text('Secret')), openReply(...agUi.text('Live')));
      await chat.send('Go');
      await saved(chat);
      const other = mode === 'persist' && (await open(mode));
      await chat.threads.open();
      void chat.send('More');
      await shows(chat, 'Live');
      fieldOf(chat).focus();
      await sendKeys({ type: 'draft' });
      await chat.clearHistory();
      await eventually(() => !fieldOf(chat).value && (!other || !messagesOf(other).length));
      const keys = [...Object.keys(localStorage), ...Object.keys(sessionStorage)];
      if (other) keys.push(...(await inDatabase((store) => store('messages').getAllKeys())));
      expect([messagesOf(chat), chat.threads.items, keys.filter((key) => String(key).includes(person))]).to.eql([
        [],
        [],
        [],
      ]);
    });
  }

  it('drops the unsent files of another tab on clearHistory', async () => {
    const [chat, other] = [await open(), await open()];
    deep(other, 'agent-composer').attach([new File(['x'], 'private.txt')]);
    await shows(other, 'private.txt');
    await chat.clearHistory();
    await eventually(() => !deepText(other).includes('private.txt'));
  });

  it('keeps nothing unasked, and each agent and person apart', async () => {
    const unasked = await open('', answer(agUi.text('One')));
    await unasked.send('Unkept');
    const chat = await open('persist', answer(agUi.text('One')));
    expect(linesOf(chat)).to.eql([]);
    await chat.send('Mine');
    for (const [name, value] of [
      ['persistKey', 'another'],
      ['src', '/other'],
    ]) {
      const was = chat[name];
      chat[name] = value;
      await eventually(() => !linesOf(chat).length && !chat.threads.opening);
      expect(chat.threads.items).to.eql([]);
      chat[name] = was;
      await eventually(() => linesOf(chat)[0] === 'Mine');
    }
  });

  it('lets a send that comes before the history wait for it', async () => {
    const before = await open('persist', answer(agUi.text('One')));
    await before.send('First');
    await saved(before);
    const chat = Object.assign(document.createElement('agent-chat'), {
      persist: true,
      persistKey: person,
      src: '/agent',
    });
    chat.fetch = backend(answer(agUi.text('Two', 'm2'))).fetch;
    before.replaceWith(chat);
    expect((await chat.send('Second')).status).to.equal('completed');
    expect(linesOf(chat)).to.eql(['First', 'One', 'Second', 'Two']);
    chat.remove();
  });

  it('writes while it streams, and shows a half answer as interrupted, with its tool canceled', async () => {
    const before = await open(
      'persist',
      openReply(...agUi.start, ...agUi.text('Half'), ...agUi.call('c1', 'look', {})),
    );
    void before.send('Go');
    await shows(before, 'Half');
    while (
      !JSON.stringify(await inDatabase((store) => store('messages').get([...keyOf(before), 1])))?.includes('look')
    );
    dispatchEvent(new Event('pagehide'));
    const after = await open('persist');
    const [, half, ...more] = messagesOf(after);
    expect([half.status, half.parts.map(({ text, status }) => text ?? status), more]).to.eql([
      'interrupted',
      ['Half', 'canceled'],
      [],
    ]);
    await button(after, 'Retry');
  });

  it('resumes a half answer where the server has it', async () => {
    const head = [{ type: 'start', messageId: 'm1' }, ...aiSdk.text('Half'), ...aiSdk.call('c1', 'look', {})];
    const before = await open('persist protocol="ai-sdk"', openReply(...head));
    void before.send('Go');
    await shows(before, 'Half');
    await saved(before);
    const seen = backend();
    seen.resumed.push(reply(...head, ...aiSdk.result('c1', 1), ...aiSdk.text(' and whole', '1'), ...aiSdk.finish));
    const after = Object.assign(before.cloneNode(), { fetch: seen.fetch });
    before.after(after);
    await eventually(() => messagesOf(after)[1]?.status === 'completed');
    expect([linesOf(after), partsOf(messagesOf(after), 'tool').map(({ status }) => status), seen.requests]).to.eql([
      ['Go', 'Half and whole'],
      ['completed'],
      [],
    ]);
    after.remove();
  });

  it('lets one tab answer an approval, and only one', async () => {
    const first = await open('persist', asking(), answer(agUi.result('c1', 'paid')));
    await first.send('Pay');
    await saved(first);
    const second = await open('persist', answer(agUi.result('c1', 'paid')));
    await button(second, 'Approve');
    await Promise.all([first, second].map((chat) => chat.respond('c1', { approved: true })));
    expect(first.seen.requests.length + second.seen.requests.length).to.equal(2);
    for (const chat of [first, second]) await eventually(() => partsOf(messagesOf(chat), 'tool')[0].output === 'paid');
    expect(first.threads.items).to.have.length(1);
  });

  it('shows what another tab adds, and makes a copy where both went on at once', async () => {
    const left = openReply(...agUi.start, ...agUi.text('Left'));
    const first = await open('persist', answer(agUi.text('One')), answer(agUi.text('Two')), left);
    await first.send('a');
    await saved(first);
    const second = await open('persist', answer(agUi.text('Right')));
    await first.send('b');
    await shows(second, 'Two');
    deafen(second);
    void first.send('left');
    await shows(first, 'Left');
    await saved(first);
    await second.send('right');
    await saved(second);
    await shows(second, 'goes on in a copy');
    const third = await open('persist');
    const stored = await Promise.all([first, second].map((chat) => third.threads.export(chat.threadId)));
    expect(stored.map(({ messages }) => textIn(messages))).to.eql(['OneTwoLeft', 'OneTwoRight']);
  });

  it('reports a full store, goes on, and catches up when there is room', async () => {
    const chat = await open('persist', answer(agUi.text('One')), answer(agUi.text('Two')));
    const errors = record(chat, 'agent-storage-error');
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('No room', 'QuotaExceededError');
    };
    try {
      expect((await chat.send('a')).status).to.equal('completed');
      await shows(chat, 'no room left');
      const id = chat.threadId;
      await chat.threads.open();
      await chat.threads.open(id);
    } finally {
      IDBObjectStore.prototype.put = put;
    }
    await chat.send('b');
    await saved(chat);
    expect([errors[0].error.code, chat.threads.error]).to.eql(['storage_full', undefined]);
    expect(linesOf(await open('persist'))).to.eql(['a', 'One', 'b', 'Two']);
  });

  it('shows all but a damaged record, and leaves that as it is', async () => {
    const before = await open('persist', ...['One', 'Two', 'Three'].map((text) => answer(agUi.text(text))));
    for (const text of 'abc') await before.send(text);
    await saved(before);
    const key = keyOf(before);
    await inDatabase(
      (store) => (store('messages').put({ parts: 7 }, [...key, 1]), store('messages').delete([...key, 3])),
    );
    for (const head of [undefined, 'rubbish']) {
      if (head) await inDatabase((store) => store('threads').put(head, key));
      const after = await open('persist', answer(agUi.text('Four')));
      expect([linesOf(after).slice(0, 6), after.threads.error.code]).to.eql([
        ['a', '', 'b', '', 'c', 'Three'],
        'storage_damaged',
      ]);
      await after.send('d');
      await saved(after);
      expect(await inDatabase((store) => store('messages').get([...key, 1]))).to.eql({ parts: 7 });
      deafen(after);
    }
  });

  it('refuses a newer format, and leaves it untouched', async () => {
    const before = await open('persist', answer(agUi.text('One')));
    await before.send('a');
    await saved(before);
    const newer = { version: 2, id: before.threadId, revision: 'r', updatedAt: Date.now() };
    await inDatabase((store) => store('threads').put(newer, keyOf(before)));
    const after = await open(`persist thread-id="${before.threadId}"`, answer(agUi.text('Two')));
    expect([linesOf(after), after.threads.error.code]).to.eql([[], 'storage_newer']);
    await after.send('b');
    await saved(after);
    expect(await inDatabase((store) => store('threads').get(keyOf(before)))).to.eql(newer);
  });

  it('deletes an idle conversation, from the screen too', async () => {
    const chat = await open('persist persist-ttl="0.3"', answer(agUi.text('One')));
    await chat.send('a');
    const key = keyOf(chat);
    await eventually(() => !linesOf(chat).length && !chat.threads.items.length);
    expect(await inDatabase((store) => store('messages').get([...key, 0]))).to.equal(undefined);
  });

  it('names a setting that it cannot read, and stores nothing', async () => {
    const chat = await open('persist="sesion"');
    expect(chat.threads.error.params.detail).to.include('"persist" must be');
    await click(await button(chat, 'Dismiss'));
    await eventually(() => !deep(chat, '[part=notice]'));
  });

  for (const mode of ['', 'persist']) {
    it(`switches, renames, deletes and imports ${mode ? 'in storage' : 'in the page'}`, async () => {
      const live = openReply(...agUi.start, ...agUi.text('Half'));
      const chat = await open(mode, live, answer(agUi.text('Two')));
      const { threads } = chat;
      const result = chat.send('First');
      await shows(chat, 'Half');
      fieldOf(chat).focus();
      await sendKeys({ type: 'draft' });
      const first = chat.threadId;
      await threads.open();
      live.write(...agUi.text(' late'));
      await chat.send('Second');
      expect([await result, linesOf(chat), fieldOf(chat).value]).to.eql([
        { status: 'interrupted' },
        ['Second', 'Two'],
        '',
      ]);
      await threads.rename(first, ' Named ');
      expect(threads.items.map(({ title, preview }) => title ?? preview)).to.eql(['Second', 'Named']);

      chat.threadId = first;
      await eventually(() => fieldOf(chat).value === 'draft' && deepText(chat).includes('Half'));
      const transcript = await threads.export(first);
      expect([transcript.title, textIn(transcript.messages)]).to.eql(['Named', 'Half']);
      await threads.delete(first);
      expect([linesOf(chat), threads.items.length]).to.eql([[], 1]);
      await threads.open(await threads.import(transcript));
      expect(messagesOf(chat)).to.eql(transcript.messages);
    });
  }

  it('stores a transcript that the host restores', async () => {
    const chat = await open('persist');
    chat.restore({ version: 1, id: 'given', state: {}, messages: [assistant([{ type: 'text', text: 'Given' }])] });
    await saved(chat);
    expect(linesOf(await open('persist'))).to.eql(['Given']);
  });
});
