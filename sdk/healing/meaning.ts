// What a text says, as far as the lexicon can tell.
import { memoised } from '../fingerprint/words.js';
import { DESTRUCTIVE, FILLER, NEUTRAL, OPPOSITES, OTHER_ACTION, SYMBOLS, SYNONYMS } from './lexicon.js';
import { tokensOf } from './tokens.js';

/** A text with more words than this is a sentence, and no label. */
export const LABEL_WORDS = 8;

/** The word that a lone symbol stands for, else the text itself. */
export const spelledOut = (text: string): string => SYMBOLS.get(text) ?? text;

const canonical = (word: string): string => SYNONYMS.get(word) ?? word;

export function stem(word: string): string {
  return (
    SYNONYMS.get(word) ??
    (word.length > 3
      ? word
          .replace(/(?<=...)our/, 'or')
          .replace(/ies$/, 'y')
          .replace(/([^s])s$/, '$1')
      : word)
  );
}

/** One word with two endings, in any language: "Nachricht" and "Nachrichten". */
export function areAkin(a: string, b: string): boolean {
  const length = Math.max(4, Math.min(a.length, b.length) - 1);
  return a === b || (Math.abs(a.length - b.length) <= 2 && a.slice(0, length) === b.slice(0, length));
}

const NEUTRAL_STEMS = new Set(NEUTRAL.map(stem));

export const isNeutral = (word: string): boolean => NEUTRAL_STEMS.has(word);

/** The text with each phrase that the lexicon knows as one word. */
export const phrase = (text: string): string =>
  spelledOut(text)
    // Without spaces, these would fall apart into single characters.
    .replace(/削除|删除|刪除|삭제/g, ' delete ')
    .replace(/キャンセル|取消|취소/g, ' cancel ')
    .replace(/\b(e)-(?=\p{L})/giu, '$1')
    .replace(
      /\b(?:sign|log)[ -]?(in|on|out|off|up)\b/gi,
      (_, end: string) => `sign${{ on: 'in', off: 'out' }[end.toLowerCase()] ?? end}`,
    );

/** Lower-case words without accents. A text of symbols alone is one word. */
export const phrased = memoised((text): readonly string[] => {
  const plain = phrase(text)
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '');
  const words = tokensOf(plain.normalize().toLowerCase());
  return words.length || !text.trim() ? words : [text.trim()];
});

/** The words that carry a label's meaning, each in one form for all its synonyms. */
export const meaningOf = memoised((text): readonly string[] => {
  const words = phrased(text);
  const telling = words.filter((word) => !FILLER.has(word));
  return (telling.length ? telling : words).map(stem);
});

const sideOf = (line: string[][], word: string): number => line.findIndex((side) => side.includes(word));

const negates = (a: string, b: string): boolean =>
  b.length > 2 && ['un', 'dis', 'de', 'in', 'non'].some((prefix) => a === prefix + b);

const onlyIn = (these: readonly string[], those: readonly string[]): string[] =>
  these.map(canonical).filter((word) => !those.map(canonical).includes(word));

/** Whether a word has given way to its opposite. */
export function areOpposed(had: readonly string[], has: readonly string[]): boolean {
  const [gone, come] = [onlyIn(had, has), onlyIn(has, had)];
  return OPPOSITES.some((line) => {
    const sides = (words: string[]): number[] => words.map((word) => sideOf(line, word)).filter((side) => side >= 0);
    return sides(gone).some((side) => sides(come).some((other) => other !== side));
  });
}

/**
 * Whether the second text asks for the reverse of the first, or for something destructive that it did not.
 * `hints` are the words in the recorded markup, which may have said it all along.
 */
export function contradicts(before: string, now: string, hints: readonly string[]): boolean {
  const [had, has] = [phrased(before), phrased(now)];
  // In a sentence, a verb no longer says what the element does.
  if (had.length > LABEL_WORDS || has.length > LABEL_WORDS) return false;
  if (had.some((a) => !has.includes(a) && has.some((b) => !had.includes(b) && (negates(a, b) || negates(b, a)))))
    return true;

  const [gone, come] = [onlyIn(had, has), onlyIn(has, had)];
  const wasWayOut = gone.some((word) => DESTRUCTIVE.has(word) || word === 'close');
  if (!wasWayOut && come.some((word) => DESTRUCTIVE.has(word) && !hints.includes(word))) return true;
  return areOpposed(had, has);
}

/** Whether the text grew into another action ("Save all", "Sign in with…") or into a state ("Following"). */
export function outgrows(before: string, now: string): boolean {
  const [had, has] = [phrased(before), phrased(now)];
  const [verb = '', first = ''] = [had[0], has[0]];
  if (had.length === 1 && has.length === 1)
    return first.startsWith(verb) && /^(e?d|ing)$/.test(first.slice(verb.length));
  const added = had.every((word, index) => word === has[index]) ? (has[had.length] ?? '') : '';
  const isVerb = OPPOSITES.some((line) => sideOf(line, canonical(verb)) >= 0);
  return OTHER_ACTION.has(added) && (added !== 'and' || isVerb);
}
