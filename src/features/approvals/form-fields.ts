import { asRecord, asRecords, asString, isRecord, type Json, type JsonObject, toText } from '../../toolkit/core.js';
import { isExactNumber, parseExact } from '../../toolkit/messages.js';

/** One control of a form. */
export interface Field {
  /** The property that it fills, or nothing if it is the whole value. */
  name?: string;
  schema: JsonObject;
  kind: 'string' | 'number' | 'boolean' | 'choice' | 'json';
  choices: { value?: Json; label: string }[];
  isRequired: boolean;
  isNullable: boolean;
  /** What it gives while it is untouched, and how the control shows that. */
  value?: Json;
  initial: string;
}

const MAX_REFERENCES = 8;
/** A value with more properties is edited as JSON. */
const MAX_FIELDS = 100;

const own = (record: Json | undefined, key: string): Json | undefined =>
  isRecord(record) && Object.hasOwn(record, key) ? record[key] : undefined;

const typeOf = (value: Json | undefined): string => (isExactNumber(value) ? 'number' : typeof value);

/** Sees through local references, and through the wrappers with which generators write "this or null". */
function resolve(given: Json | undefined, root: Json | undefined, depth = 0): JsonObject {
  const { $ref, anyOf, oneOf, allOf, ...schema } = asRecord(given);
  const options = asRecords(anyOf ?? oneOf ?? allOf);
  const real = options.filter(({ type }) => type !== 'null');
  if (real.length < options.length) schema.nullable = true;
  if (real.length && real.every((option) => 'const' in option)) return { ...schema, choices: real };
  const inner = asString($ref)?.split('/').slice(1).reduce(own, root) ?? (real.length === 1 ? real[0] : undefined);
  if (inner && depth < MAX_REFERENCES) return { ...resolve(inner, root, depth + 1), title: undefined, ...schema };
  return real.length ? { type: 'any', ...schema } : schema;
}

/** A choice is found again by its label, so one that is blank or not unique also says its value. */
function choicesIn({ enum: values, choices }: JsonObject): Field['choices'] {
  const listed = asRecords(Array.isArray(values) ? values.map((item) => ({ const: item })) : choices);
  const labels = listed.map((item) => toText(item.title ?? item.const));
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return labels.map((label, index) => {
    const value = listed[index]?.const;
    return { value, label: label.trim() && counts.get(label) === 1 ? label : `${label} (${JSON.stringify(value)})` };
  });
}

function fieldFor(schema: JsonObject, value: Json | undefined, isRequired: boolean, name?: string): Field {
  const choices = choicesIn(schema);
  const types = [schema.type ?? (value === undefined ? 'string' : typeOf(value))].flat();
  const real = types.filter((type) => type !== 'null');
  const isNullable = real.length < types.length || schema.nullable === true;
  const isBlank = value === undefined || (value === null && isNullable);
  const type = real.length > 1 ? 'any' : real[0] === 'integer' ? 'number' : real[0];
  const chosen = choices.find((choice) => choice.value === value);
  // A value that is not what its schema says can only be shown faithfully as JSON.
  const isPlain = (type === 'string' || type === 'number' || type === 'boolean') && (isBlank || typeOf(value) === type);
  const kind = choices.length && (chosen || isBlank) ? 'choice' : isPlain ? type : 'json';
  // A box has no way to show that it is left out, so it shows what the tool will then take.
  const blank = kind === 'boolean' && value === undefined ? toText(schema.default) : '';
  const text = chosen?.label ?? (isBlank ? blank : kind === 'json' ? JSON.stringify(value, null, 2) : toText(value));
  return { name, schema, kind, choices, isRequired, isNullable, value, initial: text.replace(/\r\n?/g, '\n') };
}

export const rawField = (value: Json | undefined): Field => fieldFor({ type: 'any' }, value, true);

/** A field for each property in the schema or the value, or else one for the whole. With no value, defaults fill it. */
export function fieldsFor(root: Json | undefined, value: Json | undefined): Field[] {
  const schema = resolve(root, root);
  const names = new Set([...Object.keys(asRecord(schema.properties)), ...Object.keys(asRecord(value))]);
  const start = (field: JsonObject, isRequired: boolean): Json | undefined =>
    field.default ?? (isRequired && field.type === 'boolean' ? false : undefined);
  if (!names.size || (value !== undefined && (!isRecord(value) || isExactNumber(value)))) {
    return [fieldFor(schema, value === undefined ? start(schema, true) : value, true)];
  }
  if (names.size > MAX_FIELDS) return [rawField(value)];
  return [...names].map((name) => {
    const property = resolve(own(schema.properties, name), root);
    const isRequired = [schema.required].flat().includes(name);
    return fieldFor(property, value ? own(value, name) : start(property, isRequired), isRequired, name);
  });
}

function readNumber(text: string): Json {
  // People also write `+3`, `007`, `.5` and full-width digits, which JSON does not.
  const written = text.normalize('NFKC').replace(/^\s*\+?(-?)0*(?=[\d.])/, '$1');
  const value = parseExact(written.replace(/^(-?)(?=\.|e|\s*$)/i, '$10'));
  if (typeOf(value) !== 'number' || !/\d/.test(text.normalize('NFKC'))) throw new SyntaxError(text);
  return value;
}

/** The value of what was entered, or nothing to leave the property out. Throws for a number or JSON that is none. */
export function readField(field: Field, text: string): Json | undefined {
  const { kind, value, schema } = field;
  if (text === field.initial) return value;
  if (kind === 'boolean') return text === 'true';
  if (kind === 'string' ? !text : !text.trim()) {
    if (field.isNullable) return null;
    // Without a schema, nothing says that the tool can do without the property.
    return kind === 'string' && !schema.type && !field.isRequired ? '' : undefined;
  }
  if (kind === 'choice') return field.choices.find(({ label }) => label === text)?.value;
  if (kind !== 'string') return kind === 'json' ? parseExact(text) : readNumber(text);
  // A text area turns every line end into LF.
  return toText(value).includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}
