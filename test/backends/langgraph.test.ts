import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { describe, it } from 'node:test';
import { StreamController } from '@langchain/langgraph-sdk/stream';
import { press, seen, statusIs, useBrowser } from '../support/browser.js';
import { FIRST, SECOND, THIRD } from './approvals.js';
import { becomes } from './chat.js';
import { messagesOn, shows, useLangGraph } from './langgraph-chat.js';

const openChat = useLangGraph(useBrowser());

const [ASK, SETTLED] = ['I need to ask first.', 'That is settled.'];
const LOOKED = { 'task completed': [ASK, 'ls completed', SETTLED] };
const WAITED = ['Take your time', ASK, { 'task completed': [ASK, 'wait completed', SETTLED] }, LOOKED, SETTLED];
const WAITING = ['Take your time', ASK, { 'task running': [ASK, 'wait running'] }, LOOKED];

function decide(page, { to }, name) {
  const button = page.getByRole('button', { name, exact: true });
  const card = page.locator('tool-call-card').filter({ hasText: to }).filter({ has: button }).last();
  return card.getByRole('button', { name, exact: true }).click();
}

/** The ids that a model or a client made up are numbered, and all else stays. */
function comparable(values) {
  const ids = new Map();
  const numbered = (id) => ids.get(id) ?? ids.set(id, `id${ids.size}`).get(id);
  const made = /(run-)?[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|(call_|chatcmpl-)[\da-f]{8}/g;
  return JSON.parse(JSON.stringify(values).replace(made, numbered));
}

for (const isOld of [false, true]) {
  describe(`LangGraph's ${isOld ? 'older' : 'current'} endpoints`, () => {
    const start = (t, options) => openChat(t, { isOld, ...options });

    it('nests two parallel subagents, and takes an approval inside one after a reload', async (t) => {
      const { page, site, ...chat } = await start(t);
      await chat.say('Delegate', 'waiting_confirmation');
      await shows(page, ['Delegate', ASK, { 'task pending': [ASK, 'send_mail waiting_confirmation'] }, LOOKED]);
      await page.reload();
      await decide(page, FIRST, 'Approve');
      await shows(page, [
        'Delegate',
        ASK,
        { 'task completed': [ASK, 'send_mail completed', SETTLED] },
        LOOKED,
        SETTLED,
      ]);
      await statusIs(page, 'idle');
      assert.deepEqual(chat.sent(), [FIRST.to]);
      const [, { parts }] = await messagesOn(page);
      assert.equal(parts[1].messages[0].agent, 'general-purpose');
      assert.equal(
        site.requests.some((path) => path.endsWith('/runs/stream')),
        isOld,
      );
    });

    it('answers the reviews of two subagents at once', async (t) => {
      const { page, ...chat } = await start(t);
      await chat.say('Delegate twice', 'waiting_confirmation');
      await decide(page, THIRD, 'Approve');
      await decide(page, FIRST, 'Deny');
      await decide(page, SECOND, 'Approve');
      await shows(page, [
        ...['Delegate twice', ASK, { 'task completed': [ASK, 'send_mail denied', SETTLED] }],
        ...[{ 'task completed': [ASK, 'send_mail completed', 'send_mail completed', SETTLED] }, SETTLED],
      ]);
      assert.deepEqual(chat.sent(), [SECOND.to, THIRD.to].sort());
    });

    it('takes a new message while a subagent waits, and keeps the result of the other', async (t) => {
      const chat = await start(t);
      await chat.say('Delegate', 'waiting_confirmation');
      await chat.say('Thanks', null);
      await seen(chat.page, 'You said: Thanks');
      assert.deepEqual(chat.sent(), []);
      assert.deepEqual(chat.heard().slice(2), [
        `tool: ${SETTLED}`,
        'tool: The call was stopped before it gave a result. It may or may not have taken effect.',
        'user: Thanks',
      ]);
    });

    it('rejoins a run after a reload', async (t) => {
      const { page, ...chat } = await start(t);
      await chat.say('Hello');
      await chat.say('Take your time', null);
      await chat.holds(1);
      const waiting = ['Hello', 'You said: Hello', ...WAITING];
      await shows(page, waiting);
      await page.reload();
      await shows(page, waiting);
      chat.openGate();
      await shows(page, ['Hello', 'You said: Hello', ...WAITED]);
      await statusIs(page, 'idle');
      assert.equal((await chat.sdk.runs.list(await chat.threadId())).length, 2);
    });

    it('rejoins the run that an approval began, and can stop it then', async (t) => {
      const { page, ...chat } = await start(t);
      await chat.say('Mail and wait', 'waiting_confirmation');
      await decide(page, FIRST, 'Approve');
      const waiting = ['Mail and wait', ASK, { 'task running': [ASK, 'send_mail completed', 'wait running'] }];
      await shows(page, waiting);
      await page.reload();
      await shows(page, waiting);
      await chat.holds(1);
      await press(page, 'Stop');
      await chat.holds(0);
      assert.deepEqual(chat.sent(), [FIRST.to]);
    });

    it('rejoins a run after its connection drops', async (t) => {
      const { page, ...chat } = await start(t);
      await chat.say('Take your time', null);
      await chat.holds(1);
      await shows(page, WAITING);
      chat.dropStreams();
      chat.openGate();
      await shows(page, WAITED);
      await statusIs(page, 'idle');
    });

    it('cancels the run on Stop, and does not run its call again on Retry', async (t) => {
      const { page, ...chat } = await start(t, { graph: 'plain' });
      await chat.say('Wait', null);
      await chat.holds(1);
      await shows(page, ['Wait', ASK, 'wait running']);
      await press(page, 'Stop');
      await chat.holds(0);
      const id = await chat.threadId();
      await becomes(async () => (await chat.sdk.runs.list(id)).map(({ status }) => status), ['interrupted']);
      await press(page, 'Retry');
      await shows(page, ['Wait', ASK, 'wait canceled', SETTLED]);
      assert.match(chat.heard().at(-1), /^tool: The call was stopped/);
    });

    it('forks for Regenerate and Edit, and goes on from the version on show', async (t) => {
      const { page, ...chat } = await start(t);
      const asked = async () => (await chat.stored()).messages.flatMap((m) => (m.type === 'human' ? m.content : []));
      const element = page.locator('agent-chat');
      await chat.say('One');
      await chat.say('Two');
      const [one, , two, answer] = (await messagesOn(page)).map(({ id }) => id);
      await element.evaluate((chat, id) => chat.regenerate(id), answer);
      assert.deepEqual(chat.heard(), ['user: One', 'assistant: You said: One', 'user: Two']);
      assert.equal((await chat.stored()).messages.length, 4);
      await element.evaluate((chat, id) => chat.selectVersion(id, 0), (await messagesOn(page))[3].id);
      await chat.say('Three');
      assert.equal((await chat.stored()).messages[3].id, answer);
      await element.evaluate((chat, id) => chat.edit(id, 'Send one'), two);
      assert.deepEqual(await asked(), ['One', 'Send one']);
      await element.evaluate((chat, id) => chat.edit(id, 'Zero'), one);
      assert.deepEqual([await asked(), chat.heard()], [['Zero'], ['user: Zero']]);
      await shows(page, ['Zero', 'You said: Zero']);
    });

    it('shows handoffs in the thread, nests private work, and drops a routing call', async (t) => {
      const { page, ...chat } = await start(t, { graph: 'team' });
      await chat.say('Ask Ida');
      await shows(page, [
        ...['Ask Ida', ASK, { 'ask_ida completed': ['You said: Who are you?'] }, SETTLED],
        ...[{ 'critic completed': ['You said: Check it'] }, 'Bob agrees.'],
      ]);
      const speakers = (await messagesOn(page)).flatMap(({ agent }) => agent ?? []);
      assert.deepEqual([...new Set(speakers)], ['Alice', 'Bob']);
    });

    it('asks a question, shares state both ways, and passes on custom events', async (t) => {
      const { page, ...chat } = await start(t, { graph: 'form' });
      const element = page.locator('agent-chat');
      await element.evaluate((chat) => {
        chat.state = { unit: 'Celsius' };
        chat.store.onEvent(({ type, value }) => type === 'custom' && (window.custom = value));
      });
      const answer = async (city, unit) => {
        await page.locator('agent-stream').getByRole('textbox').fill(city);
        await page.keyboard.press('Enter');
        await seen(page, `${city} in ${unit}`);
        await statusIs(page, 'idle');
      };
      await chat.say('Weather', 'waiting_confirmation');
      await answer('Oslo', 'Celsius');
      await element.evaluate((chat) => void chat.regenerate(chat.store.getSnapshot().messages[0].id));
      await answer('Bern', 'Celsius');
      await chat.say('Again', 'waiting_confirmation');
      await chat.say('Once more', null);
      await becomes(async () => (await chat.stored()).messages.at(-1).content, 'Once more');
      await statusIs(page, 'waiting_confirmation');
      await element.evaluate((chat) => (chat.state = { ...chat.state, unit: 'Kelvin' }));
      await answer('Rome', 'Kelvin');
      assert.deepEqual(await element.evaluate((chat) => chat.state), { unit: 'Kelvin', log: ['Bern', 'Rome'] });
      assert.deepEqual(await page.evaluate(() => window.custom), { city: 'Rome' });
      await chat.say('Skip it', 'waiting_confirmation');
      await press(page, 'Skip');
      await seen(page, 'null in Kelvin');
    });

    it('offers what a review of one call allows, and takes a new message instead', async (t) => {
      const { page, ...chat } = await start(t, { graph: 'plain' });
      await chat.say('Send one', 'waiting_confirmation');
      assert.equal(await page.getByRole('button', { name: 'Deny', exact: true }).count(), 0);
      await chat.say('Send two', null);
      await decide(page, SECOND, 'Approve');
      await decide(page, THIRD, 'Approve');
      await shows(page, [
        ...['Send one', ASK, 'send_mail canceled'],
        ...['Send two', ASK, 'send_mail completed', 'send_mail completed', SETTLED],
      ]);
    });

    it('shows the error of a graph, and that of an unknown one', async (t) => {
      for (const [graph, message] of [
        ['form', /The forecast is down/],
        ['nobody', /No assistant found/],
      ]) {
        const chat = await start(t, { graph });
        await chat.say('Fail', null);
        await seen(chat.page, message);
      }
    });

    it('leaves the history that the SDK leaves', async (t) => {
      const { page, sdk, ...chat } = await start(t);
      await chat.say('Delegate', 'waiting_confirmation');
      await decide(page, FIRST, 'Approve');
      await becomes(async () => (await messagesOn(page)).length, 3);
      await statusIs(page, 'idle');
      await chat.say('Thanks');

      const { thread_id: threadId } = await sdk.threads.create();
      const inputOf = (content) => ({ messages: [{ type: 'human', content }] });
      const decisions = { decisions: [{ type: 'approve' }] };
      if (isOld) {
        const streamMode = ['messages-tuple', 'values'];
        for (const fields of [
          { input: inputOf('Delegate') },
          { command: { resume: decisions } },
          { input: inputOf('Thanks') },
        ])
          for await (const { event } of sdk.runs.stream(threadId, 'agent', {
            ...fields,
            streamMode,
            streamSubgraphs: true,
          }))
            assert.notEqual(event, 'error');
      } else {
        const stream = new StreamController({ client: sdk, assistantId: 'agent', threadId });
        t.after(() => stream.dispose());
        await stream.hydrationPromise;
        await stream.submit(inputOf('Delegate'));
        await stream.respond(decisions);
        await becomes(async () => (await sdk.runs.list(threadId)).map(({ status }) => status), ['success', 'success']);
        await becomes(() => stream.rootStore.getSnapshot().isLoading, false);
        await stream.submit(inputOf('Thanks'));
      }
      const [ours, theirs] = [await chat.stored(), await chat.stored(threadId)];
      assert.equal(theirs.messages.length, 7);
      assert.deepEqual(comparable(ours), comparable(theirs));
      const steps = async (id) => (await sdk.threads.getHistory(id, { limit: 100 })).map(({ next }) => next);
      assert.deepEqual(await steps(await chat.threadId()), await steps(threadId));
    });
  });
}

describe('the threads of a LangGraph server', () => {
  const start = (t, key = randomUUID()) => openChat(t, { attributes: `persist="server" persist-key="${key}"` });
  const list = (page) => page.locator('agent-thread-list');

  it('are not listed unless the page asks', async (t) => {
    const chat = await openChat(t);
    await chat.say('Hello');
    await list(chat.page).getByText('Hello').waitFor();
    assert.ok(!chat.site.requests.includes('/api/threads/search'));
  });

  it('open in another browser with their history and an open review, and are renamed and deleted', async (t) => {
    const { sdk, ...chat } = await start(t);
    await chat.say('Hello');
    await chat.say('Delegate', 'waiting_confirmation');
    const id = await chat.threadId();

    const other = await chat.openPage();
    const begun = ['Hello', 'You said: Hello', 'Delegate', ASK];
    await shows(other, [...begun, { 'task pending': [ASK, 'send_mail waiting_confirmation'] }, 'task completed']);
    await decide(other, FIRST, 'Approve');
    const mailed = { 'task completed': [ASK, 'send_mail completed', SETTLED] };
    await shows(other, [...begun, mailed, 'task completed', SETTLED]);
    await statusIs(other, 'idle');
    assert.deepEqual(chat.sent(), [FIRST.to]);

    await press(other, 'Options for Hello');
    await press(other, 'Rename');
    await list(other).getByRole('textbox').fill('Mail');
    await other.keyboard.press('Enter');
    await becomes(async () => (await sdk.threads.get(id)).metadata.title, 'Mail');
    await chat.page.reload();
    await shows(chat.page, [...begun, 'task completed', LOOKED, SETTLED]);

    await press(chat.page, 'Options for Mail');
    await press(chat.page, 'Delete');
    await becomes(async () => (await sdk.threads.search({ ids: [id] })).length, 0);
    await press(chat.page, 'Undo');
    await list(chat.page).getByText('Mail', { exact: true }).click();
    await seen(chat.page, 'You said: Hello');
    await chat.say('Back again');
    assert.deepEqual(chat.heard().slice(0, 2), ['user: Hello', 'assistant: You said: Hello']);
  });

  it('keep what they remember when a page names one and has nothing of it', async (t) => {
    const id = randomUUID();
    const { page, ...chat } = await openChat(t, { attributes: `thread-id="${id}"` });
    await chat.say('One');
    await page.reload();
    await chat.say('Two');
    await page.locator('agent-chat').evaluate((chat) => chat.edit(chat.store.getSnapshot().messages[0].id, 'Three'));
    assert.deepEqual(chat.heard(), ['user: One', 'assistant: You said: One', 'user: Three']);
  });

  it('include one that the SDK began, and not those of another graph or key', async (t) => {
    const key = randomUUID();
    const { page, sdk } = await start(t, key);
    for (const [graph, owner, content] of [
      ['agent', key, 'From the SDK'],
      ['plain', key, 'Another graph'],
      ['agent', 'other', 'Another key'],
    ]) {
      const { thread_id: id } = await sdk.threads.create({ metadata: { persist_key: owner } });
      await sdk.runs.wait(id, graph, { input: { messages: [{ type: 'human', content }] } });
    }
    await page.reload();
    await list(page).getByText('From the SDK').click();
    await shows(page, ['From the SDK', 'You said: From the SDK']);
    assert.equal(await list(page).getByText('Another').count(), 0);
  });

  it('are there on the lazy entry too', async (t) => {
    const { page, site, ...chat } = await start(t);
    await page.route('**/agent-ui-elements.js', (route) =>
      route.continue({ url: `${site.url}agent-ui-elements.lazy.js` }),
    );
    await page.reload();
    await chat.say('Hello', null);
    await seen(page, 'You said: Hello');
    await statusIs(page, 'idle');
    assert.ok(site.requests.includes('/agent-ui-elements.lazy.js'));
    const other = await chat.openPage();
    await shows(other, ['Hello', 'You said: Hello']);
    await page.locator('agent-chat').evaluate((chat) => chat.clearHistory());
    await other.reload();
    await becomes(
      () => other.locator('agent-chat').evaluate((chat) => chat.threads?.opening ?? chat.threads?.items),
      [],
    );
  });

  it('rejoin a run after a reload', async (t) => {
    const { page, ...chat } = await start(t);
    await chat.say('Take your time', null);
    await chat.holds(1);
    await shows(page, WAITING);
    await page.reload();
    await shows(page, WAITING);
    chat.openGate();
    await shows(page, WAITED);
  });
});
