import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import { memory, opened } from '../../support/sessions.js';

for (const [calls, isAtOnce] of [
  [10, true],
  [300, false],
] as const)
  test(`a result after ${calls} calls is written ${isAtOnce ? 'at once' : 'within 400 ms'}`, async (t) => {
    const storage = memory();
    const { store, threads } = await opened(t, { storage });
    store.apply({ type: 'run-start' });
    for (let n = 0; n < calls; n++) store.apply({ type: 'tool-input', toolCallId: `c${n}`, name: 'read', input: {} });
    await threads.save();
    t.mock.timers.enable({ apis: ['setTimeout'] });
    store.apply({ type: 'tool-result', toolCallId: 'c0', output: 'ok' });
    const isStoredAfter = async (ms) => {
      t.mock.timers.tick(ms);
      await tick();
      return storage.kept.get(threads.currentId).messages[0].parts[0].output === 'ok';
    };
    assert.deepEqual([await isStoredAfter(1), await isStoredAfter(399)], [isAtOnce, true]);
  });
