import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { historyHandler } from '../../../examples/history-server/handler.js';
import { serverStorage } from '../../../examples/history-server/storage.js';
import { Threads } from '../../../src/entries/core.js';
import { openReply, reply, textIn, until } from '../../support/backend.js';
import { connect } from '../../support/client.js';
import { agUi } from '../../support/frames.js';

const saying = (text, ...more) => reply(...agUi.start, ...agUi.text(text, text), ...more, ...agUi.finish);
const LONG = Array.from({ length: 120 }, (_, index) => ({
  id: `m${index}`,
  role: index % 2 ? 'assistant' : 'user',
  status: 'completed',
  parts: [{ type: 'text', text: `${index} ` }],
}));

/** The example's server, holding one long conversation. Gives the way to open a page on it. */
async function serve(t) {
  const folder = mkdtempSync(join(tmpdir(), 'history-'));
  const server = createServer(historyHandler(() => folder));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const pages = [];
  t.after(async () => {
    for (const { client, threads } of pages) await (client.close(), threads.save(), threads.close());
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true, maxRetries: 3 });
  });
  const remote = serverStorage(`http://127.0.0.1:${server.address().port}/`);
  const open = async (...replies) => {
    const chat = connect(agUi, ...replies);
    const changes = [];
    const storage = { ...remote, save: (change) => (changes.push(change), remote.save(change)) };
    const threads = new Threads(chat.client, { storage });
    threads.configure();
    // Pages on different devices hear nothing of each other.
    threads.close();
    await threads.opening;
    pages.push({ ...chat, threads, changes, storage });
    return pages.at(-1);
  };
  await (await open()).threads.import({ version: 1, id: '../long', state: {}, messages: LONG });
  return open;
}

describe("a host's own storage", () => {
  it('loads the latest page first, and earlier ones when asked, without writing', async (t) => {
    const chat = await (await serve(t))();
    assert.deepEqual([chat.messages(), chat.store.getSnapshot().hasEarlier], [LONG.slice(70), true]);
    await Promise.all([chat.threads.loadEarlier(), chat.threads.loadEarlier()]);
    assert.deepEqual(chat.messages(), LONG.slice(20));
    assert.deepEqual((await chat.threads.export('../long')).messages, LONG);
    await chat.threads.loadAll();
    await chat.threads.save();
    assert.deepEqual([chat.messages(), chat.store.getSnapshot().hasEarlier, chat.changes], [LONG, false, []]);
  });

  it('sends the whole conversation, and writes only what changed', async (t) => {
    const open = await serve(t);
    const chat = await open(saying('New'));
    await chat.client.send('More');
    await chat.threads.save();
    assert.equal(chat.requests[0].body.messages.length, 121);
    assert.deepEqual(
      new Set(chat.changes.flatMap(({ messages }) => messages.map(({ index }) => index))),
      new Set([120, 121]),
    );
    assert.deepEqual((await (await open()).threads.export('../long')).messages, chat.messages());
  });

  it('spares the pages that are not loaded, in a snapshot and in a branch', async (t) => {
    const open = await serve(t);
    const known = LONG.slice(0, 119).map(({ id, role, parts }) => ({ id, role, content: parts[0].text }));
    const messages = [...known, { id: 'New', role: 'assistant', content: 'New' }];
    const chat = await open(saying('New', { type: 'MESSAGES_SNAPSHOT', messages }));
    chat.client.options.history = 'new';
    await chat.client.regenerate('m119');
    await chat.threads.save();
    assert.equal(chat.messages().length, 50);
    const later = await open();
    await later.threads.loadAll();
    assert.equal(textIn(later.messages()), `${textIn(LONG.slice(0, 119))}New`);
    later.client.selectVersion('New', 0);
    assert.deepEqual(later.messages(), LONG);
  });

  it('takes an earlier page while a reply streams', async (t) => {
    const open = await serve(t);
    const live = openReply(...agUi.start, ...agUi.text('Half', 'new'));
    const chat = await open(live);
    chat.client.options.history = 'new';
    const result = chat.client.send('More');
    await until(chat.store, ({ turn }) => textIn(turn));
    await chat.threads.loadEarlier();
    live.write(...agUi.text(' and whole', 'new'), ...agUi.finish);
    live.close();
    await result;
    await chat.threads.save();
    const { messages } = await (await open()).threads.export('../long');
    assert.deepEqual(
      [messages.slice(0, 120), messages.length, messages[121].parts],
      [LONG, 122, [{ type: 'text', text: 'Half and whole' }]],
    );
  });

  it('copies every page when two devices go on at once', async (t) => {
    const open = await serve(t);
    const pages = [await open(saying('Left')), await open(saying('Right'))];
    for (const { client, threads } of pages) {
      client.options.history = 'new';
      await client.send('More');
      await threads.save();
    }
    const { threads } = await open();
    const stored = await Promise.all(pages.map((page) => threads.export(page.threads.currentId)));
    assert.deepEqual(
      stored.map(({ messages }) => textIn(messages)),
      [`${textIn(LONG)}Left`, `${textIn(LONG)}Right`],
    );
  });

  it('keeps what is loaded, with no gap, when another device has deleted the rest', async (t) => {
    const open = await serve(t);
    const chat = await open(saying('New'));
    chat.client.options.history = 'new';
    await chat.storage.delete('../long');
    await chat.client.send('More');
    await chat.threads.save();
    const { messages } = await (await open()).threads.export('../long');
    assert.deepEqual([messages, messages.length, chat.store.getSnapshot().hasEarlier], [chat.messages(), 52, false]);
  });

  it('reports an earlier page that fails to load, and asks with the rest', async (t) => {
    const chat = await (await serve(t))(saying('New'));
    const codes = new Set();
    chat.threads.subscribe(() => codes.add(chat.threads.error?.code));
    chat.storage.load = () => Promise.reject(new Error('offline'));
    assert.deepEqual(await chat.client.send('More'), { status: 'completed' });
    assert.deepEqual([chat.requests[0].body.messages.length, codes.has('storage_failed')], [51, true]);
  });

  it('lets the chat go on while it is out of reach', async (t) => {
    const chat = await (await serve(t))(saying('New'));
    chat.storage.save = () => Promise.reject(new Error('offline'));
    assert.equal((await chat.client.send('More')).status, 'completed');
    await chat.threads.save();
    assert.deepEqual([chat.threads.error.code, chat.threads.error.params.detail], ['storage_failed', 'offline']);
  });
});
