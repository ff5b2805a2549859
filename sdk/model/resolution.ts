import type { ElementFacts } from './ai.js';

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
  /** A change that is no reason to doubt the element, but that a person should hear of. */
  note?: string;
}

export interface Refusal {
  status: 'ambiguous' | 'missing';
  candidates: Rival[];
  /** Only where it was asked for: what a model may choose from. */
  shortlist?: ElementFacts[];
}
