import { hash, listOf, wordsOf } from '../../sdk/fingerprint/words.js';
import { variedTarget, type Variation } from '../../sdk/flow/vary.js';
import type { Target } from '../../sdk/model/target.js';

/** Lets a new element vary by each of these that it, or its row, shows. */
export function withVariations(target: Target, variations: readonly Variation[]): Target {
  const rowWords = listOf(target.fingerprint?.context?.rowWords);
  return variations.reduce((so, variation) => {
    const { text, template } = variation;
    const varied = text.trim() ? variedTarget(so, variation, true) : so;
    const isInRow = wordsOf(text).length > 0 && wordsOf(text).every((word) => rowWords.includes(hash(word)));
    return varied === so && isInRow ? { ...so, replace: { ...so.replace, [text]: template } } : varied;
  }, target);
}
