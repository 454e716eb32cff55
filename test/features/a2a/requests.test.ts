import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentClient } from '../../../src/entries/core.js';
import { artifact, IDS, refused, rpc, said, status, statusOf, streamed, task, whole } from '../../support/a2a.js';
import { backend, openReply, until } from '../../support/backend.js';
import { connect } from '../../support/client.js';

const asks = () => streamed(task(), status('INPUT_REQUIRED', 'Which?'));
const done = (text = 'Done.') => streamed(task(), status('COMPLETED', text));
const methodsOf = ({ requests }) => requests.map(({ body }) => body.method);
const idsOf = ({ requests }) => requests.map(({ body }) => [body.params.message.contextId, body.params.message.taskId]);
const answer = ({ client, store }, given) => client.respond(store.getSnapshot().waiting[0].id, given);

describe('A2A turns', () => {
  it('sends an answer to its task, and a later message to the context alone', async () => {
    const chat = connect('a2a', asks(), done(), done());
    await chat.client.send('Hello');
    await answer(chat, { answer: { branch: 'main' } });
    await chat.client.send('Thanks');
    assert.deepEqual(idsOf(chat), [
      [undefined, undefined],
      ['c1', 't1'],
      ['c1', undefined],
    ]);
    assert.deepEqual(
      chat.requests.map(({ body }) => body.params.message.parts),
      [[{ text: 'Hello' }], [{ data: { branch: 'main' } }], [{ text: 'Thanks' }]],
    );
  });

  for (const state of ['INPUT_REQUIRED', 'AUTH_REQUIRED']) {
    it(`sends a typed message to a task that is ${state}, or else to a new one`, async () => {
      const chat = connect('a2a', streamed(task(), status(state, 'Well?')), refused(-32001), done());
      await chat.client.send('Hello');
      assert.equal((await chat.client.send('main')).status, 'completed');
      assert.deepEqual(idsOf(chat).slice(1), [
        ['c1', 't1'],
        ['c1', undefined],
      ]);
    });
  }

  it('closes a question whose task the agent has lost', async () => {
    const chat = connect('a2a', asks(), refused(-32001, 'Task not found'), done());
    await chat.client.send('Hello');
    const { error } = await answer(chat, { answer: 'main' });
    assert.deepEqual([error.message, chat.parts('question')[0].expired], ['Task not found', true]);
    await chat.client.send('Again');
    assert.deepEqual(idsOf(chat).at(-1), ['c1', undefined]);
  });

  it('asks again if the answer did not get through', async () => {
    const chat = connect('a2a', asks(), new TypeError('offline'), done());
    await chat.client.send('Hello');
    await answer(chat, { answer: 'main' });
    assert.equal((await chat.client.retry()).status, 'completed');
    assert.deepEqual(idsOf(chat).at(-1), ['c1', 't1']);
  });

  it('shows only what is new in a whole task, also on another page', async () => {
    const draft = (text) => ({ artifactId: 'd', name: 'draft.md', parts: [{ text }] });
    const intro = { artifactId: 'i', parts: [{ text: 'A draft.' }, { data: 1 }] };
    const first = connect(
      'a2a',
      whole(task({ status: statusOf('INPUT_REQUIRED', 'Good?'), artifacts: [intro, draft('One')] })),
    );
    await first.client.send('Hello');
    const chat = connect('a2a', whole(task({ status: statusOf('COMPLETED'), artifacts: [intro, draft('Two')] })));
    chat.store.apply({ type: 'restore', transcript: JSON.parse(JSON.stringify(first.store.getTranscript())) });
    await answer(chat, { answer: 'No' });
    assert.deepEqual([chat.text(), chat.parts('data').length], ['A draft.', 1]);
    assert.deepEqual(
      chat.parts('artifact').map(({ content }) => content),
      ['One', 'Two'],
    );
  });

  it('asks again when the agent gives the same pause and nothing else', async () => {
    const paused = task({ status: { state: 'TASK_STATE_INPUT_REQUIRED' } });
    const chat = connect('a2a', whole(paused), whole(paused));
    await chat.client.send('Hello');
    assert.equal((await answer(chat, { answer: 'main' })).status, 'waiting_confirmation');
    assert.deepEqual(
      chat.parts('question').map(({ status }) => status),
      ['completed', 'waiting_confirmation'],
    );
  });

  it('cancels a task that is named only after Stop', async () => {
    const live = openReply();
    let arrive;
    const arrived = new Promise((resolve) => (arrive = resolve));
    const chat = connect('a2a', () => (arrive(), live), refused(-32002), done());
    void chat.client.send('Hello');
    await arrived;
    chat.client.stop();
    live.write(rpc(task()));
    await chat.client.send('Again');
    assert.deepEqual(methodsOf(chat), ['SendStreamingMessage', 'CancelTask', 'SendStreamingMessage']);
    assert.deepEqual([chat.requests[1].body.params, live.isCanceled], [{ id: IDS.taskId }, true]);
  });
});

describe('an A2A task that outlasts its connection', () => {
  const sofar = (state, text) =>
    task({ status: statusOf(state), artifacts: [{ artifactId: 'a1', parts: [{ text }] }] });

  it('is rejoined, with nothing lost or doubled', async () => {
    const live = openReply(rpc(task()), rpc(artifact({}, 'One ')));
    const chat = connect(
      'a2a',
      live,
      streamed(sofar('WORKING', 'One two '), artifact({ append: true }, 'three'), status('COMPLETED')),
    );
    const run = chat.client.send('Hello');
    await until(chat.store, () => chat.text() === 'One ');
    live.break();
    assert.deepEqual([(await run).status, chat.text()], ['completed', 'One two three']);
    assert.deepEqual(methodsOf(chat), ['SendStreamingMessage', 'SubscribeToTask']);
  });

  it('shows as live after a reload, though the task has its many chunks as one', async () => {
    const chunks = [...'Hello'].map((text) => rpc(artifact({ name: 'a.md', append: true }, text)));
    const before = connect('a2a', openReply(rpc(task()), ...chunks), refused(-32002));
    const contentIn = (chat) =>
      chat
        .parts('artifact')
        .map(({ content }) => content)
        .join('|');
    void before.client.send('Write');
    await until(before.store, () => contentIn(before) === 'Hello');
    const [transcript, bookmark] = [before.store.getTranscript(), before.client.bookmark];
    before.client.close();

    const artifacts = [{ artifactId: 'a1', name: 'a.md', parts: [{ text: 'Hello' }] }];
    const live = openReply(rpc(task({ status: statusOf('WORKING'), artifacts })));
    const chat = connect('a2a', live);
    chat.store.apply({ type: 'restore', transcript, wasLive: true });
    chat.client.resume(bookmark);
    await until(chat.store, ({ running }) => running);
    live.write(rpc(artifact({ append: true }, '!')), rpc(status('COMPLETED')));
    await until(chat.store, ({ running }) => !running);
    assert.deepEqual([contentIn(chat), methodsOf(chat)], ['Hello!', ['SubscribeToTask']]);
  });

  it('is cut off if rejoining brings nothing', async () => {
    for (const again of [streamed(sofar('WORKING', 'One')), refused(-32001)]) {
      const chat = connect('a2a', streamed(task(), artifact({}, 'One')), again);
      assert.deepEqual([(await chat.client.send('Hello')).error.code, chat.text()], ['cut_off', 'One']);
      assert.equal(chat.requests.length, 2);
    }
  });

  it('is polled if the agent does not stream', async () => {
    const chat = connect(
      'a2a',
      refused(-32004),
      whole(sofar('WORKING', 'One')),
      whole(sofar('COMPLETED', 'One two').task),
    );
    assert.deepEqual([(await chat.client.send('Hello')).status, chat.text()], ['completed', 'One two']);
    assert.deepEqual(methodsOf(chat), ['SendStreamingMessage', 'SendMessage', 'GetTask']);
  });
});

describe('finding an A2A agent', () => {
  const hello = () => streamed({ message: said('Hi') });

  it('turns to 0.3 once, and writes its parts', async () => {
    const chat = connect('a2a', refused(-32601), hello(), hello());
    await chat.client.send('Hello');
    const files = [
      { name: 'a.txt', mediaType: 'text/plain', url: 'data:text/plain,a' },
      { name: 'b.png', mediaType: 'image/png', url: 'https://example.com/b.png' },
    ];
    await chat.client.send('See', { files });
    assert.deepEqual(methodsOf(chat), ['SendStreamingMessage', 'message/stream', 'message/stream']);
    assert.deepEqual(
      chat.requests.map(({ init }) => init.headers['A2A-Version']),
      ['1.0', undefined, undefined],
    );
    const { messageId: _id, ...message } = chat.requests[2].body.params.message;
    assert.deepEqual(message, {
      kind: 'message',
      role: 'user',
      parts: [
        { kind: 'text', text: 'See' },
        { kind: 'file', file: { bytes: 'YQ==', name: 'a.txt', mimeType: 'text/plain' } },
        { kind: 'file', file: { uri: 'https://example.com/b.png', name: 'b.png', mimeType: 'image/png' } },
      ],
    });
  });

  it("sends the model beside the host's metadata", async () => {
    const { fetch, requests } = backend(hello());
    const body = { metadata: { a: 1 } };
    await new AgentClient({ src: 'http://agent.test/rpc', protocol: 'a2a', model: 'large', fetch, body }).send('Hello');
    assert.deepEqual(requests[0].body.params.metadata, { model: 'large', a: 1 });
  });

  async function sendBy(card) {
    const { fetch, requests, resumed } = backend(hello());
    resumed.push(Response.json(card));
    const src = 'http://agent.test/.well-known/agent-card.json';
    const { error } = await new AgentClient({ src, protocol: 'a2a', fetch, body: { metadata: { a: 1 } } }).send(
      'Hello',
    );
    return { error, ...requests[0] };
  }

  it('takes the newest JSON-RPC interface of a card, with its tenant', async () => {
    const { url, body } = await sendBy({
      capabilities: { streaming: true },
      supportedInterfaces: [
        { url: '/rest', protocolBinding: 'HTTP+JSON', protocolVersion: '1.0' },
        { url: '/old', protocolBinding: 'JSONRPC', protocolVersion: '0.3' },
        { url: '/new', protocolBinding: 'JSONRPC', protocolVersion: '1.0', tenant: 'acme' },
      ],
    });
    assert.deepEqual(
      [url, body.method, body.params.tenant, body.params.metadata],
      ['http://agent.test/new', 'SendStreamingMessage', 'acme', { a: 1 }],
    );
  });

  it('asks for A2UI 0.9, and for no other extension, if the card offers it', async () => {
    const uris = ['v0.8', 'v0.9', 'v1.0'].map((version) => `https://a2ui.org/a2a-extension/a2ui/${version}`);
    const asked = async (offered) => {
      const { body } = await sendBy({ url: '/rpc', capabilities: { extensions: offered.map((uri) => ({ uri })) } });
      return body.params.message.extensions;
    };
    assert.deepEqual([await asked(uris), await asked([uris[0]])], [[uris[1]], undefined]);
  });

  it('reads a card of 0.3', async () => {
    const { url, body } = await sendBy({ url: 'http://agent.test/rpc', protocolVersion: '0.3.0', capabilities: {} });
    assert.deepEqual(
      [url, body.method, body.params.configuration],
      ['http://agent.test/rpc', 'message/send', { blocking: true }],
    );
  });

  it('says when a card offers nothing to talk to', async () => {
    const { error, url } = await sendBy({ url: 'agent.test:443', preferredTransport: 'GRPC' });
    assert.deepEqual([error.code, url], ['a2a_card', undefined]);
  });
});
