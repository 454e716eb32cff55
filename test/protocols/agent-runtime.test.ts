import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { openReply, reply, streamOf, until } from '../support/backend.js';
import { connect, play } from '../support/client.js';
import { agentRuntime as p, MAIL } from '../support/frames.js';

const asking = [...p.start, ...p.call('c', 'send_mail', MAIL), { ...p.ask('c')[0], impact: 'Sends a mail' }];
const rest = [...p.result('c', { sent: true }), ...p.text('Sent.'), ...p.finish];

async function waiting(...replies) {
  const live = openReply(...asking);
  const chat = connect(p, live, ...replies);
  const sent = chat.client.send('Hi');
  await until(chat.store, ({ status }) => status === 'waiting_confirmation');
  return { ...chat, live, sent };
}

describe('agent-runtime', () => {
  it('posts the conversation in OpenAI’s chat form, one message per model call', async () => {
    const first = [
      { type: 'message.created', message: { id: 'm1', role: 'assistant' } },
      ...p.call('c', 'look', { q: 1 }),
      ...p.result('c', { n: 2 }),
      { type: 'token', id: 'm1', content: 'Two.' },
    ];
    const chat = connect(p, reply(...first), reply());
    await chat.client.send('1');
    await chat.client.send('2');
    assert.deepEqual(chat.requests[1].body, {
      session_id: chat.store.getSnapshot().id,
      tools: [],
      stream: true,
      enable_confirmation: true,
      messages: [
        { role: 'user', content: '1' },
        {
          role: 'assistant',
          content: null,
          tool_calls: [{ id: 'c', type: 'function', function: { name: 'look', arguments: '{"q":1}' } }],
        },
        { role: 'tool', tool_call_id: 'c', content: '{"n":2}' },
        { role: 'assistant', content: 'Two.' },
        { role: 'user', content: '2' },
      ],
    });
  });

  it('completes on a close between frames, but not inside one or while a task runs', async () => {
    const codeFor = async (body) => (await connect(p, streamOf([body])).client.send('Hi')).error?.code;
    const token = 'event: message\ndata: {"type":"token","id":"m","content":"a"}\n\n';
    assert.equal(await codeFor(`${token}: bye\n`), undefined);
    for (const tail of ['eve', 'event: message\n', 'event: message\ndata: {"ty'])
      assert.equal(await codeFor(token + tail), 'cut_off');
    assert.equal((await play(p, p.carry('task', { id: 't', status: 'IN_PROGRESS' }))).result.error.code, 'cut_off');
    assert.equal((await play(p, p.finish, p.start)).result.status, 'completed');
  });

  it('reads a response that is one JSON message', async () => {
    const message = {
      id: 'm',
      role: 'assistant',
      content: 'Whole.',
      tool_calls: [{ id: 'c', function: { name: 'look', arguments: '' } }],
    };
    const chat = connect(p, Response.json(message));
    chat.client.options.body = { stream: false };
    assert.deepEqual(await chat.client.send('Hi'), { status: 'completed' });
    assert.deepEqual([chat.requests[0].body.stream, chat.text(), chat.parts('tool')[0].input], [false, 'Whole.', {}]);
  });

  it('posts a decision beside src, with the edit, and goes on in the open stream', async () => {
    const chat = await waiting(Response.json({ ok: true }));
    assert.equal(chat.parts('tool')[0].approval.impact, 'Sends a mail');
    const answered = chat.client.respond('c', { approved: true, input: { to: 'b' } });
    await until(chat.store, () => chat.statuses()[0] === 'running');
    assert.equal(chat.requests[1].url, 'http://agent.test/api/confirm');
    assert.deepEqual(chat.requests[1].body, {
      session_id: chat.store.getSnapshot().id,
      task_id: 'run',
      tool_call_id: 'c',
      approved: true,
      arguments: '{"to":"b"}',
    });
    chat.live.write(...rest);
    chat.live.close();
    assert.deepEqual([await answered, await chat.sent], [{ status: 'completed' }, { status: 'completed' }]);
    assert.deepEqual([chat.text(), chat.parts('tool')[0].input], ['Sent.', { to: 'b' }]);
  });

  it('goes on in the decision’s response if that is a stream, and lets go of the first', async () => {
    const chat = await waiting(reply(...rest));
    chat.client.options.confirmSrc = '/tasks/confirm';
    assert.deepEqual(await chat.client.respond('c', { approved: true }), { status: 'completed' });
    assert.deepEqual(
      [chat.requests[1].url, chat.text(), chat.live.isCanceled],
      ['http://agent.test/tasks/confirm', 'Sent.', true],
    );
  });

  it('does not take the first stream’s close for a cut while the decision is on its way', async () => {
    const chat = await waiting(async () => {
      chat.live.write(...p.start);
      chat.live.close();
      await until(chat.store, () => chat.parts('task')[0].status === 'running');
      await new Promise(setImmediate);
      return reply(...rest);
    });
    assert.deepEqual(await chat.client.respond('c', { approved: true }), { status: 'completed' });
  });

  it('keeps the stream open when a decision fails or meets a login page', async () => {
    const chat = await waiting(new TypeError('offline'), new Response('<html>'), new Response('OK'));
    assert.equal((await chat.client.respond('c', { approved: true })).error.code, 'network');
    assert.equal((await chat.client.retry()).error.code, 'html_reply');
    assert.deepEqual([chat.live.isCanceled, chat.statuses()], [false, ['waiting_confirmation']]);
    const retried = chat.client.retry();
    chat.live.write(...rest);
    chat.live.close();
    assert.deepEqual([await retried, chat.store.status], [{ status: 'completed' }, 'idle']);
  });

  it('declines an open approval on the wire before a new message', async () => {
    const chat = await waiting(new Response('Gone', { status: 404 }), reply(...p.text('Fine.')));
    assert.deepEqual(await chat.client.send('Never mind'), { status: 'completed' });
    assert.deepEqual([chat.requests[1].url, chat.requests[1].body.approved], ['http://agent.test/api/confirm', false]);
    assert.deepEqual(
      chat.requests[2].body.messages.map(({ role }) => role),
      ['user', 'assistant', 'tool', 'user'],
    );
    assert.deepEqual([chat.statuses(), chat.parts('task')[0].status], [['canceled'], 'canceled']);
  });
});
