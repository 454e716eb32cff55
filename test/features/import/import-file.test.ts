import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { AgentStore } from '../../../src/core/store/whole-store.js';
import { Threads } from '../../../src/features/history/threads.js';
import { emptyReport } from '../../../src/features/import/report.js';
import service from '../../../src/features/import/service.js';
import { chatGpt, richClaude, simpleChat } from '../../support/exports.js';

const newList = (options = {}) => new Threads({ store: new AgentStore(), suspend() {}, resume() {} }, options);
const titles = (threads) => threads.items.map(({ title }) => title).sort();
const THREE = ['a', 'b', 'c'].map((id) => simpleChat(id, '东京 👋\nline'));
const JSON_TEXT = JSON.stringify(THREE, null, 1);

/** Gives the fields of the report that say something. */
async function bring(threads, content, options?) {
  const {
    read: _read,
    size: _size,
    faults,
    ...counts
  } = await service.read([new File([content], 'in.json')], threads, options);
  const said = Object.entries(counts).filter(([field, count]) => count !== emptyReport()[field]);
  return { ...Object.fromEntries(said), ...(faults.length && { fault: faults[0].fault }) };
}

describe('an export', () => {
  it('loses nothing to a bad conversation, and counts each kind', async () => {
    const deep = `{"chat_messages":[{"content":[{"type":"tool_use","input":${'['.repeat(1e5)}${']'.repeat(1e5)}}]}]}`;
    const items = [null, THREE[0], { mapping: null }, chatGpt('e', []), richClaude, THREE[0]];
    const threads = newList();
    const report = await bring(threads, `[${deep},${JSON.stringify(items).slice(1)}`);
    assert.deepEqual(report, { imported: 2, known: 1, empty: 1, damaged: 3, missingFiles: 1 });
    assert.deepEqual(titles(threads), ['Chat a', 'Talk rich']);
  });

  it('adds only what is new the second time, and overwrites nothing', async () => {
    const threads = newList();
    await bring(threads, JSON.stringify([THREE[0]]));
    await threads.rename(threads.items[0].id, 'Mine');
    assert.deepEqual(await bring(threads, JSON_TEXT), { imported: 2, known: 1 });
    assert.deepEqual(titles(threads), ['Chat b', 'Chat c', 'Mine']);
  });

  it('keeps what came before a cut or a fault', async () => {
    const at = JSON_TEXT.indexOf('Chat c');
    for (const [content, report] of [
      [JSON_TEXT.slice(0, at), { imported: 2 }],
      [`${JSON_TEXT.slice(0, at)}"oops${JSON_TEXT.slice(at)}`, { imported: 2 }],
      [JSON_TEXT.slice(0, -1), { imported: 3 }],
      [JSON_TEXT.slice(0, 40), {}],
    ])
      assert.deepEqual(await bring(newList(), content), { ...report, fault: 'cutOff' });
  });

  it('reads the same however it was saved', async () => {
    const marked = `\ufeff${JSON_TEXT.replaceAll('\n', '\r\n')}\r\n`;
    const escaped = JSON_TEXT.replace(/[^\n -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16)}`);
    const wide = Buffer.from(marked, 'utf16le');
    for (const content of [marked, escaped, wide, Buffer.from(wide).swap16(), `{"conversations":${JSON_TEXT}}`]) {
      const threads = newList();
      assert.deepEqual(await bring(threads, content), { imported: 3 });
      assert.equal((await threads.export(threads.items[0].id)).messages[1].parts[0].text, '东京 👋\nline');
    }
  });

  it('keeps characters whole where slices part them', async () => {
    const [threads, long] = [newList(), '东👋'.repeat(200_000)];
    await bring(threads, JSON.stringify([simpleChat('a', long)]));
    assert.ok((await threads.export(threads.items[0].id)).messages[1].parts[0].text === long);
  });

  it('skips what the time to live would delete at once', async () => {
    const content = JSON.stringify([THREE[0], { ...THREE[1], update_time: Date.now() / 1000 }]);
    assert.deepEqual(await bring(newList(), content, { persistTtl: 3600 }), { imported: 1, expired: 1 });
  });

  it('counts what storage refused', async () => {
    const storage = {
      list: async () => [],
      load: async () => undefined,
      save: () => Promise.reject(new Error('Full')),
    };
    const threads = newList({ storage: { ...storage, delete: storage.load } });
    threads.configure();
    assert.deepEqual(await bring(threads, JSON_TEXT).finally(() => threads.close()), { imported: 3, unsaved: 3 });
  });

  it('stops when it is canceled, and a second import brings the rest', async () => {
    const content = JSON.stringify(Array.from({ length: 1000 }, (_, id) => simpleChat(`${id}`, 'x'.repeat(2000))));
    const [threads, stop] = [newList(), new AbortController()];
    const onProgress = ({ imported }) => imported && stop.abort();
    const { imported } = await bring(threads, content, { signal: stop.signal, onProgress });
    assert.ok(imported < 1000 && imported === threads.items.length);
    assert.deepEqual(await bring(threads, content), { imported: 1000 - imported, known: imported });
  });
});

describe('another file', () => {
  it('is named for what it is', async () => {
    for (const [content, fault] of [
      ['PK\x03\x04\x14\x00', 'zip'],
      ['[]', 'noConversations'],
      ['[{"uuid":"u","full_name":"A user"}]', 'noConversations'],
      ['[section]\nkey=1', 'notJson'],
      ['', 'notJson'],
    ])
      assert.deepEqual(await bring(newList(), content), { fault });
  });
});
