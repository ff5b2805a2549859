// Tier 6 in the page: the elements that a model may choose from. What is not on this list cannot be picked.
import { factsOf } from '../fingerprint/facts.js';
import { isFieldKind } from '../fingerprint/kind.js';
import { Reader } from '../fingerprint/reader.js';
import type { ElementFacts } from '../model/ai.js';
import type { Context, Fingerprint, Identity } from '../model/fingerprint.js';
import type { Candidate } from './candidate.js';
import { actionOf, isFinal, isGeneral, isNamedBy } from './actions.js';
import { hasIdentity, type Strengths } from './evidence.js';
import { areInterchangeable, confidenceIn, judge, type Verdict } from './judge.js';
import { isOtherAction } from './other-action.js';
import type { ResolveOptions } from './resolve.js';
import { rewordingOf } from './rewording.js';
import { searchFor, type Search } from './search.js';
import { codeHints } from './signals/attributes.js';
import { findUnchanged } from './unchanged.js';
import { vetoOf } from './vetoes.js';
import { areOpposed, contradicts, meaningOf } from './vocabulary.js';

export interface Offer {
  element: Element;
  facts: ElementFacts;
  /** The judge's own, which was too low to heal. */
  confidence: number;
}

const MAX_OFFERS = 8;
/** Half of what refuses a candidate of the lower tiers, which have its text to go by. */
const LOOK_ALIKE_LIMIT = 0.25;

/** The model's word stands in for similar text, and for nothing else: every other veto holds. */
function isVetoedDespiteText(search: Search, { candidate, signals }: Verdict): boolean {
  const { otherText, wordsReplaced, textGained, otherIcon, ...rest } = signals;
  const change = rewordingOf(search, candidate);
  if (change && (change.of === 'figures' || isOtherAction(search, candidate))) return true;
  return !!vetoOf(search, candidate, { ...rest, similarText: 0.5 });
}

/** Any text on a page could have become a button, but only a control is offered for one. */
function isSameSort({ kind, tag }: Fingerprint, { identity }: Candidate): boolean {
  if (kind === 'plain') return identity.kind === 'press' || (identity.kind === 'plain' && identity.tag === tag);
  return identity.kind === kind || (kind === 'choice' && identity.role === 'combobox');
}

/** A fingerprint knows only the elements that were near its own. One from elsewhere may have been there all along. */
function standsInItsPlace(signals: Strengths): boolean {
  const { sameRow, knownByRow, samePlace, sameNeighbours = 0, close = 0, otherPage } = signals;
  return !otherPage && (!!(sameRow ?? knownByRow ?? samePlace) || sameNeighbours >= 0.4 || close >= 0.4);
}

/** "Delete account" is no rewording of "Delete comment" that a model could be trusted with. */
const destroysAnother = ({ candidate, signals }: Verdict): boolean =>
  !!signals.wordsReplaced && contradicts('', candidate.label, []);

/** A model's word is not enough for a step that pays or sends, where the recorded one did no such thing. */
function risksMore({ recorded, label }: Search, candidate: Candidate): boolean {
  const action = recorded.kind === 'press' || recorded.kind === 'plain' ? actionOf(candidate.label) : undefined;
  return (
    !!action &&
    isFinal(action) &&
    !isGeneral(label) &&
    !isNamedBy(action, [...meaningOf(label), ...codeHints(recorded)])
  );
}

/** A model is told nothing of classes and values, such as `error` for `success`, or what a radio button submits. */
function markupDisagrees({ recorded }: Search, { identity }: Candidate): boolean {
  const [value, valueNow] = [recorded.attributes?.value, identity.attributes?.value];
  const isOtherChoice = recorded.kind === 'toggle' && !!value && !!valueNow && value !== valueNow;
  return isOtherChoice || areOpposed(codeHints(recorded), codeHints(identity));
}

/** Of two bare drawings, a model learns only that both are buttons. */
function isDescribed(identity: Identity, context: Context | undefined): boolean {
  const { name, text, icon, caption, attributes: { type, ...attributes } = {} } = factsOf(identity, context);
  return !!(name ?? text ?? icon) || Object.keys(attributes).length > 0 || (!!caption && isFieldKind(identity.kind));
}

function isOpen(search: Search, verdict: Verdict): boolean {
  const { candidate, signals } = verdict;
  return (
    isSameSort(search.recorded, candidate) &&
    // A styled checkbox or file field is often hidden behind its label.
    (candidate.shown || (isFieldKind(search.recorded.kind) && !signals.hidden)) &&
    (signals.likeLookAlike ?? 0) < LOOK_ALIKE_LIMIT &&
    isDescribed(candidate.identity, candidate.context) &&
    !destroysAnother(verdict) &&
    !risksMore(search, candidate) &&
    !markupDisagrees(search, candidate) &&
    !isVetoedDespiteText(search, verdict)
  );
}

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
    .filter(({ signals }) => hasIdentity({ ...signals, sameType: 0 }) || standsInItsPlace(signals))
    .filter(({ candidate }) => !known.some((other) => candidate.isOneWith(other)))
    .slice(0, MAX_OFFERS)
    .map((verdict) => ({
      element: verdict.candidate.element,
      facts: factsOf(verdict.candidate.identity, verdict.candidate.context),
      confidence: Math.min(0.5, Math.round(confidenceIn(verdict, ranked) * 100) / 100),
    }));
}
