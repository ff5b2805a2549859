// Times in a text, which change while the app does not. The browser knows how each language writes them.
import { memoised, numbersOf } from '../fingerprint/words.js';
import { TIME } from '../model/generated-text.js';
import { escapePattern } from '../util/escape-pattern.js';

const UNITS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'year'] as const;
/** Enough to meet every plural form. */
const COUNTS = [0, 1, 2, 3, 5, 11, 21];
/** How English date libraries write what the browser does not. */
const LOOSE_ENGLISH = String.raw`just now|(?:(?:about|over|almost|less than) )?(?:\d+|an?|a few) ?(?:sec|min|h|d|w|mo|y)[a-z]* ago`;

function anyOf(patterns: readonly string[]): string {
  const longestFirst = [...new Set(patterns)].sort((a, b) => b.length - a.length);
  return `(?<![a-z])(?:${longestFirst.join('|')})(?![a-z])`;
}

function localesFor(language: string): string[] {
  try {
    return ['en', ...Intl.getCanonicalLocales(language)];
  } catch {
    // A page may name no language, or a malformed one.
    return ['en', navigator.language];
  }
}

const timesAgo = memoised((language) => {
  const phrases = localesFor(language).flatMap((locale) =>
    (['long', 'short', 'narrow'] as const).flatMap((style) =>
      (['always', 'auto'] as const).flatMap((numeric) => {
        const format = new Intl.RelativeTimeFormat(locale, { style, numeric });
        return UNITS.flatMap((unit) => COUNTS.map((count) => format.format(-count, unit)));
      }),
    ),
  );
  // Some narrow forms are a bare "-5 d", which could as well be an amount.
  const worded = phrases.filter((phrase) => !/^[-−]/.test(phrase));
  const patterns = worded.map((phrase) => escapePattern(phrase.normalize('NFKC')).replace(/\p{Nd}+/gu, '\\p{Nd}+'));
  return new RegExp(anyOf([...patterns, LOOSE_ENGLISH]), 'giu');
});

/** A month's name beside a day, with the weekday before them. */
const dates = memoised((language) => {
  const names = (part: 'month' | 'weekday'): string[] =>
    localesFor(language).flatMap((locale) =>
      (['long', 'short'] as const).flatMap((width) => {
        const format = new Intl.DateTimeFormat(locale, { day: 'numeric', [part]: width });
        // 29 days apart, these meet every month and every weekday.
        const days = Array.from({ length: 13 }, (_, index) => new Date(2024, 0, 15 + 29 * index));
        return days.flatMap((day) => format.formatToParts(day).find(({ type }) => type === part)?.value ?? []);
      }),
    );
  const named = (part: 'month' | 'weekday'): string =>
    anyOf(names(part).flatMap((name) => (/\d/.test(name) ? [] : escapePattern(name))));
  const [month, day] = [named('month'), String.raw`(?<!\d)\d\d?(?!\d)(?:\.|st|nd|rd|th)?`];
  // As in "29 de diciembre de 2026".
  const gap = String.raw` (?:\p{L}{2} )?`;
  return new RegExp(`(?:${named('weekday')},? )?(?:${day}${gap}${month}|${month} ${day})(?:,?${gap}\\d{4})?`, 'giu');
});

/**
 * Both texts without the time that each tells. "Today" and "Yesterday" are choices unless one side counts its time,
 * and so is a date or a time of day, unless `hasDates`.
 */
export function withoutMoments(
  texts: readonly [string, string],
  language: string,
  hasDates: boolean,
): [string, string] {
  const ago = timesAgo(language);
  const found = texts.map((text) => text.match(ago)?.join() ?? '');
  const isAge = found.every(Boolean) && /\p{Nd}|ago/u.test(found.join());
  // "9:00 AM" and "9:00 PM" are two choices.
  const isLater = numbersOf(texts[0]).join() !== numbersOf(texts[1]).join();
  const strip = (text: string): string => {
    const ageless = isAge ? text.replace(ago, ' ') : text;
    return hasDates ? ageless.replace(dates(language), ' ').replace(TIME, isLater ? ' ' : '$&') : ageless;
  };
  return [strip(texts[0]), strip(texts[1])];
}
