import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { AgentClient } from '../../../src/entries/core.js';
import { openReply, partsOf, sse, textIn } from '../../support/backend.js';
import { agUi, aiSdk, aiSdkV4, ALL_PROTOCOLS } from '../../support/frames.js';
import { seeded } from '../../support/seeded.js';

const turnOfLoop = () => new Promise((resolve) => setImmediate(resolve));
const wordsIn = (text) => text.match(/w\d+ /g) ?? [];

/** Plays one run, of two replies around a page tool, and lets a fault strike at a given byte of it. */
async function playWithFault({ p, fault, at, resumes, after }) {
  let count = 0;
  let budget;
  let resumable;
  let hasStruck = false;
  const sent = [];
  const executed = [];
  const words = () => [0, 1, 2].flatMap(() => p.text(`w${++count} `));
  const framed = (frames) => frames.map((frame, index) => (resumes && p === agUi ? `id: ${index}\n` : '') + sse(frame));

  async function strike(live) {
    hasStruck = true;
    // What was written must be read before the fault, or it would not count as received.
    await turnOfLoop();
    if (fault === 'cut') live.break();
    if (fault === 'close') live.close();
    if (fault === 'stop') client.stop();
    if (fault === 'supersede') runs.push(client.send('Instead'));
    if (fault === 'stop' || fault === 'supersede') live.write(...p.text('late'));
  }

  function stream(frames) {
    const live = openReply();
    for (const frame of frames) {
      if (!hasStruck && frame.length > budget) {
        // A last event that lacks only its line ends may count either way, so the cut spares that place.
        live.writeRaw(frame.slice(0, Math.min(budget, frame.trimEnd().length - 1)));
        void strike(live);
        return live.response;
      }
      budget -= frame.length;
      live.writeRaw(frame);
      sent.push(...wordsIn(frame).filter((word) => !sent.includes(word)));
    }
    live.close();
    return live.response;
  }

  let posts = 0;
  async function fetch(_url, { method, headers }) {
    if (method === 'GET') {
      if (!resumes) return new Response(null, { status: 404 });
      return stream(resumable.slice(Number(headers['Last-Event-ID'] ?? -1) + 1));
    }
    const call = posts++ % 2 ? [] : p.call(`c${posts}`, 'act', { id: posts });
    resumable = framed([...p.start, ...words(), ...call, ...p.finish]);
    budget ??= Math.floor(at * 1.8 * resumable.join('').length);
    return stream(resumable);
  }

  const execute = ({ id }) => (executed.push(id), turnOfLoop());
  const client = new AgentClient({
    src: 'http://agent.test/',
    protocol: p.name,
    fetch,
    tools: [{ name: 'act', execute }],
  });
  if (fault === 'stall') client.store.limits = { stallTimeout: 1 };
  const runs = [client.send('Hi')];
  const { status } = await runs[0];
  await turnOfLoop();
  await Promise.all(runs);
  const hasEndpoint = p === aiSdk || p === aiSdkV4;
  const isResumed = resumes && (hasEndpoint || (p === agUi && sent.length > 3)) && ['cut', 'close'].includes(fault);
  if (isResumed && (hasEndpoint || status !== 'failed')) assert.deepEqual([status, posts], ['completed', 2]);
  if (after) await (after === 'retry' ? client.retry() : client.send('Next'));
  await Promise.all(runs);

  const { messages, running, branches } = client.store.getSnapshot();
  // Retry puts the broken attempt away, and the next one goes on from its last call.
  const broken = textIn(branches[0]?.messages ?? []);
  const later = wordsIn(textIn(messages)).filter((word, index) => word !== wordsIn(broken)[index]);
  assert.equal(broken + later.join(''), sent.join(''));
  assert.deepEqual(executed, [...new Set(executed)]);
  assert.deepEqual([running, messages.filter(({ status }) => status === 'streaming')], [false, []]);
  for (const call of partsOf(messages, 'tool')) assert.match(call.status, /completed|canceled/);
  return hasStruck;
}

it('resumes a response of AI SDK 4 that closes after its first byte', async () => {
  assert.ok(await playWithFault({ p: aiSdkV4, fault: 'close', at: 0.005, resumes: true }));
});

it('loses and doubles nothing, and ends every run, whichever fault comes at any point', async () => {
  const scene = fc.record({
    p: fc.constantFrom(...ALL_PROTOCOLS),
    fault: fc.constantFrom('cut', 'close', 'stall', 'stop', 'supersede'),
    at: fc.noBias(fc.integer({ min: 0, max: 999 })).map((share) => share / 1000),
    resumes: fc.boolean(),
    after: fc.constantFrom(undefined, 'retry', 'send'),
  });
  let struck = 0;
  const play = async (given) => void ((await playWithFault(given)) && struck++);
  await fc.assert(fc.asyncProperty(scene, play), seeded(1100));
  assert.ok(struck >= 1000, `only ${struck} runs met their fault`);
});
