import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentClient, AgentStore } from '../../../src/entries/core.js';
import { textIn } from '../../support/backend.js';

const WORD = { type: 'text-delta', id: 't', delta: 'word ' };

/** Agents that repeat one event, each as soon as the last was read, with no break for anything else. */
const WAYS = {
  HTTP: (event) => {
    const chunk = new TextEncoder().encode(`data: ${JSON.stringify(event)}\n\n`.repeat(100));
    const fetch = async () => new Response(new ReadableStream({ pull: (stream) => stream.enqueue(chunk) }));
    return { src: 'http://agent.test/', fetch };
  },
  'a transport of the host': (event) => ({
    async *transport() {
      for (;;) yield event;
    },
  }),
  'a socket': (event) => ({
    src: 'ws://agent.test/',
    WebSocket: class {
      readyState = 1;
      close() {}
      send() {
        for (let n = 0; n < 300_000; n++) this.onmessage({ data: JSON.stringify(event) });
      }
    },
  }),
};

for (const [way, optionsFor] of Object.entries(WAYS)) {
  describe(`a flood of events over ${way}`, () => {
    const connect = (event, limits) => {
      const client = new AgentClient({ protocol: 'ai-sdk', ...optionsFor(event) });
      client.store.limits = limits;
      return client;
    };

    it('ends at replySize, and what arrived is kept', async () => {
      const client = connect(WORD, { replySize: 128_000 });
      const { status, error } = await client.send('Hello');
      assert.deepEqual([status, error.code], ['failed', 'reply_too_large']);
      assert.match(textIn(client.store.getSnapshot().turn), /^(word ){950,1000}$/);
    });

    for (const event of [WORD, { type: 'unknown' }]) {
      it(`lets Stop through, with events of type ${event.type}`, async () => {
        const client = connect(event, { replySize: 128 * 290_000 });
        const result = client.send('Hello');
        setTimeout(() => client.stop(), 1);
        assert.equal((await result).status, 'interrupted');
      });
    }
  });
}

it('reads responses of several events where the host has allowed larger events', () => {
  assert.equal(new AgentStore({ limits: { eventSize: 2 ** 28 } }).limits.replySize, 2 ** 30);
});
