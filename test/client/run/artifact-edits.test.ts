import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentStore } from '../../../src/entries/core.js';
import { withEditNotes } from '../../../src/client/run/edit-notes.js';
import { openReply, reply, until } from '../../support/backend.js';
import { connect, ended, storeAfter, userMessage } from '../../support/client.js';
import { agUi, ALL_PROTOCOLS } from '../../support/frames.js';

const written = (fields) => ({ type: 'artifact', artifact: { id: 'a', ...fields } });
const edited = (content, id = 'a') => ({ type: 'artifact-edit', id, content });
const nextTurn = [ended(), userMessage('u2'), { type: 'run-start' }];
const versionsAfter = (...events) =>
  storeAfter(...events)
    .getParts('artifact')
    .map(({ version, author = 'agent', content }) => `${version} ${author} ${content}`);
const sentTexts = (store) =>
  withEditNotes(store.getSnapshot().messages).flatMap(({ role, parts }) => (role === 'user' ? parts[0].text : []));
const count = (request, text) => JSON.stringify(request.body).split(text).length - 1;

describe("the user's version of an artifact", () => {
  const start = [written({ content: 'one' }), edited('mine')];

  it('is added only if it is new and the artifact exists', () => {
    assert.deepEqual(versionsAfter(...start, edited('mine'), edited('x', 'b')), ['1 agent one', '2 user mine']);
  });

  it('gets no delta: that goes on from what the agent knows, in a new version', () => {
    const deltas = [written({ delta: '+' }), written({ delta: '+' })];
    assert.deepEqual(versionsAfter(...start, ...deltas).slice(1), ['2 user mine', '3 agent one++']);
    assert.deepEqual(versionsAfter(...start, ...nextTurn, ...deltas).slice(1), ['2 user mine', '3 agent mine++']);
    assert.equal(versionsAfter(...start, written({ content: 'mine', delta: '+' }))[1], '2 user mine');
  });

  it('is not displaced by an update that says nothing new', () => {
    assert.equal(versionsAfter(...start, written({ content: 'one' }), written({ title: 'a' })).length, 2);
    assert.equal(versionsAfter(...start, ...nextTurn, written({ content: 'mine' })).length, 2);
    assert.equal(versionsAfter(...start, ...nextTurn, written({ content: 'one' }))[2], '3 agent one');
  });

  it('brings back the title and type of the version that it restores, and tells of an image without its bytes', () => {
    const image = { title: 'Logo', mediaType: 'image/png', content: 'AAAA' };
    const other = written({ title: 'Text', mediaType: 'text/plain', content: 'b' });
    const store = storeAfter(written(image), other, edited('AAAA'), ...nextTurn);
    const expected = { type: 'artifact', id: 'a', version: 3, ...image, author: 'user', restores: 1 };
    assert.deepEqual(store.getPart('artifact', 'a'), expected);
    assert.equal(sentTexts(store)[1], 'Hello\n\n[The user restored version 1 of the artifact "Logo" (id "a").]');
  });

  it('is sent once, in a fence that it cannot close, also after a reload', () => {
    const store = new AgentStore();
    store.apply({ type: 'restore', transcript: storeAfter(...start, edited('```\n$&'), ended()).getTranscript() });
    [userMessage('u2'), userMessage('u3')].forEach(store.apply);
    const note = '[The user edited the artifact "a" (id "a"). This is all of its version 3:]\n``````\n```\n$&\n``````';
    assert.deepEqual(sentTexts(store), ['Hello', `Hello\n\n${note}`, 'Hello']);
  });
});

for (const p of ALL_PROTOCOLS) {
  const answer = () => reply(...p.start, ...p.text('Done'), ...p.finish);

  describe(`${p.name}: an edit`, () => {
    for (const history of ['all', 'new']) {
      it(`reaches the agent with the next message, given history="${history}"`, async () => {
        const { client, store, requests, messages } = connect(p, answer(), answer(), answer());
        client.options.history = history;
        await client.send('First');
        [written({ content: 'one' }), edited('MY WORDS')].forEach(store.apply);
        await client.send('Second');
        await client.send('Third');
        // The note goes wherever its message goes. AI SDK 4 writes a message's text twice.
        const once = p.name === 'ai-sdk-v4' ? 2 : 1;
        const counts = requests.map((request) => count(request, 'MY WORDS'));
        assert.deepEqual(counts, [0, once, history === 'all' ? once : count(requests[2], 'Second')]);
        assert.deepEqual(messages().filter(({ role }) => role === 'user')[1].parts, [{ type: 'text', text: 'Second' }]);
      });
    }
  });
}

describe('an edit on the wire', () => {
  const document = agUi.carry('artifact', { id: 'a', content: 'one' });
  const answer = (...frames) => reply(...agUi.start, ...frames, ...agUi.finish);

  it('waits for the message after the one that is being answered', async () => {
    const live = openReply();
    const { client, store, requests } = connect(agUi, answer(...document), live, answer());
    client.options.history = 'new';
    await client.send('First');
    const second = client.send('Second');
    store.apply(edited('MY WORDS'));
    assert.equal(store.status, 'submitted');
    live.write(...agUi.start, ...agUi.text('Done'), ...agUi.finish);
    live.close();
    await second;
    await until(store, ({ running }) => !running);
    await client.send('Third');
    assert.deepEqual([count(requests[1], 'MY WORDS'), count(requests[2], 'MY WORDS')], [0, 1]);
  });

  it('outlasts another version of a later assistant message', async () => {
    const { client, store, requests, messages } = connect(
      agUi,
      answer(...document),
      answer(...agUi.text('Done')),
      answer(),
      answer(),
    );
    await client.send('First');
    await client.send('Second');
    store.apply(edited('MY WORDS'));
    await client.regenerate(messages().at(-1).id);
    await client.send('Third');
    assert.equal(store.getPart('artifact', 'a').content, 'MY WORDS');
    assert.match(requests[3].body.messages.at(-1).content, /^Third[^]*MY WORDS/);
  });

  it('neither shows nor doubles when a snapshot repeats it', async () => {
    const echo = ({ body }) => answer({ type: 'MESSAGES_SNAPSHOT', messages: body.messages });
    const { client, store, requests, messages } = connect(agUi, answer(...document), echo, answer());
    await client.send('First');
    store.apply(edited('MY WORDS'));
    await client.send('Second');
    await client.send('Third');
    const said = messages().flatMap(({ role, parts }) => (role === 'user' ? parts[0].text : []));
    assert.deepEqual([said, count(requests[2], 'MY WORDS')], [['First', 'Second', 'Third'], 1]);
  });
});
