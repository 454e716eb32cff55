// JSON Schema 2020-12, with the older spellings of tuples and dependencies. Every step is counted, so it can be stopped.
import { asRecord, isRecord, type Json, type JsonObject, sameJson, toText } from '../json/json.js';
import { sizeOf } from '../json/json-patch.js';
import { getOrCreate } from '../util/maps.js';
import { compilePattern, type Spend } from './pattern.js';
import { indexRefs } from './refs.js';
import { fitsFormat, RULES, typeOf } from './rules.js';

/** One way in which a value breaks a JSON Schema. */
export interface SchemaProblem {
  /** The keys that lead to the value, or to where it is missing. */
  path: string[];
  keyword: string;
  /** What the schema has under that keyword. */
  bound?: Json;
}

/** A schema that is applied within more others than this refers to itself without end. */
const MAX_NESTING = 1000;
/** A longer pattern beside a format only spells that format out, as Zod's do. */
const MAX_READABLE_PATTERN = 60;
/** The steps that it takes to apply one schema, where a step of a pattern is one. */
const VISIT_STEPS = 10;

const listIn = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);

export function findProblems(root: Json, input: Json, formats: boolean, spend: Spend): SchemaProblem[] {
  const follow = indexRefs(root, spend);
  const matchers = new Map<string, (text: string) => boolean>();
  const problems: SchemaProblem[] = [];
  let nesting = 0;

  function matches(pattern: string, text: string): boolean {
    return getOrCreate(matchers, pattern, () => compilePattern(pattern, spend))(text);
  }

  /** A union's branches are mostly told apart by a constant, and trying each in full doubles the work at every level. */
  function hasTagsOf(branch: Json, value: Json, path: string[]): boolean {
    const { $ref } = asRecord(branch);
    const { properties } = asRecord(typeof $ref === 'string' ? follow(branch as JsonObject, $ref) : branch);
    return (
      !isRecord(value) ||
      Object.entries(asRecord(properties)).every(([name, property]) => {
        const { const: only, enum: options = only === undefined ? undefined : [only] } = asRecord(property);
        const tag = value[name];
        spend(1 + listIn(options).length / 100);
        if (typeof tag !== 'string' || !Array.isArray(options) || options.includes(tag)) return true;
        problems.push({ path: [...path, name], keyword: 'enum', bound: options });
        return false;
      })
    );
  }

  /** Notes the problems. If there are none, gives the keys of the value that the schema has dealt with. */
  function check(given: Json | undefined, value: Json, path: string[], via = 'false'): Set<string> | undefined {
    spend(++nesting > MAX_NESTING ? Infinity : VISIT_STEPS);
    const schema = asRecord(given);
    const type = typeOf(value);
    const start = problems.length;
    const seen = new Set<string>();
    const report = (keyword: string, at = path): number => problems.push({ path: at, keyword, bound: schema[keyword] });
    const apply = (inner: Json | undefined): boolean => {
      const keys = check(inner, value, path);
      for (const key of keys ?? []) seen.add(key);
      return Boolean(keys);
    };
    const descend = (keyword: string, key: string, inner = schema[keyword]): boolean => {
      seen.add(key);
      return Boolean(check(inner, (value as JsonObject)[key] ?? null, [...path, key], keyword));
    };
    /** Tries a schema, and discards the problems that it finds. */
    const quietly = <T>(attempt: () => T): T => {
      const { length } = problems;
      const result = attempt();
      problems.length = length;
      return result;
    };

    if (given === false) report(via);
    const ref = schema.$ref ?? schema.$recursiveRef;
    if (typeof ref === 'string') apply(follow(schema, ref));
    const isOfType = (name: Json): boolean => (
      spend(1),
      name === type || (name === 'integer' && Number.isInteger(value))
    );
    if (schema.type !== undefined && !isOfType(schema.type) && !listIn(schema.type).some(isOfType)) report('type');
    const keys = value && typeof value === 'object' ? Object.keys(value) : [];
    const size = typeof value === 'string' ? value.length / VISIT_STEPS : keys.length;
    spend(size);
    const isValue = (option: Json): boolean => (
      spend(size + (typeof option === 'object' ? sizeOf(option) : 1)),
      sameJson(option, value)
    );
    if (schema.const !== undefined && !isValue(schema.const)) report('const');
    const options = listIn(schema.enum);
    spend(options.length / 100);
    if (schema.enum && !(typeof value === 'object' ? options.some(isValue) : options.includes(value))) report('enum');

    if (schema.not !== undefined && quietly(() => check(schema.not, value, path))) report('not');
    listIn(schema.allOf).forEach(apply);
    for (const keyword of ['anyOf', 'oneOf']) {
      if (!schema[keyword]) continue;
      const { length } = problems;
      report(keyword);
      const fitting = listIn(schema[keyword]).filter(
        (branch) => hasTagsOf(branch, value, path) && apply(branch),
      ).length;
      if (fitting) problems.length = length + Number(keyword === 'oneOf' && fitting > 1);
    }
    if (schema.if !== undefined) apply(quietly(() => apply(schema.if)) ? schema.then : schema.else);

    for (const [keyword, fits] of Object.entries(RULES[type] ?? {})) {
      if (schema[keyword] === undefined) continue;
      if (!fits(value, schema[keyword])) report(keyword);
      if (type === 'array') spend(toText(value).length);
    }

    if (typeof value === 'string') {
      const { pattern, format } = schema;
      // The browser takes long to read a pattern with many classes in it.
      if (format === 'regex') spend(100 * value.length);
      const breaksFormat = (): boolean => typeof format === 'string' && !fitsFormat(value, format);
      if (formats && breaksFormat()) report('format');
      else if (pattern !== undefined && !matches(toText(pattern), value))
        report((format && toText(pattern).length > MAX_READABLE_PATTERN) || breaksFormat() ? 'format' : 'pattern');
    } else if (isRecord(value)) {
      const require = (names: Json | undefined): void => {
        spend(listIn(names).length);
        for (const name of listIn(names))
          if (!Object.hasOwn(value, `${name}`)) report('required', [...path, `${name}`]);
      };
      require(schema.required);
      const properties = asRecord(schema.properties);
      const patterns = Object.entries(asRecord(schema.patternProperties));
      spend(VISIT_STEPS * patterns.length);
      for (const key of keys) {
        if (schema.propertyNames !== undefined) check(schema.propertyNames, key, [...path, key], 'propertyNames');
        for (const needs of [schema.dependentRequired, schema.dependentSchemas, schema.dependencies]) {
          if (!isRecord(needs) || !Object.hasOwn(needs, key)) continue;
          if (Array.isArray(needs[key])) require(needs[key]);
          else apply(needs[key]);
        }
        const inner = patterns.filter(([pattern]) => matches(pattern, key)).map(([, fitting]) => fitting);
        if (Object.hasOwn(properties, key)) inner.unshift(properties[key]);
        for (const fitting of inner) descend('properties', key, fitting);
        if (!inner.length && schema.additionalProperties !== undefined) descend('additionalProperties', key);
      }
    } else if (type === 'array') {
      const isTuple = Array.isArray(schema.items);
      const first = listIn(isTuple ? schema.items : schema.prefixItems);
      const rest = isTuple ? schema.additionalItems : schema.items;
      keys.forEach((key, index) => (first[index] ?? rest) !== undefined && descend('items', key, first[index] ?? rest));
      if (schema.contains !== undefined) {
        const isWanted = (key: string): unknown => check(schema.contains, (value as Json[])[+key] ?? null, path);
        const { length } = quietly(() => keys.filter((key) => isWanted(key) && seen.add(key)));
        if (length < Number(schema.minContains ?? 1)) report(schema.minContains ? 'minContains' : 'contains');
        if (length > Number(schema.maxContains)) report('maxContains');
      }
    }
    const leftOver = type === 'array' ? 'unevaluatedItems' : 'unevaluatedProperties';
    if (schema[leftOver] !== undefined) for (const key of keys) if (!seen.has(key)) descend(leftOver, key);
    nesting--;
    return problems.length > start ? undefined : seen;
  }

  check(root, input, []);
  return problems;
}
