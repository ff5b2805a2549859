import { isStableId } from '../../fingerprint/stability.js';
import { codeWordsOf, listOf, overlap } from '../../fingerprint/words.js';
import type { Identity } from '../../model/fingerprint.js';
import { spelledOut, stem } from '../vocabulary.js';
import type { Signal } from './signal.js';
import { textsOf } from './text.js';

const COMPARED_APART = /^(id|name|type|href|aria-label|title|placeholder|alt|data-placeholder|label)$/;
const GENERIC = new Set(
  'btn button link item icon input field form control text nav wrapper container www com html js fa svg png'.split(' '),
);

const telling = (codes: readonly string[]): string[] => [
  ...new Set(
    codes
      .flatMap(codeWordsOf)
      .filter((word) => !GENERIC.has(word))
      .map(stem),
  ),
];

/** The words that developers chose for an element. They often outlive the class or attribute that held them. */
export function codeHints({ attributes = {}, classes = '', icon = '' }: Identity): string[] {
  const values = Object.entries(attributes).filter(([name]) => /^(id|name)$/.test(name) || !COMPARED_APART.test(name));
  return telling([
    classes,
    icon,
    ...values.map(([name, value]) => (name === 'src' ? value.replace(/.*\//, '') : value)),
  ]);
}

export const spokenHints = (identity: Identity): string[] => telling(textsOf(identity).map(spelledOut)).slice(0, 12);

function weightedOverlap(a: readonly string[], b: readonly string[], weight: (word: string) => number): number {
  const sum = (words: readonly string[]): number => words.reduce((total, word) => total + weight(word), 0);
  const shared = sum(a.filter((word) => b.includes(word)));
  return shared && (2 * shared) / (sum(a) + sum(b));
}

export const attributes: Signal = ({ recorded, reader, rarity }, { identity }) => {
  const [before, now] = [recorded.attributes ?? {}, identity.attributes ?? {}];
  const same = (name: string): boolean => !!before[name] && before[name] === now[name];
  const differs = (name: string): boolean => !!before[name] && !!now[name] && before[name] !== now[name];
  const testIdOf = (from: Record<string, string>): string | undefined =>
    reader.testIds.map((name) => from[name]).find(Boolean);
  const [testId, testIdNow] = [testIdOf(before), testIdOf(now)];
  const rest = Object.keys(before).filter((name) => !COMPARED_APART.test(name) && !reader.testIds.includes(name));
  const values = Object.values(now);

  const [hints, hintsNow] = [codeHints(recorded), codeHints(identity)];
  const [spoken, spokenNow] = [spokenHints(recorded), spokenHints(identity)];
  const rarest = (words: string[]): number => Math.max(0, ...words.map(rarity));
  const crossed = [
    ...hints.filter((word) => spokenNow.includes(word) && !spoken.includes(word)),
    ...spoken.filter((word) => hintsNow.includes(word) && !spokenNow.includes(word) && !hints.includes(word)),
  ];

  return {
    sameTestId: !!testId && testId === testIdNow,
    otherTestId: !!testId && !!testIdNow && testId !== testIdNow,
    sameId: same('id') && (isStableId(before.id ?? '') ? 1 : 0.4),
    otherId: differs('id') && isStableId(before.id ?? '') && isStableId(now.id ?? ''),
    sameFieldName: same('name'),
    // Only a form's field needs its name to work.
    otherFieldName: differs('name') && (recorded.kind === 'frame' ? 0.4 : 1),
    sameType: same('type') && before.type !== 'button' && before.type !== 'text',
    otherType:
      differs('type') &&
      recorded.kind !== 'press' &&
      ![before.type, now.type].every((type) => type === 'text' || type === 'search'),
    sameAttributes: rest.length && rest.filter((name) => values.includes(before[name] ?? '')).length / rest.length,
    otherAttributes: rest.length && rest.filter(differs).length / rest.length,
    sameClasses: overlap(listOf(recorded.classes), listOf(identity.classes)),
    sameHints: weightedOverlap(hints, hintsNow, rarity),
    rareHint: rarest(hints.filter((word) => hintsNow.includes(word))),
    hintInText: rarest(crossed),
    // A class that repeats the old text, as `save-button` does, was chosen for this control alone.
    keepsTellingClass: hints.some((word) => spoken.includes(word) && hintsNow.includes(word) && rarity(word) > 0.5),
    sameTag: recorded.tag === identity.tag,
    sameRole: !!recorded.role && recorded.role === identity.role,
    otherRole: !!recorded.role && !!identity.role && recorded.role !== identity.role && recorded.kind === identity.kind,
    otherKind: (recorded.kind === 'region' ? 'plain' : recorded.kind) !== identity.kind,
    otherLevel: !!recorded.part !== !!identity.part,
  };
};
