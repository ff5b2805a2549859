import { isRendered } from '../dom/tree.js';
import { NAMED_GROUP } from '../fingerprint/context.js';
import { HEADING } from '../fingerprint/row.js';
import { hash } from '../fingerprint/words.js';
import { atRecordedPlace } from './by-selector.js';
import { Candidate } from './candidate.js';
import { spokenHints, widerHints } from './code-words.js';
import { sumOf, type Strengths } from './evidence.js';
import { nominate } from './nominate.js';
import { rewordingOf, type Rewording } from './rewording.js';
import { hasRank, isMuchAsRecorded } from './rules/proof.js';
import type { Case } from './rules/rule.js';
import { reasonOf, refusalsOf, RULES, type RuleName } from './rules/table.js';
import type { Search } from './search.js';
import { attributes } from './signals/attributes.js';
import { destination } from './signals/destination.js';
import { group } from './signals/group.js';
import { looks } from './signals/looks.js';
import { navigation } from './signals/navigation.js';
import type { Comparison, Readings } from './signals/signal.js';
import { structure } from './signals/structure.js';
import { textSimilarity, visibleText } from './signals/text.js';
import { amongTwins, twinMarks } from './twins.js';
import { GROUPS_READ, GROUPS_WITHIN, PRIOR } from './weights.js';

export interface Verdict {
  candidate: Candidate;
  signals: Strengths;
  /** The signals of tiers 2 to 5, apart. */
  byTier: Strengths[];
  /** Log-odds against "the element is gone". */
  score: number;
  /** The rules that refuse it. */
  refusals: RuleName[];
  /** Why it is not the element. */
  veto: string | undefined;
  /** Its text is all that is against it. */
  isReworded: boolean;
  /** The step's outcome could overrule all that is against it. */
  mayBeTried: boolean;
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
    const { extended: identity, element } = candidate;
    if (context?.rowKey && !candidate.isInRow(context)) continue;
    for (const word of [...widerHints(identity), ...spokenHints(identity)]) {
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
  const key = ({ candidate }: Verdict): string => twinMarks(search.recorded, candidate.marks).join();
  const twins = verdicts.filter((verdict) => !verdict.veto && key(verdict) === key(best));
  const chosen = amongTwins(
    search,
    twins.map(({ candidate }) => candidate),
  );
  for (const verdict of verdicts) {
    if (verdict.veto || (chosen && verdict.candidate.isOneWith(chosen))) continue;
    verdict.mayBeTried = false;
    verdict.veto = chosen ? 'an identical element is in the recorded position' : 'identical elements have come or gone';
  }
}

export function caseOf(search: Search, candidate: Candidate, signals: Strengths): Case {
  let change: [Rewording | undefined] | undefined;
  return { ...search, candidate, signals, rewording: () => (change ??= [rewordingOf(search, candidate)])[0] };
}

function verdictOn(search: Search, candidate: Candidate, byTier: Strengths[]): Verdict {
  const signals = Object.assign({}, ...byTier) as Strengths;
  const one = caseOf(search, candidate, signals);
  const refusals = refusalsOf(one);
  const against = refusals.filter((name) => RULES[name].remedy !== 'identity');
  const isReworded = against.length > 0 && against.every((name) => name === 'otherWords' || name === 'otherFigures');
  return {
    candidate,
    signals,
    byTier,
    score: PRIOR + sumOf(signals),
    refusals,
    veto: refusals[0] && reasonOf(refusals[0], one),
    isReworded,
    mayBeTried:
      (isReworded || hasRank(signals) || !refusals.includes('onlyPosition')) &&
      against.every((name) => RULES[name].remedy === 'outcome'),
  };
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
  const ofTag = candidates.filter(({ identity }) => identity.tag === tag);
  const onlyUnnamed = unnamed.length === 1 ? unnamed[0] : undefined;
  const comparison: Comparison = {
    ...search,
    inPlace,
    onlyUnnamed,
    onlyOfTag: ofTag.length === 1 ? ofTag[0] : undefined,
    isSectionGone: () => (isGone ??= !showsSection(search)),
    rarity: rarityAmong(candidates, search),
  };

  const weighed = candidates.map((candidate) => {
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
    return { candidate, byTier, score: byTier.reduce((sum, signals) => sum + sumOf(signals), 0) };
  });
  const leaders = weighed.toSorted((a, b) => b.score - a.score).slice(0, GROUPS_READ);
  for (const { candidate, byTier, score } of leaders) {
    if (score > (leaders[0]?.score ?? 0) - GROUPS_WITHIN)
      byTier[1] = { ...byTier[1], ...strengthsOf(group(comparison, candidate)) };
  }
  const verdicts = weighed.map(({ candidate, byTier }) => verdictOn(search, candidate, byTier));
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
