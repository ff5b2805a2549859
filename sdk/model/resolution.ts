import type { ElementFacts } from './ai.js';
import type { Fingerprint } from './fingerprint.js';

/** An element that was considered and not chosen. */
export interface Rival {
  /** A few words that identify it to a person. */
  label: string;
  confidence: number;
  whyNot: string;
}

/**
 * Why the likeliest element is not enough of a match by itself. `unsure` falls short of the threshold. The others have other
 * text: with some of the same words, on a page whose other texts have changed too, or neither.
 */
export type Doubt = 'unsure' | 'similar' | 'translated' | 'other';

export interface Match {
  /** `found`: the element is as it was recorded. `healed`: it has changed, and was recognised. */
  status: 'found' | 'healed';
  tier: number;
  confidence: number;
  evidence: string[];
  /** It counts only if the step's outcome confirms it. */
  tried?: true;
  /** Only its place speaks for it, so the step's outcome has to agree, if it has one that can. */
  byPlace?: true;
}

export interface Refusal {
  status: 'ambiguous' | 'missing';
  candidates: Rival[];
  /** The element that would be the target but for its text, for a person to review. */
  offer?: Omit<Match, 'status'> & { fingerprint: Fingerprint };
  /** Set if there is an element that could be tried. */
  doubt?: Doubt | undefined;
  /** Only where it was asked for: what a model may choose from. */
  shortlist?: ElementFacts[];
}
