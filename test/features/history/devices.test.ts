import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import { Session } from '../../../src/session/session.js';
import { openReply, reply, until } from '../../support/backend.js';
import { aiSdk } from '../../support/frames.js';
import { eventually, memory, opened, saying, transcript } from '../../support/sessions.js';

const textsOf = (messages) => messages.map(({ parts }) => parts.find(({ type }) => type === 'text')?.text);
const shownIn = ({ store }) => textsOf(store.getSnapshot().messages);

/** Two devices on one store. Their keys differ, so that they do not hear each other as tabs would. */
async function devices(t, phoneReplies, laptopReplies, storage = memory(transcript('a'))) {
  const phone = await opened(t, { storage, persistKey: `${t.name} phone` }, ...phoneReplies);
  const laptop = await opened(t, { storage, persistKey: `${t.name} laptop` }, ...laptopReplies);
  return { storage, phone, laptop };
}

async function say({ session, threads }, text) {
  const result = await session.send(text);
  await threads.save();
  return result;
}

describe('an idle device', () => {
  it('sends on top of what another has added, in one run and with no copy', async (t) => {
    const { storage, phone, laptop } = await devices(t, [saying('One')], [saying('Two')]);
    await say(phone, 'First');
    const sending = say(laptop, 'Second');
    assert.deepEqual(shownIn(laptop), ['a', 'Second']);
    assert.deepEqual(await sending, { status: 'completed' });
    const whole = ['a', 'First', 'One', 'Second', 'Two'];
    assert.deepEqual(
      [shownIn(laptop), [...storage.kept.values()].map(({ messages }) => textsOf(messages))],
      [whole, [whole]],
    );
    assert.deepEqual(
      [laptop.requests.map(({ body }) => textsOf(body.messages)), laptop.threads.error],
      [[whole.slice(0, -1)], undefined],
    );
  });

  it('waits for a store that takes seconds for each call', async (t) => {
    const { storage, phone, laptop } = await devices(t, [saying('One')], [saying('Two')]);
    await say(phone, 'First');
    t.mock.timers.enable({ apis: ['setTimeout'] });
    const calls = [storage.hold('save'), storage.hold('load')];
    const errors = new Set();
    laptop.threads.subscribe(() => errors.add(laptop.threads.error));
    const sending = say(laptop, 'Second');
    for (const { release } of calls) {
      await tick();
      t.mock.timers.tick(3_000);
      await tick();
      release();
    }
    t.mock.timers.reset();
    await sending;
    assert.deepEqual(
      [laptop.requests.map(({ body }) => textsOf(body.messages)), storage.kept.size, [...errors]],
      [[['a', 'First', 'One', 'Second']], 1, [undefined]],
    );
  });

  it('tells its page of one end of that run', async (t) => {
    const { storage, phone, laptop } = await devices(t, [saying('One')], [saying('Two')]);
    const ends = [];
    const session = new Session(
      { ...laptop.host, persistKey: 'third', storage },
      { onRunEnd: ({ status }) => ends.push(status) },
    );
    t.after(() => session.close());
    session.threads.configure();
    await session.threads.opening;
    await say(phone, 'First');
    await session.send('Second');
    assert.deepEqual(ends, ['completed']);
  });

  it('makes an edit a branch of the later version', async (t) => {
    const { storage, phone, laptop } = await devices(t, [saying('One')], [saying('Two')]);
    await say(phone, 'First');
    await laptop.session.edit('a', 'Edited');
    await laptop.threads.save();
    assert.deepEqual([shownIn(laptop), storage.kept.size], [['Edited', 'Two'], 1]);
    assert.deepEqual(textsOf(laptop.store.getSnapshot().branches[0].messages), ['a', 'First', 'One']);
  });

  it('does not bring back a conversation that another has deleted', async (t) => {
    const { storage, phone, laptop } = await devices(t, [], [saying('Two')]);
    await phone.threads.delete('a');
    await say(laptop, 'Second');
    assert.deepEqual(
      [...storage.kept.values()].map(({ messages }) => textsOf(messages)),
      [['Second', 'Two']],
    );
  });

  it('follows a store that says what changed, until it closes', async (t) => {
    const listeners = new Set();
    const storage = {
      ...memory(transcript('a')),
      subscribe: (listener) => (listeners.add(listener), () => listeners.delete(listener)),
    };
    const { phone, laptop } = await devices(t, [saying('One')], [], storage);
    const tell = (id) => listeners.forEach((listener) => listener(id));
    await say(phone, 'First');
    tell('a');
    await eventually(() => shownIn(laptop).length === 3);
    await phone.threads.pin('a', true);
    tell();
    await eventually(() => laptop.threads.items[0].pinned);
    laptop.session.viewState.draft.edit('Typed');
    await phone.threads.delete('a');
    tell('a');
    await eventually(() => !laptop.threads.items.length);
    assert.deepEqual([shownIn(laptop), laptop.session.viewState.draft.text], [[], 'Typed']);
    for (const { session } of [phone, laptop]) session.close();
    assert.equal(listeners.size, 0);
  });
});

describe('two devices that write at once', () => {
  it('fork before the later request, so that its approval goes to the thread that asked', async (t) => {
    const live = openReply(...aiSdk.start, ...aiSdk.text('Half'));
    const asking = reply(...aiSdk.start, ...aiSdk.call('c', 'pay', {}), ...aiSdk.ask('c'));
    const { phone, laptop } = await devices(t, [live], [asking, saying('Paid')]);
    void phone.session.send('First');
    await until(phone.store, ({ turn }) => turn.length);
    await say(laptop, 'Second');
    await laptop.session.respond(laptop.store.getSnapshot().waiting[0].approval.id, { approved: true });
    const { currentId, error, items } = laptop.threads;
    assert.notEqual(currentId, 'a');
    assert.deepEqual(
      laptop.requests.map(({ body }) => body.id),
      [currentId, currentId],
    );
    assert.deepEqual([error.code, items.find(({ id }) => id === currentId).isCopy], ['storage_copied', true]);
    await laptop.threads.open();
    assert.equal(laptop.threads.error, undefined);
  });
});

describe('Undo of a deletion', () => {
  for (const [typed, shown] of [
    ['', ['a']],
    ['Something new', []],
  ]) {
    it(`shows ${shown.length ? 'it again' : 'only its row'} in another tab that ${typed ? 'is' : 'is not'} in use`, async (t) => {
      const storage = memory(transcript('a'));
      const [one, other] = [await opened(t, { storage }), await opened(t, { storage })];
      const kept = await one.threads.export('a');
      await one.threads.delete('a');
      await eventually(() => !other.threads.items.length);
      if (typed) other.session.viewState.draft.edit(typed);
      await one.threads.import(kept);
      await eventually(() => other.threads.items.length);
      await other.threads.opening;
      assert.deepEqual([shownIn(other), other.session.viewState.draft.text], [shown, typed]);
    });
  }

  it('brings back the draft, the pin, and a message that this page had not heard of', async (t) => {
    const { storage, phone, laptop } = await devices(t, [saying('One')], []);
    const { threads, session } = laptop;
    await threads.pin('a', true);
    session.viewState.draft.edit('Typed');
    await say(phone, 'First');
    const kept = await threads.export('a');
    await threads.delete('a');
    assert.deepEqual([storage.kept.size, session.viewState.draft.text], [0, '']);
    await threads.open(await threads.import(kept));
    assert.deepEqual(
      [shownIn(laptop), session.viewState.draft.text, threads.items[0].pinned],
      [['a', 'First', 'One'], 'Typed', true],
    );
  });
});

describe('labels', () => {
  for (const [name, settings] of [
    ['with storage', () => ({ storage: memory() })],
    ['in memory', () => ({})],
  ]) {
    it(`keep a pin and the date through a switch and a message, ${name}`, async (t) => {
      const { threads, session } = await opened(t, settings(), saying('One'));
      await threads.import(transcript('a'), 5);
      await threads.pin('a', true);
      assert.deepEqual([threads.items[0].pinned, threads.items[0].updatedAt], [true, 5]);
      await threads.open('a');
      await session.send('More');
      await threads.open();
      assert.deepEqual([threads.items[0].pinned, 'pinned' in (await threads.export('a'))], [true, false]);
      await threads.pin('a', false);
      assert.equal(threads.items[0].pinned, undefined);
    });
  }

  it('mark a second import as a copy until it is renamed, and give a blank id a real one', async (t) => {
    const { threads, store } = await opened(t, { storage: memory(transcript('a')) });
    const copy = await threads.import(transcript('a'));
    const isCopy = () => threads.items.find(({ id }) => id === copy).isCopy;
    assert.equal(isCopy(), true);
    await threads.rename(copy, 'Own name');
    assert.equal(isCopy(), undefined);
    await threads.open(await threads.import(transcript('', 'Nameless')));
    assert.deepEqual(shownIn({ store }), ['Nameless']);
  });
});
