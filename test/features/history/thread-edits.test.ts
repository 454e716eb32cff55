import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { openReply, textIn, until } from '../../support/backend.js';
import { agentRuntime, aiSdk, MAIL } from '../../support/frames.js';
import { eventually, memory, opened, transcript } from '../../support/sessions.js';

describe('renaming', () => {
  for (const shown of ['a', 'other']) {
    it(`in a tab that shows "${shown}" keeps the name and the answer that another tab is writing to "a"`, async (t) => {
      const storage = memory(transcript('a'), transcript('other'));
      const live = openReply(...aiSdk.start, ...aiSdk.text('One '));
      const [writer, renamer] = [await opened(t, { storage }, live), await opened(t, { storage })];
      await Promise.all([writer.threads.open('a'), renamer.threads.open(shown)]);
      const run = writer.client.send('Count');
      await until(writer.store, ({ turn }) => textIn(turn));
      await writer.threads.save();
      assert.equal(await renamer.threads.rename('a', 'Numbers'), true);
      await renamer.threads.save();
      live.write(...aiSdk.text('two'), ...aiSdk.finish);
      live.close();
      await run;
      await writer.threads.save();
      await eventually(() => renamer.threads.items.some(({ title }) => title === 'Numbers'));
      assert.deepEqual(storage.texts(), { a: 'One two', other: 'other' });
      assert.deepEqual([storage.kept.get('a').head.title, writer.store.getSnapshot().title], ['Numbers', 'Numbers']);
      assert.deepEqual([writer.threads.error, renamer.threads.error], [undefined, undefined]);
    });
  }

  it('in another tab leaves a reply open that waits for an approval', async (t) => {
    const say = agentRuntime;
    const settings = { storage: memory(), protocol: say.name };
    const live = openReply(...say.start, ...say.call('c', 'send_mail', MAIL), ...say.ask('c'));
    const first = await opened(t, settings, live, new Response(null, { status: 204 }));
    void first.client.send('Mail it');
    await until(first.store, ({ waiting }) => waiting.length);
    await first.threads.save();
    await (await opened(t, settings)).threads.rename(first.threads.currentId, 'Mail');
    await until(first.store, ({ title }) => title);
    const run = first.client.respond('c', { approved: true });
    await eventually(() => first.requests.length === 2);
    live.write(...say.result('c', 'sent'), ...say.text('Sent'), ...say.finish);
    live.close();
    await run;
    await first.threads.save();
    assert.deepEqual(Object.values(settings.storage.texts()), ['Sent']);
  });

  it('does not bring a title back after a clearing', async (t) => {
    const storage = memory(transcript('a'), transcript('b'));
    let acknowledge;
    const save = (change) => storage.save(change).then(() => new Promise((resolve) => (acknowledge = resolve)));
    const { threads } = await opened(t, { storage: { ...storage, save } });
    await threads.open('a');
    const renaming = threads.rename('b', 'Secret');
    await eventually(() => acknowledge);
    await threads.clear();
    acknowledge();
    await renaming;
    assert.deepEqual(threads.items, []);
  });

  it('keeps the date, of the conversation on show too', async (t) => {
    const storage = memory(transcript('a'), transcript('b'));
    for (const { head } of storage.kept.values()) head.updatedAt = 1000;
    const { threads } = await opened(t, { storage });
    for (const id of ['a', 'b']) await threads.rename(id, 'New');
    await threads.save();
    assert.deepEqual(
      [...storage.kept.values()].map(({ head }) => `${head.title} ${head.updatedAt}`),
      ['New 1000', 'New 1000'],
    );
  });
});

it('reads the list only a few times for a burst of news from another tab', async (t) => {
  const storage = memory();
  let lists = 0;
  const counted = { ...storage, list: () => (lists++, storage.list()) };
  const [importer, listener] = [await opened(t, { storage }), await opened(t, { storage: counted })];
  const gate = storage.hold('list');
  for (let count = 0; count < 50; count++) await importer.threads.import(transcript(`${count}`));
  await eventually(() => lists > 1);
  gate.release();
  await eventually(() => listener.threads.items.length === 50);
  assert.ok(lists < 10, `${lists}`);
});

it('follows another tab again after a listing that never ends', async (t) => {
  const storage = memory();
  const [importer, listener] = [await opened(t, { storage }), await opened(t, { storage })];
  let isStuck = false;
  listener.host.storage = { ...storage, list: () => (isStuck ? storage.list() : new Promise(() => (isStuck = true))) };
  await importer.threads.import(transcript('a'));
  await eventually(() => isStuck);
  await importer.threads.import(transcript('b'));
  await eventually(() => listener.threads.items.length === 2);
});

it("leaves a new chat's draft there when it is changed while another conversation loads", async (t) => {
  const storage = memory(transcript('a'));
  const { session, threads } = await opened(t, { storage });
  await threads.open();
  session.viewState.draft.edit('For a new chat');
  const loading = storage.hold('load');
  const opening = threads.open('a');
  session.viewState.draft.edit('For a new cha');
  loading.release();
  await opening;
  assert.equal(session.viewState.draft.text, '');
});
