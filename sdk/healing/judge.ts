import { isRendered } from '../dom/tree.js';
import { NAMED_GROUP } from '../fingerprint/context.js';
import { HEADING } from '../fingerprint/row.js';
import { hash } from '../fingerprint/words.js';
import { atRecordedPlace } from './by-selector.js';
import { Candidate } from './candidate.js';
import { sumOf, type Strengths } from './evidence.js';
import { nominate } from './nominate.js';
import type { Search } from './search.js';
import { attributes, codeHints, spokenHints } from './signals/attributes.js';
import { destination } from './signals/destination.js';
import { looks } from './signals/looks.js';
import { navigation } from './signals/navigation.js';
import type { Comparison, Readings } from './signals/signal.js';
import { structure } from './signals/structure.js';
import { textSimilarity, visibleText } from './signals/text.js';
import { amongTwins } from './twins.js';
import { doubtOf, isMuchAsRecorded, ONLY_POSITION, vetoOf } from './vetoes.js';
import { PRIOR } from './weights.js';

export interface Verdict {
  candidate: Candidate;
  signals: Strengths;
  /** The signals of tiers 2 to 5, apart. */
  byTier: Strengths[];
  /** Log-odds against "the element is gone". */
  score: number;
  veto: string | undefined;
  /** Its text is all that is against it. */
  isReworded: boolean;
}

function strengthsOf(readings: Readings): Strengths {
  return Object.fromEntries(
    Object.entries(readings).flatMap(([name, value]) => (value ? [[name, Number(value)]] : [])),
  );
}

function rarityAmong(
  candidates: readonly Candidate[],
  { reader, recorded: { context } }: Search,
): Comparison['rarity'] {
  const holders = new Map<string, Set<Element>>();
  for (const candidate of candidates) {
    const { identity, element } = candidate;
    if (context?.rowKey && !candidate.isInRow(context)) continue;
    for (const word of [...codeHints(identity), ...spokenHints(identity)]) {
      holders.set(word, (holders.get(word) ?? new Set()).add(reader.controlOf(element) ?? element));
    }
  }
  // A word that its ancestors had too is a library's prefix or a component's name.
  const isInherited = (word: string): boolean => !!context?.ancestors?.includes(hash(word));
  return (word) => (isInherited(word) ? 0.4 : 1) / (holders.get(word)?.size ?? 1) ** 0.75;
}

function showsSection({ reader, recorded }: Search): boolean {
  return reader.elements.some(
    (element) =>
      element.matches(`${HEADING}, ${NAMED_GROUP}`) &&
      textSimilarity(recorded.context?.section, reader.labelOf(element)) >= 0.5 &&
      isRendered(element),
  );
}

/** Identical elements can still be told apart by their order, if none has come or gone. */
function settleTwins(search: Search, verdicts: readonly Verdict[]): void {
  const [best] = verdicts.filter(({ veto }) => !veto).sort((a, b) => b.score - a.score);
  if (!best || !(search.recorded.twins ?? search.recorded.crowd)) return;
  const key = ({ candidate }: Verdict): string => [...candidate.marks].join();
  const twins = verdicts.filter((verdict) => !verdict.veto && key(verdict) === key(best));
  const chosen = amongTwins(
    search,
    twins.map(({ candidate }) => candidate),
  );
  for (const verdict of verdicts) {
    if (verdict.veto || (chosen && verdict.candidate.isOneWith(chosen))) continue;
    verdict.veto = chosen ? 'an identical element is in the recorded position' : 'identical elements have come or gone';
  }
}

/** Weighs every nominee on all signals. In document order. */
export function judge(search: Search): Verdict[] {
  const inPlace = atRecordedPlace(search);
  const candidates = nominate(search, inPlace).map((element) => new Candidate(element, search));
  let isGone: boolean | undefined;
  const { tag, kind, role } = search.recorded;
  const unnamed = candidates.filter(
    ({ label, identity }) =>
      !label &&
      identity.tag === tag &&
      identity.kind === kind &&
      (identity.role === 'combobox') === (role === 'combobox'),
  );
  const onlyUnnamed = unnamed.length === 1 ? unnamed[0] : undefined;
  const comparison: Comparison = {
    ...search,
    inPlace,
    onlyUnnamed,
    isSectionGone: () => (isGone ??= !showsSection(search)),
    rarity: rarityAmong(candidates, search),
  };

  const verdicts = candidates.map((candidate): Verdict => {
    const byTier = [
      {
        ...visibleText(comparison, candidate),
        ...attributes(comparison, candidate),
        ...destination(comparison, candidate),
      },
      structure(comparison, candidate),
      looks(comparison, candidate),
      navigation(comparison, candidate),
    ].map(strengthsOf);
    const signals = Object.assign({}, ...byTier) as Strengths;
    const veto = vetoOf(search, candidate, signals);
    const doubt = veto && veto !== ONLY_POSITION ? undefined : doubtOf(search, candidate, signals);
    return { candidate, signals, byTier, score: PRIOR + sumOf(signals), veto: doubt ?? veto, isReworded: !!doubt };
  });
  settleTwins(search, verdicts);
  return verdicts;
}

/** Two links with the same text and URL do the same, so neither casts doubt on the other. */
export function areInterchangeable(a: Candidate, b: Candidate): boolean {
  const url = a.identity.attributes?.href;
  const isSameLink = !!url && url === b.identity.attributes?.href && !/^#(?![!/])/.test(url);
  return a === b || a.isOneWith(b) || (isSameLink && a.label.toLowerCase() === b.label.toLowerCase());
}

/** The chance that this is the element, rather than a rival or nothing at all. */
export function confidenceIn(verdict: Verdict, rivals: readonly Verdict[]): number {
  const counted: Verdict[] = [verdict];
  for (const rival of rivals.toSorted((a, b) => b.score - a.score)) {
    // A reworded element may well be the target, so it casts doubt on the others.
    const isOut = rival.veto && !(rival.isReworded && isMuchAsRecorded(rival.signals));
    if (isOut || rival.score < verdict.score - 8) continue;
    if (!counted.some(({ candidate }) => areInterchangeable(candidate, rival.candidate))) counted.push(rival);
  }
  return 1 / counted.reduce((sum, { score }) => sum + Math.exp(score - verdict.score), Math.exp(-verdict.score));
}
