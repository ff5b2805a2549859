import { hash, listOf, numbersOf, wordsOf } from '../fingerprint/words.js';
import type { Candidate } from './candidate.js';
import type { Search } from './search.js';

const CURRENCY = String.raw`\p{Sc}|(?<!\p{L})(?:EUR|USD|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|CZK|BRL|kr|zł|Kč)(?!\p{L})|[円元]`;
const NUMBER = String.raw`\d(?:\d|[.,'’\s](?=\d))*`;
const AMOUNT = new RegExp(`(?:${CURRENCY})\\s?(${NUMBER})|(${NUMBER})\\s?(?:${CURRENCY})`, 'gu');

/** In hundredths, so that "€1,000" and "1.000,00 €" are the same. */
function valueOf(number: string): number {
  const [, whole = '', cents = ''] = /^(.*?)(?:[.,](\d\d?))?$/s.exec(number) ?? [];
  return Number(whole.replace(/\D/g, '') + cents.padEnd(2, '0'));
}

const amountsIn = (text: string): number[] =>
  Array.from(text.matchAll(AMOUNT), ([, after, before]) => valueOf(after ?? before ?? ''));

/** Whether both texts name sums of money, and none of the first's is in the second. Unlike a count, a sum is no mere state. */
export function namesOtherAmount(before: string, now: string): boolean {
  const [had, has] = [amountsIn(before), amountsIn(now)];
  return had.length > 0 && has.length > 0 && !had.some((amount) => has.includes(amount));
}

/** Quantities, cents and minutes ago. */
const smallNumbers = (): string[] => Array.from({ length: 100 }, (_, number) => [`${number}`, `0${number}`]).flat();

/**
 * A row's key only told it from the rows that were there. Where the sum has changed and so has something else in the row,
 * it is another record of the same party. Where only the sum has, it is the same one at another price.
 */
export function isOtherPayment({ recorded, label }: Search, candidate: Candidate): boolean {
  if (!recorded.context?.rowKey || !namesOtherAmount(label, candidate.label)) return false;
  const words = [...candidate.row.pieces.flatMap(({ text }) => wordsOf(text)), ...numbersOf(label), ...smallNumbers()];
  const accounted = new Set(words.map(hash));
  return listOf(recorded.context.rowWords).some((word) => !accounted.has(word));
}
