// The forms in which an app may send or show what a person gave it.
import type { SentValue } from '../model/outcome.js';
import { fnv1a } from '../util/fnv1a.js';

/** Scripts that leave no space between words. */
const UNSPACED = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]/g;
const NUMBER = /-?\d+(?:[.,'’\s]\d{3}(?!\d))*(?:[.,]\d+)?/g;
const DAY_MS = 86_400_000;

/** Lower-case words with one space between them. */
export const plainWords = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(UNSPACED, ' $& ')
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .trim();

/** The words of an identifier or a path, which also break at capitals. */
export const nameWords = (name: string): string[] =>
  plainWords(name.replace(/([a-z])([A-Z])/g, '$1 $2')).match(/\S+/g) ?? [];

export const hashOf = (text: string): string => (fnv1a(plainWords(text)) % 36 ** 5).toString(36);

/** Both readings of `1,200`. */
export const numbersIn = (text: string): number[] =>
  (text.replaceAll('−', '-').match(NUMBER) ?? []).flatMap((number) => {
    const [, whole = '', fraction = ''] = /^(.*?)(?:[.,](\d+))?$/s.exec(number) ?? [];
    const digits = whole.replace(/[^\d-]/g, '');
    return [Number(`${digits}.${fraction}`), ...(fraction.length === 3 ? [Number(digits + fraction)] : [])];
  });

/** Empty unless the text is one number, with at most a sign or a currency beside it. */
export const asNumbers = (text: string): number[] =>
  text.length < 30 && !/\p{L}/u.test(text) && text.match(NUMBER)?.length === 1 ? numbersIn(text) : [];

/** The days that a date may mean, as midnight in UTC. */
function daysOf(text: string): number[] {
  const [, a = 0, b = 0, c = 0] = (/^(\d{1,4})[-./](\d\d?)[-./](\d{1,4})(?!\d)/.exec(text) ?? []).map(Number);
  if (a > 999) return [Date.UTC(a, b - 1, c)];
  if (c > 999) return [Date.UTC(c, b - 1, a), Date.UTC(c, a - 1, b)];
  const named = text.length < 40 && /^(?=.*[a-z]{3})(?=.*\b\d\d?\b).*\b\d{4}$/i.test(text) && Date.parse(`${text} UTC`);
  return named ? [named] : [];
}

/** A moment may be that day's in any time zone. */
function isOnDay(value: string, day: number): boolean {
  const isMoment = /^\d{4}-\d\d-\d\d[T ]\d/.test(value);
  const moment = /^(\d{10}|\d{13})$/.test(value) ? Number(value.padEnd(13, '0')) : isMoment && Date.parse(value);
  return daysOf(value).includes(day) || (!!moment && moment - day >= -0.6 * DAY_MS && moment - day < 1.5 * DAY_MS);
}

export type Form = 'same' | Exclude<SentValue['as'], 'record' | undefined>;

export function numberForm(given: readonly number[], value: string): Form | undefined {
  const sent = given.length ? asNumbers(value) : [];
  if (given.some((number) => sent.includes(number))) return 'same';
  return given.some((number) => sent.includes(Math.round(number * 100))) ? 'cents' : undefined;
}

const squashed = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
const digitsOf = (text: string): string => (/\p{L}/u.test(text) ? '' : text.replace(/\D/g, '').replace(/^0+/, ''));

/** Gives the form in which a field holds `text`, if it does. */
export function matcherFor(text: string): (field: { value: string; words: string }) => Form | undefined {
  const [words, numbers, days, digits] = [plainWords(text), asNumbers(text), daysOf(text), digitsOf(text)];
  return ({ value, words: sent }) => {
    if (!text || !value) return undefined;
    if (sent === words && squashed(value) === squashed(text)) return 'same';
    if (days.some((day) => isOnDay(value, day))) return 'same';
    const asNumber = numberForm(numbers, value);
    if (asNumber) return asNumber;
    // A telephone number may lose its spaces and gain a country code.
    if (digits.length >= 7 && !days.length && !/[.,]\d\d?$/.test(text) && digitsOf(value).endsWith(digits))
      return 'same';
    if (words && sent === words) return 'words';
    return words.length >= 3 && ` ${sent} `.includes(` ${words} `) ? 'part' : undefined;
  };
}
