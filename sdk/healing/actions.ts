// What a button does, as far as its first word tells. Only verbs with consequences are known, and only English ones.
import { LABEL_WORDS, meaningOf, NEUTRAL, stem } from './vocabulary.js';

/** A verb can be reworded as another of its line. */
const FAMILIES = `
  save store keep apply add set, add insert invite attach upload import, edit rename customize manage, buy pay order checkout book reserve subscribe,
  buy add, pay donate tip, transfer send, withdraw, deposit, refund, send post publish share reply comment, send invite request email,
  publish release deploy launch, download export save, download install, print, copy duplicate clone, move, merge, archive, restore recover,
  approve accept allow agree, reject decline deny, reject cancel, cancel discard close, delete destroy discard clear, clear reset, deactivate disable suspend,
  revoke delete, block ban, report flag, unsubscribe leave, signout, upgrade`
  .split(',')
  .map((line) => line.trim().split(' '));

/** These only set off whatever the page is about, so any verb can be reworded as one of them. */
const GENERAL =
  /^\P{L}*(submit|place|confirm|complete|finish|done|ok(ay)?|yes|next|continue|proceed|go|get|start|try|let|sign.?up|register|join)\b/iu;
/** "Orders" and "Books" are no verbs. */
const PLURAL = /^\P{L}*\p{L}*[^s\P{L}]s\b/iu;

export interface Action {
  /** The indexes of the families that its verb is in. */
  families: number[];
  /** What it acts on, in the forms that `meaningOf` gives. */
  object: string[];
}

const familiesOf = (word: string): number[] =>
  FAMILIES.flatMap((verbs, index) => (verbs.some((verb) => stem(verb) === word) ? [index] : []));

/** Undefined for a label that does not start with a known verb. */
export function actionOf(label: string): Action | undefined {
  const [verb = '', ...rest] = meaningOf(label);
  const families = rest.length < LABEL_WORDS && !isGeneral(label) && !PLURAL.test(label) ? familiesOf(verb) : [];
  if (!families.length) return undefined;
  return { families, object: rest.filter((word) => /\p{L}/u.test(word) && !NEUTRAL.has(word)) };
}

export const isGeneral = (label: string): boolean => GENERAL.test(label);

/** Whether one of the words, in the forms that `stem` gives, is the deed's verb or one like it. */
export const isNamedBy = ({ families }: Action, words: readonly string[]): boolean =>
  words.some((word) => familiesOf(word).some((family) => families.includes(family)));

const FINAL = 'pay transfer withdraw refund send publish approve reject deactivate block upgrade'.split(' ').map(stem);

/** Whether it spends money, or reaches other people. */
export const isFinal = (action: Action): boolean => isNamedBy(action, FINAL);
