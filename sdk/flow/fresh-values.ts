// The variables that every run has: `${unique}`, and dates such as `${today+7:DD.MM.YYYY}`.
import { refusal, type HealError } from '../model/problem.js';
import { placeholder, type Variables } from '../model/variables.js';

export const UNIQUE = 'unique';

const DATE = /^today(?:([+-]\d{1,5}))?(?::((?:YYYY|M{1,4}|DD?|[^\p{L}]){1,20}))?$/u;
const DAY_MS = 86_400_000;

const isBuiltIn = (name: string): boolean => name === UNIQUE || DATE.test(name);

/** For a name that sets out to be a date and is none. */
export function dateError(name: string): HealError | undefined {
  if (!/^today\s*[+:-]/.test(name) || DATE.test(name)) return undefined;
  const why = 'After "today" may come a number of days, and a format of YYYY, MM, M, MMM, MMMM, DD and D.';
  return refusal('invalid-step', `${placeholder(name)} is not a date.`, why, 'Write it like ${today+7:DD.MM.YYYY}.');
}

/** It starts with a letter, as many names must. */
function uniqueText(): string {
  const random = Array.from(crypto.getRandomValues(new Uint8Array(3)), (byte) => (byte % 36).toString(36));
  return `u${Date.now().toString(36).slice(-6)}${random.join('')}`;
}

export interface Today {
  time: number;
  /** Unset: this machine's. */
  timeZone?: string | undefined;
  locale?: string | undefined;
}

function dateText(name: string, { time, timeZone, locale = 'en' }: Today): string {
  const [, days = '0', format = 'YYYY-MM-DD'] = DATE.exec(name) ?? [];
  // Counted in UTC, where each day is as long as the next.
  const date = new Date(Date.parse(new Date(time).toLocaleDateString('sv', { timeZone })) + Number(days) * DAY_MS);
  const [year = '', month = '', day = ''] = date.toISOString().split(/[-T]/);
  const monthName = (style: 'short' | 'long'): string =>
    date.toLocaleDateString(locale, { month: style, timeZone: 'UTC' });
  const parts: Variables = {
    YYYY: year,
    MMMM: monthName('long'),
    MMM: monthName('short'),
    MM: month,
    M: String(Number(month)),
    DD: day,
    D: String(Number(day)),
  };
  return format.replace(/YYYY|M{1,4}|DD?/g, (part) => parts[part] ?? part);
}

/** The values of those among `names` that are built in. */
export const freshValues = (names: readonly string[], today: Today): Variables =>
  Object.fromEntries(
    names.filter(isBuiltIn).map((name) => [name, name === UNIQUE ? uniqueText() : dateText(name, today)]),
  );
