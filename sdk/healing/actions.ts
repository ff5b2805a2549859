// What a button does, as far as its first word tells. Only verbs with consequences are known, and only English ones.
import { FINAL_VERBS, GENERAL_VERBS, VERBS } from './lexicon.js';
import { isNeutral, LABEL_WORDS, meaningOf, phrased, stem } from './meaning.js';

/** "Orders" and "Books" are no verbs. */
const PLURAL = /^\P{L}*\p{L}*[^s\P{L}]s\b/iu;

export interface Action {
  /** The indexes of the families that its verb is in. */
  families: number[];
  /** What it acts on, in the forms that `meaningOf` gives. */
  object: string[];
}

const familiesOf = (word: string): number[] =>
  VERBS.flatMap((verbs, index) => (verbs.some((verb) => stem(verb) === word) ? [index] : []));

/** Undefined for a label that does not start with a known verb. */
export function actionOf(label: string): Action | undefined {
  const [verb = '', ...rest] = meaningOf(label);
  const families = rest.length < LABEL_WORDS && !isGeneral(label) && !PLURAL.test(label) ? familiesOf(verb) : [];
  if (!families.length) return undefined;
  return { families, object: rest.filter((word) => /\p{L}/u.test(word) && !isNeutral(word)) };
}

export const isGeneral = (label: string): boolean =>
  GENERAL_VERBS.has(phrased(label).find((word) => /\p{L}/u.test(word)) ?? '');

/** Whether one of the words, in the forms that `stem` gives, is the deed's verb or one like it. */
export const isNamedBy = ({ families }: Action, words: readonly string[]): boolean =>
  words.some((word) => familiesOf(word).some((family) => families.includes(family)));

/** Whether it spends money, or reaches other people. */
export const isFinal = (action: Action): boolean => isNamedBy(action, FINAL_VERBS.map(stem));
