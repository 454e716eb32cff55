import { asString, type Json, type JsonObject } from '../json/json.js';
import { readPointer } from '../json/json-patch.js';
import type { Spend } from './pattern.js';

/** Gives the way to follow a `$ref` from one of the schemas in `root`. That throws if it leads anywhere else. */
export function indexRefs(root: Json, spend: Spend): (from: JsonObject, ref: string) => Json {
  const bases = new Map<unknown, string>();
  const named = new Map<string, Json>();
  const targets = new Map<JsonObject, Json | undefined>();

  function index(schema: Json | undefined, base: string): void {
    if (!schema || typeof schema !== 'object') return;
    const { $id, id, $anchor } = schema as JsonObject;
    for (const name of [asString($id ?? id) ?? (schema === root && '#'), asString($anchor) && `#${$anchor}`]) {
      if (!name || !URL.canParse(name, base)) continue;
      const url = new URL(name, base).href.replace(/#$/, '');
      spend(url.length);
      if (!named.has(url)) named.set(url, schema);
      base = url.replace(/#.*/, '');
    }
    bases.set(schema, base);
    for (const child of Object.values(schema)) index(child, base);
  }
  index(root, 'schema:/');

  function find(from: JsonObject, ref: string): Json | undefined {
    const { href, hash } = new URL(ref, bases.get(from));
    const pointer = decodeURIComponent(hash.slice(1).replace(/%(?![\da-f]{2})/gi, '%25'));
    spend(href.length);
    if (/^[^/]/.test(pointer)) return named.get(href);
    const step = (parent: Json | undefined, key: string): Json | undefined => (parent as JsonObject | undefined)?.[key];
    return readPointer(pointer).reduce(step, named.get(href.replace(/#.*/, '')));
  }

  return (from, ref) => {
    const target = targets.get(from) ?? find(from, ref);
    if (target == null || typeof target === 'function') throw new Error(`Unresolved $ref "${ref}".`);
    targets.set(from, target);
    return target;
  };
}
