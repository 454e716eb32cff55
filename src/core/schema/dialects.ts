// Tools are described by Python, Go and OpenAPI generators, whose schemas are close to JSON Schema 2020-12.
import { withoutUndefined, isRecord, type Json, type JsonObject, pick, toText } from '../json/json.js';

/** Keywords whose keys are names and not keywords, and those that hold data. */
const MAPS = /^(properties|patternProperties|\$defs|definitions|dependen.*)$/;
const DATA = /^(const|enum|default|examples?)$/;
/** The keywords that can refuse a `null`. */
const TYPING = ['type', 'enum', 'const', '$ref', 'allOf', 'anyOf', 'oneOf'];

const mapValues = (record: JsonObject, map: (value: Json, key: string) => Json): JsonObject =>
  Object.fromEntries(Object.entries(withoutUndefined(record)).map(([key, value]) => [key, map(value ?? null, key)]));

function isForeign(pattern: Json | undefined): boolean {
  try {
    return !new RegExp(toText(pattern), 'u');
  } catch {
    return true;
  }
}

/** The schema in standard form. A pattern in another language's dialect is left to the tool. */
export function normalised(schema: Json): Json {
  if (Array.isArray(schema)) return schema.map(normalised);
  if (!isRecord(schema)) return schema;
  const copy = mapValues(schema, (value, key) =>
    DATA.test(key) ? value : MAPS.test(key) && isRecord(value) ? mapValues(value, normalised) : normalised(value),
  );
  const drop = (...keys: string[]): void => keys.forEach((key) => Reflect.deleteProperty(copy, key));
  // Generators write `null` for a keyword that is not set.
  for (const key in copy) if (copy[key] === null && key !== 'const') drop(key);
  if (isForeign(copy.pattern)) drop('pattern');
  if (Object.keys(copy.patternProperties ?? {}).some(isForeign))
    drop('patternProperties', 'additionalProperties', 'unevaluatedProperties');
  if (!Array.isArray(copy.required)) drop('required');
  if (typeof copy.type === 'string') copy.type = copy.type.toLowerCase();
  for (const [flag, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    if (typeof copy[flag] === 'boolean') copy[flag] = copy[flag] ? copy[bound] : undefined;
  }
  if (copy.nullable !== true) return copy;
  const typing = pick(copy, ...TYPING) ?? {};
  drop(...TYPING);
  return { ...copy, allOf: [{ if: { type: 'null' }, else: typing }] };
}
