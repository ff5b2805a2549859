// What an app writes anew in each run: ids, serial numbers and times. Dialogs and the text of controls share these rules.

const CODES = Intl.supportedValuesOf('currency').join('|');
export const CURRENCY = String.raw`(?:(?<![a-zA-Z])[A-Z]{1,2}(?=\$))?\p{Sc}|(?<![a-zA-Z])(?:${CODES}|kr|zł|Kč)(?![a-zA-Z])|[円元원]`;

const MONTH = String.raw`\b(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sept?|Oct(?:ober)?|Nov|Dec|(?:Sept|Nov|Dec)ember)\b\.?`;
const WEEKDAY = String.raw`(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?`;
export const TIME = new RegExp(
  [
    String.raw`(?:\d{4}-\d\d-\d\dT)?\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm]\b|Z|[+-]\d\d:\d\d| GMT[+-]\d+(?: \(.*?\))?)?`,
    String.raw`\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[./-]\d\d?[./-]\d{4}|\d\d?/\d\d?/\d\d|(?:\d{4}[年년] ?)?\d\d?[月월] ?\d\d?[日일]`,
    String.raw`${WEEKDAY}(?:${MONTH} \d\d?|\d\d?\.? ${MONTH})\b(?:,? \d{4})?`,
    String.raw`\d+(?:[.,]\d+)? ?(?:ms|s|seconds?)\b`,
  ].join('|'),
  'g',
);

/** Ids are in Latin letters, also where a language leaves no space around them. */
export const CODE = /\w+(?:-\w+)*/g;
/** "100MB", "30-day", "10-20", "12x500ml" and "EUR100". */
const QUANTITY = new RegExp(String.raw`^(\d+(x\d+)?-?[a-zA-Z]*|\d{1,3}-\d{1,3}|(${CODES})\d+)$`);

export const isId = (word: string): boolean =>
  /^(0\d{3}|\d{9})\d*$/.test(word) || (/^[\w-]{4,}$/.test(word) && /\d/.test(word) && !QUANTITY.test(word));

/** A random code can come out with no digit, or with no letter. */
export const fitsId = (id: string, word: string): boolean =>
  isId(id) && word.length === id.length && /^([\dA-Z_-]+|[\da-f-]+)$/.test(word);

/**
 * A pattern for the numbers that may take the place of a record's, such as 10432. Counts and sums are shorter, or both
 * round. Where something is about to be done with it, the number must also be near the recorded one.
 */
export function serialPattern(number: string, isActedOn: boolean): string {
  if (!/^\d{4,}$/.test(number)) return number;
  const start = isActedOn ? number.slice(0, 1) : '';
  const other = String.raw`${number.endsWith('00') ? String.raw`(?!\d*00(?!\d))` : ''}${start}\d{${number.length - start.length}}`;
  return `(?:${number}|${other})`;
}

export const QUESTION = /[?？؟]$/;
