import type { ElementFacts } from './ai.js';
import type { Fingerprint } from './fingerprint.js';

/** An element that was considered and not chosen. */
export interface Rival {
  /** A few words that identify it to a person. */
  label: string;
  confidence: number;
  whyNot: string;
}

export interface Match {
  /** `found`: the element is as it was recorded. `healed`: it has changed, and was recognised. */
  status: 'found' | 'healed';
  tier: number;
  confidence: number;
  evidence: string[];
}

export interface Refusal {
  status: 'ambiguous' | 'missing';
  candidates: Rival[];
  /** The element that would be the target but for its text, for a person to review. */
  offer?: Omit<Match, 'status'> & { fingerprint: Fingerprint };
  /** Only where it was asked for: what a model may choose from. */
  shortlist?: ElementFacts[];
}
