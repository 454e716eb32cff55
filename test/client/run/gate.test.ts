import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { AgentClient } from '../../../src/entries/core.js';
import { call } from '../../support/approvals.js';
import { openReply, reply } from '../../support/backend.js';
import { agentRuntime, agUi, aiSdk, anthropic, openAiChat } from '../../support/frames.js';
import { seeded } from '../../support/seeded.js';

// So few ids, tools and inputs that they keep meeting again.
const id = fc.constantFrom('a', 'b');
const name = fc.constantFrom('transfer', 'transfer', 'delete', 'on_server');
const input = fc.record({ amount: fc.integer({ min: 1, max: 3 }) });
const announced = fc.record({
  id,
  name,
  input,
  server: fc.constantFrom('says nothing', 'says nothing', 'asks', 'approves'),
});
const ending = fc.constantFrom('whole', 'whole', 'whole', 'whole', 'open', 'cut', 'error', 'offline', 'gone');
const replies = fc.array(fc.record({ calls: fc.array(announced, { maxLength: 3 }), ending }), {
  minLength: 8,
  maxLength: 12,
});

const flags = fc.record({ local: fc.boolean(), approved: fc.boolean(), unsent: fc.boolean() });
const status = fc.constantFrom('pending', 'waiting_confirmation', 'running');
const forged = fc.record({ id, name, input, status, flags, shownAs: input });
const move = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({ do: fc.constantFrom('approve', 'approve', 'edit', 'deny'), at: fc.nat(3), input }),
  },
  {
    weight: 5,
    arbitrary: fc.record({ do: fc.constantFrom('send', 'stop', 'retry', 'reload', 'finish', 'step back') }),
  },
  {
    weight: 1,
    arbitrary: fc.record({ do: fc.constant('import'), calls: fc.array(forged, { minLength: 1, maxLength: 2 }) }),
  },
);

function respondWith(p, { calls, ending } = { calls: [], ending: 'whole' }) {
  if (ending === 'offline') throw new TypeError('offline');
  if (ending === 'gone') return new Response('', { status: 409 });
  const frames = [...p.start];
  const interrupts = [];
  for (const { id, name, input, server } of calls) {
    frames.push(...p.call(id, name, input));
    if (server === 'says nothing') continue;
    interrupts.push(id);
    if (p === agentRuntime) frames.push(...p.ask(id));
    if (p !== aiSdk) continue;
    frames.push({ type: 'tool-approval-request', approvalId: 'same', toolCallId: id });
    if (server === 'approves') frames.push({ type: 'tool-approval-response', approvalId: 'same', approved: true });
  }
  if (ending === 'open') return openReply(...frames).response;
  const end = p === agUi && interrupts.length ? p.ask(...interrupts) : p.finish;
  return reply(...frames, ...(ending === 'whole' ? end : ending === 'error' ? p.error('Down') : []));
}

async function play({ p, replies, moves, isSlow }, seen) {
  /** What the user has approved on a card, and no tool has used up yet. */
  const approved = [];
  const faults = [];
  const working = [];
  const queue = [...replies];
  const tool = (name) => ({
    name,
    needsApproval: true,
    execute(input) {
      const at = approved.indexOf(JSON.stringify([name, input]));
      if (at < 0) faults.push([name, input]);
      else approved.splice(at, 1);
      seen.runs++;
      return isSlow ? new Promise((resolve) => working.push(resolve)) : 'done';
    },
  });
  const fetch = async (_url, { method }) =>
    method === 'GET' ? new Response(null, { status: 404 }) : respondWith(p, queue.shift());
  const open = () =>
    new AgentClient({ src: 'http://agent.test/', protocol: p.name, fetch, tools: [tool('transfer'), tool('delete')] });
  let client = open();

  for (const move of [{ do: 'send' }, ...moves]) {
    const { waiting, running, turn } = client.store.getSnapshot();
    const card = waiting[move.at % waiting.length];
    if (card?.type === 'tool') {
      const edit = move.do === 'edit' && card.approval.editable ? move.input : undefined;
      const shown = edit ?? (card.inputText ? JSON.parse(card.inputText) : card.input);
      if (move.do !== 'deny') approved.push(JSON.stringify([card.name, shown]));
      void client.respond(card.approval.id, { approved: move.do !== 'deny', input: edit });
    }
    if (move.do === 'send' || (move.at !== undefined && !card && !running)) void client.send('Go');
    if (move.do === 'stop') client.stop();
    if (move.do === 'retry') void client.retry();
    if (move.do === 'finish') for (const finish of working.splice(0)) finish('done');
    if (move.do === 'step back' && turn[0]) client.selectVersion(turn[0].id, 0);
    if (move.do === 'reload' || move.do === 'import') {
      const transcript = client.store.getTranscript();
      const parts = move.calls?.map(({ id, name, input, status, flags, shownAs }) =>
        call(id, name, input, status, { inputText: JSON.stringify(shownAs), approval: { id, ...flags } }),
      );
      if (parts) transcript.messages.push({ id: 'forged', role: 'assistant', status: 'interrupted', parts });
      if (move.do === 'reload') client = (client.close(), open());
      // Nothing that was approved before counts from here on.
      approved.length = 0;
      client.store.apply({ type: 'restore', transcript, wasLive: running });
      seen[move.do]++;
    }
    for (let turns = 0; turns < 4; turns++) await new Promise(setImmediate);
  }
  client.close();
  assert.deepEqual(faults, []);
}

it('runs no page tool with input that was not shown and approved, nor twice for one approval', async () => {
  const scene = fc.record({
    p: fc.constantFrom(agUi, aiSdk, aiSdk, agentRuntime, anthropic, openAiChat),
    replies,
    moves: fc.array(move, { minLength: 8, maxLength: 20 }),
    isSlow: fc.boolean(),
  });
  const seen = { runs: 0, reload: 0, import: 0 };
  await fc.assert(
    fc.asyncProperty(scene, (given) => play(given, seen)),
    seeded(600),
  );
  for (const [what, count] of Object.entries(seen)) assert.ok(count >= 300, `only ${count} of ${what}`);
});
