// RFC 6902 for untrusted input: every key is data, `__proto__` too, and what a patch does not touch stays identical.
import { isDeeperThan, isRecord, type Json, type JsonObject, sameJson, toText } from './json.js';

type Edit = 'add' | 'replace' | 'remove';

function readPointer(pointer: Json | undefined): string[] {
  if (typeof pointer !== 'string' || !/^(\/|$)/.test(pointer)) {
    throw new Error(`"${toText(pointer)}" is not a JSON pointer.`);
  }
  const keys = pointer.split('/').slice(1);
  return keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

function indexIn(list: Json[], key: string): number {
  return key === '-' ? list.length : /^\d+$/.test(key) ? Number(key) : NaN;
}

function childOf(parent: Json, key: string): Json {
  let child: Json | undefined;
  if (Array.isArray(parent)) child = parent[indexIn(parent, key)];
  else if (isRecord(parent) && Object.hasOwn(parent, key)) child = parent[key];
  if (child === undefined) throw new Error(`There is nothing at "${key}".`);
  return child;
}

function edit(parent: Json, [key, ...rest]: string[], kind: Edit, value: Json = null): Json {
  if (key === undefined) {
    if (kind === 'remove') throw new Error('The whole document cannot be removed.');
    return value;
  }
  const here = rest.length ? 'replace' : kind;
  const old = here === 'add' ? null : childOf(parent, key);
  const child = rest.length ? edit(old, rest, kind, value) : value;

  if (isRecord(parent)) {
    // A computed key defines a field, where an assignment to `__proto__` would set the prototype.
    const copy = { ...parent, [key]: child };
    if (here === 'remove') Reflect.deleteProperty(copy, key);
    return copy;
  }
  if (!Array.isArray(parent) || !(indexIn(parent, key) <= parent.length)) {
    throw new Error(`There is no place for "${key}".`);
  }
  const copy = [...parent];
  copy.splice(indexIn(parent, key), here === 'add' ? 0 : 1, ...(here === 'remove' ? [] : [child]));
  return copy;
}

function applyOperation(document: Json, { op, path, from, value }: JsonObject, maxDepth: number): Json {
  const target = readPointer(path);
  if (op === 'remove') return edit(document, target, op);
  const given = op === 'copy' || op === 'move' ? readPointer(from).reduce(childOf, document) : value;
  if (given === undefined) throw new Error(`"${toText(op)}" needs a value.`);
  if (isDeeperThan(given, maxDepth - target.length)) throw new Error('It nests too deeply.');

  switch (op) {
    case 'add':
    case 'replace':
      return edit(document, target, op, given);
    case 'copy':
      return edit(document, target, 'add', given);
    case 'move':
      if (toText(path).startsWith(`${toText(from)}/`)) throw new Error('A value cannot be moved into itself.');
      return edit(edit(document, readPointer(from), 'remove'), target, 'add', given);
    case 'test':
      if (!sameJson(target.reduce(childOf, document), given)) throw new Error(`"${toText(path)}" has another value.`);
      return document;
    default:
      throw new Error(`"${toText(op)}" is not an operation.`);
  }
}

/** Applies the operations to a copy. Throws if one fails or the result is nested too deeply. */
export function applyPatch(document: Json, patch: Json, maxDepth: number): Json {
  if (!Array.isArray(patch) || !patch.every(isRecord)) throw new Error('A patch is a list of operations.');
  return patch.reduce<Json>((current, operation) => applyOperation(current, operation, maxDepth), document);
}
