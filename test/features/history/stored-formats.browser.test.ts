// The samples are frozen: every later release must open them whole. Add new ones beside them; never change these.
import { expect, fixture } from '@open-wc/testing';
import '../../../src/entries/index.js';
import { textIn } from '../../support/backend.js';
import { button, shows } from '../../support/dom.js';

const sample = async (name) => (await fetch(`/test/fixtures/stored/${name}.json`)).json();
const done = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }));

async function lay(file) {
  const { name, version, stores } = await sample(file);
  await done(indexedDB.deleteDatabase(name));
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const [storeName, records] of Object.entries(stores)) {
      const store = opening.result.createObjectStore(storeName);
      for (const { key, value } of records) store.put(value, key);
    }
  };
  await done(opening);
  opening.result.close();
}

async function assertWhole(chat) {
  const transcript = await sample('transcript-1');
  expect(chat.getTranscript()).to.eql(transcript);
  const types = new Set(transcript.messages.flatMap(({ parts }) => parts.map(({ type }) => type)));
  expect([...types]).to.have.members([
    'text',
    'reasoning',
    'tool',
    'question',
    'source',
    'file',
    'data',
    'task',
    'artifact',
  ]);
  await shows(chat, '涨潮');
  await button(chat, 'Approve');

  const messages = () => chat.getTranscript().messages;
  chat.selectVersion(messages().findLast(({ role }) => role === 'user').id, 0);
  expect([messages().at(-1).error.code, chat.store.getPart('task', 'plan').steps[1].status]).to.eql([
    'overloaded',
    'completed',
  ]);
  chat.selectVersion(messages()[2].id, 0);
  expect(textIn(messages())).to.equal('A first try.');
}

describe('what was stored in format 1', () => {
  it('opens as a transcript', async () => {
    const chat = await fixture('<agent-chat style="height: 500px"></agent-chat>');
    chat.restore(await sample('transcript-1'));
    await assertWhole(chat);
  });

  it('opens from IndexedDB', async () => {
    await lay('indexeddb-1');
    const chat = await fixture('<agent-chat persist persist-key="sample" style="height: 500px"></agent-chat>');
    await chat.threads.opening;
    await assertWhole(chat);
  });

  it('opens from IndexedDB with its older messages in a pack', async () => {
    await lay('indexeddb-1-packed');
    const session = await fixture('<agent-session persist persist-key="packed"></agent-session>');
    await session.threads.opening;
    const texts = session.getTranscript().messages.map(({ parts }) => parts[0].text);
    expect(texts).to.eql(Array.from({ length: 100 }, (_, n) => `第 ${n} 条`));
  });
});
