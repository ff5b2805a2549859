import { GROUP_REACH, markupOf, readGroup, sortOf, storedMembers, type Member } from '../../fingerprint/group.js';
import { listOf, overlap } from '../../fingerprint/words.js';
import { align } from '../alignment.js';
import { isUnnamed } from '../search.js';
import type { Signal } from './signal.js';

/** Today's group is read further out, so that a member which has moved up does not look lost. */
const MARGIN = 2;

/** A fingerprint from before groups has the words on either side of it, and those of its ancestors' markup. */
const groupFromWords: Signal = (comparison, candidate) => {
  const { context: before = {}, classes, icon, kind, namesakes } = comparison.recorded;
  const { context: now, identity } = candidate;
  if (identity.kind !== kind || kind === 'plain') return {};
  const shared = (key: 'before' | 'after' | 'ancestors'): number => overlap(listOf(before[key]), listOf(now[key]));
  const restyled = shared('ancestors') < 1 && (classes !== identity.classes || icon !== identity.icon);
  const sides = (shared('before') + shared('after')) / 2;
  // Words do not tell apart the controls that stand between them.
  const rank = candidate.element === comparison.inPlace ? Math.max(sides, 0.5) : namesakes ? 0 : sides;
  const isEliminated = restyled && (isUnnamed(comparison) || !candidate.label);
  return { sameGroup: sides, sameRank: !isEliminated && rank, knownByRank: isEliminated && rank / 2, restyled };
};

export const group: Signal = (comparison, candidate) => {
  const { recorded, reader } = comparison;
  if (recorded.looks?.box && !candidate.isOnShow) return {};
  if (!recorded.group) return recorded.looks?.neighbourhood ? groupFromWords(comparison, candidate) : {};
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
