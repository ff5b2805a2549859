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
