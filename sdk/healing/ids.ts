// Ids in a text, such as 8f3a91c2, which an app makes anew in each run.
import { CODE, fitsId, isId } from '../model/generated-text.js';

const lettersOf = (word: string): string => word.replace(/\d+/g, '#');

/** Stricter than `isId`, since "Plan1" and "Free2" are words on a control. */
const isReference = (word: string): boolean => word.length > 5 && /\d[a-z]+\d|[a-z]\d+[a-z]/i.test(word) && isId(word);

/** By chance, an id may look like a word or a number. Then the other one tells. */
const standsFor = (id: string, word: string): boolean =>
  isReference(id)
    ? word.length === id.length && /\p{Lu}/u.test(word) === /\p{Lu}/u.test(id)
    : fitsId(id, word) && fitsId(id, id) && lettersOf(id) !== lettersOf(word);

/** Both texts without their ids. */
export function withoutIds([before, now]: readonly [string, string]): [string, string] {
  const strip = (text: string, otherText: string): string => {
    const others = otherText.match(CODE) ?? [];
    const isAligned = text.match(CODE)?.length === others.length;
    let at = 0;
    return text.replace(CODE, (word) => {
      const other = (isAligned && others[at++]) || word;
      return isReference(word) || standsFor(word, other) || standsFor(other, word) ? ' ' : word;
    });
  };
  return [strip(before, now), strip(now, before)];
}
