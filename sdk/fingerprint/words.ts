import { fnv1a } from '../util/fnv1a.js';
const MEMO_LIMIT = 20_000;

/** Pages repeat their classes and labels thousands of times. */
export function memoised<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size >= MEMO_LIMIT) known.clear();
      known.set(text, (value = compute(text)));
    }
    return value;
  };
}

// Chinese, Japanese and Thai have no spaces, so each character counts as a word.
const WORD =
  /\d+|[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]|[^\P{L}\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]+(?:[+#]+(?!\S))?/gu;

/** Lower-case words and numbers, without accents. A text of symbols alone, such as "×", is one word. */
export const wordsOf = memoised((text): readonly string[] => {
  const plain = text.normalize('NFKD').replace(/[\u0300-\u036f'’]/g, '');
  return plain.normalize().toLowerCase().match(WORD) ?? (text.trim() ? [text.trim()] : []);
});

/** The words in a class, id or URL, which also break at capitals. */
export const codeWordsOf = memoised((code): readonly string[] =>
  wordsOf(code.replace(/([a-z])([A-Z])/g, '$1 $2')).filter((word) => /\p{L}{2}/u.test(word)),
);

export const numbersOf = (text: string): string[] => text.match(/\d+/g) ?? [];

export const withoutNumbers = (text: string): string => text.replace(/\d+([.,:]\d+)*/g, '#');

/** Five characters of FNV-1a: enough to recognise a word again, and no use for reading a page's data. */
export const hash = memoised((text): string => (fnv1a(text) % 36 ** 5).toString(36).padStart(5, '0'));

/** Word by word and in order, so that a variable can later replace some of them. */
export function hashedText(text: string): string {
  const words = wordsOf(text);
  return (words.length > 12 ? [...words.slice(0, 11), words.slice(11).join(' ')] : words).map(hash).join(' ');
}

export const hashedSet = (words: readonly string[], limit: number): string =>
  [...new Set(words)].slice(0, limit).map(hash).join(' ');

export const listOf = (spaced: string | undefined): string[] => (spaced ? spaced.split(' ') : []);

/** The share of two lists' items that both have (Dice's coefficient). */
export function overlap(a: readonly string[], b: readonly string[]): number {
  const [left, right] = [new Set(a), new Set(b)];
  let shared = 0;
  for (const item of left) if (right.has(item)) shared++;
  return shared && (2 * shared) / (left.size + right.size);
}

export const hashedContent = (text = ''): string => hashedSet(wordsOf(text), 12);
