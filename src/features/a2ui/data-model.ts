// A surface's data, read and written by JSON Pointer.
import type { Json, JsonObject } from '../../toolkit/core.js';
import { MAX_DEPTH } from './budget.js';

type Container = JsonObject | Json[];

/** A write may leave a gap in a list only up to this index. */
const MAX_GAP_INDEX = 10_000;

const isIndex = (key: string): boolean => /^(0|[1-9]\d*)$/.test(key);
const isContainer = (value: unknown): value is Container => typeof value === 'object' && value !== null;

/** The path from the root. One with no leading slash starts at `scope`, the item of the template that it is in. */
export function absolutePath(path: string, scope = ''): string {
  const segments = (path.startsWith('/') ? path : `${scope}/${path}`).split('/');
  return segments.map((segment) => (segment && segment !== '.' ? `/${segment}` : '')).join('');
}

/** Whether an absolute path is another, or leads into it. */
export const isWithin = (path: string, outer: string): boolean => `${path}/`.startsWith(`${outer}/`);

export const pathTo = (parent: string, key: string | number): string =>
  `${parent}/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`;

const keysOf = (path: string): string[] =>
  path.split('/').flatMap((segment) => (segment ? segment.replaceAll('~1', '/').replaceAll('~0', '~') : []));

function childOf(parent: Json | undefined, key: string): Json | undefined {
  const has = isContainer(parent) && Object.hasOwn(parent, key) && (!Array.isArray(parent) || isIndex(key));
  return has ? (parent as JsonObject)[key] : undefined;
}

function canHold(parent: Container, key: string): boolean {
  if (!Array.isArray(parent)) return key !== '__proto__';
  return isIndex(key) && Number(key) <= Math.max(parent.length, MAX_GAP_INDEX);
}

/** It never changes a value that it was given: each container is copied before the first write into it. */
export class DataModel {
  readonly #copies = new WeakSet<Container>();

  constructor(public root: Json = {}) {}

  get(path: string): Json | undefined {
    return keysOf(path).reduce<Json | undefined>(childOf, this.root);
  }

  /** Makes the containers on the way. With no value, it removes the key. A path that cannot exist is ignored. */
  set(path: string, value: Json | undefined): void {
    const keys = keysOf(path);
    if (!keys.length) this.root = value ?? {};
    else if (keys.length <= MAX_DEPTH && (value != null || this.get(path) !== undefined))
      this.root = this.#written(this.root, keys, value ?? undefined) ?? {};
  }

  #written(target: Json | undefined, [key, ...rest]: string[], value: Json | undefined): Json | undefined {
    if (key === undefined) return value;
    const parent = target ?? (isIndex(key) ? [] : {});
    if (!isContainer(parent) || !canHold(parent, key)) return target;
    const copy = (
      this.#copies.has(parent) ? parent : Array.isArray(parent) ? parent.slice() : { ...parent }
    ) as JsonObject;
    this.#copies.add(copy);
    const child = this.#written(childOf(copy, key), rest, value);
    if (child === undefined) Reflect.deleteProperty(copy, key);
    else copy[key] = child;
    return copy;
  }
}
