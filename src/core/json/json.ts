import { Failure, ownError } from '../errors.js';

/** Any value that JSON can hold. */
export type Json = null | boolean | number | string | Json[] | JsonObject;
/** A JSON object. A field that is `undefined` counts as absent. */
export interface JsonObject {
  [key: string]: Json | undefined;
}

/** Whether a value is an object, and not an array or `null`. */
export function isRecord(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value if it is a string. */
export function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** Servers send ids as strings or numbers, and an empty one for none. */
export function asId(value: unknown): string | undefined {
  return typeof value === 'number' ? String(value) : asString(value) || undefined;
}

/** The value if it is an object, and otherwise an empty one. */
export function asRecord(value: unknown): JsonObject {
  return isRecord(value) ? value : {};
}

/** The objects in a value, if that is an array. */
export function asRecords(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

/** A string as it is, anything else as JSON. */
export function toText(value: Json | undefined, indent?: number): string {
  return typeof value === 'string' ? value : (JSON.stringify(value, null, indent) ?? '');
}

/** A copy without the fields that are `undefined`, so that spreading it overwrites nothing by accident. */
export function withoutUndefined<T extends object>(fields: T): T {
  let isWhole = true;
  for (const name in fields) isWhole &&= fields[name] !== undefined;
  // Every restored message and part comes through here, and a spread is many times faster.
  if (isWhole) return { ...fields };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}

/** The named fields that are neither absent nor `null`, or nothing if there are none. */
export function pick(source: JsonObject, ...keys: string[]): JsonObject | undefined {
  const present = keys.filter((key) => source[key] != null);
  return present.length ? Object.fromEntries(present.map((key) => [key, source[key]])) : undefined;
}

/** Equality of what two values say: the order of keys, and fields that are `undefined`, make no difference. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
  }
  if (!isRecord(a) || !isRecord(b)) return false;
  const [mine, theirs] = [Object.keys(withoutUndefined(a)), Object.keys(withoutUndefined(b))];
  return mine.length === theirs.length && mine.every((key) => Object.hasOwn(b, key) && sameJson(a[key], b[key]));
}

/** The same text for values that say the same. */
export const canonical = (value: Json): string =>
  typeof value !== 'object'
    ? JSON.stringify(value)
    : JSON.stringify(value, (_key, item: Json) =>
        isRecord(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
      );

export function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (depth < 1) return true;
  if (Array.isArray(value)) {
    for (const item of value) if (isDeeperThan(item, depth - 1)) return true;
  } else for (const name in value) if (isDeeperThan((value as JsonObject)[name], depth - 1)) return true;
  return false;
}

/** Gives nothing for text that is not JSON. Throws a `Failure` past the depth limit. */
export function parseJson(text: string, maxDepth: number): Json | undefined {
  let value: Json;
  try {
    value = JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
  // Each level takes at least a character.
  if (text.length > maxDepth && isDeeperThan(value, maxDepth))
    throw new Failure(ownError('too_deep', { limit: maxDepth }));
  return value;
}

/** The value that a string holds if it is JSON within the depth limit, otherwise the string. */
export function parseIfJson(text: string, maxDepth: number): Json {
  try {
    const value = parseJson(text, maxDepth);
    return value === undefined ? text : value;
  } catch {
    return text;
  }
}

/** Below this, `JSON.stringify` takes over, since it can name a cycle. */
const MAX_WALK = 100;

/** A deep copy with nothing in it but JSON. It gives what a trip through JSON would, without rewriting every text. */
export function copyJson<T>(value: T): T {
  return copyAt(0, value) as T;
}

function copyAt(depth: number, value: unknown): Json | undefined {
  if (typeof value === 'string') return value;
  const isWalkable = depth < MAX_WALK && typeof value === 'object' && value !== null && !('toJSON' in value);
  if (isWalkable && Array.isArray(value)) return [...value].map((item) => copyAt(depth + 1, item) ?? null);
  if (!isWalkable || value.constructor !== Object) {
    const text = JSON.stringify(value) as string | undefined;
    return text && (JSON.parse(text) as Json);
  }
  const copy = { ...(value as JsonObject) };
  for (const name of Object.keys(copy)) {
    if (typeof copy[name] === 'string') continue;
    const field = copyAt(depth + 1, copy[name]);
    if (field === undefined) Reflect.deleteProperty(copy, name);
    else copy[name] = field;
  }
  return copy;
}
