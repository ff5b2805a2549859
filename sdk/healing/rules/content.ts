// Whether a candidate shows something else than the recorded element did.
import { numbersOf, wordsOf } from '../../fingerprint/words.js';
import type { Identity } from '../../model/fingerprint.js';
import type { Candidate } from '../candidate.js';
import { codeHints, iconWords, widerHints } from '../code-words.js';
import { hasIdentity } from '../evidence.js';
import { contradicts, isNeutral, meaningOf, outgrows } from '../meaning.js';
import { isOtherAction } from '../other-action.js';
import { hasUrl, type Rewording } from '../rewording.js';
import { isUnnamed, type Search } from '../search.js';
import { textSimilarity, textsOf } from '../signals/text.js';
import { hasCode, hasProof, leadsThere, movedWithGroup } from './proof.js';
import type { Case } from './rule.js';

const includesAll = (parts: readonly string[], wanted: readonly string[]): boolean =>
  ` ${parts.join(' ')} `.includes(` ${wanted.join(' ')} `);

export const lackingVariable = ({
  recorded,
  label,
  candidate,
}: Pick<Case, 'recorded' | 'label' | 'candidate'>): string | undefined =>
  label
    ? recorded.required?.find(
        (text) => !textsOf(candidate.identity).some((now) => includesAll(wordsOf(now), wordsOf(text))),
      )
    : undefined;

export function hasOtherNumber(one: Case): boolean {
  const { recorded, label, candidate } = one;
  const isIdentity = !isUnnamed(one) && /\d/.test(label) && (recorded.numbered || !/[\p{L}\p{Sc}]/u.test(label));
  return isIdentity && !textsOf(candidate.identity).some((now) => includesAll(numbersOf(now), numbersOf(label)));
}

/** Whether anything says that it does the same, so that its looks do not matter. */
export const isVouchedFor = ({ recorded, signals }: Case): boolean =>
  hasProof(signals) ||
  leadsThere(signals) ||
  (signals.hintInText ?? 0) >= 0.5 ||
  (signals.sameIcon === 1 && !recorded.text);

export function hasOtherIcon(one: Case): boolean {
  const { recorded, candidate, signals } = one;
  if (!signals.otherIcon || isVouchedFor(one)) return false;
  if (signals.opposedHints) return true;
  const isRowAction = !!recorded.context?.rowKey && recorded.kind === 'press';
  // Where both icons have names, those say more than the place does: a bin may have given way to an archive box.
  const areNamed = iconWords(recorded).length > 0 && iconWords(candidate.identity).length > 0;
  if (movedWithGroup(signals) && !isRowAction && !areNamed) return false;
  if (recorded.namesakes && !recorded.context?.rowKey && !signals.unlikeLookAlikes) return true;
  return !candidate.label && !hasIdentity({ ...signals, knownByRow: 0, knownByRank: 0, sameHints: 0 });
}

export const isNamedByCaption = ({ recorded: { context = {} }, candidate }: Case): boolean =>
  [context.caption, context.row].some((text) => textSimilarity(text, candidate.label) === 1);

export function hasUnfittingText(one: Case): boolean {
  const { candidate, signals } = one;
  const gainedText = signals.textGained && /\p{L}/u.test(candidate.identity.text ?? '');
  return !!gainedText && !!(signals.iconLost ?? signals.otherKind) && !isVouchedFor(one) && !isNamedByCaption(one);
}

const showsWords = ({ text = '' }: Identity): boolean => /[\p{L}\p{N}]/u.test(text);

/** Whether a name says no more than the other version's markup and name do, and partly what its markup does. */
function isEchoedBy(name: string, other: Identity): boolean {
  const [words, code] = [meaningOf(name).filter((word) => !isNeutral(word)), widerHints(other)];
  const said = [...code, ...textsOf(other).flatMap(meaningOf)];
  return words.some((word) => code.includes(word)) && words.every((word) => said.includes(word));
}

/** A library names its own controls for screen readers, and rewords those names between versions. */
function isLibraryName(one: Case, { before, now }: Rewording): boolean {
  const { recorded, candidate, signals } = one;
  if (!signals.restyled || outgrows(before, now)) return false;
  if (recorded.kind === 'choice')
    return !!signals.sameOptions && !!signals.similarText && movedWithGroup(signals) && !!signals.onlyOfItsTag;
  if (showsWords(recorded) || showsWords(candidate.identity)) return false;
  // A box in a table is called by its row and its column.
  const isInItsCell =
    !!(signals.sameRow ?? signals.knownByRow) && (movedWithGroup(signals) || signals.sameCaption === 1);
  if (recorded.kind === 'toggle' && (isInItsCell || candidate.shownLabel)) return !candidate.shownLabel;
  if (recorded.kind === 'text') {
    const { caption, captionIsShared, section } = recorded.context ?? {};
    // A placeholder is only a hint where a caption says what the field is for.
    const keepsCaption = signals.sameCaption === 1 && !captionIsShared && caption !== section;
    const isUnseen =
      before === recorded.attributes?.['aria-label'] && now === candidate.identity.attributes?.['aria-label'];
    const keepsMarkup = isUnseen && !!signals.similarText && !!signals.onlyOfItsTag;
    return !candidate.shownLabel && movedWithGroup(signals) && (keepsCaption || keepsMarkup);
  }
  if (isOtherAction(one, candidate)) return false;
  return isEchoedBy(before, candidate.extended) || isEchoedBy(now, recorded);
}

const DISCLOSURE = '[role=tab], summary, :is([aria-expanded], [aria-haspopup]):not([aria-haspopup=dialog])';

export const isDisclosure = ({ recorded, reader }: Search, { element }: Candidate): boolean =>
  recorded.kind === 'press' && !!reader.controlOf(element)?.matches(DISCLOSURE);

const isSearchBox = (identity: Identity): boolean =>
  identity.kind === 'text' &&
  textsOf(identity)
    .concat(identity.attributes?.type ?? [])
    .flatMap(meaningOf)
    .includes('search');

/** A tab, a menu's button or a search box changes nothing, and the steps that follow need what it shows. */
function onlyShowsMore(one: Case): boolean {
  const { recorded, candidate, signals } = one;
  if (isSearchBox(recorded) && isSearchBox(candidate.identity))
    return hasCode(signals) || !!signals.onlyOfItsTag || movedWithGroup(signals);
  return !!signals.textShortened && isDisclosure(one, candidate);
}

export function hasOtherWords(one: Case): boolean {
  const { recorded, label, candidate, signals } = one;
  const change = one.rewording();
  if (change?.of !== 'words') return false;
  if (contradicts(label, candidate.label, codeHints(recorded))) return true;
  // A link does what its URL says.
  const isSameLink = leadsThere(signals) && (hasUrl(recorded) || signals.leadsToSamePage === 1);
  return !isSameLink && !isLibraryName(one, change) && !onlyShowsMore(one);
}

export function saysOtherwise({ rewording }: Case): string {
  const { before, now } = rewording() as Rewording;
  return `it says "${now}"${before && `, not "${before}"`}`;
}
