import type { Candidate } from '../candidate.js';
import type { Search } from '../search.js';
import type { SignalName } from '../weights.js';

/** How strongly each signal fired, from 0 to 1. One with nothing to compare is left out. */
export type Readings = Partial<Record<SignalName, number | boolean>>;

export interface Comparison extends Search {
  /** From 0 to 1: how few of the candidates have this word in their markup. */
  rarity: (word: string) => number;
  inPlace: Element | undefined;
  /** Whether the heading that the target stood under is nowhere on show. */
  isSectionGone: () => boolean;
  /** The one candidate with the recorded tag and kind and no name, if there is just one. */
  onlyUnnamed: Candidate | undefined;
  /** The same, with a name or without. */
  onlyOfTag: Candidate | undefined;
}

export type Signal = (comparison: Comparison, candidate: Candidate) => Readings;
