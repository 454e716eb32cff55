import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentClient } from '../../../src/client/client.js';
import connection from '../../../src/client/connection/lazy.js';
import { load } from '../../../src/core/registry/loadable.js';
import { lookup, register } from '../../../src/core/registry/registry.js';
import protocols from '../../../src/protocols/lazy.js';
import { backend, openReply, reply, textIn, until } from '../../support/backend.js';
import * as frames from '../../support/frames.js';

const { agentRuntime, agUi, aiSdk } = frames;
const whole = (protocol, text = 'Hi') => [...protocol.start, ...protocol.text(text), ...protocol.finish];

/** A page with only the lazy features. `before[name]` is awaited before each load of that name. */
function lazyPage(t, options, ...replies) {
  const [loads, before] = [[], {}];
  const watched = (loaders) =>
    Object.fromEntries(
      Object.entries(loaders).map(([name, loader]) => [
        name,
        async () => (loads.push(name), await before[name]?.(), loader()),
      ]),
    );
  t.after(register({ protocols: watched(protocols.protocols), services: watched(connection.services) }));
  const { fetch, ...seen } = backend(...replies);
  const client = new AgentClient({ src: 'http://agent.test/api/chat', fetch, ...options });
  t.after(() => client.close());
  const text = () => textIn(client.store.getTranscript().messages);
  return { client, store: client.store, loads, before, text, ...seen };
}

const failing = (times) => () => {
  if (times-- > 0) throw new TypeError('Failed to fetch');
};

describe('a protocol that loads on need', () => {
  for (const name of Object.keys(protocols.protocols)) {
    it(`is all that a plain turn of ${name} loads`, async (t) => {
      const protocol = Object.values(frames).find((each) => each.name === name);
      // No protocol recognises a ping, which must not make the others load. AI SDK 4 is not SSE, and has none.
      const ping = name === 'ai-sdk-v4' ? [] : [{ type: 'ping' }];
      const page = lazyPage(t, { protocol: name.toUpperCase() }, reply(...ping, ...whole(protocol)));
      assert.equal((await page.client.send('Hello')).status, 'completed');
      assert.deepEqual([page.text(), page.loads], ['Hi', [name]]);
    });
  }

  it('lets Stop end the run meanwhile, and then sends nothing', async (t) => {
    const page = lazyPage(t, {}, reply(...whole(agUi)));
    let finish;
    const started = new Promise((resolve) => {
      page.before['ag-ui'] = () => new Promise((done) => resolve((finish = done)));
    });
    const stopped = page.client.send('One');
    await started;
    page.client.stop();
    assert.equal((await stopped).status, 'interrupted');
    finish();
    assert.equal((await page.client.send('Two')).status, 'completed');
    assert.equal(page.requests.length, 1);
  });

  it('fails the run if it cannot load, and Retry mends that', async (t) => {
    const page = lazyPage(t, { history: 'new' }, reply(...whole(agUi)));
    page.before['ag-ui'] = failing(1);
    const { error } = await page.client.send('Hello');
    assert.deepEqual([error.code, error.params.detail], ['load_failed', 'ag-ui: Failed to fetch']);
    assert.equal((await page.client.retry()).status, 'completed');
    assert.deepEqual(
      page.requests[0].body.messages.map(({ content }) => content),
      ['Hello'],
    );
  });

  it('sends a message that a failed load held back with the next one', async (t) => {
    const page = lazyPage(t, { history: 'new' }, reply(...whole(agUi)));
    page.before['ag-ui'] = failing(1);
    await page.client.send('One');
    await page.client.send('Two');
    assert.deepEqual(
      page.requests[0].body.messages.map(({ content }) => content),
      ['One', 'Two'],
    );
  });

  it('names the right protocol without loading it', async (t) => {
    const page = lazyPage(t, {}, reply(...whole(aiSdk)));
    assert.match((await page.client.send('Hello')).error.message, /protocol="ai-sdk"/);
    assert.deepEqual(page.loads, ['ag-ui']);
  });

  it('imports a history once the importers have loaded', async (t) => {
    const page = lazyPage(t, {});
    const run = () => page.client.importMessages('OpenAI Chat', [{ role: 'assistant', content: 'Hi' }]);
    assert.throws(run, /has not loaded/);
    await load(lookup('services', 'importers'));
    run();
    assert.equal(page.text(), 'Hi');
  });
});

describe('the notes on an edited artifact', () => {
  it('load with the next message, which waits for Retry if they cannot', async (t) => {
    const artifact = agUi.carry('artifact', { id: 'a', title: 'notes.md', content: 'Old' });
    const page = lazyPage(t, {}, reply(...agUi.start, ...artifact, ...agUi.finish), reply(...whole(agUi)));
    await page.client.send('Write');
    assert.deepEqual(page.loads, ['ag-ui']);
    page.store.apply({ type: 'artifact-edit', id: 'a', content: 'New' });
    page.before['edit-notes'] = failing(1);
    assert.equal((await page.client.send('Look')).error.code, 'load_failed');
    assert.equal((await page.client.retry()).status, 'completed');
    assert.match(page.requests[1].body.messages.at(-1).content, /^Look\n\n\[The user edited.*\n```\nNew\n```$/);
  });
});

describe('a restored approval, before its protocol has loaded', () => {
  async function restored(t, ...replies) {
    const asking = [...agentRuntime.start, ...agentRuntime.call('c', 'mail', {}), ...agentRuntime.ask('c')];
    const earlier = lazyPage(t, { protocol: 'agent-runtime' }, reply(...asking));
    await earlier.client.send('Hello');
    const page = lazyPage(t, { protocol: 'agent-runtime' }, ...replies);
    page.client.restore(earlier.store.getTranscript());
    return page;
  }
  const done = () => reply(...agentRuntime.result('c', 'sent'), ...agentRuntime.finish);
  const sent = ({ requests }) => requests.map(({ url, body }) => `${url} ${body.approved}`);

  it('is answered once, in the protocol’s own way', async (t) => {
    const page = await restored(t, done());
    const [first, second] = await Promise.all([true, false].map((approved) => page.client.respond('c', { approved })));
    assert.deepEqual([first.status, second.error.code], ['completed', 'not_waiting']);
    assert.deepEqual(sent(page), ['http://agent.test/api/confirm true']);
  });

  for (const name of ['agent-runtime', 'two-way']) {
    it(`still waits if ${name} cannot load, and Retry sends the decision`, async (t) => {
      const page = await restored(t, done());
      page.before[name] = failing(1);
      assert.equal((await page.client.respond('c', { approved: true })).error.code, 'load_failed');
      assert.equal(page.store.getSnapshot().waiting.length, 1);
      assert.equal((await page.client.retry()).status, 'completed');
      assert.deepEqual(sent(page), ['http://agent.test/api/confirm true']);
    });
  }

  it('does not resume the response that it paused', async (t) => {
    const page = await restored(t, done());
    page.client.resume({ messages: 0, parts: 0, first: { data: JSON.stringify(agentRuntime.start[0]), id: '1' } });
    await load(lookup('protocols', 'agent-runtime'));
    await new Promise(setImmediate);
    assert.deepEqual(page.loads, ['agent-runtime']);
  });
});

describe('resuming, when its code loads on need', () => {
  it('counts a failed load as one more failed try', async (t) => {
    const live = openReply(...aiSdk.start, ...aiSdk.text('One '));
    const page = lazyPage(t, { protocol: 'ai-sdk' }, live);
    page.before.resume = failing(1);
    page.resumed.push(reply(...whole(aiSdk, 'One two')));
    const result = page.client.send('Count');
    await until(page.store, page.text);
    live.break();
    assert.equal((await result).status, 'completed');
    assert.deepEqual([page.text(), page.loads], ['One two', ['ai-sdk', 'resume', 'resume']]);
  });

  it('reports the drop if it never loads', async (t) => {
    const page = lazyPage(t, { protocol: 'ai-sdk' }, reply(...aiSdk.start, ...aiSdk.text('One ')));
    page.before.resume = failing(Infinity);
    assert.equal((await page.client.send('Count')).error.code, 'cut_off');
    assert.equal(page.text(), 'One ');
  });

  it('reads a response again after a reload, even if the first load fails', async (t) => {
    const earlier = lazyPage(t, { protocol: 'ai-sdk' }, openReply(...aiSdk.start, ...aiSdk.text('One ')));
    void earlier.client.send('Count');
    await until(earlier.store, earlier.text);
    const page = lazyPage(t, { protocol: 'ai-sdk' });
    page.resumed.push(reply(...whole(aiSdk, 'One two')));
    page.before.resume = failing(1);
    page.client.restore(earlier.store.getTranscript());
    page.client.resume(earlier.client.bookmark);
    await until(page.store, ({ turn }) => turn.at(-1)?.status === 'completed');
    assert.equal(page.text(), 'One two');
  });
});

describe('the host’s transport, when its code loads on need', () => {
  it('fails the run if that cannot load, and Retry mends it', async (t) => {
    const page = lazyPage(t, {
      async *transport() {
        yield* whole(agUi);
      },
    });
    page.before['two-way'] = failing(Infinity);
    t.mock.method(console, 'warn', () => undefined);
    assert.equal((await page.client.send('Hello')).error.code, 'load_failed');
    page.before['two-way'] = undefined;
    assert.equal((await page.client.retry()).status, 'completed');
    assert.equal(page.text(), 'Hi');
  });
});
