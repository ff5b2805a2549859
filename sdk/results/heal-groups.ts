import { isAiPick } from '../model/ai.js';
import type { Fingerprint } from '../model/fingerprint.js';
import { healSentence } from '../model/heal-messages.js';
import type { Heal } from '../model/run.js';

const identityOf = ({ tag, role, name, text, selectors, context, navigation }: Fingerprint): unknown[] => [
  [tag, role, name, text, selectors[0]?.value],
  [context?.row, context?.section, navigation?.page],
];

/** The same for heals that one change of the app has caused: from the same element to the same element, found in the same way. */
const changeKey = (heal: Heal): string =>
  JSON.stringify([
    identityOf(heal.before),
    identityOf(heal.after),
    healSentence({ ...heal, targetName: '' }),
    !!heal.reworded,
    isAiPick(heal),
  ]);

/** `apart` gives what else must be the same within a group. */
export function groupByChange<T extends { heal: Heal }>(
  proposals: readonly T[],
  apart?: (one: T) => unknown,
): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const one of proposals) {
    const key = changeKey(one.heal) + JSON.stringify(apart?.(one));
    if (!groups.get(key)?.push(one)) groups.set(key, [one]);
  }
  return [...groups.values()];
}
