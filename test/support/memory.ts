// A history store in memory, and what tests fill it with.
import assert from 'node:assert/strict';
import { setImmediate as tick } from 'node:timers/promises';
import { follows } from '../../src/features/history/storage/follows.js';
import { reply, textIn } from './backend.js';
import { aiSdk } from './frames.js';

export const saying = (text) => reply(...aiSdk.start, ...aiSdk.text(text), ...aiSdk.finish);
export const transcript = (id, text = id) => ({
  version: 1,
  id,
  state: {},
  messages: [{ id: text, role: 'user', status: 'completed', parts: [{ type: 'text', text }] }],
});

export async function eventually(isSo) {
  for (const end = performance.now() + 10_000; !isSo(); await tick()) assert.ok(performance.now() < end, `${isSo}`);
}

/** A store whose next call of a method can be held back, and then let through or failed. */
export function memory(...transcripts) {
  const kept = new Map();
  for (const { messages, ...fields } of transcripts)
    kept.set(fields.id, { head: { ...fields, revision: 'r', length: 1, updatedAt: Date.now() }, messages });
  const gates = {};
  const pass = (method) => {
    const gate = gates[method];
    gates[method] = undefined;
    return gate;
  };
  return {
    kept,
    texts: () => Object.fromEntries([...kept].map(([id, { messages }]) => [id, textIn(messages) || messages[0].id])),
    hold(method) {
      let ends;
      gates[method] = new Promise((release, fail) => (ends = { release, fail }));
      return ends;
    },
    list: async () => (await pass('list'), [...kept.values()].map(({ head }) => head)),
    async load(id) {
      const page = kept.has(id) ? structuredClone({ ...kept.get(id), start: 0 }) : undefined;
      await pass('load');
      return page;
    },
    async save(change) {
      await pass('save');
      const { head, messages = [] } = kept.get(change.head.id) ?? {};
      if (!follows(change, head)) return false;
      for (const { index, message } of change.messages) messages[index] = message;
      kept.set(change.head.id, { head: change.head, messages: messages.slice(0, change.head.length) });
    },
    delete: async (id) => kept.delete(id),
  };
}
