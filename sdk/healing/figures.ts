// The part of a text that is no word: signs, symbols and numbers. None of it depends on the language.
import { spelledOut } from './vocabulary.js';

/** How freely the numbers in a text may change. */
export interface Setting {
  /** `acts`: a button that does something. `leads`: a link, a tab or what opens a menu. `tells`: text. */
  use: 'acts' | 'leads' | 'tells';
  /** The numbers that begin an element of their own, as a badge's does. */
  badges: readonly string[];
}

interface Figure {
  /** With its sign and its unit, and the same however the digits are grouped. */
  value: string;
  wholeDigits: number;
  /** An `amount` may not change. A `count` may. One that is `unclear` may drift, but not by two more digits. */
  sort: 'amount' | 'unclear' | 'count';
}

const CODES = Intl.supportedValuesOf('currency').join('|');
const CURRENCY = String.raw`(?:(?<![a-zA-Z])[A-Z]{1,2}(?=\$))?\p{Sc}|(?<![a-zA-Z])(?:${CODES}|kr|zł|Kč)(?![a-zA-Z])|[円元원]`;
const NUMBER = String.raw`\p{Nd}(?:\p{Nd}|[.,'’٫٬:/-](?=\p{Nd})|\s(?=\p{Nd}{3}(?!\p{Nd})))*`;
const FIGURE = new RegExp(
  String.raw`([+−±]\s?)?(?:(${CURRENCY})\s?)?([+−])?(${NUMBER})(?:[kKM万千]?\s?(${CURRENCY}|[%‰٪]))?`,
  'gu',
);
const SYMBOL = /(?![|©®])[\p{Sm}\p{Sc}\p{So}‹›«»]/gu;
/** Before a number, or at either end. Any other dash joins words or parts of a date. */
const DASH_AS_SIGN =
  /(?<![a-zA-Z\p{Nd}])\p{Pd}(?=[\p{Nd}\p{Sc}])|(?<=^[^\p{L}\p{N}]*)\p{Pd}|\p{Pd}(?=[^\p{L}\p{N}]*$)/gu;

/** One form for each character, and "−" for each minus. */
export const normalised = (text: string): string =>
  text.replaceAll('™', '').normalize('NFKC').replace(DASH_AS_SIGN, '−');

function sortOfBareNumber(number: string, before: string, after: string, { use, badges }: Setting): Figure['sort'] {
  const isBracketedOrReference = /[([][^)\]]*$|#$/.test(before);
  if (use !== 'acts' || isBracketedOrReference || /[:/-]/.test(number)) return 'count';
  // "Delete 12 customers" says what is done. "Cart 12" and "12 comments" may only count.
  const isAmidWords = /\p{L}\p{M}*\s*$/u.test(before) && /^\s*\p{L}/u.test(after);
  if (badges.includes(number)) return isAmidWords ? 'unclear' : 'count';
  return isAmidWords ? 'amount' : 'unclear';
}

function figuresIn(text: string, setting: Setting): Figure[] {
  return Array.from(
    text.matchAll(FIGURE),
    ({ 0: all, 1: lead, 2: prefix, 3: inner, 4: number = '', 5: suffix, index }) => {
      const [sign, unit] = [(lead ?? inner ?? '').trim(), prefix ?? suffix ?? ''];
      const [, whole = '', fraction = ''] = /^(.*?)(?:[.,٫](\p{Nd}{1,2}))?$/su.exec(number) ?? [];
      const digits = whole.replace(/\P{Nd}/gu, '');
      const isMoney = !!unit && !/[%‰٪]/.test(unit);
      const isMeasure = !!sign || !!unit || fraction.length === 2;
      return {
        value: [sign, digits, fraction.replace(/0+$/, ''), /\p{Nd}([kKM万千])/u.exec(all)?.[1], unit].join(' '),
        wholeDigits: digits.length,
        sort:
          isMoney || (isMeasure && setting.use !== 'tells')
            ? 'amount'
            : sortOfBareNumber(number, text.slice(0, index), text.slice(index + all.length), setting),
      };
    },
  );
}

/** Whether an amount has come, gone or changed. */
export function hasOtherAmount(before: string, now: string, setting: Setting): boolean {
  const [had, has] = [figuresIn(before, setting), figuresIn(now, setting)];
  if (had.length !== has.length) {
    const lacks = (these: Figure[], those: Figure[]): boolean =>
      these.some(({ sort, value }) => sort === 'amount' && !those.some((other) => other.value === value));
    return lacks(had, has) || lacks(has, had);
  }
  return had.some((a, index) => {
    const b = has[index] ?? a;
    if (a.sort === 'amount' || b.sort === 'amount') return a.value !== b.value;
    return b.sort === 'unclear' && Math.abs(a.wholeDigits - b.wholeDigits) >= 2;
  });
}

/** What `longer` has besides `shorter`, if it holds all of that in the same order. */
export function surplus(
  shorter: readonly string[],
  longer: readonly string[],
  same = (a: string, b: string): boolean => a === b,
): string[] | undefined {
  let at = 0;
  const rest = longer.filter((item) => !(at < shorter.length && same(shorter[at] ?? '', item) && ++at));
  return at === shorter.length ? rest : undefined;
}

/** Whether a symbol has given way to another. One that comes or goes is decoration. */
export function hasOtherSymbol(before: string, now: string): boolean {
  const [had = [], has = []] = [before, now].map((text) => (text.match(SYMBOL) ?? []).map(spelledOut));
  return !surplus(had, has) && !surplus(has, had);
}
