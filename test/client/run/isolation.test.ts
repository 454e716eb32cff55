import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentClient } from '../../../src/entries/core.js';
import { reply } from '../../support/backend.js';
import { connect } from '../../support/client.js';
import { aiSdk } from '../../support/frames.js';

const saying = () => reply(...aiSdk.start, ...aiSdk.text('Done.'), ...aiSdk.finish);
const asking = [
  ...aiSdk.start,
  ...aiSdk.call('c1', 'pay', {}),
  { type: 'tool-approval-request', approvalId: 'a1', toolCallId: 'c1' },
  ...aiSdk.finish,
];
const moveOn = (client, transcript) => client.restore({ ...transcript, id: 'other' });

describe('another conversation or turn', () => {
  it('gets no answer that the last one could not send', async () => {
    const chat = connect(aiSdk, reply(...asking), () => new Response('', { status: 500 }), saying());
    await chat.client.send('Hi');
    const waiting = chat.store.getTranscript();
    assert.equal((await chat.client.respond('a1', { approved: true })).status, 'failed');
    moveOn(chat.client, waiting);
    assert.deepEqual([(await chat.client.retry()).status, chat.requests.length], ['waiting_confirmation', 2]);
  });

  it('gets no body that was for one turn', async () => {
    const chat = connect(aiSdk, ...Array.from({ length: 6 }, saying));
    const again = (at) => chat.client.regenerate(chat.messages().at(at).id);
    await chat.client.send('One');
    await chat.client.send('Two', { body: { order: 2 } });
    await again(-1);
    await again(0);
    await chat.client.send('Three', { body: { order: 3 } });
    moveOn(chat.client, chat.store.getTranscript());
    await again(-1);
    assert.deepEqual(
      chat.requests.map(({ body }) => body.order),
      [undefined, 2, 2, undefined, 3, undefined],
    );
  });

  it("does not answer on the last one's socket", async () => {
    const sockets = [];
    const replies = [asking, [...aiSdk.start, ...aiSdk.finish]];
    class WebSocket {
      readyState = 1;
      constructor() {
        sockets.push(this);
      }
      send() {
        for (const frame of replies.shift())
          this.onmessage({ data: typeof frame === 'string' ? frame : JSON.stringify(frame) });
      }
      close() {
        this.readyState = 3;
      }
    }
    const client = new AgentClient({ src: 'ws://agent.test', protocol: 'ai-sdk', WebSocket });
    await client.send('Hi');
    moveOn(client, client.store.getTranscript());
    await client.respond('a1', { approved: true });
    assert.equal(sockets.length, 2);
  });
});

describe('a call that takes the id or the name of another', () => {
  const calling = (text) => [{ type: 'tool-input', toolCallId: 'call_0', name: 'pay', text }];
  const scripted = (options, ...replies) =>
    new AgentClient({
      ...options,
      async *agent() {
        yield* replies.shift() ?? [{ type: 'text-delta', text: 'Done.' }];
      },
    });

  it('runs, although the input of the first was broken', async () => {
    let runs = 0;
    const client = scripted({ tools: [{ name: 'pay', execute: () => ++runs }] }, [
      ...calling('{oops'),
      ...calling('{}'),
    ]);
    // An endless round of claims would never let a timer fire.
    let claims = 0;
    client.store.onEvent(({ type }) => type === 'tool-claim' && ++claims > 20 && client.stop());
    const { status } = await client.send('Hi');
    assert.deepEqual(
      [status, runs, client.store.getParts('tool').map((call) => call.status)],
      ['completed', 1, ['failed', 'completed']],
    );
  });

  it('is not always allowed because the first was', async () => {
    const tool = (key) => ({ name: 'pay', key, needsApproval: true, execute: () => key });
    const client = scripted({ alwaysAllow: true, tools: [tool('first')] }, calling('{}'), undefined, calling('{}'));
    await client.send('Hi');
    await client.respond('call_0', { approved: true, always: true });
    client.options.tools = [tool('second')];
    await client.send('Again');
    await new Promise((resolve) => setImmediate(resolve));
    assert.equal(client.store.getParts('tool').at(-1).status, 'waiting_confirmation');
  });
});
