// Days and times, always in UTC.

export const DAY = 24 * 60 * 60 * 1000;

export function isoDay(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export function isoSecond(time: number): string {
  return `${new Date(time).toISOString().slice(0, 19)}Z`;
}

/** Midnight UTC of the day that the first ten characters name. The harness reads no further. */
export function midnightOf(text: string): number | undefined {
  if (!/^\d{4}-\d\d-\d\d/.test(text)) return undefined;
  const time = Date.parse(text.slice(0, 10));
  // Date.parse rolls 30 February over into March.
  return new Date(time).getUTCDate() === Number(text.slice(8, 10)) ? time : undefined;
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** The ways to read some numbers as a year, a month and a day. `month` is 0 unless it was written as a word. */
function readingsOf([first = '', second = '', third = '']: readonly string[], month: number): string[][] {
  const startsWithYear = first.length === 4;
  if (month > 0) return [startsWithYear ? [first, String(month), second] : [second, String(month), first]];
  if (startsWithYear) return [[first, second, third]];
  return [
    [third, second, first],
    [third, first, second],
  ];
}

/** Every day that another spelling of a date could mean: two for 03/04/2026. */
export function possibleDays(text: string): string[] {
  const words = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^\s*(\d{4})(\d\d)(\d\d)/, '$1-$2-$3');
  const month = MONTHS.findIndex((name) => words.includes(name)) + 1;
  const numbers = words.replace(/\d\d?:\d\d(:\d\d)?/, '').match(/\d+/g) ?? [];

  const days = readingsOf(numbers, month).map((parts) =>
    parts.map((part) => part.padStart(2, '0')).join('-'),
  );
  return [...new Set(days)].filter((day) => day.length === 10 && midnightOf(day) !== undefined);
}

/** UTC unless it has a zone. Date.parse would take it as local, and guess at other spellings. */
export function timeOf(text: string): number | undefined {
  const [, day = '', time = '00:00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/.exec(text) ?? [];
  const parsed = Date.parse(`${day}T${time}${zone}`);
  return midnightOf(day) === undefined || Number.isNaN(parsed) ? undefined : parsed;
}

/** Every expiry is a midnight, so staleness is the same for all times that give the same number. */
export function freshnessPeriod(now: number): number {
  return Math.ceil(now / DAY);
}
