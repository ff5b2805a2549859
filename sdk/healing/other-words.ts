// Whether two texts say the same. What is not known to be harmless is a difference, so any language is safe.
import { surplus } from './figures.js';
import { FILLER, NEUTRAL, phrase, stem } from './vocabulary.js';

const UNSPACED = String.raw`\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff`;
/** Unlike `wordsOf`, whose hashes are stored, it keeps accents and vowel signs, and the sign of "A−" and "C#". */
const WORD = new RegExp(
  String.raw`(?=[\p{L}\p{M}])[${UNSPACED}]|\p{L}(?:(?![${UNSPACED}])[\p{L}\p{M}])*(?:[+#−]+(?![\p{L}\p{N}]))?`,
  'gu',
);

const folded = (word: string): string => word.toUpperCase().toLowerCase().replaceAll('\u0307', '');

function wordsIn(text: string): { all: string; telling: string[] } {
  const words: string[] = phrase(text.replace(/['’]/g, '')).match(WORD) ?? [];
  // The "A" of "Plan A" and of "A to Z" is no article.
  const telling = words.filter(
    (word, at) => (word === 'A' && (words[at + 1] ?? '').length < 3) || !FILLER.has(folded(word)),
  );
  return { all: folded(words.join('')), telling: (telling.length ? telling : words).map((word) => stem(folded(word))) };
}

/** As "Nachricht" and "Nachrichten" after another count. */
function isInflected(a: string, b: string): boolean {
  const length = Math.max(4, Math.min(a.length, b.length) - 1);
  return a === b || (Math.abs(a.length - b.length) <= 2 && a.slice(0, length) === b.slice(0, length));
}

export interface Leeway {
  /** Words may come or go freely, as long as none gives way to another. */
  mayGrow: boolean;
  /** Words that the element went by all along, in the forms that `stem` gives. It may gain them. */
  implied: readonly string[];
}

/** Both texts are `normalised`. */
export function hasOtherWords(before: string, now: string, { mayGrow, implied }: Leeway): boolean {
  const [had, has] = [wordsIn(before), wordsIn(now)];
  if (had.all === has.all) return false;
  if (!had.telling.length || !has.telling.length) return true;
  const [count, countNow] = [before, now].map((text) => text.match(/\p{Nd}+/gu)?.join());
  const same = count && countNow && count !== countNow ? isInflected : undefined;
  const [gained, lost] = [surplus(had.telling, has.telling, same), surplus(has.telling, had.telling, same)];
  if (mayGrow) return !gained && !lost;
  return (
    !gained?.every((word) => NEUTRAL.has(word) || implied.includes(word)) && !lost?.every((word) => NEUTRAL.has(word))
  );
}
