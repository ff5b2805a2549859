import type { Fingerprint } from '../model/fingerprint.js';
import type { Match, Refusal } from '../model/resolution.js';

export type Resolution = (Match & { element: Element }) | Refusal;

export interface ResolveOptions {
  root: Document;
  /** False: only an element that is as it was recorded counts. */
  heal?: boolean;
  threshold?: number;
  /** Earlier fingerprints of the same target, newest first. */
  history?: readonly Fingerprint[];
  /** Heals that a person turned down. */
  rejected?: readonly Fingerprint[];
  testIdAttributes?: readonly string[];
}

/** One look at the document as it is now. */
export function resolve(_recorded: Fingerprint, _options: ResolveOptions): Resolution {
  return { status: 'missing', candidates: [] };
}
