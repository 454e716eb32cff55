import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import { openReply, reply, textIn, until } from '../../support/backend.js';
import { aiSdk } from '../../support/frames.js';
import { eventually, memory, opened, saying, session, transcript } from '../../support/sessions.js';

describe('a change of person', () => {
  it('does not turn a clearing on the next person', async (t) => {
    const [first, second] = [memory(transcript('a')), memory(transcript('b'))];
    const { host, threads } = await opened(t, { storage: first });
    const listing = first.hold('list');
    const clearing = threads.clear();
    await tick();
    Object.assign(host, { storage: second, persistKey: 'second' });
    threads.configure();
    await threads.opening;
    listing.release();
    await clearing;
    assert.deepEqual([[...first.kept.keys()], [...second.kept.keys()]], [[], ['b']]);
  });

  it("writes what was unsaved into the first person's store", async (t) => {
    const [first, second] = [memory(transcript('a')), memory()];
    const { host, threads } = await opened(t, { storage: first });
    void threads.rename('a', 'Private');
    Object.assign(host, { storage: second, persistKey: 'second' });
    threads.configure();
    await threads.opening;
    await tick();
    assert.deepEqual([first.kept.get('a').head.title, second.kept.size], ['Private', 0]);
  });
});

describe('clearing', () => {
  it('hides all at once, deletes a few at a time, and goes on past one that fails', async (t) => {
    const storage = memory(...Array.from({ length: 40 }, (_, n) => transcript(`${n}`)));
    const { threads } = await opened(t, { storage });
    const ids = threads.items.map(({ id }) => id);
    const asked = [];
    let release;
    const gate = new Promise((resolve) => (release = resolve));
    storage.delete = async (id) => {
      asked.push(id);
      await gate;
      if (id === ids[0]) throw new Error('down');
      storage.kept.delete(id);
    };
    const clearing = threads.clear();
    await eventually(() => asked.length);
    assert.deepEqual([threads.items, asked.length], [[], 8]);
    const late = threads.export(ids[39]);
    release();
    await assert.rejects(clearing, /down/);
    assert.deepEqual([await late, asked.length, threads.items.map(({ id }) => id)], [undefined, 40, [ids[0]]]);
  });

  it('is one call to a store that has `clear`, and lists again what that failed to delete', async (t) => {
    const storage = memory(transcript('a'), transcript('b'));
    const { threads } = await opened(t, { storage });
    storage.delete = () => assert.fail('deleted by itself');
    storage.clear = async () => {
      assert.deepEqual(threads.items, []);
      storage.kept.delete('a');
      throw new Error('down');
    };
    await assert.rejects(threads.clear(), /down/);
    assert.deepEqual(
      threads.items.map(({ id }) => id),
      ['b'],
    );
  });

  it('works on a session that is in no page', async (t) => {
    const storage = memory(transcript('a'));
    await session(t, { storage }).session.clearHistory();
    assert.equal(storage.kept.size, 0);
  });

  it('is not undone by a write that another tab had begun', async (t) => {
    const storage = memory(transcript('a'));
    const [one, other] = [await opened(t, { storage }), await opened(t, { storage })];
    const saving = storage.hold('save');
    void other.threads.rename('a', 'Late');
    const saved = other.threads.save();
    await one.threads.clear();
    await eventually(() => other.threads.currentId !== 'a');
    saving.release();
    await saved;
    await eventually(() => !storage.kept.size && !other.threads.items.length);
  });
});

describe("a host's restore", () => {
  it('replaces the stored conversation when it comes before the session is in a page', async (t) => {
    const storage = memory(transcript('a'));
    const { client, threads } = session(t, { storage });
    client.restore(transcript('a', 'newer'));
    threads.configure();
    await threads.save();
    assert.deepEqual([Object.keys(storage.texts()), threads.error], [['a'], undefined]);
    assert.equal(storage.kept.get('a').messages[0].id, 'newer');
  });

  it('is written after what it replaces', async (t) => {
    const storage = memory(transcript('a'));
    const { session: owner, threads } = await opened(t, { storage });
    const saving = storage.hold('save');
    void threads.rename('a', 'Old');
    owner.restore(transcript('a', 'newer'));
    const saved = threads.save();
    await tick();
    saving.release();
    await saved;
    await tick();
    assert.deepEqual([[...storage.kept.keys()], threads.error], [['a'], undefined]);
    assert.equal(storage.kept.get('a').messages[0].id, 'newer');
  });
});

describe('a slow or failing store', () => {
  it('does not let a message that waits for one conversation go to another', async (t) => {
    const {
      session: owner,
      threads,
      requests,
    } = await opened(t, { storage: memory(transcript('a'), transcript('b')) });
    void threads.open('b');
    const result = owner.send('For b');
    void threads.open('a');
    assert.deepEqual([await result, requests.length], [{ status: 'interrupted' }, 0]);
  });

  it('does not replace a conversation that began while it loaded', async (t) => {
    const storage = memory(transcript('a'));
    const loading = storage.hold('load');
    const { client, threads, store } = session(t, { storage }, saying('Fresh'));
    threads.configure();
    await client.send('Hi');
    await threads.save();
    loading.release();
    await threads.opening;
    assert.equal(textIn(store.getSnapshot().turn), 'Fresh');
  });

  it('dates a change by when it was made, and not by when its turn to be written came', async (t) => {
    const storage = memory(transcript('a'));
    const { threads } = await opened(t, { storage });
    const saving = storage.hold('save');
    void threads.rename('a', 'First');
    void threads.save();
    void threads.rename('a', 'Second');
    const saved = threads.save();
    const later = Date.now() + 1000;
    t.mock.method(Date, 'now', () => later);
    saving.release();
    await saved;
    assert.ok(storage.kept.get('a').head.updatedAt < later);
  });

  it('gets the change that came during a write that failed', async (t) => {
    const storage = memory(transcript('a'));
    const { threads } = await opened(t, { storage });
    const saving = storage.hold('save');
    void threads.rename('a', 'First');
    void threads.save();
    await tick();
    void threads.rename('a', 'Second');
    const saved = threads.save();
    saving.fail(new Error('offline'));
    await saved;
    assert.deepEqual([storage.kept.get('a').head.title, threads.error], ['Second', undefined]);
  });
});

describe('a write that does not end', () => {
  /** A session whose conversation `a` is being written, with a way to let four seconds pass. */
  async function stuck(t) {
    const storage = memory(transcript('a'), transcript('b'));
    const chat = await opened(t, { storage });
    await chat.threads.open('a');
    t.mock.timers.enable({ apis: ['setTimeout'] });
    const saving = storage.hold('save');
    void chat.threads.rename('a', 'Late');
    t.mock.timers.tick(0);
    return { ...chat, storage, saving, losePatience: () => t.mock.timers.tick(4000) };
  }

  it('is reported, and keeps no conversation from opening', async (t) => {
    const { threads, store, losePatience } = await stuck(t);
    void threads.open('b');
    await eventually(() => store.getSnapshot().history[0]?.id === 'b');
    losePatience();
    assert.equal(threads.error.code, 'storage_failed');
    await threads.open('a');
    assert.equal(store.getSnapshot().title, 'Late');
  });

  for (const [outcome, base] of [
    ['is refused', {}],
    ['lands', { base: undefined }],
  ]) {
    it(`does not hold up clearing, nor undo it when it ${outcome} later`, async (t) => {
      const storage = memory();
      const { client, threads } = await opened(t, { storage });
      client.restore(transcript('a'));
      await threads.save();
      t.mock.timers.enable({ apis: ['setTimeout'] });
      const { save } = storage;
      let late;
      storage.save = (change) => (late = save({ ...change, ...base }));
      const saving = storage.hold('save');
      void threads.rename('a', 'Late');
      t.mock.timers.tick(0);
      assert.ok(late);
      let isCleared = false;
      void threads.clear().then(() => (isCleared = true));
      t.mock.timers.tick(4000);
      await eventually(() => isCleared);
      saving.release();
      await late;
      await tick();
      assert.deepEqual([storage.kept.size, threads.items], [0, []]);
    });
  }
});

describe('an approval that two devices show', () => {
  /** The first has answered, and the second has not heard of it. */
  async function answeredElsewhere(t) {
    const storage = memory();
    const asking = reply(...aiSdk.start, ...aiSdk.call('c1', 'pay', {}), ...aiSdk.ask('c1'));
    const one = await opened(t, { storage }, asking, saying('Paid'));
    await one.client.send('Pay');
    await one.threads.save();
    const other = await opened(t, { storage }, saying('Paid again'));
    other.threads.close();
    await one.client.respond('c1', { approved: true });
    await one.threads.save();
    return { ...other, storage };
  }

  for (const good of [0, 1]) {
    it(`is not answered again if load ${good + 1} after the conflict fails`, async (t) => {
      const { client, threads, store, storage, requests } = await answeredElsewhere(t);
      const { load } = storage;
      let loads = 0;
      storage.load = (id) => (loads++ < good ? load(id) : Promise.reject(new Error('offline')));
      assert.equal((await client.respond('c1', { approved: true })).error?.code, 'storage_failed');
      await threads.save();
      storage.load = load;
      await client.retry();
      assert.deepEqual([requests.length, textIn(store.getSnapshot().turn)], [0, 'Paid']);
    });
  }

  it('is not opened again by another change on the second', async (t) => {
    const { client, threads, storage, requests } = await answeredElsewhere(t);
    await threads.rename(threads.currentId, 'Bills');
    await threads.save();
    await client.respond('c1', { approved: true });
    assert.deepEqual([requests.length, Object.values(storage.texts())], [0, ['Paid']]);
  });
});

it('does not take its own write for that of another tab, when only the confirmation was lost', async (t) => {
  const storage = memory();
  const { save } = storage;
  const execute = async () => ((storage.save = save), 'paid');
  const needsApproval = () => {
    storage.save = (change) => save(change).then(() => Promise.reject(new Error('timeout')));
  };
  const calling = reply(...aiSdk.start, ...aiSdk.call('c1', 'pay', {}), ...aiSdk.finish);
  const { client } = await opened(
    t,
    { storage, tools: [{ name: 'pay', needsApproval, execute }] },
    calling,
    saying('Paid'),
  );
  assert.deepEqual(await client.send('Pay'), { status: 'completed' });
});

it('takes a null from a database for no branches', async (t) => {
  const storage = memory(transcript('a'));
  storage.kept.get('a').branches = null;
  const { threads } = await opened(t, { storage });
  assert.deepEqual([threads.currentId, threads.error], ['a', undefined]);
});

describe('the time to live', () => {
  it('ends although the clock has passed its timer, as after sleep', async (t) => {
    const storage = memory(transcript('a'));
    const { threads } = await opened(t, { storage, persistTtl: 3600 });
    const later = Date.now() + 7_200_000;
    t.mock.method(Date, 'now', () => later);
    threads.clearError();
    await eventually(() => !storage.kept.size);
  });

  it('reads a time that a server gives as a date', async (t) => {
    const storage = memory(transcript('a'));
    storage.kept.get('a').head.updatedAt = new Date().toISOString();
    const { threads } = await opened(t, { storage, persistTtl: 3600 });
    assert.equal(threads.currentId, 'a');
  });

  it('leaves no timer after closing', async (t) => {
    const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length;
    const before = timers();
    const { threads } = await opened(t, { storage: memory(transcript('a')), persistTtl: 30 });
    void threads.rename('a', 'Last');
    threads.close();
    await threads.save();
    assert.ok(timers() <= before);
  });
});

it('runs a page tool once when two tabs read the same reply', async (t) => {
  const storage = memory();
  let runs = 0;
  const tools = [{ name: 'pay', execute: () => ++runs }];
  const streams = [0, 1].map(() => openReply(...aiSdk.start, ...aiSdk.text('Paying')));
  const one = await opened(t, { storage, tools }, streams[0], saying('Paid'));
  const result = one.client.send('Pay');
  await until(one.store, ({ turn }) => textIn(turn));
  await one.threads.save();
  const other = session(t, { storage, tools }, saying('Paid again'));
  other.resumed.push(streams[1]);
  other.threads.configure();
  await until(other.store, ({ running, turn }) => running && textIn(turn));
  const finish = (stream) => (stream.write(...aiSdk.call('c1', 'pay', {}), ...aiSdk.finish), stream.close());
  finish(streams[0]);
  await result;
  await one.threads.save();
  finish(streams[1]);
  await until(other.store, ({ running }) => !running);
  assert.deepEqual([runs, storage.kept.size, textIn(other.store.getSnapshot().turn)], [1, 1, 'PayingPaid']);
});
