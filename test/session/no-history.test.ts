// No entry is imported here, so history is not registered.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import client from '../../src/client/eager.js';
import { register } from '../../src/core/registry/registry.js';
import parts from '../../src/session/eager.js';
import { Session } from '../../src/session/session.js';

for (const feature of [client, parts]) register(feature);

it('runs and switches conversations in a build with no history', async () => {
  async function* agent() {
    yield { type: 'text-delta', text: 'Hello' };
  }
  const session = new Session({ agent });
  session.start();
  assert.deepEqual(await session.send('Hi'), { status: 'completed' });
  assert.equal(session.store.getSnapshot().messages.length, 2);
  await session.threads.open('next');
  assert.deepEqual([session.threads.currentId, session.store.getSnapshot().messages], ['next', []]);
  await assert.rejects(session.threads.export('next'), /no history/);
  session.close();
});
