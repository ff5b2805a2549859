import type { ElementFacts } from '../model/ai.js';
import type { Fingerprint } from '../model/fingerprint.js';
import type { Match, Refusal } from '../model/resolution.js';

export interface LookupOptions {
  heal: boolean;
  threshold: number;
  /** For assertions on text: the element's own text may differ. */
  ignoreText?: boolean;
  /** For a check that it has gone: an element that was only reworded is still there. */
  forAbsence?: boolean;
  /** Take the element that a refusal had doubts about. */
  trial?: boolean;
  /** Find the control that would show the target, unless it is one of these. */
  openerBesides?: Fingerprint[];
  /** Such a control has been pressed. */
  isOpened?: boolean;
  testIdAttributes?: readonly string[];
  /** Tier 6. A refusal then brings its shortlist, unless `pick` is on that list. `others` are known not to be the target. */
  aiFallback?: { others: Fingerprint[]; pick?: ElementFacts };
}

export interface Found<Handle> extends Match {
  element: Handle;
  /** For a heal, and for a target without a fingerprint: the element and its frames as they are now. */
  now?: { fingerprint: Fingerprint; frames?: Fingerprint[] };
}

export type Lookup<Handle> = Found<Handle> | (Refusal & { inForeignFrame?: true });
