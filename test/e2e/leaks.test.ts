// The page is driven by scripts alone, since a locator would hold on to the elements that it finds.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { describe, it } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { sse } from '../support/backend.js';
import { serveSite, useBrowser } from '../support/browser.js';
import { CENSUS, pageListeners } from '../support/census.js';
import { agUi, MAIL } from '../support/frames.js';

const SESSIONS = ['agent-session', 'agent-chat', 'agent-launcher'];
const VIEWS = readdirSync('src/elements').filter((tag) => tag !== 'shared' && !SESSIONS.includes(tag));

const UNFINISHED = [
  agUi.start,
  agUi.text('Some **text**\n\n```js\nlet a;\n```\n'),
  agUi.carry('task', { id: 't', title: 'Plan', status: 'running', steps: [{ title: 'One', status: 'running' }] }),
  agUi.carry('artifact', { id: 'a', title: 'notes.md', content: '# Notes' }),
  agUi.call('c1', 'send_mail', MAIL),
  agUi.call('c2', 'own_view', {}),
].flat();

const HELPERS = `{
  // The loader of these tests wraps named functions in this.
  window.__name = (value) => value;
  const refs = [];
  window.survivors = () => refs.flatMap((ref) => ref.deref()?.localName ?? []);
  window.until = async (condition) => { while (!condition()) await pause(10); };
  window.add = (tag, properties) => {
    const element = document.body.appendChild(Object.assign(document.createElement(tag), properties));
    refs.push(new WeakRef(element));
    return element;
  };
  window.move = async (elements) => {
    for (const element of elements) document.body.prepend(element);
    await pause(20);
    for (const element of elements) element.remove();
    await Promise.resolve();
    document.body.append(...elements);
    await pause(20);
  };
}`;

async function eventuallyEqual(get, expected) {
  const deadline = Date.now() + 10_000;
  while (JSON.stringify(await get()) !== JSON.stringify(expected) && Date.now() < deadline) await pause(50);
  assert.deepEqual(await get(), expected);
}

describe('moving, removing and re-adding', () => {
  const open = useBrowser();

  async function visit(context, { finishes = false } = {}) {
    const runs = { begun: 0, open: new Set() };
    const api = (_, response) => {
      runs.begun++;
      runs.open.add(response);
      void once(response, 'close').then(() => runs.open.delete(response));
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      if (finishes) response.end(sse(...agUi.start, ...agUi.text('Hello', `m${runs.begun}`), ...agUi.finish));
      else response.write(sse(...UNFINISHED));
    };
    const { url } = await serveSite(context, { body: '<body>', api });
    const page = await open('about:blank');
    await page.routeWebSocket(/\/socket$/, (socket) => {
      runs.open.add(socket);
      socket.onMessage(() => {
        runs.begun++;
        for (const frame of UNFINISHED) socket.send(JSON.stringify(frame));
      });
      socket.onClose(() => runs.open.delete(socket));
    });
    await page.addInitScript(CENSUS + HELPERS);
    await page.goto(url);
    const listeners = await pageListeners(page);
    const survivors = () => page.requestGC().then(() => page.evaluate('survivors()'));
    const isClean = async () => {
      await eventuallyEqual(() => page.evaluate('census()'), []);
      await eventuallyEqual(() => pageListeners(page), listeners);
      await eventuallyEqual(() => runs.open.size, 0);
    };
    return { page, runs, survivors, isClean };
  }

  it('frees every view while its session runs on', async (context) => {
    const { page, runs, survivors, isClean } = await visit(context);
    const status = await page.evaluate(async (tags) => {
      window.places = 0;
      const renderers = { own_view: (_, { signal }) => (signal.onabort ??= (window.places++, () => window.places--)) };
      const session = add('agent-session', { id: 'one', src: '/api', persist: 'local', fadeText: true, renderers });
      const views = tags.map((tag) => add(tag, { for: 'one', callId: 'c1' }));
      void session.send('Go');
      await until(() => window.places === 2);
      await move(views);
      for (const view of views) view.remove();
      await until(() => window.places === 0);
      document.body.append(...views);
      await until(() => window.places === 2);
      for (const view of views) view.remove();
      await until(() => window.places === 0);
      return session.status;
    }, VIEWS);
    assert.equal(status, 'streaming');
    await eventuallyEqual(survivors, ['agent-session']);
    assert.deepEqual([runs.begun, runs.open.size], [1, 1]);
    await page.evaluate("document.querySelector('agent-session').remove()");
    await isClean();
  });

  it("keeps a session's run across a move, and frees everything on removal", async (context) => {
    const { page, runs, survivors, isClean } = await visit(context);
    const statuses = await page.evaluate(async (tags) => {
      const sessions = tags.flatMap((tag) =>
        ['/api', `ws://${location.host}/socket`].map((src) =>
          add(tag, { src, persist: 'local', persistKey: tag, persistTtl: 3600, open: true }),
        ),
      );
      const seen = [];
      for (let round = 0; round < 2; round++) {
        document.body.append(...sessions);
        const ends = Promise.all(sessions.map((session) => session.send('Go')));
        const hasCalls = ({ store }) => store.getSnapshot().turn.some(({ parts }) => parts.at(-1)?.id === 'c2');
        await until(() => sessions.every((session) => session.status === 'streaming' && hasCalls(session)));
        await move(sessions);
        await pause(300);
        seen.push(...sessions.map(({ status }) => status));
        for (const session of sessions) session.remove();
        seen.push(...(await ends).map(({ status }) => status));
      }
      return [...new Set(seen)];
    }, SESSIONS);
    assert.deepEqual(statuses, ['streaming', 'interrupted']);
    await isClean();
    assert.equal(runs.begun, SESSIONS.length * 4);
    await eventuallyEqual(survivors, []);
  });

  for (const tag of SESSIONS) {
    it(`hands a kept store from one ${tag} to the next, with one conversation and no pile of sessions`, async (context) => {
      const { page, survivors } = await visit(context, { finishes: true });
      const outcome = await page.evaluate(async (name) => {
        const { AgentStore } = await import('/agent-ui-elements.js');
        const store = (window.kept = new AgentStore());
        const errors = [];
        let session;
        for (const gap of [0, 0, 300]) {
          session?.remove();
          if (gap) await pause(gap);
          // As React does it: connected first, and given its settings after.
          session = Object.assign(add(name), { store, src: '/api', persist: 'local' });
          session.addEventListener('agent-storage-error', ({ detail }) => errors.push(detail.error.code));
          await session.send('Go');
          await session.threads.save();
        }
        const reader = document.body.appendChild(
          Object.assign(document.createElement(name), { src: '/api', persist: 'local' }),
        );
        await until(() => reader.store.getSnapshot().messages.length);
        session.remove();
        return { errors, threads: reader.threads.items.length, messages: reader.getTranscript().messages.length };
      }, tag);
      assert.deepEqual(outcome, { errors: [], threads: 1, messages: 6 });
      // A store keeps its last session, through which views that are given the store still act.
      await eventuallyEqual(survivors, [tag]);
    });
  }
});
