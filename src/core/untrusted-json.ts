// The JSON libraries assign with `object[key] = value`, which treats `__proto__` and `constructor` as more than
// data. Such keys get a mark while a library works on them, and lose it afterwards.
import { existsIn, immutableJSONPatch, type JSONPatchDocument, parsePath } from 'immutable-json-patch';
import { parse as parsePartial } from 'partial-json';
import { asRecords, isDeeperThan, type Json } from './json.js';

const MARK = '\uE000';

const mark = (key: string): string => (key in Array.prototype || key.startsWith(MARK) ? MARK + key : key);
const unmark = (key: string): string => (key.startsWith(MARK) ? key.slice(1) : key);

// Remembering both directions makes a patch cost what it changes, and keeps untouched branches identical.
const markedOf = new WeakMap<object, Json>();
const plainOf = new WeakMap<object, Json>();

function renameKeys(value: Json | undefined, rename: typeof mark): Json | undefined {
  if (typeof value !== 'object' || value === null) return value;
  const [forward, backward] = rename === mark ? [markedOf, plainOf] : [plainOf, markedOf];
  const known = forward.get(value);
  if (known) return known;
  const renamed = Array.isArray(value)
    ? (value.map((item) => renameKeys(item, rename)) as Json[])
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [rename(key), renameKeys(item, rename)]));
  forward.set(value, renamed);
  backward.set(renamed, value);
  return renamed;
}

function markPointer(pointer: Json | undefined): Json | undefined {
  if (typeof pointer !== 'string') return pointer;
  if (pointer && !pointer.startsWith('/')) throw new Error(`"${pointer}" is not a JSON pointer.`);
  return pointer.split('/').map(mark).join('/');
}

/** Applies RFC 6902 operations to a copy. Throws if one fails or the result is nested too deeply. */
export function applyPatch(document: Json, patch: Json, maxDepth: number): Json {
  const operations = asRecords(patch).map(({ op, path, from, value }) => {
    if (value === undefined && (op === 'add' || op === 'replace')) throw new Error(`"${op}" needs a value.`);
    if (isDeeperThan(value, maxDepth - String(path).split('/').length + 1)) throw new Error('It nests too deeply.');
    return { op, path: markPointer(path), from: markPointer(from), value: renameKeys(value, mark) };
  });
  const patched = immutableJSONPatch<Json>(renameKeys(document, mark), operations as JSONPatchDocument, {
    // The library passes over a missing target, where the standard fails the whole patch.
    before: (current, operation) => {
      const source = operation.op === 'copy' || operation.op === 'move' ? operation.from : operation.path;
      if (operation.op !== 'add' && !existsIn(current, parsePath(current, source))) {
        throw new Error(`There is nothing at "${source}".`);
      }
      return {};
    },
  });
  return renameKeys(patched, unmark) as Json;
}

/** As much as can be read of JSON that is still arriving. */
export function parseUnfinished(text: string, maxDepth: number): Json | undefined {
  try {
    const value: unknown = parsePartial(text.replace(/"(?=__proto__"\s*:)/g, `"${MARK}`));
    return isDeeperThan(value, maxDepth) ? undefined : renameKeys(value as Json, unmark);
  } catch {
    return undefined;
  }
}
