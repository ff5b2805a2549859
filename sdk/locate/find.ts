import { documentOf, isFrame } from '../dom/frames.js';
import { fingerprint, type FingerprintOptions } from '../fingerprint/fingerprint.js';
import { resolveForAbsence } from '../healing/absence.js';
import { findOpener, resolveInMenu } from '../healing/opener.js';
import { resolve, type Resolution } from '../healing/resolve.js';
import { shortlist } from '../healing/shortlist.js';
import { AI_TIER } from '../model/ai.js';
import type { Fingerprint } from '../model/fingerprint.js';
import type { Match, Refusal } from '../model/resolution.js';
import { sameData } from '../util/same-data.js';
import type { Target } from '../model/target.js';
import type { LookupOptions, Lookup } from './lookup.js';
import { locateTarget } from './by-locator.js';
import { queryTarget } from './query/query.js';
import { columnHeader } from '../fingerprint/context.js';
import { Reader } from '../fingerprint/reader.js';

type PageFindOptions = LookupOptions & FingerprintOptions;

const STRUCTURE_TIER = 3;

const isInColumn = (cell: Element, { context }: Fingerprint, options: FingerprintOptions): boolean =>
  new Reader(cell.ownerDocument, options).clean(columnHeader(cell) ?? '') === context?.caption;

function resolveElement(
  recorded: Fingerprint,
  { hovered, anyText, history: earlier = [], rejected = [] }: Target,
  root: Document,
  given: PageFindOptions,
): Resolution {
  const history = hovered ? [hovered, ...earlier] : earlier;
  const options = anyText ? { ...given, ignoreText: true } : given;
  if (options.openerBesides) {
    const element = findOpener(recorded, options.openerBesides, { ...options, root, history, rejected });
    return element
      ? { status: 'healed', element, tier: STRUCTURE_TIER, confidence: 0.9, evidence: [] }
      : { status: 'missing', candidates: [] };
  }
  const resolution = (options.forAbsence ? resolveForAbsence : resolve)(recorded, {
    ...options,
    root,
    history,
    rejected,
  });
  const inMenu =
    options.isOpened &&
    options.heal &&
    !('element' in resolution) &&
    resolveInMenu(recorded, { ...options, root, rejected });
  if (inMenu) return inMenu;
  if (anyText && 'element' in resolution && !isInColumn(resolution.element, recorded, options))
    return { status: 'missing', candidates: [] };
  if (options.aiFallback && options.heal && !('element' in resolution)) {
    const { others, pick } = options.aiFallback;
    const offers = shortlist(recorded, { ...options, root, rejected: [...rejected, ...others] });
    const { element, confidence = 0 } = offers.find(({ facts }) => sameData(facts, pick)) ?? {};
    return element
      ? { status: 'healed', element, tier: AI_TIER, confidence, evidence: [] }
      : { ...resolution, shortlist: offers.map(({ facts }) => facts) };
  }
  // A message often has nothing but its words to be known by. A bare number never names an element.
  const knownByWords = options.ignoreText && resolution.status === 'missing' && /\p{L}{2}/u.test(recorded.text ?? '');
  return knownByWords ? resolve(recorded, { ...options, root, history, rejected, ignoreText: false }) : resolution;
}

/** A refusal leaves the page as plain data. */
function withOffer({ reworded, ...refusal }: Exclude<Resolution, Match>, options: FingerprintOptions): Refusal {
  if (!reworded) return refusal;
  const { element, status, ...match } = reworded;
  return { ...refusal, offer: { ...match, fingerprint: fingerprint(element, options) } };
}

/** One look for a target, through the frames around it. */
export function findTarget(top: Document, target: Target, options: PageFindOptions): Lookup<Element> {
  if (!target.fingerprint)
    return target.query ? queryTarget(top, target.query, options) : locateTarget(top, target, options);
  let root = top;
  const frames: (Match & { element: Element })[] = [];
  for (const recorded of target.frames ?? []) {
    const frame = resolve(recorded, { ...options, root, ignoreText: false, trial: false });
    if (!('element' in frame)) return { ...frame, doubt: undefined };
    const inner = isFrame(frame.element) ? documentOf(frame.element.contentWindow) : undefined;
    if (!inner) return { status: 'missing', candidates: [], inForeignFrame: true };
    frames.push(frame);
    root = inner;
  }

  const found = resolveElement(target.fingerprint, target, root, options);
  if (!('element' in found)) return withOffer(found, options);
  const healed = [found, ...frames].filter(({ status }) => status === 'healed');
  if (!healed.length) return found;

  const take = ({ element }: { element: Element }) => fingerprint(element, options);
  const movedFrames = frames.filter(({ status }) => status === 'healed');
  return {
    ...found,
    status: 'healed',
    tier: Math.max(...healed.map(({ tier }) => tier)),
    confidence: Math.min(...healed.map(({ confidence }) => confidence)),
    evidence: [
      ...found.evidence,
      ...movedFrames.flatMap(({ evidence }) => evidence.map((line) => `Its frame: ${line}`)),
    ],
    now: { fingerprint: take(found), ...(movedFrames.length && { frames: frames.map(take) }) },
  };
}
