import { isStableId } from '../../fingerprint/stability.js';
import { listOf, overlap } from '../../fingerprint/words.js';
import { codeHints, COMPARED_APART, spokenHints, widerHints } from '../code-words.js';
import { areOpposed } from '../meaning.js';
import type { Signal } from './signal.js';

function weightedOverlap(a: readonly string[], b: readonly string[], weight: (word: string) => number): number {
  const sum = (words: readonly string[]): number => words.reduce((total, word) => total + weight(word), 0);
  const shared = sum(a.filter((word) => b.includes(word)));
  return shared && (2 * shared) / (sum(a) + sum(b));
}

export const attributes: Signal = ({ recorded, label, reader, rarity }, { extended: identity, label: labelNow }) => {
  const [before, now] = [recorded.attributes ?? {}, identity.attributes ?? {}];
  const same = (name: string): boolean => !!before[name] && before[name] === now[name];
  const differs = (name: string): boolean => !!before[name] && !!now[name] && before[name] !== now[name];
  const testIdOf = (from: Record<string, string>): string | undefined =>
    reader.testIds.map((name) => from[name]).find(Boolean);
  const [testId, testIdNow] = [testIdOf(before), testIdOf(now)];
  const rest = Object.keys(before).filter((name) => !COMPARED_APART.test(name) && !reader.testIds.includes(name));
  const values = Object.values(now);

  const [hints, hintsNow] = [recorded, identity].map(label && labelNow ? codeHints : widerHints) as [
    string[],
    string[],
  ];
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
    opposedHints:
      !(label && labelNow) && areOpposed([...codeHints(recorded), ...spoken], [...codeHints(identity), ...spokenNow]),
    sameOptions: !!recorded.options && recorded.options === identity.options,
    sameTag: recorded.tag === identity.tag,
    sameRole: !!recorded.role && recorded.role === identity.role,
    otherKind: (recorded.kind === 'region' ? 'plain' : recorded.kind) !== identity.kind,
  };
};
