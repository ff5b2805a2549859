import { CODE, CURRENCY, fitsId, isId, QUESTION, serialPattern, TIME } from './generated-text.js';
import { matchesWildcards } from './url.js';
import { escapePattern } from '../util/escape-pattern.js';
import { MASK } from '../secrets/redactor.js';

/** A bare number is a count or a sum, unless something marks it as a name. */
const NAMED_NUMBER = /([#№] ?|\b(?:id|no\.|nr|ref|reference)[.:]? |\b(?:order|invoice|ticket|booking) number:? )\d+/gi;
/** "Order 1042 saved" and "Delete order 12?", but not "Order 12 pizzas?" or "Invoice 1042 EUR?". */
const NUMBERED_RECORD =
  /\b((?:order|invoice|ticket|booking|record|request|account|customer|user|item|task|issue|job) )\d+(?=[?!]|[.,:]?$|[.,:] | (?:\w+ed|sent|paid|is|was|has)\b)/gi;

/** In any language: a long number that is no sum of money, and no part of a longer number or a code. */
const SERIAL = new RegExp(
  String.raw`(?<![\w+−-]|\d[.,]|(?:${CURRENCY}) ?)[1-9]\d{3,7}(?![\w%]|[.,-]\d| ?(?:${CURRENCY}))`,
  'gu',
);

const marked = (message: string): string =>
  message.replace(TIME, '⏱').replace(NAMED_NUMBER, '$1🆔').replace(NUMBERED_RECORD, '$1🆔').replace(SERIAL, '🔢$&');

const wordsOf = (message: string): string[] =>
  marked(message.replace(/\s+/g, ' ').trim()).match(/🔢\d+|\w+(?:-\w+)*|\S/gu) ?? [];

/** The rule of `isSameMessage` as a regular expression, for tests that run without Heal. JavaScript and Python read it alike. */
export function messagePattern(recorded: string): string {
  return escapePattern(marked(recorded).replace(CODE, (word) => (isId(word) ? '🆔' : word)))
    .replace(/🔢(\d+)/gu, (_, number: string) => serialPattern(number, QUESTION.test(recorded)))
    .replaceAll('🆔', String.raw`([\w-]*\d[\w-]*|[A-Z-]{4,})`)
    .replaceAll('⏱', String.raw`.*\d.*`)
    .replaceAll(MASK, '.*');
}

/** Ids and times in a dialog vary from run to run. Its words, counts and sums do not. An empty message fits any. */
export function isSameMessage(recorded: string, message: string): boolean {
  if (!recorded) return true;
  if (recorded.includes(MASK)) return matchesWildcards(message, recorded.replaceAll(MASK, '*'));
  const [before, now] = [wordsOf(recorded), wordsOf(message)];
  return (
    before.length === now.length &&
    before.every((word, index) => {
      const other = now[index] ?? '';
      if (word.startsWith('🔢'))
        return new RegExp(`^🔢${serialPattern(word.slice(2), QUESTION.test(recorded))}$`).test(other);
      return word === other || (isId(word) && isId(other)) || fitsId(word, other) || fitsId(other, word);
    })
  );
}
