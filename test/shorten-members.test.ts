import assert from 'node:assert/strict';
import { resolve, sep } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { withSharedKeys } from '../scripts/share-keys.ts';
import { renameMembers, shortNamesFor } from '../scripts/shorten-members.ts';

const ROOT = resolve('virtual/src') + sep;
const FILES = {
  [`${ROOT}entries/index.ts`]: `
    export class Offered { method(): { reached: number } { return { reached: 1 }; } private hidden = 1; use = () => this.hidden; }`,
  [`${ROOT}features/inner.ts`]: `
    interface Stored { savedAt: number }
    interface Foreign { onresult(): void }
    class Inner { counter = 0; reached = 0; quoted = 0; onWire = 0; length = 0; }
    export function run(inner: Inner, wire: Record<string, number>, foreign: Foreign): unknown[] {
      const stored: Stored = { savedAt: 1 };
      const loose = { inferred: 1 };
      foreign.onresult();
      return [inner.counter, inner.reached, inner.quoted, 'quoted', inner.onWire, wire.onWire, inner.length, stored.savedAt, loose.inferred];
    }`,
};

test('only members that no user, store, server or other library can know get short names', () => {
  const options = { strict: true, lib: ['lib.es5.d.ts'], types: [] };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (name) => FILES[resolve(name)] ?? readFile(name);
  const names = shortNamesFor(ts.createProgram(Object.keys(FILES), options, host), ROOT);
  assert.deepEqual([...names.keys()], ['counter', 'hidden']);
});

test('a member is renamed wherever it stands, and a variable of the same name is not', () => {
  const code = 'class A { long = 1; }\nconst { long = 2 } = new A();\nreturn { long }.long + { long: 5 }["lo" + "ng"];';
  assert.equal(
    renameMembers(`function f() {${code}}`, new Map([['long', 'e']])),
    'function f() {class A { e = 1; }\nconst { e: long = 2 } = new A();\nreturn { e: long }.e + { e: 5 }["lo" + "ng"];}',
  );
});

test('a Chinese table has the same strings with the keys of an English one', () => {
  const code = `var en = { send: 'Send', files: 'Files', filesOne: 'File' };
    var zh = { files: '文件', extra: '另有 {count}', send: '发送' };
    var barred = { send: '发|送', files: '文件' };`;
  const shared = withSharedKeys(code);
  assert.equal(shared.match(/files:/g).length, 2);
  assert.deepEqual(Function(`${shared}; return [zh, barred]`)(), Function(`${code}; return [zh, barred]`)());
});
