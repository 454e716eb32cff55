// Gives a property its value: a literal, a path into the data, or a call of one of the catalogue's functions.
import { asRecord, isRecord, type Json, type JsonObject, toText } from '../../toolkit/core.js';
import { checkSchema } from '../../toolkit/messages.js';
import type { Budget } from './budget.js';
import { absolutePath, type DataModel } from './data-model.js';
import { formatDate, numberFormat, pluralRules, remembered } from './formats.js';
import { DECIMAL, parseTemplate } from './template.js';

export interface Environment {
  data: Pick<DataModel, 'get'>;
  /** The path of the template item that the component is in. */
  scope: string;
  locale: string;
  budget: Budget;
}

type Value = Json | undefined;
type Implementation = (args: JsonObject, environment: Environment, depth: number) => Value;

/** In characters of the budget. */
const CALL_COST = 50;
const PATTERN_COST = 4000;
const DATE_LETTER_COST = 10;
const MAX_DECIMALS = 20;

export const textOf = (value: Value): string => toText(value ?? '');

export function numberOf(value: Value): number {
  if (typeof value === 'string') return DECIMAL.test(value.trim()) ? Number(value) : NaN;
  return typeof value === 'number' || typeof value === 'boolean' ? Number(value) : NaN;
}

const isBetween = (amount: number, { min, max }: JsonObject): boolean =>
  Number.isFinite(amount) && !(amount < numberOf(min)) && !(amount > numberOf(max));

/** The schema checker's matcher can be stopped. A pattern that it cannot read is left to the agent. */
const matches = remembered((pattern: string, text: string): boolean => {
  // Models escape any punctuation, which the `u` flag forbids.
  const strict = pattern.replace(/\\([^a-z\d])/giu, (_, mark: string) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
  try {
    return !checkSchema({ pattern: strict }, text).length;
  } catch {
    return false;
  }
});

function formatAmount({ value, decimals, grouping }: JsonObject, locale: string, currency?: string): string {
  const amount = numberOf(value);
  const digits = isBetween(numberOf(decimals), { min: 0, max: MAX_DECIMALS }) ? Number(decimals) : undefined;
  if (!Number.isFinite(amount)) return '';
  return numberFormat(locale, {
    ...(currency && { style: 'currency', currency }),
    ...(grouping === false && { useGrouping: false }),
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  }).format(amount);
}

const arithmetic =
  (operate: (a: number, b: number) => Json): Implementation =>
  ({ a, b }) =>
    operate(numberOf(a), numberOf(b));

/** `openUrl` is not here, since only a press may call it. */
const FUNCTIONS: Record<string, Implementation> = {
  required: ({ value }) => (Array.isArray(value) ? value.length > 0 : value != null && value !== ''),
  regex({ value, pattern }, { budget }) {
    budget.spend('characters', PATTERN_COST);
    return matches(textOf(pattern), textOf(value));
  },
  length: (args) => isBetween((Array.isArray(args.value) ? args.value : textOf(args.value)).length, args),
  numeric: (args) => isBetween(numberOf(args.value), args),
  email: ({ value }) => /^[^\s@,]+@[^\s@,]+\.\p{L}[^\s@,.]+$/u.test(textOf(value)),
  and: ({ values }) => [values].flat().every(Boolean),
  or: ({ values }) => [values].flat().some(Boolean),
  not: ({ value }) => !value,

  formatString: ({ value }, environment, depth) =>
    parseTemplate(textOf(value))
      .map((piece) => textOf(evaluate(piece, environment, depth + 1)))
      .join(''),
  formatNumber: (args, { locale }) => formatAmount(args, locale),
  formatCurrency(args, { locale }) {
    const currency = textOf(args.currency).toUpperCase();
    const amount = { decimals: 2, ...args };
    if (/^[A-Z]{3}$/.test(currency)) return formatAmount(amount, locale, currency);
    return formatAmount(amount, locale).replace(/^./, (first) => (currency ? `${currency}\u00a0${first}` : first));
  },
  formatDate({ value, format }, { locale, budget }) {
    const pattern = textOf(format) || 'yyyy-MM-dd';
    budget.spend('characters', pattern.length * DATE_LETTER_COST);
    return formatDate(value, pattern, locale);
  },
  pluralize(args, { locale }) {
    const count = numberOf(args.value);
    return textOf([args.zero, args.one, args.two][count] ?? args[pluralRules(locale).select(count)] ?? args.other);
  },

  // Drafts of version 0.9 had these, and the official renderers still take them.
  add: arithmetic((a, b) => a + b),
  subtract: arithmetic((a, b) => a - b),
  multiply: arithmetic((a, b) => a * b),
  divide: arithmetic((a, b) => a / b),
  greater_than: arithmetic((a, b) => a > b),
  less_than: arithmetic((a, b) => a < b),
  equals: ({ a, b }) => a === b,
  not_equals: ({ a, b }) => a !== b,
  starts_with: ({ string, prefix }) => textOf(string).startsWith(textOf(prefix)),
  ends_with: ({ string, suffix }) => textOf(string).endsWith(textOf(suffix)),
  contains: ({ string, substring }) => textOf(string).includes(textOf(substring)),
};

/** The absolute path of a property that is a binding. */
export function bindingOf(value: Value, scope: string): string | undefined {
  const { path } = asRecord(value);
  return typeof path === 'string' ? absolutePath(path, scope) : undefined;
}

export function evaluateFields(fields: JsonObject, environment: Environment, depth = 0): JsonObject {
  const { budget } = environment;
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [budget.spendOn(name), evaluate(field, environment, depth + 1)]),
  );
}

export function evaluate(value: Value, environment: Environment, depth = 0): Value {
  const { data, scope, budget } = environment;
  budget.checkDepth(depth);
  if (typeof value !== 'object' || !value) return budget.spendOn(value);
  budget.spendOn('');
  if (!isRecord(value)) return value.map((item) => evaluate(item, environment, depth + 1) ?? null);
  if (typeof value.path === 'string') return budget.spendOn(data.get(absolutePath(budget.spendOn(value.path), scope)));
  if (typeof value.call !== 'string') return evaluateFields(value, environment, depth);
  budget.spend('characters', CALL_COST);
  const implementation = Object.hasOwn(FUNCTIONS, value.call) ? FUNCTIONS[value.call] : undefined;
  return implementation?.(evaluateFields(asRecord(value.args), environment, depth), environment, depth);
}
