// Numbers and dates in the reader's language.
import type { Json } from '../../toolkit/core.js';

const MAX_REMEMBERED = 1000;
const TIMESTAMP = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))?\s?(Z|[+-]\d\d:?\d\d)?$/i;
/** Quoted text, or a run of one letter that stands for a field. */
const DATE_TOKEN = /'([^']*)'|([yMdEHhmsa])\2*/g;

/** Remembers results by their arguments, because every key press draws a surface again. */
export function remembered<Args extends unknown[], T>(compute: (...args: Args) => T): (...args: Args) => T {
  const results = new Map<string, T>();
  return (...args) => {
    const key = JSON.stringify(args);
    if (results.size > MAX_REMEMBERED) results.clear();
    if (!results.has(key)) results.set(key, compute(...args));
    return results.get(key) as T;
  };
}

export const numberFormat = remembered(
  (locale: string, options: Intl.NumberFormatOptions) => new Intl.NumberFormat(locale, options),
);
export const pluralRules = remembered((locale: string) => new Intl.PluralRules(locale));
const dateFormat = remembered(
  (locale: string, options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC', calendar: 'gregory' }),
);

/** A time shows as it was written, whatever its offset, so it is read as if that were UTC. */
function readDate(value: Json | undefined): { date: Date; instant: Date } | undefined {
  const text = typeof value === 'number' ? new Date(value).toJSON() : value;
  const [, day, time = '00:00', zone = 'Z'] = TIMESTAMP.exec(String(text).trim()) ?? [];
  const date = new Date(`${day}T${time}Z`);
  // A browser reads 30 February as a day in March.
  return day && date.toJSON()?.startsWith(day) ? { date, instant: new Date(`${day}T${time}${zone}`) } : undefined;
}

/** Formats by a Unicode pattern such as `EEEE, d MMMM`. */
export function formatDate(value: Json | undefined, pattern: string, locale: string): string {
  const { date, instant } = readDate(value) ?? {};
  if (!date) return '';
  if (pattern === 'ISO') return instant?.toJSON() ?? '';
  const hours = date.getUTCHours();
  const numbers: Record<string, number> = {
    y: date.getUTCFullYear(),
    M: date.getUTCMonth() + 1,
    d: date.getUTCDate(),
    H: hours,
    h: hours % 12 || 12,
    m: date.getUTCMinutes(),
    s: date.getUTCSeconds(),
  };
  return pattern.replace(DATE_TOKEN, (token, quoted: string | undefined, letter: string) => {
    if (quoted !== undefined) return quoted || "'";
    const width = token.length > 3 ? 'long' : 'short';
    if (letter === 'E') return dateFormat(locale, { weekday: width }).format(date);
    if (letter === 'M' && token.length > 2) return dateFormat(locale, { month: width }).format(date);
    if (letter === 'a') {
      const parts = dateFormat(locale, { hour: 'numeric', hour12: true }).formatToParts(date);
      return parts.find(({ type }) => type === 'dayPeriod')?.value ?? '';
    }
    const digits = String(numbers[letter]).padStart(token.length, '0');
    return token === 'yy' ? digits.slice(-2) : digits;
  });
}
