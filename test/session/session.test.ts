import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import connection from '../../src/client/connection/lazy.js';
import { register } from '../../src/core/registry/registry.js';
import protocols from '../../src/protocols/lazy.js';
import attachments from '../../src/session/lazy.js';
import standIns from '../../src/session/stand-ins.js';
import { Session } from '../../src/session/session.js';
import { backend, textIn } from '../support/backend.js';
import { gated } from '../support/gated.js';
import { eventually, memory, saying, transcript } from '../support/memory.js';

for (const feature of [connection, protocols, attachments, standIns]) register(feature);

/** A started session whose client and history have not loaded. */
function start(t, settings = {}, ...replies) {
  t.mock.method(console, 'warn', () => undefined);
  const client = gated(() => import('../../src/client/api.js'));
  const history = gated(() => import('../../src/features/history/service.js'));
  const services = { client: client.loader, history: settings.hasHistory === false ? undefined : history.loader };
  const unregister = register({ services });
  const { fetch, requests } = backend(...replies);
  const options = { src: 'http://agent.test/chat', protocol: 'ai-sdk', persistKey: t.name, fetch, ...settings };
  const ends = [];
  const session = new Session(options, { onRunEnd: ({ status }) => ends.push(status) });
  t.after(() => (session.close(), unregister()));
  session.start();
  session.refresh();
  const { store, threads } = session;
  const said = () => store.getSnapshot().messages.flatMap(({ parts }) => parts.map(({ text }) => text ?? []).flat());
  return { session, store, threads, options, client, history, requests, ends, said };
}

const sentTexts = ({ body }) => body.messages.filter(({ role }) => role === 'user').map(({ parts }) => parts[0].text);

describe('a session whose client has not loaded', () => {
  it('restores, reads and switches conversations without it', async (t) => {
    const { session, store, threads, client, history } = start(t);
    await threads.open('named');
    assert.equal(store.getTranscript().id, 'named');
    session.restore(transcript('a'));
    assert.deepEqual(
      threads.items.map(({ id, preview }) => [id, preview]),
      [['a', 'a']],
    );
    await tick();
    assert.deepEqual([client.loads, history.loads], [0, 0]);
  });

  it('shows a message at once, and sends it once, without loading history', async (t) => {
    const { session, store, client, history, requests, ends, said } = start(t, {}, saying('Hello'));
    const result = session.send('Hi', { body: { turn: 1 } });
    assert.deepEqual([said(), store.status], [['Hi'], 'submitted']);
    client.release();
    assert.deepEqual(await result, { status: 'completed' });
    assert.deepEqual(said(), ['Hi', 'Hello']);
    assert.deepEqual(
      requests.map(({ body }) => [body.trigger, body.turn]),
      [['submit-message', 1]],
    );
    assert.deepEqual([ends, history.loads], [['completed'], 0]);
  });

  it('lets a second message interrupt the first, and keeps both', async (t) => {
    const { session, client, requests, said } = start(t, {}, saying('Hello'));
    const results = [session.send('One'), session.send('Two')];
    assert.deepEqual(said(), ['One', 'Two']);
    client.release();
    assert.deepEqual(
      (await Promise.all(results)).map(({ status }) => status),
      ['interrupted', 'completed'],
    );
    assert.deepEqual(requests.map(sentTexts), [['One', 'Two']]);
  });

  for (const [name, end] of Object.entries({
    Stop: (session) => session.stop(),
    'a switch': (session) => session.threads.open(),
    'a restore': (session) => session.restore(transcript('a')),
    closing: (session) => session.close(),
  }))
    it(`never sends a message that ${name} has ended`, async (t) => {
      const { session, store, client, requests, ends } = start(t, {}, saying('Hello'));
      const result = session.send('Hi');
      end(session);
      assert.deepEqual([await result, store.status, ends], [{ status: 'interrupted' }, 'idle', ['interrupted']]);
      client.release();
      await eventually(() => session.client.loaded);
      await session.send('Next');
      assert.deepEqual(
        requests.map((request) => sentTexts(request).at(-1)),
        ['Next'],
      );
    });

  it('says that the load failed, keeps the message, and sends it on retry', async (t) => {
    const { session, store, client, requests, said } = start(t, {}, saying('Hello'));
    const result = session.send('Hi', { body: { turn: 1 } });
    await eventually(() => client.loads);
    client.fail();
    assert.equal((await result).error.code, 'load_failed');
    assert.deepEqual([store.status, said()], ['error', ['Hi']]);
    client.release();
    assert.deepEqual(await session.retry(), { status: 'completed' });
    assert.deepEqual(
      requests.map((request) => [sentTexts(request), request.body.turn]),
      [[['Hi'], 1]],
    );
    assert.equal(store.getSnapshot().messages.length, 2);
  });

  it('repeats an edit that a failed load ended', async (t) => {
    const { session, store, client, said } = start(t, {}, saying('Hello'));
    session.restore(transcript('a'));
    const result = session.edit('a', 'Better');
    await eventually(() => client.loads);
    client.fail();
    assert.deepEqual([(await result).status, store.status], ['failed', 'error']);
    client.release();
    await session.retry();
    assert.deepEqual(said(), ['Better', 'Hello']);
  });

  it('imports messages before it sends the next one', async (t) => {
    const { session, client, requests } = start(t, {}, saying('Hello'));
    session.importMessages('openai-chat', [{ role: 'user', content: 'Earlier' }]);
    const result = session.send('Now');
    client.release();
    await result;
    assert.deepEqual(requests.map(sentTexts), [['Earlier', 'Now']]);
  });

  it('checks a file against a protocol that has not loaded', async (t) => {
    const { session, said } = start(t, { protocol: 'anthropic' });
    const { error } = await session.send('See', { files: [{ url: 'data:video/mp4;base64,AAAA', name: 'a.mp4' }] });
    assert.deepEqual([error.code, said()], ['file_type', []]);
  });
});

describe('a session whose history has not loaded', () => {
  it('is opening until the stored conversation shows, and then sends into it', async (t) => {
    const storage = memory(transcript('a'));
    const { session, threads, client, history, requests } = start(t, { storage }, saying('Hello'));
    assert.ok(threads.opening);
    session.viewState.draft.edit('Typed');
    const result = session.send('Hi');
    for (const part of [client, history]) part.release();
    await result;
    assert.deepEqual([threads.currentId, session.viewState.draft.text], ['a', 'Typed']);
    assert.deepEqual(requests.map(sentTexts), [['a', 'Hi']]);
  });

  it('keeps both the stored draft of a new chat and what is typed during the load', async (t) => {
    const kept = new Map();
    globalThis.sessionStorage = {
      getItem: (key) => kept.get(key) ?? null,
      setItem: kept.set.bind(kept),
      removeItem: kept.delete.bind(kept),
    };
    t.after(() => delete globalThis.sessionStorage);
    const { session, threads, history } = start(t, { storage: memory(transcript('a')) });
    const key = `agent-ui-elements:${JSON.stringify(['http://agent.test/chat', t.name])}:draft:`;
    kept.set(key, JSON.stringify({ text: 'Stored', at: Date.now() }));
    const { draft } = session.viewState;
    draft.edit('Typed');
    history.release();
    await threads.opening;
    assert.deepEqual([threads.currentId, draft.text], ['a', 'Typed']);
    await threads.open();
    assert.equal(draft.text, 'Stored');
  });

  it('opens the conversation that was asked for meanwhile', async (t) => {
    const { threads, history, said } = start(t, { storage: memory(transcript('a'), transcript('b')) });
    const opened = threads.open('b');
    history.release();
    await opened;
    assert.deepEqual(said(), ['b']);
  });

  it('stores what the page restored meanwhile in place of the stored version', async (t) => {
    const storage = memory(transcript('a', 'older'));
    const { session, threads, history } = start(t, { storage });
    session.restore(transcript('a', 'newer'));
    history.release();
    await threads.opening;
    await threads.save();
    assert.deepEqual(storage.texts(), { a: 'newer' });
  });

  it('switches at once, and comes back to the conversation and its draft', async (t) => {
    const { session, threads, history, said } = start(t);
    const { draft } = session.viewState;
    session.restore(transcript('a'));
    draft.edit('For a');
    void threads.open('b');
    assert.deepEqual([threads.currentId, said(), draft.text], ['b', [], '']);
    const back = threads.open('a');
    history.release();
    await back;
    assert.deepEqual([said(), draft.text], [['a'], 'For a']);
  });

  it('reports a failed load, goes on, and stores the conversation once it has loaded', async (t) => {
    const storage = memory();
    const { session, threads, client, history } = start(t, { storage }, saying('Hello'));
    await eventually(() => history.loads);
    history.fail();
    await threads.opening;
    assert.equal(threads.error.code, 'storage_failed');
    client.release();
    assert.equal((await session.send('Hi')).status, 'completed');
    history.release();
    await eventually(() => storage.kept.size);
    assert.deepEqual([textIn([...storage.kept.values()][0].messages), threads.error], ['Hello', undefined]);
  });

  it("clears the history of the person at the call, and not the next one's", async (t) => {
    const [first, second] = [memory(transcript('a')), memory(transcript('b'))];
    const { session, threads, options, history, said } = start(t, { storage: first });
    const cleared = session.clearHistory();
    Object.assign(options, { storage: second, persistKey: 'second' });
    session.refresh();
    history.release();
    await Promise.all([cleared, threads.opening]);
    assert.deepEqual([first.texts(), second.texts(), said()], [{}, { b: 'b' }, ['b']]);
  });

  it("does not carry one person's conversation and draft over to the next", async (t) => {
    const second = memory();
    const { session, threads, options, history, said } = start(t, { storage: memory() });
    session.restore(transcript('private'));
    session.viewState.draft.edit('Secret');
    Object.assign(options, { storage: second, persistKey: 'second' });
    session.refresh();
    history.release();
    await threads.opening;
    await threads.save();
    assert.deepEqual([said(), session.viewState.draft.text, second.texts()], [[], '', {}]);
  });
});

it('holds one conversation at a time with no history registered', async (t) => {
  const { session, threads, client, said } = start(t, { hasHistory: false }, saying('One'), saying('Two'));
  client.release();
  await session.send('First');
  await threads.open();
  await session.send('Second');
  assert.deepEqual([said(), threads.items.length, threads.error], [['Second', 'Two'], 1, undefined]);
  await session.clearHistory();
  assert.deepEqual(said(), []);
});
