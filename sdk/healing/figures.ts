// The part of a text that is no word: signs, symbols and numbers. None of it depends on the language.
import { CURRENCY, serialPattern } from '../model/generated-text.js';
import { SPENDING } from './lexicon.js';
import { meaningOf, spelledOut } from './meaning.js';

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
  /** As it is written. */
  number: string;
  /**
   * An `amount` may not change, and a `count` may. An `object` stands amid words, and may change only as a record's
   * number does. One that is `unclear` may also drift, as a counter does.
   */
  sort: 'amount' | 'object' | 'unclear' | 'count';
}

/** A counter may halve, double, or move by this much. */
const MAX_DRIFT = 20;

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
  const isReference = /[#№] ?$/.test(before) || (/[A-Z][_-]?$|[a-z][_-]$/.test(before) && number.length > 2);
  if (use !== 'acts' || isReference || /[([][^)\]]*$/.test(before) || /[:/-]/.test(number)) return 'count';
  // "Delete 12 customers" says what is done. "Cart 12" and "12 comments" may only count.
  const isAmidWords = /\p{L}\p{M}*\s*$/u.test(before) && /^\s*\p{L}/u.test(after);
  if (badges.includes(number)) return isAmidWords ? 'unclear' : 'count';
  if (SPENDING.has(meaningOf(before).at(-1) ?? meaningOf(after)[0] ?? '')) return 'amount';
  return isAmidWords ? 'object' : 'unclear';
}

function hasDrifted(before: string, now: string): boolean {
  // Digits of other scripts are not read, so they may not change.
  const [low = 0, high = 0] = [before, now]
    .map((number) => Number(number.replace(/\P{Nd}/gu, '')))
    .sort((a, b) => a - b);
  return high - low <= MAX_DRIFT || high <= 2 * low;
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
        number,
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
      these.some(({ sort, value }) => /amount|object/.test(sort) && !those.some((other) => other.value === value));
    return lacks(had, has) || lacks(has, had);
  }
  return had.some((a, index) => {
    const b = has[index] ?? a;
    if (a.value === b.value) return false;
    if (a.sort === 'amount' || b.sort === 'amount') return true;
    const isObject = a.sort === 'object' || b.sort === 'object';
    if (new RegExp(`^${serialPattern(a.number, isObject)}$`).test(b.number)) return false;
    return isObject || (b.sort === 'unclear' && !hasDrifted(a.number, b.number));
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
