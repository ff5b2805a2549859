import { isFieldKind } from '../../fingerprint/kind.js';
import { wordsOf } from '../../fingerprint/words.js';
import type { Identity } from '../../model/fingerprint.js';
import { areAkin, meaningOf } from '../meaning.js';
import type { Signal } from './signal.js';

const TEXT_ATTRIBUTES = ['aria-label', 'title', 'placeholder', 'alt', 'data-placeholder', 'label'];

export function textsOf({ name, text, attributes = {} }: Identity): string[] {
  return [...new Set([name, text, ...TEXT_ATTRIBUTES.map((key) => attributes[key])].flatMap((one) => one || []))];
}

const keyOf = (text: string): string => wordsOf(text).join('');

/** The shares of each text's words that the other has. */
function shares(before: string, now: string): [number, number] {
  const letters = (text: string): readonly string[] => {
    const words = meaningOf(text);
    return words.some((word) => !/\d/.test(word)) ? words.filter((word) => !/\d/.test(word)) : words;
  };
  const share = (a: readonly string[], b: readonly string[]): number =>
    a.length && a.filter((word) => b.some((other) => areAkin(word, other))).length / a.length;
  const [a, b] = [letters(before), letters(now)];
  return [share(a, b), share(b, a)];
}

export function textSimilarity(before = '', now = ''): number {
  if (!before || !now) return 0;
  if (keyOf(before) === keyOf(now)) return 1;
  const [kept, old] = shares(before, now);
  return kept && (2 * kept * old) / (kept + old);
}

export const visibleText: Signal = ({ recorded, label }, candidate) => {
  const [before, now] = [textsOf(recorded), textsOf(candidate.identity)];
  if (now.length && isFieldKind(recorded.kind) && candidate.shownLabel) now.push(candidate.shownLabel);
  if (!before.length) return { textGained: now.length > 0 };
  if (!now.length) return { textLost: true };

  const pairs = before.flatMap((a) => now.map((b) => [a, b] as const));
  const same = (a = '', b = ''): boolean =>
    !!a &&
    (keyOf(a) === keyOf(b) || (/\p{L}/u.test(a) && keyOf(a.replace(/\d+/g, '0')) === keyOf(b.replace(/\d+/g, '0'))));
  const ownText = same(recorded.text, candidate.identity.text);
  // Many "See more" links differ in the name that they give to a screen reader.
  const namesClash =
    !recorded.part &&
    !!recorded.name &&
    recorded.name !== recorded.text &&
    candidate.identity.name !== candidate.identity.text &&
    !same(recorded.name, candidate.identity.name);
  if (ownText && namesClash) return { sameOtherText: 0.7, sameText: true };
  if (same(label, candidate.label) || ownText) {
    // A link has its URL to back its text up. For anything else, it counts that the text was unique.
    const wasUnique = !recorded.namesakes && !recorded.attributes?.href && recorded.kind === candidate.identity.kind;
    return { sameVisibleText: true, sameText: ownText, uniqueText: wasUnique };
  }
  if (pairs.some(([a, b]) => same(a, b))) return { sameOtherText: true };

  const similarity = Math.max(...pairs.map(([a, b]) => textSimilarity(a, b)));
  const contained = pairs.map(([a, b]) => shares(a, b));
  return {
    similarText: similarity,
    sameMeaning: similarity === 1,
    textExtended: contained.some(([kept]) => kept === 1),
    textShortened: contained.some(([, old]) => old === 1),
    otherText: similarity === 0 && (recorded.kind !== 'choice' || !!recorded.name),
    wordsReplaced: similarity > 0 && contained.every((both) => !both.includes(1)),
  };
};
