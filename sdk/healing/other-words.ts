// Whether two texts say the same. What is not known to be harmless is a difference, so any language is safe.
import { surplus } from './figures.js';
import { FILLER } from './lexicon.js';
import { areAkin, isNeutral, phrase, stem } from './meaning.js';
import { tokensOf } from './tokens.js';

const folded = (word: string): string => word.toUpperCase().toLowerCase().replaceAll('\u0307', '');

function wordsIn(text: string): { all: string; telling: string[] } {
  const words = tokensOf(phrase(text)).filter((word) => !/\p{Nd}/u.test(word));
  // The "A" of "Plan A" and of "A to Z" is no article.
  const telling = words.filter(
    (word, at) => (word === 'A' && (words[at + 1] ?? '').length < 3) || !FILLER.has(folded(word)),
  );
  return { all: folded(words.join('')), telling: (telling.length ? telling : words).map((word) => stem(folded(word))) };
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
  const same = count && countNow && count !== countNow ? areAkin : undefined;
  const [gained, lost] = [surplus(had.telling, has.telling, same), surplus(has.telling, had.telling, same)];
  if (mayGrow) return !gained && !lost;
  return !gained?.every((word) => isNeutral(word) || implied.includes(word)) && !lost?.every(isNeutral);
}
