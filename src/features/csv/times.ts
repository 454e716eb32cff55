import { isMissing } from './numbers.js';

const DATE = /^(\d{1,2})([./-])(\d{1,2})\2(\d{4}|\d\d)(?!\d)(.*)$/;
const NAMED_DATE =
  /^(\d{1,2}[ -])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?[ -](\d{1,2},? )?\d{2,4}(,? \d\d?:[\d:]+)?$/i;
/** An hour with its half of the day after it, as in `1:15 PM`, or before it, as in `下午1:15`. */
const HOUR_FIRST = /(?<![\d:.])(\d\d?)(?:[:.](\d\d(?::\d\d)?))? ?(?:([ap])\.? ?m\b\.?|([صم])$)/i;
const HOUR_LAST =
  /(凌晨|早上|上午|午前|오전)?(中午|下午|傍晚|晚上|午後|오후)?(?<=\D) ?(\d\d?)[:点點時时시] ?(\d\d?(?::\d\d)?|半)?[分분]?$/;
const CLOCK = /^([-+]?)(\d+):(\d\d)(?::(\d\d))?([.,]\d+)?$/;

const clock = (hour: string, minutes = '00', isAfternoon = false): string =>
  `${String((Number(hour) % 12) + (isAfternoon ? 12 : 0)).padStart(2, '0')}:${minutes.padStart(2, '0')}`;

/** A cell with its time of day, if it has one, on the 24-hour clock. */
export function in24Hours(cell: string): string {
  return cell
    .replace(HOUR_FIRST, (_, hour: string, minutes?: string, latin?: string, arabic?: string) =>
      clock(hour, minutes, /[pم]/i.test(latin ?? arabic ?? '')),
    )
    .replace(
      HOUR_LAST,
      (whole, morning: string | undefined, later: string | undefined, hour: string, minutes?: string) =>
        morning || later
          ? clock(hour, minutes?.replace('半', '30'), Boolean(later) && !/^中午 ?1[01]/.test(whole))
          : whole,
    );
}

/** Times of day and lengths of time such as `4:05` and `1:02:03`, in seconds, if most cells are such. */
export function clocksIn(cells: string[]): number[] | undefined {
  const clocks = cells.map((cell) => CLOCK.exec(cell));
  if (clocks.filter(Boolean).length * 2 <= cells.filter((cell) => !isMissing(cell)).length) return undefined;
  // Beside `1:02:03`, `4:05` is minutes and seconds. Beside `09:30:15`, `10:45` is hours and minutes.
  const startsWithMinutes = clocks.some(
    (parts) => parts && (parts[4] ? parts[2]?.length === 1 : Number(parts[2]) > 24),
  );
  return clocks.map((parts) => {
    if (!parts) return NaN;
    const [, sign, first, second, third, fraction = ''] = parts;
    const minutes = Number(first) * 60 + Number(second);
    const seconds = third || !startsWithMinutes ? minutes * 60 + Number(third ?? 0) : minutes;
    return (sign === '-' ? -1 : 1) * (seconds + Number(fraction.replace(',', '.')));
  });
}

/** Dates with the year last, rewritten with it first. Where day and month cannot be told apart, they stay text. */
export function datesIn(cells: string[]): string[] | undefined {
  const dates = cells.map((cell) => DATE.exec(cell));
  if (dates.some((date, row) => !date && !isMissing(cells[row] ?? ''))) return undefined;
  const isDayFirst = dates.some((date) => date?.[2] === '.' || Number(date?.[1]) > 12);
  if (isDayFirst === dates.some((date) => Number(date?.[3]) > 12)) return undefined;
  return dates.map((date) =>
    date ? `${date[4]}-${date[isDayFirst ? 3 : 1]}-${date[isDayFirst ? 1 : 3]}${date[5]}` : '',
  );
}

/** Dates such as `5 Jan 2026` and `January 5, 2026 13:15`, as times. */
export function namedDatesIn(cells: string[]): number[] | undefined {
  return cells.every((cell) => NAMED_DATE.test(cell) || isMissing(cell))
    ? cells.map((cell) => Date.parse(cell))
    : undefined;
}
