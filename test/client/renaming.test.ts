import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { openReply, textIn, until } from '../support/backend.js';
import { aiSdk } from '../support/frames.js';
import { eventually, memory, opened, transcript } from '../support/sessions.js';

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
