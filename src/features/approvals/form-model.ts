import { asRecord, Failure, isRecord, type Json, toText } from '../../toolkit/core.js';
import { checkSchema, errorText, formatList, type PartContext } from '../../toolkit/messages.js';
import type { StringKey, Translate } from '../../toolkit/ui.js';
import { type Field, fieldsFor, rawField, readField } from './form-fields.js';
import './strings.js';

type FormDraft = ReturnType<PartContext['viewState']['thread']['draftOf']>;
type SchemaProblem = ReturnType<typeof checkSchema>[number];

/** A form with what the user has entered so far. */
export interface Form {
  draft: FormDraft;
  fields: Field[];
  /** What it gives, from `parseExact`, or nothing while a field cannot be read. */
  value?: Json;
  /** By the name of their field; the rest are under `undefined`. */
  errors: Map<string | undefined, string>;
}

/** Keywords that have a string of their own, which names the bound. */
const TRANSLATED = /^((min|max)(imum|Length|Items)|exclusiveM..imum|multipleOf|format|pattern|enum|const|type)$/;

function describe({ path, keyword, bound }: SchemaProblem, field: Field | undefined, t: Translate): string {
  const inner = path.slice(field?.name === undefined ? 0 : 1);
  let text = t('rule_other', { keyword });
  if (keyword === 'required') text = t('rule_required');
  else if (keyword === 'additionalProperties') text = t('unknownField');
  else if (bound === 'email') text = t('rule_email');
  else if (bound === 'integer') text = t('rule_integer');
  else if (bound !== undefined && TRANSLATED.test(keyword)) {
    // A value is shown as it must be typed.
    const values = [bound].flat().map((item) => toText(item));
    text = t(`rule_${keyword === 'const' ? 'enum' : keyword}` as StringKey, {
      bound: formatList(t, values, { type: 'disjunction' }),
      count: Number(bound),
    });
  }
  return inner.length ? t('problemAt', { path: inner.join('.'), problem: text }) : text;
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
  let problems: SchemaProblem[] = [];
  try {
    if (schema && read !== undefined) problems = checkSchema(schema, read);
  } catch (thrown) {
    // A schema that cannot be used here is left to the server. A check that was given up is no pass.
    if (thrown instanceof Failure) errors.set(undefined, errorText(t, thrown.error));
  }
  // Of the alternatives that failed, the first says more than their summary does.
  for (const problem of problems.sort((a, b) => +/Of$/.test(a.keyword) - +/Of$/.test(b.keyword))) {
    const field = fields.find(({ name }) => name === undefined || name === problem.path[0]);
    if (!errors.has(field?.name)) errors.set(field?.name, describe(problem, field, t));
  }
  return { draft, fields, value, errors };
}
