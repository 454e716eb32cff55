import type { AgentError } from '../../core/errors.js';
import type { StringKey, Translate } from './strings.js';

/** An error in the reader's language, unless it is in the agent's own words. */
export function errorText(t: Translate, { code, key = code, message, params }: AgentError): string {
  // A key with no string gives itself, as for a stored error whose feature has not loaded.
  const text = params ? t(key as StringKey, params) : key;
  return text === key ? message : text;
}

/** "a, b, and c" or, as a disjunction, "a, b, or c". */
export function formatList({ locale }: Translate, items: Iterable<string>, options?: Intl.ListFormatOptions): string {
  return new Intl.ListFormat(locale, options).format(items);
}

export function formatDuration(t: Translate, milliseconds: number): string {
  const amount = (value: number, unit: string, maximumFractionDigits = 0): string =>
    value.toLocaleString(t.locale, { style: 'unit', unit, unitDisplay: 'narrow', maximumFractionDigits });
  const seconds = Math.max(0.1, milliseconds / 1000);
  if (seconds < 10) return amount(seconds, 'second', 1);
  const whole = Math.round(seconds);
  if (whole < 60) return amount(whole, 'second');
  const minutes = Math.floor(whole / 60);
  const amounts =
    minutes < 60
      ? [amount(minutes, 'minute'), amount(whole % 60, 'second')]
      : [amount(Math.floor(minutes / 60), 'hour'), amount(minutes % 60, 'minute')];
  return formatList(t, amounts, { type: 'unit', style: 'narrow' });
}

/** `send_mail` and `sendMail` as "Send mail". A name that is no identifier stays as it is. */
export function humanise(name: string): string {
  if (!/^[\w.-]+$/.test(name)) return name;
  const words = name.replace(
    /([a-z\d])([A-Z])(?=[a-z])/g,
    (_, end: string, start: string) => `${end} ${start.toLowerCase()}`,
  );
  const sentence = words.replace(/[_.-]+/g, ' ').trim() || name;
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}

/** The start of a text, without splitting a character in two. */
export function truncate(text: string, length: number): string {
  return text.length > length ? text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '') : text;
}
