import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { AgentClient, versionsOf } from '../../../src/entries/core.js';
import { openReply, reply, textIn, until } from '../../support/backend.js';
import { connect } from '../../support/client.js';
import { agUi, aiSdk } from '../../support/frames.js';
import { seeded } from '../../support/seeded.js';

const saying = (text, ...more) => reply(...agUi.start, ...agUi.text(text), ...more.flat(), ...agUi.finish);
const linesOf = ({ store }) =>
  store.getSnapshot().messages.map((message) => textIn([{ ...message, role: 'assistant' }]));
const idAt = ({ store }, index) => store.getSnapshot().messages.at(index).id;

describe('branches', () => {
  it('keeps the old assistant message on regenerate, with all that followed it', async () => {
    const chat = connect(agUi, saying('A1'), saying('B1'), saying('A2'));
    await chat.client.send('a');
    await chat.client.send('b');
    assert.deepEqual(await chat.client.regenerate(idAt(chat, 1)), { status: 'completed' });
    assert.deepEqual(linesOf(chat), ['a', 'A2']);
    assert.deepEqual(
      chat.requests[2].body.messages.map(({ content }) => content),
      ['a'],
    );
    assert.deepEqual(versionsOf(chat.store.getSnapshot().branches, idAt(chat, 0), 'answer'), { position: 1, count: 2 });
    chat.client.selectVersion(idAt(chat, 1), 0);
    assert.deepEqual(linesOf(chat), ['a', 'A1', 'b', 'B1']);
  });

  it('keeps the files of an edited user message, and refuses to edit any other', async () => {
    const chat = connect(agUi, saying('A1'), saying('A2'));
    await chat.client.send('a', { files: [{ mediaType: 'image/png', url: 'data:image/png;base64,AA==' }] });
    assert.equal((await chat.client.edit(idAt(chat, 1), 'x')).error.code, 'no_message');
    assert.equal((await chat.client.regenerate('nobody')).error.code, 'no_message');
    await chat.client.edit(idAt(chat, 0), 'better');
    assert.deepEqual(
      chat.messages()[0].parts.map(({ type, text }) => text ?? type),
      ['file', 'better'],
    );
  });

  it('asks an AI SDK server to regenerate that message', async () => {
    const answer = (messageId) => reply({ type: 'start', messageId }, ...aiSdk.text('A'), ...aiSdk.finish);
    const chat = connect(aiSdk, answer('m1'), answer('m2'));
    await chat.client.send('a');
    await chat.client.regenerate('m1');
    const { trigger, messageId, messages } = chat.requests[1].body;
    assert.deepEqual([trigger, messageId, messages.length], ['regenerate-message', 'm1', 1]);
  });

  it('shows each branch with its own tasks and artifacts, also those of earlier turns', async () => {
    const plan = (status) => agUi.carry('task', { id: 'plan', title: 'Plan', steps: [{ title: 'One', status }] });
    const doc = (fields) => agUi.carry('artifact', { id: 'doc', ...fields });
    const chat = connect(
      agUi,
      saying('A', plan('pending'), doc({ content: 'v1' })),
      saying('B', plan('running'), doc({ delta: '+' })),
      saying('C', plan('done'), doc({ content: 'v2' })),
      saying('B2'),
    );
    const work = () => [
      chat.store.getPart('task', 'plan').status,
      chat.store.getParts('artifact').map(({ content }) => content),
    ];
    for (const text of 'abc') await chat.client.send(text);
    await chat.client.edit(idAt(chat, 2), 'b2');
    assert.deepEqual(work(), ['pending', ['v1']]);
    chat.client.restore(chat.store.getTranscript());
    chat.client.selectVersion(idAt(chat, 2), 0);
    assert.deepEqual(work(), ['completed', ['v1+', 'v2']]);
    chat.client.selectVersion(idAt(chat, 2), 1);
    assert.deepEqual(work(), ['pending', ['v1']]);
  });

  it('numbers the versions of a branch after those that the user added while it was away', async () => {
    const doc = (fields) => agUi.carry('artifact', { id: 'doc', ...fields });
    const chat = connect(
      agUi,
      saying('A', doc({ content: 'first' })),
      saying('B', doc({ content: 'second' })),
      saying('C', doc({ delta: '+' })),
      saying('C2'),
      saying('B2'),
    );
    const versions = () => chat.store.getParts('artifact').map(({ version, content }) => `${version} ${content}`);
    for (const text of 'abc') await chat.client.send(text);
    await chat.client.regenerate(idAt(chat, 5));
    await chat.client.regenerate(idAt(chat, 3));
    chat.store.apply({ type: 'artifact-edit', id: 'doc', content: 'mine' });
    chat.client.selectVersion(idAt(chat, 3), 0);
    assert.deepEqual(versions(), ['1 first', '2 mine', '3 second']);
    chat.client.selectVersion(idAt(chat, 5), 0);
    assert.deepEqual(versions(), ['1 first', '2 mine', '3 second+']);
    chat.client.selectVersion(idAt(chat, 5), 1);
    assert.deepEqual(versions(), ['1 first', '2 mine', '3 second']);
    chat.client.selectVersion(idAt(chat, 3), 1);
    assert.deepEqual(versions(), ['1 first', '2 mine']);
  });

  it('stops a live run first, which then writes nowhere', async () => {
    const live = openReply(...agUi.start, ...agUi.text('half'));
    const chat = connect(agUi, saying('A1'), live);
    await chat.client.send('a');
    const result = chat.client.regenerate(idAt(chat, 1));
    await until(chat.store, ({ messages }) => textIn(messages) === 'half');
    chat.client.selectVersion(idAt(chat, 1), 0);
    assert.deepEqual([await result, linesOf(chat), live.isCanceled], [{ status: 'interrupted' }, ['a', 'A1'], true]);
  });

  it('tells the server of an approval that it leaves behind, once', async () => {
    const asking = reply(...agUi.start, ...agUi.call('c1', 'pay', {}), ...agUi.ask('c1'));
    const chat = connect(agUi, asking, saying('A2'), saying('B'));
    await chat.client.send('a');
    await chat.client.regenerate(idAt(chat, 1));
    chat.client.selectVersion(idAt(chat, 1), 0);
    await chat.client.send('b');
    const resumes = chat.requests.map(({ body }) => body.resume);
    assert.deepEqual(resumes, [undefined, [{ interruptId: 'c1', status: 'cancelled' }], undefined]);
  });

  it('spares other branches when a snapshot gives their user message a new id', async () => {
    const messages = [
      { id: 'u9', role: 'user', content: 'a' },
      { id: 'm9', role: 'assistant', content: 'A2' },
    ];
    const chat = connect(agUi, saying('A1'), saying('A2', [{ type: 'MESSAGES_SNAPSHOT', messages }]));
    await chat.client.send('a');
    await chat.client.regenerate(idAt(chat, 1));
    chat.client.selectVersion('m9', 0);
    assert.deepEqual(linesOf(chat), ['a', 'A1']);
  });

  it('keeps every version within reach, through any moves and a restore', async () => {
    const move = fc.record({
      kind: fc.constantFrom('send', 'edit', 'regenerate', 'select', 'restore'),
      at: fc.nat(9),
      to: fc.nat(2),
    });
    const property = fc.asyncProperty(fc.array(move, { maxLength: 14 }), async (moves) => {
      const paths = [];
      const client = new AgentClient({
        async *agent() {
          yield { type: 'text-delta', messageId: 'reused', text: `answer ${paths.length}` };
        },
      });
      for (const { kind, at, to } of [{ kind: 'send' }, ...moves]) {
        const { messages } = client.store.getSnapshot();
        const index = at % messages.length;
        if (kind === 'restore') client.restore(client.store.getTranscript());
        else if (kind === 'select') client.selectVersion(messages[index].id, to);
        else if (kind === 'send') await client.send(`question ${paths.length}`);
        else await client[kind](messages[index - (index % 2)].id, `edit ${paths.length}`);
        if (kind !== 'restore' && kind !== 'select') paths.push(linesOf(client).join());
      }
      const reached = new Set();
      const walk = (index) => {
        reached.add(linesOf(client).slice(0, index).join());
        if (index === client.store.getSnapshot().messages.length) return;
        const { branches } = client.store.getSnapshot();
        const { count } = versionsOf(branches, idAt(client, index - (index % 2)), index % 2 ? 'answer' : 'question');
        for (let position = 0; position < count; position++) {
          client.selectVersion(idAt(client, index), position);
          walk(index + 1);
        }
      };
      walk(0);
      assert.deepEqual(
        paths.filter((path) => !reached.has(path)),
        [],
      );
    });
    await fc.assert(property, seeded(150));
  });
});
