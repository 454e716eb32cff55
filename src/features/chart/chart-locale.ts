import type { NumberLocale, TimeLocale } from 'vega';

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** A locale's number format, in Vega's form. A `$` in a format stays a dollar. */
export function numberLocale(locale: string): NumberLocale {
  const format = new Intl.NumberFormat(locale);
  const parts = format.formatToParts(1234567890.5);
  const valuesOf = (wanted: string): string[] => parts.filter(({ type }) => type === wanted).map(({ value }) => value);
  const groups = valuesOf('integer').map((digits) => [...digits].length);
  return {
    decimal: valuesOf('decimal')[0] ?? '.',
    thousands: valuesOf('group')[0] ?? '',
    grouping: groups.slice(1).reverse(),
    currency: ['$', ''],
    numerals: range(10).map((digit) => format.format(digit)) as NumberLocale['numerals'],
  };
}

/** A locale's names for days and months. Vega's scales are Gregorian, whatever the locale's own calendar. */
export function timeLocale(locale: string): TimeLocale {
  const names = (dates: Date[], options: Intl.DateTimeFormatOptions): string[] =>
    dates.map((date) => date.toLocaleDateString(locale, { ...options, calendar: 'gregory' }));
  // This year began on a Sunday.
  const days = range(7).map((day) => new Date(2023, 0, day + 1));
  const months = range(12).map((month) => new Date(2023, month));
  const periods = [9, 21].map(
    (hour) =>
      new Intl.DateTimeFormat(locale, { hour: 'numeric', hour12: true })
        .formatToParts(new Date(2023, 0, 1, hour))
        .find(({ type }) => type === 'dayPeriod')?.value ?? '',
  );
  const fields: Record<string, string> = { year: '%Y', month: '%-m', day: '%-d' };
  const date = new Intl.DateTimeFormat(locale, { calendar: 'gregory' })
    .formatToParts(0)
    .map(({ type, value }) => fields[type] ?? value)
    .join('');
  return {
    dateTime: '%x, %X',
    date,
    time: new Intl.DateTimeFormat(locale, { hour: 'numeric' }).resolvedOptions().hour12 ? '%-I:%M:%S %p' : '%H:%M:%S',
    periods,
    days: names(days, { weekday: 'long' }),
    shortDays: names(days, { weekday: 'short' }),
    months: names(months, { month: 'long' }),
    shortMonths: names(months, { month: 'short' }),
  } as TimeLocale;
}
