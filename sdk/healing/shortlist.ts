// Tier 6 in the page: the elements that a model may choose from. What is not on this list cannot be picked.
import { factsOf } from '../fingerprint/facts.js';
import { isFieldKind } from '../fingerprint/kind.js';
import { Reader } from '../fingerprint/reader.js';
import type { ElementFacts } from '../model/ai.js';
import type { Fingerprint } from '../model/fingerprint.js';
import { areInterchangeable, caseOf, confidenceIn, judge, type Verdict } from './judge.js';
import type { ResolveOptions } from './resolve.js';
import { isDescribed } from './rules/model.js';
import { refusalsOf, RULES } from './rules/table.js';
import { searchFor, type Search } from './search.js';
import { findUnchanged } from './unchanged.js';

export interface Offer {
  element: Element;
  facts: ElementFacts;
  /** The judge's own, which was too low to heal. */
  confidence: number;
}

const MAX_OFFERS = 8;

/** A model's word can do what an outcome can. Every other rule holds. */
const isOpen = (search: Search, { candidate, signals }: Verdict): boolean =>
  refusalsOf(caseOf(search, candidate, signals), true).every((name) => {
    const { remedy } = RULES[name];
    return remedy === 'outcome' || remedy === 'identity';
  });

/** Likeliest first. `rejected` holds every element that is known not to be the target. */
export function shortlist(recorded: Fingerprint, options: ResolveOptions): Offer[] {
  // Identical elements go by their order, which says nothing to a model.
  if (recorded.kind === 'region' || recorded.kind === 'frame' || recorded.twins || recorded.crowd) return [];
  if (!isDescribed(recorded, recorded.context)) return [];
  const reader = new Reader(options.root, options);
  const search = searchFor(recorded, reader);
  const known = (options.rejected ?? []).flatMap((fingerprint) => findUnchanged(searchFor(fingerprint, reader)) ?? []);
  const ranked = judge(search).sort((a, b) => b.score - a.score);

  const open: Verdict[] = [];
  for (const verdict of ranked.filter((one) => isOpen(search, one))) {
    if (!open.some(({ candidate }) => areInterchangeable(candidate, verdict.candidate))) open.push(verdict);
  }
  // Between the same button of two records, any answer would be a guess.
  const visibleText = ({ candidate: { label, identity, context } }: Verdict): string =>
    label.toLowerCase().replace(/\d+/g, '0') ||
    (isFieldKind(identity.kind) && context.caption) ||
    (identity.icon ?? '');
  return open
    .filter((verdict) => !open.some((other) => other !== verdict && visibleText(other) === visibleText(verdict)))
    .filter(({ candidate }) => !known.some((other) => candidate.isOneWith(other)))
    .slice(0, MAX_OFFERS)
    .map((verdict) => ({
      element: verdict.candidate.element,
      facts: factsOf(verdict.candidate.identity, verdict.candidate.context),
      confidence: Math.min(0.5, Math.round(confidenceIn(verdict, ranked) * 100) / 100),
    }));
}
