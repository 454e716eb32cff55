import { type Schema, Validator } from '@cfworker/json-schema';
import { isRecord, type Json } from './json.js';
import { normalised } from './schema-dialects.js';

/** One way in which a value breaks a JSON Schema. */
export interface SchemaProblem {
  /** The keys that lead to the value. */
  path: string[];
  keyword: string;
  message: string;
}

/** Keywords that only say that something inside them failed. */
const WRAPPERS = /^(\$ref|(pattern)?properties|(prefix)?items|allOf|if|false)$/i;

/** The validator would take an inherited `constructor` for a property of the value. */
function withoutPrototypes(value: Json): unknown {
  return JSON.parse(JSON.stringify(value), (_key, item: Json) =>
    isRecord(item) ? Object.setPrototypeOf(item, null) : item,
  );
}

/** Throws for a schema that cannot be used, such as one that refers to another by URL. `formats` enforces `format`. */
export function checkSchema(schema: Json, value: Json, formats = true): SchemaProblem[] {
  const standard = normalised(schema, formats) as Schema;
  const { errors } = new Validator(standard, '2020-12', false).validate(withoutPrototypes(value));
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
