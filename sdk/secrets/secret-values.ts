import { isRandom, KEYS } from './tokens.js';
import { maskUrls, MASK } from './url-masking.js';

export interface FoundSecret {
  value: string;
  /** A name for its variable. */
  kind: string;
}

const IBAN = /\b[a-z]{2}\d\d(?:[a-z\d]{11,30}|(?: [a-z\d]{4}){2,7}(?: [a-z\d]{1,3})?)\b/gi;
const COMMIT_ID = /^[\da-f]{40}$/;

export function isCardNumber(text: string): boolean {
  const digits = text.replace(/[ -]/g, '');
  if (!/^[2-6]\d{12,18}$/.test(digits)) return false;
  const luhn = Array.from(digits, Number)
    .reverse()
    .reduce((sum, digit, index) => sum + (index % 2 ? ((digit * 2) % 10) + Math.floor(digit / 5) : digit), 0);
  return luhn % 10 === 0;
}

/** The IBAN that the text starts with. A short word after it looks like one more group. */
function leadingIban(text: string): string | undefined {
  const plain = text.replaceAll(' ', '');
  if (plain.length < 15 || !/(\d\D*){10}/.test(plain)) return undefined;
  const digits = (plain.slice(4) + plain.slice(0, 4)).replace(/\D/g, (letter) => String(parseInt(letter, 36)));
  if (BigInt(digits) % 97n === 1n) return text;
  return / [a-z]+$/i.test(text) ? leadingIban(text.replace(/ \w+$/, '')) : undefined;
}

export const kindOfKey = (key: string): string =>
  /^(-----|PuTTY)/.test(key) ? 'privateKey' : key.startsWith('eyJ') ? 'token' : 'apiKey';

/** Keys and the secrets of URLs: what no file or table of test data holds by chance. */
export function credentialsIn(text: string): FoundSecret[] {
  const found: FoundSecret[] = [];
  const rest = text.replace(KEYS, (value) => (found.push({ value, kind: kindOfKey(value) }), MASK));
  maskUrls(rest, (value) => (found.push({ value, kind: 'secretUrl' }), MASK));
  return found;
}

/** What is known as a secret by its value alone, in text that somebody typed. */
export function secretsIn(text: string): FoundSecret[] {
  const ibans = (text.match(IBAN) ?? []).flatMap((match) => leadingIban(match) ?? []);
  // In a URL, a random part is as often a document's id.
  const words = text.split(/[^\w+/=.~:?-]+/).filter((word) => !/^\/\w+\/|:\/\/|\.[a-z]+\//.test(word));
  return [
    ...credentialsIn(text),
    ...ibans.map((value) => ({ value, kind: 'iban' })),
    ...words.filter((word) => isRandom(word) && !COMMIT_ID.test(word)).map((value) => ({ value, kind: 'apiKey' })),
  ];
}

/** A name for the secret that typed text is or holds, or undefined for ordinary text. */
export const secretKindOf = (text: string): string | undefined =>
  isCardNumber(text) ? 'cardNumber' : secretsIn(text)[0]?.kind;
