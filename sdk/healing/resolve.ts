import { deepElements } from '../dom/composed.js';
import { MAX_ICON_PX } from '../fingerprint/group.js';
import { Reader, type ReadOptions } from '../fingerprint/reader.js';
import type { Fingerprint } from '../model/fingerprint.js';
import type { Match, Refusal, Rival } from '../model/resolution.js';
import { DEFAULT_RUN_SETTINGS } from '../model/settings.js';
import type { Candidate } from './candidate.js';
import { inWords, isKnownByPlace, sumOf } from './evidence.js';
import { areInterchangeable, confidenceIn, judge, type Verdict } from './judge.js';
import { searchFor, type Search } from './search.js';
import { tierOf } from './tier.js';
import { findUnchanged, hasOnlyNewIds } from './unchanged.js';
import { trialAmong } from './trial.js';

type Located = Match & { element: Element };

/** `reworded` would be the element but for its text. Only a person may accept it. */
export type Resolution = Located | (Refusal & { reworded?: Located });

export interface ResolveOptions extends ReadOptions {
  root: Document;
  /** False: only an element that is as it was recorded counts. Quick, and a refusal lists no candidates. */
  heal?: boolean;
  threshold?: number;
  /** Decide by everything but the element's own text and name, since those are what an assertion checks. */
  ignoreText?: boolean;
  /** Take the element that a refusal had doubts about. */
  trial?: boolean;
  /** Only these elements can be healed to. */
  within?: (element: Element) => boolean;
  /** Earlier fingerprints of the same target, newest first. */
  history?: readonly Fingerprint[];
  /** Heals that a person turned down. */
  rejected?: readonly Fingerprint[];
}

const HISTORY_TIER = 5;
const RIVAL_LIMIT = 3;
/** A person decides on a reworded element, so it needs less than a heal does. */
const REVIEW_THRESHOLD = 0.2;

const rounded = (confidence: number): number => Math.min(0.99, Math.round(confidence * 100) / 100);

function refuse(ranked: readonly Verdict[], threshold: number): Refusal {
  const nearest: Verdict[] = [];
  for (const verdict of ranked) {
    if (nearest.length === RIVAL_LIMIT) break;
    if (!nearest.some(({ candidate }) => areInterchangeable(candidate, verdict.candidate))) nearest.push(verdict);
  }
  const fitsAlone = (verdict: Verdict): boolean => !verdict.veto && confidenceIn(verdict, []) >= threshold;
  const candidates = nearest.map((verdict): Rival => {
    const doubts = inWords(verdict.signals, -1).slice(0, 2).join(' and ') || 'it is not similar enough';
    return {
      label: verdict.candidate.describe(),
      confidence: verdict.veto ? 0 : rounded(confidenceIn(verdict, ranked)),
      whyNot: verdict.veto ?? (fitsAlone(verdict) ? 'another element fits about as well' : doubts),
    };
  });
  return { status: ranked.some(fitsAlone) ? 'ambiguous' : 'missing', candidates };
}

/** A new wrapper takes over an element's place. So of nested ones, take the one most like it in itself, else the innermost. */
function likeliestPart(winner: Verdict, verdicts: readonly Verdict[]): Candidate {
  const inItself = ({ byTier: [own = {}] }: Verdict): number => sumOf(own);
  const isBetter = (a: Verdict, b: Verdict): boolean =>
    inItself(a) > inItself(b) ||
    (inItself(a) === inItself(b) && !!a.signals.sameText && b.candidate.element.contains(a.candidate.element));
  return verdicts
    .filter(({ veto, candidate }) => !veto && candidate.isOneWith(winner.candidate))
    .reduce((best, verdict) => (isBetter(verdict, best) ? verdict : best), winner).candidate;
}

/** An icon may have become a real control in a wrapper, and a press on the wrapper's padding would do nothing. */
function controlIn({ recorded, reader }: Search, { element, identity }: Candidate): Element | undefined {
  const [, , width = Infinity, height = Infinity] = recorded.looks?.box ?? [];
  if (identity.kind !== 'plain' || identity.text || recorded.text || Math.max(width, height) > MAX_ICON_PX)
    return undefined;
  const controls = [...deepElements(element)].filter((inner) => reader.controlOf(inner) === inner);
  return controls.length === 1 ? controls[0] : undefined;
}

function healedTo(search: Search, winner: Verdict, ranked: readonly Verdict[]): Located {
  const part = likeliestPart(winner, ranked);
  const isPressed = !search.ignoreText && (search.recorded.kind === 'press' || search.recorded.kind === 'plain');
  return {
    status: 'healed',
    element: controlIn(search, part) ?? part.element,
    tier: tierOf(search, winner, ranked),
    confidence: rounded(confidenceIn(winner, ranked)),
    evidence: inWords(winner.signals, 1).slice(0, 5),
    ...(isPressed && isKnownByPlace(winner.signals) && { byPlace: true }),
  };
}

/** The element that would win if text did not count. */
function rewordedOne(search: Search, ranked: readonly Verdict[]): Located | undefined {
  const open = ranked.filter(({ veto, isReworded }) => !veto || isReworded);
  const lenient = open.map((verdict) => ({ ...verdict, veto: undefined }));
  const [best] = lenient;
  if (!best?.isReworded || search.recorded.twins) return undefined;
  const isInPlace = best.signals.samePlace && best.signals.sameTag;
  if (!isInPlace && confidenceIn(best, lenient) < REVIEW_THRESHOLD) return undefined;
  const match = healedTo(search, best, lenient);
  return { ...match, evidence: [open[0]?.veto ?? '', ...match.evidence.filter((line) => !line.includes('text'))] };
}

function heal(
  search: Search,
  { threshold = DEFAULT_RUN_SETTINGS.threshold, rejected = [], trial, within }: ResolveOptions,
): Resolution {
  const verdicts = judge(search).filter(({ candidate }) => !within || within(candidate.element));
  for (const fingerprint of rejected) {
    const turnedDown = findUnchanged(searchFor(fingerprint, search.reader, search.ignoreText));
    for (const verdict of verdicts) {
      if (turnedDown && verdict.candidate.isOneWith(turnedDown))
        Object.assign(verdict, { veto: 'this heal was rejected before', isReworded: false, mayBeTried: false });
    }
  }

  const ranked = verdicts.toSorted((a, b) => b.score - a.score);
  const winner = ranked.find(({ veto }) => !veto);
  if (winner && confidenceIn(winner, ranked) >= threshold) {
    const isUnchanged = hasOnlyNewIds(search, winner.candidate);
    return isUnchanged ? found(winner.candidate, 0, 'only an id in its text is new') : healedTo(search, winner, ranked);
  }
  const open = ranked
    .filter(({ mayBeTried, isReworded }) => mayBeTried || isReworded)
    .map((one) => ({ ...one, veto: undefined }));
  const likeliest = trialAmong(search, open);
  if (trial && likeliest) {
    const match = healedTo(search, likeliest.verdict, open);
    return { ...match, evidence: match.evidence.filter((line) => !line.includes('text')), tried: true };
  }
  const reworded = rewordedOne(search, ranked);
  return { ...refuse(ranked, threshold), ...(reworded && { reworded }), ...(likeliest && { doubt: likeliest.doubt }) };
}

const found = ({ element }: Candidate, tier: number, evidence: string): Resolution => ({
  status: 'found',
  element,
  tier,
  confidence: 1,
  evidence: [evidence],
});

function look(search: Search, options: ResolveOptions): Resolution {
  const { reader } = search;
  const unchanged = options.within ? undefined : findUnchanged(search);
  if (unchanged) return found(unchanged, 0, 'it is as it was recorded');

  for (const earlier of options.history ?? []) {
    const restored = findUnchanged(searchFor(earlier, reader, options.ignoreText));
    if (restored) return found(restored, HISTORY_TIER, 'it is as it was before an earlier heal');
  }
  return options.heal === false ? { status: 'missing', candidates: [] } : heal(search, options);
}

/** One look at the document as it is now. */
export function resolve(recorded: Fingerprint, options: ResolveOptions): Resolution {
  const search = searchFor(recorded, new Reader(options.root, options), options.ignoreText);
  return look(search, options);
}
