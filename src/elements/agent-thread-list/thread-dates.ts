import type { ThreadInfo } from '../../core/threads.js';
import type { Translate } from '../../ui/strings/strings.js';
import '../../features/history/strings.js';

const DAY_MS = 86_400_000;
/** A timer stands still while the computer sleeps, so none is set for longer. */
const LONGEST_WAIT_MS = 60_000;

const startOfDay = (time: number): number => new Date(time).setHours(0, 0, 0, 0);

/** The time after which the dates on show should be worked out again. */
export const untilNextCheck = (): number => Math.min(new Date().setHours(24, 0, 0, 0) - Date.now(), LONGEST_WAIT_MS);

export interface Dates {
  /** The time for today, the day for this year, and otherwise the whole date. */
  format(time: number): string;
  /** The heading that a conversation stands under. */
  groupOf(info: ThreadInfo): string;
}

/** Dates as of now, by the reader's calendar days. */
export function datesFor(t: Translate): Dates {
  const { locale } = t;
  const now = new Date();
  const [clock, day, whole, month] = (
    [
      { timeStyle: 'short' },
      { month: 'short', day: 'numeric' },
      { dateStyle: 'medium' },
      { month: 'long', year: 'numeric' },
    ] as const
  ).map((options) => new Intl.DateTimeFormat(locale, options));
  const relative = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' });
  // Where clocks change, a day has 23 or 25 hours.
  const daysSince = (time: number): number => Math.round((startOfDay(+now) - startOfDay(time)) / DAY_MS);
  return {
    format(time) {
      const date = new Date(time);
      const format = daysSince(time) ? (date.getFullYear() === now.getFullYear() ? day : whole) : clock;
      return (Number(date) && format?.format(date)) || '';
    },
    groupOf({ pinned, updatedAt }) {
      // Another device's clock may be ahead.
      const days = Math.max(0, daysSince(updatedAt));
      if (pinned) return t('pinnedThreads');
      if (days > 1 && days <= 30) return t('previousDays', { count: days > 7 ? 30 : 7 });
      const name = days < 2 ? relative.format(-days, 'day') : days && updatedAt && month?.format(updatedAt);
      return name ? name.replace(/./, (first) => first.toLocaleUpperCase(locale)) : t('olderThreads');
    },
  };
}
