import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { IndexedDbStorage } from '../../../src/features/history/storage/indexed-db.js';
import { inDatabase } from '../../support/database.js';

const range = (from, end) => Array.from({ length: Math.max(0, end - from) }, (_, step) => from + step);
const said = (text) => ({ id: text, role: 'user', status: 'completed', parts: [{ type: 'text', text }] });

/** A conversation in a scope of its own, beside the plain array that it must equal. */
function conversation(scope = crypto.randomUUID()) {
  const storage = new IndexedDbStorage(scope);
  const expected = [];
  const all = IDBKeyRange.bound([scope], [scope, []]);
  let count = 0;
  return {
    storage,
    expected,
    async write(length, indexes, make = () => said(`<${count++}>`)) {
      const messages = indexes.map((index) => ({ index, message: (expected[index] = make()) }));
      expected.length = length;
      await storage.save({ head: { version: 1, id: 'a', revision: 'r', length }, messages });
    },
    read: async () => (await storage.load('a'))?.messages,
    records: () => inDatabase((store) => store('messages').getAll(all)),
    record: (...key) => inDatabase((store) => store('messages').get([scope, 'a', ...key])),
    damage: (value, ...key) => inDatabase((store) => store('messages').put(value, [scope, 'a', ...key])),
  };
}

describe('IndexedDB', () => {
  it('gives back what any series of changes left, and keeps nothing else', async () => {
    const near = fc.tuple(fc.nat(5), fc.integer({ min: -1, max: 1 })).map(([n, off]) => Math.max(1, n * 50 + off));
    const place = fc.oneof(near, fc.integer({ min: 1, max: 260 }));
    const change = fc.record({ length: place, from: place, also: fc.array(fc.nat(260), { maxLength: 2 }) });
    const holds = async (changes) => {
      const { write, read, records, expected } = conversation();
      for (const { length, from, also } of changes) {
        const indexes = new Set([...also, ...range(Math.min(from - 1, expected.length), length)]);
        await write(
          length,
          [...indexes].filter((index) => index < length),
        );
        expect(await read()).to.eql(expected);
        const kept = new Set(JSON.stringify(await records()).match(/<\d+>/g));
        expect([...kept]).to.eql(expected.map(({ id }) => id));
      }
    };
    await fc.assert(fc.asyncProperty(fc.array(change, { minLength: 3, maxLength: 5 }), holds), {
      seed: 1,
      numRuns: 15,
    });
  });

  it('packs a conversation that grows by turns as it does one that comes whole', async () => {
    const [grown, whole] = [conversation(), conversation()];
    for (let length = 2; length <= 160; length += 2) await grown.write(length, [length - 2, length - 1]);
    await whole.write(160, range(0, 160));
    expect(await grown.records()).to.have.length(2 + 60);
    expect(await grown.records()).to.eql(await whole.records());
  });

  it('gives large messages a record each', async () => {
    const { write, read, records, expected } = conversation();
    await write(100, range(0, 100), () => said('x'.repeat(11_000)));
    expect([(await records()).length, await read()]).to.eql([100, expected]);
  });

  it('stores only JSON', async () => {
    const { write, read } = conversation();
    await write(100, range(0, 100), () => ({ ...said('a'), at: new Date(0), run() {}, gone: undefined }));
    expect(await read()).to.eql(Array(100).fill({ ...said('a'), at: '1970-01-01T00:00:00.000Z' }));
  });

  it('changes nothing if a part of a change cannot be written', async () => {
    const { write, read, expected } = conversation();
    await write(160, range(0, 160));
    const before = [...expected];
    const thrown = await write(20, [19], () => ({ ...said('a'), size: 1n })).catch((error) => error);
    expect([thrown.name, await read()]).to.eql(['TypeError', before]);
  });

  it('loses only what is damaged, and leaves that as it is when the conversation goes on', async () => {
    const { write, read, record, damage, expected } = conversation();
    await write(160, range(0, 160));
    await damage((await record(0, 'pack')).with(7, '{"id":'), 0, 'pack');
    await damage(42, 50, 'pack');
    await damage('junk', 120);
    await write(260, range(160, 260));
    const left = expected.with(7, '{"id":').with(120, 'junk').fill(undefined, 50, 100);
    expect([await read(), await record(50, 'pack'), await record(120)]).to.eql([left, 42, 'junk']);
  });

  it('clears one scope, with records that have lost their head', async () => {
    const scope = crypto.randomUUID();
    const [mine, theirs] = [conversation(scope), conversation(`${scope}2`)];
    for (const { write } of [mine, theirs]) await write(120, range(0, 120));
    await inDatabase((store) => store('threads').delete([scope, 'a']));
    await mine.storage.clear();
    expect([await mine.records(), await theirs.read()]).to.eql([[], theirs.expected]);
  });
});
