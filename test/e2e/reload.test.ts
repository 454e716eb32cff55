import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { describe, it } from 'node:test';
import fc from 'fast-check';
import { partsOf, sse, textIn } from '../support/backend.js';
import { press, say, serveSite, useBrowser } from '../support/browser.js';
import { aiSdk, MAIL } from '../support/frames.js';
import { seeded } from '../support/seeded.js';

const words = (id, ...texts) => texts.flatMap((text) => aiSdk.text(text, id));
const START = [{ type: 'start', messageId: 'm1' }, { type: 'start-step' }];
const REPLIES = [
  [
    ...START,
    ...words('a', 'One ', 'two '),
    ...aiSdk.call('c1', 'search', { q: 'x' }),
    ...aiSdk.result('c1', 'found'),
    ...aiSdk.call('c2', 'locate', {}),
    ...aiSdk.finish,
  ],
  [...START, ...words('b', 'three ', 'four '), ...aiSdk.call('c3', 'send_mail', MAIL), ...aiSdk.ask('c3')],
  [...START, ...aiSdk.result('c3', 'sent'), ...words('c', 'five ', 'six'), ...aiSdk.finish],
];
const FRAME_COUNT = REPLIES.flat().length;

const PAGE = `<agent-chat persist src="/api" protocol="ai-sdk" thread-id="t"></agent-chat><script type="module" src="/tools"></script>`;
const TOOLS = `document.querySelector('agent-chat').tools = [{ name: 'locate', execute: () => (sessionStorage.runs = +(sessionStorage.runs ?? 0) + 1) }];`;

/** An agent that holds still before the frames named in `stops`, until the page has reloaded. */
function createAgent(stops, resumes) {
  const agent = Object.assign(new EventEmitter(), { posts: [], written: [] });
  let live;
  const pump = () => {
    while (live.written < live.frames.length) {
      if (stops.delete(agent.written.length)) return agent.emit('stop');
      const frame = live.frames[live.written++];
      agent.written.push(frame);
      live.response.write(sse(frame));
    }
    live.response.end();
  };
  const attach = (response) => {
    live.response = response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(`: open\n\n${sse(...live.frames.slice(0, live.written))}`);
    pump();
  };
  agent.api = (body, response) => {
    live = { frames: REPLIES[agent.posts.push(body) - 1] ?? [], written: 0 };
    attach(response);
  };
  agent.routes = {
    '/tools': (_, response) => response.setHeader('content-type', 'text/javascript').end(TOOLS),
    '/api/t/stream': (_, response) => (resumes ? attach(response) : response.writeHead(204).end()),
  };
  return agent;
}

const messagesIn = (page) =>
  page.evaluate(async () => {
    const chat = document.querySelector('agent-chat');
    await chat.threads.opening;
    return chat.getTranscript().messages;
  });

/** A reloaded run is idle for a moment before it resumes, but its message is not completed. */
function statusOfRun() {
  const { status, turn } = document.querySelector('agent-chat').store.getSnapshot();
  return status === 'idle' && turn.at(-1)?.status !== 'completed' ? 'resuming' : status;
}

/** Waits until a text is in the page's database. The writer's own clock puts it there, and nothing else. */
async function stored(page, wanted) {
  const has = (text) =>
    new Promise((resolve) => {
      indexedDB.open('agent-ui-elements').onsuccess = ({ target: { result: database } }) => {
        database.transaction('messages').objectStore('messages').getAll().onsuccess = ({ target }) => {
          database.close();
          resolve(JSON.stringify(target.result).includes(text));
        };
      };
    });
  while (!(await page.evaluate(has, wanted)));
}

describe('a reload in the middle of a run', () => {
  const open = useBrowser();
  const points = fc.noBias(
    fc.uniqueArray(fc.integer({ min: 0, max: FRAME_COUNT - 1 }), { minLength: 3, maxLength: 3 }),
  );

  for (const stops of fc.sample(points, seeded(5))) {
    it(`loses and doubles nothing where the server resumes: before frames ${stops}, and at the approval`, async (context) => {
      const agent = createAgent(new Set(stops), true);
      const page = await open((await serveSite(context, { body: PAGE, ...agent })).url);
      let isHeld = false;
      agent.on('stop', () => (isHeld = true));
      await say(page, 'Go', null);
      await stored(page, 'Go');
      for (let status; !['idle', 'error'].includes(status) || isHeld;) {
        if (isHeld) {
          isHeld = false;
          await page.reload();
        }
        status = await page.evaluate(statusOfRun);
        if (status !== 'waiting_confirmation' || isHeld) continue;
        await stored(page, status);
        await page.reload();
        await press(page, 'Approve');
      }

      const messages = await messagesIn(page);
      assert.deepEqual(
        [messages.map(({ role }) => role), textIn(messages)],
        [['user', 'assistant'], 'One two three four five six'],
      );
      assert.deepEqual(
        partsOf(messages, 'tool').map(({ status, output }) => `${status} ${output}`),
        ['completed found', 'completed 1', 'completed sent'],
      );
      assert.deepEqual([agent.posts.length, await page.evaluate(() => sessionStorage.runs)], [3, '1']);
    });
  }

  for (const stop of fc.sample(fc.noBias(fc.integer({ min: 3, max: REPLIES[0].length + 3 })), seeded(2))) {
    it(`keeps the half answer where it does not: before frame ${stop}`, async (context) => {
      const agent = createAgent(new Set([stop]), false);
      const page = await open((await serveSite(context, { body: PAGE, ...agent })).url);
      await Promise.all([once(agent, 'stop'), say(page, 'Go', null)]);
      const deltas = agent.written.flatMap(({ delta }) => delta ?? []);
      await stored(page, deltas.at(-1));
      const posts = agent.posts.length;
      await page.reload();
      await page.getByRole('button', { name: 'Retry' }).waitFor();
      const messages = await messagesIn(page);
      assert.deepEqual(
        [textIn(messages), messages.at(-1).status, agent.posts.length],
        [deltas.join(''), 'interrupted', posts],
      );
      for (const { status } of partsOf(messages, 'tool')) assert.match(status, /completed|canceled/);
    });
  }
});
