import type { Candidate } from '../candidate.js';
import type { Strengths } from '../evidence.js';
import type { Rewording } from '../rewording.js';
import type { Search } from '../search.js';

/** One candidate for one fingerprint, with all that the signals found. */
export interface Case extends Search {
  candidate: Candidate;
  signals: Strengths;
  /** How its text differs, unless the difference is known to be harmless. */
  rewording: () => Rewording | undefined;
}

/**
 * What could still make a refused candidate the element. `outcome`: the step's outcome, a person or a model. `person`: an
 * approval alone. `identity`: nothing by itself, but it does not count against a candidate that one of those vouches for.
 */
export type Remedy = 'outcome' | 'person' | 'identity';

/** A reason why a candidate is not the element, however much else agrees. No rule depends on another. */
export interface Rule {
  refuses: (one: Case) => unknown;
  /** Completes "It was not chosen because…". */
  reason: string | ((one: Case) => string);
  remedy?: Remedy;
  /** It holds only for a model's candidates, whose text does not speak for them. */
  onlyForModel?: true;
}
