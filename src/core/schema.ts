import { type Schema, Validator } from '@cfworker/json-schema';
import { isRecord, type Json } from './json.js';

/** One way in which a value breaks a JSON Schema. */
export interface SchemaProblem {
  /** The keys that lead to the value. */
  path: string[];
  keyword: string;
  message: string;
}

/** Keywords that only say that something inside them failed. */
const WRAPPERS = /^(\$ref|(pattern)?properties|(prefix)?items|allOf|if|false)$/i;

function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, 'u'));
  } catch {
    return false;
  }
}

/** A copy, since the validator writes on a schema. A pattern in another language's dialect is left to the tool. */
function prepare(schema: Json): Schema {
  const keep = (key: string, value: Json): Json | undefined =>
    key === 'pattern' && typeof value === 'string' && !compiles(value) ? undefined : value;
  return JSON.parse(JSON.stringify(schema), keep) as Schema;
}

/** The validator would take an inherited `constructor` for a property of the value. */
function withoutPrototypes(value: Json): unknown {
  return JSON.parse(JSON.stringify(value), (_key, item: Json) =>
    isRecord(item) ? Object.setPrototypeOf(item, null) : item,
  );
}

/** Throws for a schema that cannot be used, such as one that refers to another by URL. */
export function checkSchema(schema: Json, value: Json): SchemaProblem[] {
  const { errors } = new Validator(prepare(schema), '2020-12', false).validate(withoutPrototypes(value));
  // A declared property that fails is reported as an additional one too.
  const failed = new Set(errors.filter(({ keyword }) => keyword === 'properties').map(({ error }) => nameIn(error)));
  const causes = errors.filter(
    ({ keyword, error }) =>
      !WRAPPERS.test(keyword) && !(keyword === 'additionalProperties' && failed.has(nameIn(error))),
  );
  return (causes.length ? causes : errors).map(({ instanceLocation, keyword, error }) => ({
    path: instanceLocation.split('/').slice(1).map(readKey),
    keyword,
    message: error,
  }));
}

const nameIn = (message: string): string | undefined => /"(.*)"/s.exec(message)?.[1];
const readKey = (key: string): string => decodeURI(key).replaceAll('~1', '/').replaceAll('~0', '~');
