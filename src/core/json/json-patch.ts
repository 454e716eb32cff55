// RFC 6902 for untrusted input: every key is data, `__proto__` too, and what a patch does not touch stays identical.
// An object is copied when a patch first changes it. Later patches change that copy in place, until it is shared.
import { Failure, ownError } from '../errors.js';
import { drafts, share } from './drafts.js';
import { isRecord, type Json, type JsonObject, sameJson, toText } from './json.js';

type Container = Json[] | JsonObject;

export interface PatchBounds {
  maxDepth: number;
  /** Hears the size of each value that the patch repeats, and may throw. */
  onCopy?(size: number): void;
}

const isContainer = (value: Json | undefined): value is Container => typeof value === 'object' && value !== null;

/** About the length of a value as indented JSON, where it stands at `depth`. Throws a `Failure` past `maxDepth`. */
export function sizeOf(value: Json | undefined, depth = 0, maxDepth = Infinity): number {
  let size = 2 * depth + (typeof value === 'string' ? value.length : 0) + 4;
  if (!isContainer(value)) return size;
  if (depth >= maxDepth) throw new Failure(ownError('too_deep', { limit: maxDepth }));
  if (Array.isArray(value)) for (const item of value) size += sizeOf(item, depth + 1, maxDepth);
  else for (const key in value) size += key.length + sizeOf(value[key], depth + 1, maxDepth);
  return size;
}

export function readPointer(pointer: Json | undefined): string[] {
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

/** Sets, inserts or, without a value, removes one entry. Gives the way to take that back. */
function write(parent: Json, key: string, value: Json | undefined, inserts?: boolean): () => void {
  if (isRecord(parent)) {
    const old = Object.hasOwn(parent, key) ? parent[key] : undefined;
    // An assignment to `__proto__` would set the prototype.
    if (value === undefined) Reflect.deleteProperty(parent, key);
    else Object.defineProperty(parent, key, { value, writable: true, enumerable: true, configurable: true });
    return () => write(parent, key, old);
  }
  const index = Array.isArray(parent) ? indexIn(parent, key) : NaN;
  if (!Array.isArray(parent) || !(index <= parent.length)) throw new Error(`There is no place for "${key}".`);
  const added = value === undefined ? [] : [value];
  const removed = parent.splice(index, inserts ? 0 : 1, ...added);
  return () => parent.splice(index, added.length, ...removed);
}

const again = (current: Json, patch: Json): Json => applyPatch(current, patch, { maxDepth: Infinity });

/** Gives the patched document. Throws, and changes nothing, if an operation fails; a `Failure` if it is past a limit. */
export function applyPatch(document: Json, patch: Json, { maxDepth, onCopy }: PatchBounds): Json {
  if (!Array.isArray(patch) || !patch.every(isRecord)) throw new Error('A patch is a list of operations.');
  const draft = drafts.get(document as object) ?? { own: new WeakSet(), base: document, patches: [], width: 0, again };
  const holder = { root: document };
  const undo: (() => void)[] = [];

  const edit = (path: string[], value?: Json, inserts?: boolean): void => {
    let [parent, key]: [Json, string] = [holder, 'root'];
    for (const next of path) {
      let child = childOf(parent, key);
      if (isContainer(child) && !draft.own.has(child)) {
        draft.own.add((child = Array.isArray(child) ? [...child] : { ...child }));
        draft.width = Math.max(draft.width, (Array.isArray(child) ? child : Object.keys(child)).length);
        undo.push(write(parent, key, child));
      }
      [parent, key] = [child, next];
    }
    if (!inserts) childOf(parent, key);
    undo.push(write(parent, key, value, inserts));
  };
  /** A value that stands in two places must not be changed in either. */
  const disown = (value: Json | undefined): void => {
    if (draft.own.delete(value as object)) Object.values(value as Container).forEach(disown);
  };

  const applyOperation = ({ op, path, from, value }: JsonObject): void => {
    const target = readPointer(path);
    if (op === 'remove') {
      if (!target.length) throw new Error('The whole document cannot be removed.');
      return edit(target);
    }
    const source = op === 'copy' || op === 'move' ? readPointer(from) : undefined;
    const given = source ? source.reduce(childOf, holder.root) : value;
    if (given === undefined) throw new Error(`"${toText(op)}" needs a value.`);
    if (op === 'test') {
      if (sameJson(target.reduce(childOf, holder.root), given)) return;
      throw new Error(`"${toText(path)}" has another value.`);
    }
    if (!source && op !== 'add' && op !== 'replace') throw new Error(`"${toText(op)}" is not an operation.`);
    if (target.length > maxDepth) throw new Failure(ownError('too_deep', { limit: maxDepth }));
    // A move adds nothing, unless it goes deeper.
    if (op !== 'move' || target.length > (source?.length ?? 0)) {
      const size = sizeOf(given, target.length, maxDepth);
      if (source) onCopy?.(size);
    }
    if (op === 'copy') disown(given);
    else if (source) {
      if (toText(path).startsWith(`${toText(from)}/`)) throw new Error('A value cannot be moved into itself.');
      edit(source);
    }
    edit(target, given, op !== 'replace');
  };

  try {
    patch.forEach(applyOperation);
  } catch (thrown) {
    for (const step of undo.reverse()) step();
    throw thrown;
  }
  share(document);
  draft.patches.push(patch);
  draft.read = undefined;
  // A root that is not the draft's own may stand in other documents too.
  if (draft.own.has(holder.root as object)) drafts.set(holder.root as object, draft);
  return holder.root;
}
