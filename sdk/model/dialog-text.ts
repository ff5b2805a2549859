import { matchesWildcards } from './url.js';
import { escapePattern } from '../util/escape-pattern.js';
import { MASK } from '../secrets/redactor.js';

const MONTH = String.raw`(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?`;
const WEEKDAY = String.raw`(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?`;
const TIME = new RegExp(
  [
    String.raw`(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm]\b|Z|[+-]\d\d:\d\d| GMT[+-]\d+(?: \(.*?\))?)?`,
    String.raw`\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[./-]\d\d?[./-]\d{4}|\d\d?/\d\d?/\d\d`,
    String.raw`${WEEKDAY}(?:${MONTH} \d\d?|\d\d?\.? ${MONTH})\b(?:,? \d{4})?`,
    String.raw`\d+(?:[.,]\d+)? ?(?:ms|s|seconds?)\b`,
  ].join('|'),
  'g',
);

/** A bare number is a count or a sum, unless something marks it as a name. */
const NAMED_NUMBER = /([#№] ?|\b(?:id|no\.|nr|ref|reference)[.:]? |\b(?:order|invoice|ticket|booking) number:? )\d+/gi;
/** "Order 1042 saved" and "Delete order 12?", but not "Order 12 pizzas?" or "Invoice 1042 EUR?". */
const NUMBERED_RECORD =
  /\b((?:order|invoice|ticket|booking|record|request|account|customer|user|item|task|issue|job) )\d+(?=[?!]|[.,:]?$|[.,:] | (?:\w+ed|sent|paid|is|was|has)\b)/gi;

function isId(word: string): boolean {
  if (/^\d+$/.test(word)) return /^0\d{3}|\d{9}/.test(word);
  // "100MB", "30-day", "10-20" and "EUR100" are quantities.
  const letters = word.replace(/^\d+|\d+$/, '');
  if (/^\d+-?\p{L}+$|^\d{1,3}-\d{1,3}$/u.test(word) || Intl.supportedValuesOf('currency').includes(letters))
    return false;
  return word.length > 3 && /\d/.test(word);
}

/** A random code can come out with no digit, or with no letter. */
const isOtherId = (id: string, word: string): boolean =>
  isId(id) && (isId(word) || (word.length === id.length && /^([\dA-Z_-]+|[\da-f-]+)$/.test(word)));

const wordsOf = (message: string): string[] =>
  message
    .replace(/\s+/g, ' ')
    .trim()
    .replace(TIME, '⏱')
    .replace(NAMED_NUMBER, '$1#')
    .replace(NUMBERED_RECORD, '$1#')
    .match(/[\p{L}\p{N}_-]+|\S/gu) ?? [];

/** The rule of `isSameMessage` as a regular expression, for tests that run without Heal. JavaScript and Python read it alike. */
export function messagePattern(recorded: string): string {
  const marked = recorded.replace(TIME, '⏱').replace(NAMED_NUMBER, '$1🆔').replace(NUMBERED_RECORD, '$1🆔');
  return escapePattern(marked.replace(/[\p{L}\p{N}_-]+/gu, (word) => (isId(word) ? '🆔' : word)))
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
      return word === other || isOtherId(word, other) || isOtherId(other, word);
    })
  );
}
