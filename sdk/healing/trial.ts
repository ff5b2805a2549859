// Which element may be tried, where looks are not enough. The step's outcome then has to confirm it.
import { listOf, overlap } from '../fingerprint/words.js';
import type { Doubt } from '../model/resolution.js';
import { confidenceIn, type Verdict } from './judge.js';
import { isOtherAction } from './other-action.js';
import { rewordingOf } from './rewording.js';
import { isDisclosure } from './rules/content.js';
import { hasRank, movedWithGroup } from './rules/proof.js';
import type { Search } from './search.js';
import { codeHints } from './code-words.js';
import { contradicts, meaningOf, outgrows } from './meaning.js';

/** It has to be likelier than all others and than "gone" together. */
const MIN_CONFIDENCE = 0.5;

function standsInOtherWords({ recorded }: Search, { candidate: { context } }: Verdict): boolean {
  const before = recorded.context ?? {};
  const sides = (['before', 'after'] as const).filter((side) => before[side]);
  const isOther = (side: 'before' | 'after'): boolean => overlap(listOf(before[side]), listOf(context[side])) < 0.5;
  return !!before.section && before.section !== context.section && sides.length > 0 && sides.every(isOther);
}

function doubtAbout(search: Search, verdict: Verdict): Doubt | undefined {
  const change = verdict.isReworded ? rewordingOf(search, verdict.candidate) : undefined;
  if (!verdict.mayBeTried) return undefined;
  // Another icon or a new text is worth a try only where the group leaves no other place for the element.
  if (!verdict.isReworded && verdict.refusals.length && !hasRank(verdict.signals)) return 'other';
  if (!change) return verdict.refusals.includes('otherWords') ? undefined : 'unsure';
  const { before, now } = change;
  if (contradicts(before, now, codeHints(search.recorded))) return undefined;
  // To open a menu or a tab does no harm, and what it shows tells which it was.
  if (isDisclosure(search, verdict.candidate) && movedWithGroup(verdict.signals)) return 'unsure';
  const [had, has] = [meaningOf(before), meaningOf(now)];
  const isWithin = had.every((word) => has.includes(word)) || has.every((word) => had.includes(word));
  const isSimilar = isWithin
    ? !outgrows(before, now) && !isData(search)
    : overlap(had, has) > 0 && !isOtherAction(search, verdict.candidate);
  return isSimilar ? 'similar' : standsInOtherWords(search, verdict) ? 'translated' : 'other';
}

/** The text of an option is data: "Guinea-Bissau" is no rewording of "Guinea". */
const isData = ({ recorded }: Search): boolean =>
  recorded.kind === 'toggle' || /^(option|treeitem|row|(grid)?cell)$/.test(recorded.role ?? '');

/** `open` are the candidates that nothing but their text speaks against, best first. */
export function trialAmong(search: Search, open: readonly Verdict[]): { verdict: Verdict; doubt: Doubt } | undefined {
  const [verdict] = open;
  const doubt = verdict && confidenceIn(verdict, open) >= MIN_CONFIDENCE ? doubtAbout(search, verdict) : undefined;
  return verdict && doubt && { verdict, doubt };
}
