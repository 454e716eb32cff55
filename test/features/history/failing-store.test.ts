import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { textIn } from '../../support/backend.js';
import { eventually, memory, opened, saying, transcript } from '../../support/sessions.js';

/** Makes a method fail until the function that this gives is called. */
function breakDown(storage, method) {
  const working = storage[method];
  storage[method] = () => Promise.reject(new Error('HTTP 500'));
  return () => void (storage[method] = working);
}

const problemsIn = (threads) =>
  Object.fromEntries(threads.items.flatMap(({ id, problem }) => (problem ? [[id, problem]] : [])));
const shownIn = (store) => store.getSnapshot().messages.map(({ parts }) => parts[0]?.text);

describe('a conversation that fails to load', () => {
  async function failed(t, ...replies) {
    const storage = memory(transcript('a'), transcript('b'));
    const chat = await opened(t, { storage }, ...replies);
    const id = chat.threads.currentId === 'a' ? 'b' : 'a';
    const mend = breakDown(storage, 'load');
    await chat.threads.open(id);
    return { ...chat, storage, id, mend };
  }

  it('says so on its row, and is not exported as if it were empty', async (t) => {
    const { threads, id, mend } = await failed(t);
    assert.deepEqual(
      [problemsIn(threads), threads.error.code, threads.error.key],
      [{ [id]: 'unloaded' }, 'storage_failed', 'storage_unread'],
    );
    await assert.rejects(threads.export(id), /500/);
    mend();
    assert.deepEqual((await threads.export(id)).messages, transcript(id).messages);
  });

  for (const [name, again] of [
    ['Retry', (threads) => threads.retry()],
    ['opening it again', (threads, id) => threads.open(id)],
  ]) {
    it(`is loaded by ${name}, and keeps what was typed meanwhile`, async (t) => {
      const { threads, store, session, id, mend } = await failed(t);
      session.viewState.draft.edit('Typed');
      mend();
      await again(threads, id);
      assert.deepEqual(
        [shownIn(store), session.viewState.draft.text, problemsIn(threads), threads.error],
        [[id], 'Typed', {}, undefined],
      );
    });
  }

  it('is loaded before a message is sent in it', async (t) => {
    const { threads, session, requests, storage, id, mend } = await failed(t, saying('Answer'));
    mend();
    assert.deepEqual(await session.send('More'), { status: 'completed' });
    await threads.save();
    assert.deepEqual(
      [requests.map(({ body }) => body.messages.length), storage.kept.size, storage.kept.get(id).messages.length],
      [[2], 2, 3],
    );
  });

  it('is renamed and pinned in storage, and not as an empty one', async (t) => {
    const { threads, storage, id, mend } = await failed(t);
    mend();
    await threads.rename(id, 'Named');
    await threads.pin(id, true);
    const { head, messages } = storage.kept.get(id);
    assert.deepEqual([head.title, head.pinned, messages.length], ['Named', true, 1]);
  });

  for (const method of ['list', 'load']) {
    it(`comes by itself after \`${method}\` failed as the page opened`, async (t) => {
      t.mock.timers.enable({ apis: ['setTimeout'] });
      const storage = memory(transcript('a'));
      const mend = breakDown(storage, method);
      const { threads, store } = await opened(t, { storage });
      assert.deepEqual([shownIn(store), threads.error.key], [[], 'storage_unread']);
      mend();
      t.mock.timers.tick(5_000);
      await eventually(() => !threads.error);
      assert.deepEqual(shownIn(store), ['a']);
    });
  }
});

describe('a conversation that fails to save', () => {
  async function unsaved(t) {
    const storage = memory(transcript('a'));
    const chat = await opened(t, { storage }, saying('First'), saying('Second'));
    const mend = breakDown(storage, 'save');
    await chat.session.send('Hello');
    await chat.threads.save();
    assert.deepEqual(problemsIn(chat.threads), { a: 'unsaved' });
    await chat.threads.open();
    return { ...chat, storage, mend };
  }

  it('is written once a message in another conversation is', async (t) => {
    const { threads, session, storage, mend } = await unsaved(t);
    assert.deepEqual([problemsIn(threads), threads.error.code], [{ a: 'unsaved' }, 'storage_failed']);
    mend();
    await session.send('Elsewhere');
    await eventually(() => !threads.error);
    assert.deepEqual([storage.texts().a, problemsIn(threads)], ['First', {}]);
  });

  it('keeps its warning while other conversations are saved', async (t) => {
    const { threads, session, storage, mend } = await unsaved(t);
    mend();
    const { save } = storage;
    storage.save = (change) => (change.head.id === 'a' ? Promise.reject(new Error('Too large')) : save(change));
    await session.send('Elsewhere');
    await threads.save();
    assert.deepEqual(
      [await threads.retry(), storage.kept.size, problemsIn(threads), threads.error.code],
      [false, 2, { a: 'unsaved' }, 'storage_failed'],
    );
  });

  it('opens whole while the store is down, and is written from there', async (t) => {
    const { threads, store, storage, mend } = await unsaved(t);
    const mendLoad = breakDown(storage, 'load');
    await threads.open('a');
    assert.deepEqual(shownIn(store), ['a', 'Hello', 'First']);
    await threads.save();
    mend();
    mendLoad();
    assert.deepEqual([await threads.retry(), storage.texts(), threads.error], [true, { a: 'First' }, undefined]);
  });

  it('becomes a copy if another device went on meanwhile', async (t) => {
    const { threads, storage, mend } = await unsaved(t);
    mend();
    const other = await opened(t, { storage, persistKey: 'other device' }, saying('Theirs'));
    await other.session.send('Hi');
    await other.threads.save();
    await threads.retry();
    assert.deepEqual(
      [...storage.kept.values()].map(({ head, messages }) => [textIn(messages), head.isCopy]),
      [
        ['Theirs', undefined],
        ['First', true],
      ],
    );
  });

  it('is not written after it was deleted', async (t) => {
    const { threads, storage, mend } = await unsaved(t);
    await threads.delete('a');
    mend();
    assert.deepEqual([await threads.retry(), storage.kept.size, threads.items], [true, 0, []]);
  });

  it('is written later if it came from an import', async (t) => {
    const storage = memory();
    const { threads } = await opened(t, { storage });
    const mend = breakDown(storage, 'save');
    const ids = await threads.importAll([
      { transcript: transcript('a') },
      { transcript: 'nonsense' },
      { transcript: transcript('b'), updatedAt: 5 },
    ]);
    assert.deepEqual([ids, problemsIn(threads)], [['a', undefined, 'b'], { a: 'unsaved', b: 'unsaved' }]);
    mend();
    await threads.retry();
    assert.deepEqual(
      [storage.texts(), storage.kept.get('b').head.updatedAt, threads.error],
      [{ a: 'a', b: 'b' }, 5, undefined],
    );
  });
});

describe('a conversation that fails to be deleted', () => {
  for (const isOpen of [true, false]) {
    it(`keeps its draft and its unsaved messages, ${isOpen ? 'on show' : 'in the list'}`, async (t) => {
      const storage = memory(transcript('a'));
      const { threads, session, store } = await opened(t, { storage }, saying('First'));
      const mendSave = breakDown(storage, 'save');
      breakDown(storage, 'delete');
      await session.send('Hello');
      session.viewState.draft.edit('Typed');
      if (!isOpen) await threads.open();
      assert.deepEqual([await threads.delete('a'), threads.currentId === 'a'], [false, isOpen]);
      await threads.open('a');
      assert.deepEqual([shownIn(store), session.viewState.draft.text], [['a', 'Hello', 'First'], 'Typed']);
      await threads.save();
      mendSave();
      await threads.retry();
      assert.deepEqual(storage.texts(), { a: 'First' });
    });
  }
});
