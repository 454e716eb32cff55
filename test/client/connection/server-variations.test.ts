import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentStore } from '../../../src/entries/core.js';
import { openReply, reply, sse, streamOf, textIn, until } from '../../support/backend.js';
import { connect, play } from '../../support/client.js';
import {
  agentRuntime,
  agUi,
  aiSdk,
  aiSdkV4,
  anthropic,
  chunk,
  openAiChat,
  openAiResponses,
} from '../../support/frames.js';

describe('variations among servers', () => {
  it('fails on an error that only its "object" or its choice shows', async () => {
    for (const frame of [
      { object: 'error', type: 'BadRequestError', message: 'Too long', code: 400 },
      { choices: [{ index: 0, delta: {}, error: { message: 'Too long', code: 400 }, finish_reason: 'error' }] },
    ]) {
      const { result, text } = await play(openAiChat, openAiChat.text('Half'), frame, '[DONE]');
      assert.deepEqual([result, text()], [{ status: 'failed', error: { code: '400', message: 'Too long' } }, 'Half']);
    }
  });

  it('fails on a broken frame whose event is named after its type', async () => {
    for (const p of [anthropic, openAiResponses, agUi]) {
      const [lost] = p.text('lost');
      const broken = `event: ${lost.type}\ndata: ${JSON.stringify(lost).slice(0, -3)}\n\n`;
      const { client, text } = connect(p, streamOf([sse(...p.start, ...p.text('Half')), broken, sse(...p.finish)]));
      assert.deepEqual([(await client.send('Hi')).error?.code, text()], ['bad_frame', 'Half']);
    }
  });

  it('reads the reason for an end in any letter case', async () => {
    const ending = async (reason) => (await play(openAiChat, chunk({ content: 'Half' }, reason))).messages()[1];
    assert.deepEqual(
      [(await ending('CONTENT_FILTER')).cutBy, (await ending('SAFETY')).cutBy, (await ending('ERROR')).status],
      ['filter', 'filter', 'failed'],
    );
  });

  it('tells apart calls with one index and no ids by their names', async () => {
    const { parts } = await play(
      openAiChat,
      openAiChat.call('', 'a', { n: 1 }),
      openAiChat.call('', 'b', {}),
      openAiChat.finish,
    );
    assert.deepEqual(
      parts('tool').map(({ name, input }) => [name, input]),
      [
        ['a', { n: 1 }],
        ['b', {}],
      ],
    );
  });

  it("shows the agent's message under any name for its role, and under an id that an echo had", async () => {
    const saying = (role, text) => [
      { type: 'message.created', message: { id: 'm1', role } },
      ...agentRuntime.text(text),
    ];
    for (const role of ['assistant', 'ASSISTANT', 'ai', 'model']) {
      assert.equal((await play(agentRuntime, saying('User', 'Hello'), saying(role, 'Hi'))).text(), 'Hi');
    }
  });

  it('reads messages that keep the framing of HTTP', async () => {
    const hear = async (protocol, ...messages) => {
      const { client, text } = connect(protocol);
      client.options.transport = async function* () {
        yield* messages;
      };
      const { status, error } = await client.send('Hi');
      return [text(), error?.message ?? status];
    };
    const split = 'data: {"type":"text-delta",\r\ndata: "delta":"a"}\r\n\r\n';
    const rest = sse(...aiSdk.text('b'), ...aiSdk.finish);
    assert.deepEqual(await hear(aiSdk, ': ping\n\n', 'event: ping\ndata: 12:00', split, rest), ['ab', 'completed']);
    assert.deepEqual(await hear(aiSdk, split, 'event: error\ndata: Overloaded'), ['a', 'Overloaded']);
    assert.deepEqual(await hear(aiSdkV4, sse(...aiSdkV4.text('a'), ...aiSdkV4.finish)), ['a', 'completed']);
  });

  it('finds the words of an HTTP error behind a comment', async () => {
    const response = new Response(`: open\r\n\r\n${sse({ error: 'No credit' })}`, { status: 402 });
    assert.equal((await connect(aiSdk, response).client.send('Hi')).error.message, 'No credit');
  });

  it('reads the names of AG-UI files, and the files of servers before 1.0', () => {
    const { client, messages } = connect(agUi);
    const mimeType = 'image/png';
    const content = [
      { type: 'image', source: { type: 'data', value: 'AAAA', mimeType }, metadata: { filename: 'a.png' } },
      { type: 'binary', mimeType, data: 'BBBB', url: null, filename: 'b.png' },
      { type: 'binary', mimeType, data: null, url: '/c.png' },
    ];
    client.importMessages('ag-ui', [{ id: 'u', role: 'user', content }]);
    assert.deepEqual(
      messages()[0].parts.map(({ name, url }) => [name, url]),
      [
        ['a.png', 'data:image/png;base64,AAAA'],
        ['b.png', 'data:image/png;base64,BBBB'],
        [undefined, '/c.png'],
      ],
    );
  });
});

describe('variations among hosts', () => {
  it('reads a keyword however it is typed', async () => {
    for (const resume of [' Off ', false]) {
      const { client, requests, gets } = connect(aiSdk, reply(...aiSdk.start));
      Object.assign(client.options, { resume, credentials: ' Include ' });
      const { error } = await client.send('Hi');
      assert.deepEqual([error.code, gets.length, requests[0].init.credentials], ['cut_off', 0, 'include']);
    }
  });

  it('keeps the default of a limit that is given as nothing', () => {
    const store = new AgentStore({ limits: { stallTimeout: undefined, toolRounds: null } });
    assert.deepEqual(store.limits, new AgentStore().limits);
  });

  it('tells the agent the message of a thrown object that is no Error', async () => {
    const { client, parts } = connect(
      aiSdk,
      reply(...aiSdk.call('c', 'find', {}), ...aiSdk.finish),
      reply(...aiSdk.finish),
    );
    client.options.tools = [
      { name: 'find', execute: () => Promise.reject({ code: '42P01', message: 'No such table' }) },
    ];
    await client.send('Hi');
    assert.equal(parts('tool')[0].error, 'No such table');
  });

  it('lets a run go on when the version that is selected is already shown or does not exist', async () => {
    const live = openReply(...aiSdk.text('Half'));
    const { client, store, messages } = connect(aiSdk, live);
    const result = client.send('Hi');
    await until(store, ({ turn }) => textIn(turn));
    for (const position of [0, 5]) client.selectVersion(messages()[1].id, position);
    live.write(...aiSdk.finish);
    live.close();
    assert.deepEqual(await result, { status: 'completed' });
  });
});
