import { asRecord, isRecord, type Json, toText } from '../../core/json.js';
import { checkSchema, type SchemaProblem } from '../../core/schema.js';
import { formatList } from '../../design/format.js';
import type { StringKey, Translate } from '../../design/strings.js';
import { type Field, fieldsFor, own, rawField, readField } from './form-fields.js';
import type { FormDraft } from './view-state.js';

/** A form as it stands. */
export interface Form {
  draft: FormDraft;
  fields: Field[];
  /** What it gives, from `parseExact`, or nothing while a field cannot be read. */
  value?: Json;
  /** By the name of their field; the rest are under `undefined`. */
  errors: Map<string | undefined, string>;
}

/** Keywords that the string table words, with their bound from the field's schema. */
const WORDED = /^((min|max)(imum|Length|Items)|exclusiveM..imum|multipleOf|format|pattern|enum|const|type)$/;

function problemsOf(schema: Json | undefined, value: Json): SchemaProblem[] {
  try {
    return schema ? checkSchema(schema, JSON.parse(JSON.stringify(value)) as Json) : [];
  } catch {
    // A schema that cannot be used here is left to the server.
    return [];
  }
}

function describe(
  { path, keyword, message }: SchemaProblem,
  fields: Field[],
  t: Translate,
): [Field | undefined, string] {
  const named = /^(required|additionalProperties)$/.test(keyword) ? /"(.*)"/s.exec(message)?.[1] : undefined;
  const steps = named === undefined ? path : [...path, named];
  const field = fields.find(({ name }) => name === undefined || name === steps[0]);
  const inner = steps.slice(field?.name === undefined ? 0 : 1);
  const holder = inner.reduce<Json | undefined>(
    (schema, step) => own(own(schema, 'properties'), step) ?? own(schema, 'items'),
    field?.schema,
  );
  const bound = own(holder, keyword);
  let text = t('rule_other', { keyword });
  if (named !== undefined) text = t(keyword === 'required' ? 'rule_required' : 'unknownField');
  else if (bound === 'email') text = t('rule_email');
  else if (bound === 'integer') text = t('rule_integer');
  else if (bound !== undefined && WORDED.test(keyword)) {
    // A value is shown as it must be typed.
    const values = [bound].flat().map((item) => toText(item));
    text = t(`rule_${keyword === 'const' ? 'enum' : keyword}` as StringKey, {
      bound: formatList(t, values, { type: 'disjunction' }),
      count: Number(bound),
    });
  }
  return [field, inner.length ? t('problemAt', { path: inner.join('.'), problem: text }) : text];
}

/** Reads a draft over the value that it started from. A field that was not touched gives exactly what it had. */
export function readForm(schema: Json | undefined, start: Json | undefined, draft: FormDraft, t: Translate): Form {
  const base = draft.base === undefined ? start : draft.base;
  const fields = draft.isRaw ? [{ ...rawField(base), schema: asRecord(schema) }] : fieldsFor(schema, base);
  const errors: Form['errors'] = new Map();
  const entries = new Map<string | undefined, Json | undefined>(isRecord(base) ? Object.entries(base) : []);
  for (const field of fields) {
    try {
      entries.set(field.name, readField(field, draft.texts.get(field.name) ?? field.initial));
    } catch {
      errors.set(field.name, t(field.kind === 'json' ? 'invalidJson' : 'rule_number'));
    }
  }
  const isWhole = fields[0]?.name === undefined;
  const read = isWhole ? entries.get(undefined) : (Object.fromEntries(entries) as Json);
  const value = errors.size ? undefined : read;
  if (read === undefined && !errors.size) errors.set(undefined, t('rule_required'));
  // Of the alternatives that failed, the first says more than their summary does.
  const problems = read === undefined ? [] : problemsOf(schema, read);
  for (const problem of problems.sort((a, b) => +/Of$/.test(a.keyword) - +/Of$/.test(b.keyword))) {
    const [field, text] = describe(problem, fields, t);
    if (!errors.has(field?.name)) errors.set(field?.name, text);
  }
  return { draft, fields, value, errors };
}
