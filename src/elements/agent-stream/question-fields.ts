import { asRecord, asString, type Json, type JsonObject, toText } from '../../core/json.js';

/** One control of a question's form. */
export interface Field {
  /** The property that it fills, or nothing if it is the whole answer. */
  name?: string;
  label?: string;
  kind: 'text' | 'number' | 'integer' | 'boolean' | 'choice' | 'json';
  choices: Json[];
  isRequired: boolean;
  initial: string;
}

function fieldFor(schema: JsonObject, isRequired: boolean, name?: string): Field {
  const choices = Array.isArray(schema.enum) ? schema.enum : [];
  const type = [schema.type ?? 'string'].flat().find((type) => type !== 'null');
  const plain =
    type === 'number' || type === 'integer' || type === 'boolean' ? type : type === 'string' ? 'text' : 'json';
  const label = asString(schema.title) ?? asString(schema.description) ?? name;
  return {
    name,
    label,
    kind: choices.length ? 'choice' : plain,
    choices,
    isRequired,
    initial: toText(schema.default ?? ''),
  };
}

/** A field for each property of an object's schema, or one for the whole answer. */
export function fieldsFor(schema: Json | undefined): Field[] {
  const { properties, required } = asRecord(schema);
  const named = Object.entries(asRecord(properties));
  if (!named.length) return [fieldFor(asRecord(schema), true)];
  return named.map(([name, property]) => fieldFor(asRecord(property), [required].flat().includes(name), name));
}

export function isYesOrNo([first, ...others]: Field[]): boolean {
  return first?.name === 'approved' && first.kind === 'boolean' && others.every(({ isRequired }) => !isRequired);
}

/** The value of what was entered, or nothing for an optional field left empty. Throws for JSON that does not parse. */
export function readField({ kind, choices }: Field, text: string): Json | undefined {
  if (kind === 'boolean') return text === 'true';
  if (!text) return undefined;
  if (kind === 'choice') return choices.find((choice) => toText(choice) === text);
  return kind === 'text' ? text : kind === 'json' ? (JSON.parse(text) as Json) : Number(text);
}

export function answerFrom(fields: Field[], textOf: (field: Field) => string): Json {
  const [first] = fields;
  if (first && first.name === undefined) return readField(first, textOf(first)) ?? null;
  const entries = fields.map((field) => [field.name, readField(field, textOf(field))]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as JsonObject;
}
