import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentClient } from '../../src/entries/core.js';
import { createLazyAgUi } from '../../src/protocols/ag-ui/lazy.js';
import workflows from '../../src/protocols/ag-ui-workflows/workflows.js';
import { backend, reply, textIn, until } from '../support/backend.js';
import { agUi } from '../support/frames.js';

const CALL = [...agUi.start, ...agUi.call('c', 'mail', {})];
const ASKING = [...CALL, ...agUi.ask('c')];
const SENT = [...agUi.start, ...agUi.result('c', 'sent'), ...agUi.finish];

/** `page.before` is awaited before each load. */
function lazyPage(t, options, ...replies) {
  const { fetch, requests } = backend(...replies);
  const page = { loads: 0, requests };
  const protocol = createLazyAgUi(async () => (page.loads++, await page.before?.(), workflows));
  const client = new AgentClient({ src: 'http://agent.test/api', fetch, protocol, ...options });
  t.after(() => client.close());
  return Object.assign(page, { client, store: client.store });
}

const failOnce = (page) => () => {
  page.before = undefined;
  throw new TypeError('Failed to fetch');
};
const approve = ({ client, store }) => client.respond(store.getSnapshot().waiting[0].id, { approved: true });

describe('AG-UI on a lazy page', () => {
  it('loads nothing more for text and calls, whatever the text says', async (t) => {
    const text = '"interrupts" and "MESSAGES_SNAPSHOT"';
    const page = lazyPage(t, {}, reply(...CALL, ...agUi.result('c', 'sent'), ...agUi.text(text), ...agUi.finish));
    assert.equal((await page.client.send('Go')).status, 'completed');
    assert.deepEqual([textIn(page.store.getTranscript().messages), page.loads], [text, 0]);
  });

  const FRAMES = {
    task: [{ type: 'STEP_STARTED', stepName: 'Plan' }],
    tool: [{ type: 'SUBAGENT_STARTED', subagentRunId: 's', name: 'Scout' }],
    text: [{ type: 'MESSAGES_SNAPSHOT', messages: [{ id: 'm', role: 'assistant', content: 'Hi' }] }],
    question: [{ type: 'CUSTOM', name: 'on_interrupt', value: 'Which?' }],
  };
  for (const [type, frames] of Object.entries(FRAMES)) {
    for (const frame of frames) {
      it(`loads what ${frame.type} needs`, async (t) => {
        const page = lazyPage(t, {}, reply(...agUi.start, frame, ...agUi.finish));
        assert.equal((await page.client.send('Go')).error, undefined);
        assert.deepEqual([page.store.getSnapshot().turn.at(-1).parts[0].type, page.loads], [type, 1]);
      });
    }
  }

  it('loads it for a transport too', async (t) => {
    const page = lazyPage(t, {
      async *transport() {
        yield* ASKING;
      },
    });
    assert.equal((await page.client.send('Go')).status, 'waiting_confirmation');
  });

  it('keeps an approval through a failed load, and runs no tool meanwhile', async (t) => {
    const execute = t.mock.fn();
    const page = lazyPage(t, { tools: [{ name: 'mail', description: 'Mail', execute }] }, reply(...ASKING));
    page.before = failOnce(page);
    assert.equal((await page.client.send('Go')).status, 'waiting_confirmation');
    assert.deepEqual([page.loads, execute.mock.callCount()], [2, 0]);
  });

  it('lets Stop end a run that waits for the load', async (t) => {
    const page = lazyPage(t, {}, reply(...ASKING));
    const started = new Promise((resolve) => (page.before = () => new Promise(() => resolve())));
    const result = page.client.send('Go');
    await started;
    await until(page.store, ({ turn }) => turn.length);
    page.client.stop();
    assert.equal((await result).status, 'interrupted');
  });

  it('keeps a restored approval waiting if its answer cannot be encoded, and Retry sends it', async (t) => {
    const earlier = lazyPage(t, {}, reply(...ASKING));
    await earlier.client.send('Go');
    const page = lazyPage(t, {}, reply(...SENT));
    page.client.restore(earlier.store.getTranscript());
    page.before = failOnce(page);
    assert.equal((await approve(page)).error.code, 'load_failed');
    assert.deepEqual([page.store.getSnapshot().waiting.length, page.requests.length], [1, 0]);
    assert.equal((await page.client.retry()).status, 'completed');
    assert.equal(page.requests[0].body.resume[0].payload.approved, true);
  });
});
