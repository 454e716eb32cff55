import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { openReply, reply, sse, streamOf, textIn, until } from '../../support/backend.js';
import { agentRuntime, aiSdk, MAIL } from '../../support/frames.js';
import { eventually, memory, opened, session } from '../../support/sessions.js';

const words = (...texts) => texts.flatMap((text) => aiSdk.text(text));
const never = () => new Promise(() => undefined);
const numbered = (frames, from = 0) => streamOf(frames.map((frame, id) => `id: ${id}\n${sse(frame)}`).slice(from));
const versions = ({ store }) =>
  store.getParts('artifact').map(({ content, author }) => `${author ?? 'agent'} ${content}`);

/** The page after a crash, with a copy of what was stored. Once it gives that, the server's replay has been read. */
async function reloaded(t, before, replay, ...replies) {
  await before.threads.save();
  const storage = memory();
  for (const entry of before.host.storage.kept) storage.kept.set(...structuredClone(entry));
  const chat = session(
    t,
    { storage, protocol: before.host.protocol, persistKey: `${before.host.persistKey} again` },
    ...replies,
  );
  chat.resumed.push(replay);
  chat.threads.configure();
  await chat.threads.opening;
  return chat;
}

async function settled({ store, gets }) {
  await eventually(() => gets.length);
  // A reply is read in a few tasks, and nothing is shown of one that is refused.
  let tasks = 0;
  await eventually(() => ++tasks > 50 && !store.getSnapshot().running && !store.getSnapshot().delay);
  const { turn } = store.getSnapshot();
  return `${turn.map(({ status }) => status)}: ${textIn(turn)}`;
}

describe('a stored half response', () => {
  const HALF = [...aiSdk.start, ...words('One ', 'two '), ...aiSdk.call('c', 'look', {}), ...aiSdk.result('c', 'seen')];
  const REPLAYS = {
    'breaks off in the text': [[...aiSdk.start, ...words('One ')], 'interrupted: One two '],
    'breaks off before a result': [HALF.slice(0, -1), 'interrupted: One two '],
    'fails before it is as long': [[...aiSdk.start, ...words('One '), ...aiSdk.error('Gone')], 'interrupted: One two '],
    'is only the end': [[...words('and so on to nine ', 'ten'), ...aiSdk.finish], 'interrupted: One two '],
    'is another, shorter answer': [[...aiSdk.start, ...words('No'), ...aiSdk.finish], 'interrupted: One two '],
    'breaks off later': [[...HALF, ...words('three')], 'failed: One two three'],
    'is whole': [[...HALF, ...words('three'), ...aiSdk.finish], 'completed: One two three'],
    'is whole, in fewer events': [
      [HALF[0], ...words('One two '), ...HALF.slice(-2), ...aiSdk.finish],
      'completed: One two ',
    ],
  };
  for (const [name, [frames, outcome]] of Object.entries(REPLAYS)) {
    it(`loses nothing to a replay that ${name}`, async (t) => {
      const before = await opened(t, { storage: memory() }, openReply(...HALF));
      void before.client.send('Count');
      await until(before.store, () => before.store.getParts('tool')[0]?.output);
      const chat = await reloaded(t, before, reply(...frames));
      assert.equal(await settled(chat), outcome);
      assert.deepEqual(
        chat.store.getParts('tool').map(({ output }) => output),
        ['seen'],
      );
    });
  }
});

it('follows a replay that starts differently and leaves out what is not kept', async (t) => {
  const note = { type: 'data-note', data: 1, transient: true };
  const input = [
    { type: 'tool-input-start', toolCallId: 'c', toolName: 'look' },
    { type: 'tool-input-delta', toolCallId: 'c', inputTextDelta: '{"where":"everywhere"}' },
  ];
  const rest = [...aiSdk.call('c', 'look', { where: 'everywhere' }), ...words('It is ')];
  const before = await opened(t, { storage: memory() }, openReply(...aiSdk.start, note, note, note, ...input, ...rest));
  void before.client.send('Look');
  await until(before.store, ({ turn }) => textIn(turn));
  const { store } = await reloaded(t, before, openReply(note, ...aiSdk.start, ...rest, ...words('here')));
  await eventually(() => textIn(store.getSnapshot().turn) === 'It is here');
  assert.equal(store.status, 'streaming');
});

describe('a request that never left the page', () => {
  const FIRST = [...aiSdk.start, ...words('It is ', 'sunny.'), ...aiSdk.finish];
  for (const [name, frames, outcome] of [
    ['does not take the reply before for its own', FIRST, 'interrupted: '],
    ['takes a reply that is part of that', [...aiSdk.start, ...words('sunny.'), ...aiSdk.finish], 'completed: sunny.'],
    ['takes a reply that is its start', [...aiSdk.start, ...words('It is'), ...aiSdk.finish], 'completed: It is'],
    [
      'takes a reply that only begins alike',
      [...aiSdk.start, ...words('It is ', 'late.'), ...aiSdk.finish],
      'completed: It is late.',
    ],
  ]) {
    it(name, async (t) => {
      const before = await opened(t, { storage: memory() }, reply(...FIRST), never);
      await before.client.send('Weather?');
      void before.client.send('Time?');
      await eventually(() => before.requests.length === 2);
      assert.equal(await settled(await reloaded(t, before, reply(...frames))), outcome);
    });
  }

  it('does not ask for its approval again', async (t) => {
    const asking = [...aiSdk.start, ...words('Mailing.'), ...aiSdk.call('c', 'send_mail', MAIL), ...aiSdk.ask('c')];
    const before = await opened(t, { storage: memory() }, reply(...asking), never);
    await before.client.send('Mail it');
    void before.client.respond('c', { approved: true });
    await eventually(() => before.requests.length === 2);
    const chat = await reloaded(t, before, reply(...asking));
    assert.match(await settled(chat), /interrupted: Mailing\.$/);
    assert.deepEqual(chat.store.getSnapshot().waiting, []);
  });
});

describe("the user's edit of an artifact", () => {
  const draft = (say, content) => say.carry('artifact', { id: 'doc', content });

  it('keeps its place among the versions when the response is read again', async (t) => {
    const live = openReply(...aiSdk.start, ...draft(aiSdk, 'A'));
    const before = await opened(t, { storage: memory() }, live);
    void before.client.send('Write');
    await until(before.store, () => versions(before).length);
    before.store.apply({ type: 'artifact-edit', id: 'doc', content: 'Mine' });
    live.write(...draft(aiSdk, 'B'));
    await until(before.store, () => versions(before).length === 3);
    const whole = [...aiSdk.start, ...draft(aiSdk, 'A'), ...draft(aiSdk, 'B'), ...words('Done'), ...aiSdk.finish];
    const chat = await reloaded(t, before, reply(...whole));
    assert.equal(await settled(chat), 'completed: Done');
    assert.deepEqual(versions(chat), ['agent A', 'user Mine', 'agent B']);
  });

  it('outlasts two reloads at an approval for which the response is held open', async (t) => {
    const say = agentRuntime;
    const asking = [...say.start, ...draft(say, 'A'), ...say.call('c', 'send_mail', MAIL), ...say.ask('c')];
    const live = openReply();
    live.writeRaw(asking.map((frame, id) => `id: ${id}\n${sse(frame)}`).join(''));
    const before = await opened(t, { storage: memory(), protocol: say.name }, live);
    void before.client.send('Write');
    await until(before.store, ({ waiting }) => waiting.length);
    const whole = [...asking, ...say.result('c', 'sent'), ...say.text('Sent'), ...say.finish];
    const between = await reloaded(t, before);
    between.store.apply({ type: 'artifact-edit', id: 'doc', content: 'Mine' });
    const chat = await reloaded(t, between, numbered(whole, 1), new Response(null, { status: 204 }));
    await chat.client.respond('c', { approved: true });
    assert.equal(textIn(chat.store.getSnapshot().turn), 'Sent');
    assert.deepEqual(versions(chat), ['agent A', 'user Mine']);
  });
});
