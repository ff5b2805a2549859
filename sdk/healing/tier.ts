import { reachesFromRow } from '../fingerprint/selectors.js';
import type { Selector } from '../model/fingerprint.js';
import { countsSiblings, matchesOf } from './by-selector.js';
import { hasIdentity, sumOf } from './evidence.js';
import { areInterchangeable, type Verdict } from './judge.js';
import type { Search } from './search.js';

const FIRST_SIGNAL_TIER = 2;
/** A lead in log-odds that singles a candidate out. */
const CLEAR_LEAD = 1;

/** The lowest tier that singles the winner out. */
export function tierOf(search: Search, winner: Verdict, all: readonly Verdict[]): number {
  const { recorded } = search;
  const rivals = all.filter(({ candidate }) => !areInterchangeable(candidate, winner.candidate));
  const isNamed = ({ candidate: { identity } }: Verdict): boolean =>
    identity.role === recorded.role && identity.name === recorded.name;
  const singlesOut = (selector: Selector): boolean => {
    if (selector.kind === 'role') return isNamed(winner) && !rivals.some(isNamed);
    if (selector.kind === 'xpath')
      return !countsSiblings(selector) && reachesFromRow(selector, winner.candidate.element);
    const matches = countsSiblings(selector) ? [] : matchesOf(selector, search);
    return matches.length === 1 && matches[0] === winner.candidate.element;
  };
  const rank = recorded.selectors.findIndex(singlesOut);
  if (rank >= 0) return Math.min(rank, 1);

  const upTo = ({ byTier }: Verdict, last: number): number =>
    byTier.slice(0, last + 1).reduce((sum, signals) => sum + sumOf(signals), 0);
  const deciding = winner.byTier.findIndex(
    (_, last) =>
      winner.byTier.slice(0, last + 1).some(hasIdentity) &&
      rivals.every((rival) => upTo(winner, last) - upTo(rival, last) >= CLEAR_LEAD),
  );
  return FIRST_SIGNAL_TIER + (deciding < 0 ? 1 : deciding);
}
