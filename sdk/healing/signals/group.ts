import { GROUP_REACH, markupOf, readGroup, sortOf, storedMembers, type Member } from '../../fingerprint/group.js';
import { align } from '../alignment.js';
import { isUnnamed } from '../search.js';
import type { Signal } from './signal.js';

/** Today's group is read further out, so that a member which has moved up does not look lost. */
const MARGIN = 2;

export const group: Signal = (comparison, candidate) => {
  const { recorded, reader } = comparison;
  if (!recorded.group || (recorded.looks?.box && !candidate.isOnShow)) return {};
  const sides = { before: storedMembers(recorded.group.before), after: storedMembers(recorded.group.after) };
  const isText = recorded.kind === 'plain' && !!recorded.text;
  const target: Member = {
    sort: isText ? 'w' : sortOf(recorded.kind),
    markup: markupOf(recorded),
    label: [],
    code: [],
  };
  const now = readGroup(candidate.element, reader, GROUP_REACH + MARGIN);
  if (candidate.identity.kind === 'plain' && candidate.identity.text && !now.holds) now.own.sort = 'w';
  const { support, lead, isRestyled } = align(sides, target, now, GROUP_REACH);

  const [mean, least] = [(support[0] + support[1]) / 2, Math.min(...support)];
  const { kind, text } = candidate.identity;
  // What is left of a control, such as its empty cell or the drawing of a tick, stands in its place too.
  const isOneThing = kind !== 'plain' || (recorded.kind !== 'toggle' && (text ? now.holds <= 1 : now.holds === 1));
  const isSingledOut = lead >= 0.35 && isOneThing;
  const lacksName = isUnnamed(comparison) || !candidate.label;
  // Amid unchanged neighbours, another control in its place has replaced it.
  const isEliminated = lacksName && isRestyled;
  return {
    sameGroup: isOneThing && mean,
    otherGroup:
      mean < 0.15 &&
      sides.before.length + sides.after.length > 1 &&
      (recorded.kind === 'plain' || !!recorded.attributes?.href),
    sameRank: isSingledOut && !isEliminated && mean,
    knownByRank: isSingledOut && isEliminated && Math.min(1, mean + least / 2),
    otherRank: lead < -0.5 && Math.min(1, -lead / 3) * Math.max(...support),
    leftOut: lacksName && lead < 0.35 && mean,
    restyled: isRestyled,
  };
};
