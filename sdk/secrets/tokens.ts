// What keys and tokens look like. The kept lists, such as gitleaks', have hundreds of rules and would not fit heal-sdk.js.

const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]*PRIVATE KEY[A-Z ]*-----[^]*?(?:-----END [A-Z\d ]*-----|$)|PuTTY-User-Key-File-[^]*/;
const JWT = /eyJ[\w-]{8,}\.[\w-]*\.[\w.-]*/;
/** The rest must hold a long run with a digit or a capital, which `sk-fading-circle` and `npm_config_cache` lack. */
const PREFIXED_KEY =
  /(?:[sr]k_(?:live|test)_|A[KS]IA(?=[A-Z\d]{16}\b)|(?:sk-|gh[opsur]_|github_pat_|glpat-|xox[a-z]-|whsec_|npm_|hf_|shp[a-z]{2}_|SG\.|ya29\.|AIza)(?=[\w-]{0,40}[A-Za-z\d]{12})(?=[\w-]{0,40}[A-Z\d]))[\w-]{8,}(?:\.[\w-]{16,})*/;

/** Secrets that are unmistakable in any text. */
export const KEYS = new RegExp(`${PRIVATE_KEY.source}|(?<![\\w-])(?:${JWT.source}|${PREFIXED_KEY.source})`, 'g');

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/gi;

/**
 * Whether a word is long and random, as a token is. Order numbers, UUIDs and database ids are shorter, or of one case.
 * Names such as `getUserAccountSettings` change between capitals, small letters and digits less often, and have more vowels.
 */
export function isRandom(word: string): boolean {
  const text = (word.replace(UUID, '').match(/[A-Za-z\d]{8,}/g) ?? []).join('');
  const isMixed = /[a-z]/.test(text) && /[A-Z]/.test(text);
  if (text.length < (isMixed ? 20 : 32) || !/^[\w+/=.~:|-]+$/.test(word)) return false;
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const hasFewVowels = count(/[aeiou]/gi) < 0.28 * count(/[a-z]/gi);
  return text.length / count(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) < (hasFewVowels || !isMixed ? 4.5 : 3);
}
