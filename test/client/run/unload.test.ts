import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { openReply, reply, until } from '../../support/backend.js';
import { connect } from '../../support/client.js';
import { agUi, MAIL } from '../../support/frames.js';

const turnOfLoop = () => new Promise((resolve) => setImmediate(resolve));

describe('a request that breaks while the page is being left', () => {
  it('fails only once the page has stayed', async (context) => {
    context.mock.timers.enable({ apis: ['setTimeout', 'Date'] });
    const live = openReply(...agUi.start, ...agUi.text('Half'));
    const { client, store, text } = connect(agUi, live);
    const ended = client.send('Go');
    await until(store, () => text());
    client.expectUnload();
    live.break();
    await turnOfLoop();
    context.mock.timers.tick(9_000);
    await turnOfLoop();
    assert.equal(store.status, 'streaming');
    context.mock.timers.tick(1_000);
    assert.deepEqual([(await ended).error.code, text()], ['cut_off', 'Half']);
  });

  it('does not offer its approval again, and can be stopped', async () => {
    const asking = reply(...agUi.start, ...agUi.call('c', 'mail', MAIL), ...agUi.ask('c'));
    const { client, store, requests } = connect(agUi, asking, new TypeError('NetworkError'));
    await client.send('Go');
    client.expectUnload();
    const ended = client.respond('c', { approved: true });
    while (requests.length < 2) await turnOfLoop();
    await turnOfLoop();
    assert.deepEqual(store.getSnapshot().waiting, []);
    client.stop();
    assert.equal((await ended).status, 'interrupted');
  });
});
