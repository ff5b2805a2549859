// Lines the recorded neighbours up with a candidate's, as a person compares an old toolbar with a new one.
import type { Group, Member } from '../fingerprint/group.js';
import { overlap } from '../fingerprint/words.js';

type Sides = Pick<Group, 'before' | 'after'>;

export interface Alignment {
  /** From 0 to 1 for each side: how near the nearest neighbour is that was recognised, and how surely. */
  support: [number, number];
  /** How much better the group lines up with the candidate as the target than in any other way. */
  lead: number;
  /** Whether a recognised neighbour has other markup than it had. */
  isRestyled: boolean;
}

/** What a pair that is recognised by its words counts for, against 1 for a pair that is only of one sort. */
const RECOGNISED = 3;
/** What a neighbour's word is worth for each member that stands between. */
const DECAY = 0.75;
/** Any popup and any page has an edge, so it says less than a neighbour does. */
const EDGE = 0.5;

function likeness(then: Member, now: Member): number {
  const share = (words: string[], among: string[]): number =>
    words.length && words.filter((word) => among.includes(word)).length / words.length;
  const byCode = Math.max(share(then.code, [...now.code, ...now.label]), share(then.label, now.code));
  return Math.max(overlap(then.label, now.label), byCode && 0.4 + 0.4 * byCode);
}

function pairScore(then: Member, now: Member): number {
  const bySort = then.sort === now.sort ? 1 : [then.sort, now.sort].includes('w') ? -1 : 0.6;
  // Two texts with no word in common are as likely to be two things as one.
  const isReworded = then.label.length > 0 && now.label.length > 0;
  const alike = likeness(then, now);
  return alike ? Math.max(bySort, 0) + RECOGNISED * alike : bySort * (isReworded ? 0.5 : 1);
}

interface Pairing {
  score: number;
  pairs: [number, number][];
}

/** The best pairing that keeps the order. Of equal ones, that with the earliest pairs. */
function pair(then: readonly Member[], now: readonly Member[], score: typeof pairScore): Pairing {
  const none: Pairing = { score: 0, pairs: [] };
  let below = now.map(() => none);
  for (const [row, member] of [...then.entries()].reverse()) {
    const best = now.map(() => none);
    for (const [column, other] of [...now.entries()].reverse()) {
      const rest = below[column + 1] ?? none;
      const paired: Pairing = { score: score(member, other) + rest.score, pairs: [[row, column], ...rest.pairs] };
      best[column] = [below[column] ?? none, best[column + 1] ?? none].reduce(
        (a, b) => (b.score > a.score ? b : a),
        paired,
      );
    }
    below = best;
  }
  return below[0] ?? none;
}

/** `reach` is how many were remembered at most. `target` has no words, so that its own say nothing here. */
export function align(recorded: Sides, target: Member, now: Group, reach: number): Alignment {
  let isRestyled = false;
  let total = 1;
  const [before = 0, after = 0] = (['before', 'after'] as const).map((side) => {
    const { score, pairs } = pair(recorded[side], now[side], pairScore);
    total += score;
    const supports = pairs.map(([row, column]) => {
      const [then, today] = [recorded[side][row], now[side][column]] as [Member, Member];
      const alike = likeness(then, today);
      isRestyled ||= alike >= 0.5 && then.markup !== today.markup && then.markup !== target.markup;
      return alike * DECAY ** Math.max(row, column);
    });
    const { length } = recorded[side];
    return Math.max(0, ...supports, length < reach && length === now[side].length ? EDGE * DECAY ** length : 0);
  });

  const inOrder = (group: Sides, middle: Member): Member[] => [...group.before.toReversed(), middle, ...group.after];
  const otherwise = pair(inOrder(recorded, target), inOrder(now, now.own), (then, today) =>
    then === target && today === now.own ? -Infinity : pairScore(then, today),
  );
  return { support: [before, after], lead: total - otherwise.score, isRestyled };
}
