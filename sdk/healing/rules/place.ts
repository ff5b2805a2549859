// Whether a candidate belongs to another record or screen, or was there at recording as another element.
import { isDay } from '../../fingerprint/context.js';
import { hashedLabel } from '../../fingerprint/look-alikes.js';
import { hashedText, listOf, wordsOf } from '../../fingerprint/words.js';
import type { LookAlike } from '../../model/fingerprint.js';
import { hasUrl } from '../rewording.js';
import { LOOK_ALIKE_MARGIN } from '../weights.js';
import { isNamedByCaption } from './content.js';
import { hasCode, hasProof, keepsText, leadsThere, movedWithGroup } from './proof.js';
import type { Case } from './rule.js';

/** A URL names a record as well as its row does; a test id is often the same in every row. */
const ownsUrl = ({ recorded, signals }: Case): boolean => !!signals.sameDestination && hasUrl(recorded);

/** New markup draws the line around a row elsewhere. Then the texts that it stands by show whether it is another's. */
function keepsItsRecord({ recorded, candidate, signals }: Case): boolean {
  if (!movedWithGroup(signals)) return false;
  const { rowKey = [], caption } = recorded.context ?? {};
  const { section = '', caption: captionNow = '' } = candidate.context;
  const titles = [section !== recorded.context?.section && section, !candidate.row.itemReach && captionNow];
  if (rowKey.every((key) => titles.some((title) => title && hashedText(title) === key))) return true;
  const isInNoRecord = !candidate.row.itemReach && !signals.otherSection && (!captionNow || captionNow === caption);
  return !recorded.namesakes && hasProof(signals) && isInNoRecord;
}

export function isInOtherRow(one: Case): boolean {
  const { recorded, signals } = one;
  const isSingular = signals.sameId === 1 || (!recorded.namesakes && signals.sameFieldName);
  // Both are the recorded record's, so they do not speak for the one that a variable names.
  return !!signals.otherRow && (!!recorded.required || !(ownsUrl(one) || isSingular || keepsItsRecord(one)));
}

export function isInOtherMonth({ recorded, candidate }: Case): boolean {
  if (!isDay(recorded.text)) return false;
  const [month, monthNow] = [recorded.context?.section ?? '', candidate.context.section ?? ''].map(
    (text) =>
      /\d{4}/.test(text) &&
      wordsOf(text)
        .map((word) => (/\d/.test(word) ? word : word.slice(0, 3)))
        .sort()
        .join(),
  );
  return !!month && !!monthNow && month !== monthNow;
}

export const isOnOtherScreen = ({ recorded, signals }: Case): boolean =>
  !!signals.otherScreen &&
  !hasCode(signals) &&
  !leadsThere(signals) &&
  !recorded.attributes?.href &&
  recorded.kind !== 'plain';

export const hasOtherFieldName = ({ recorded: { context }, signals }: Case): boolean =>
  !!signals.otherFieldName &&
  !hasProof(signals) &&
  !leadsThere(signals) &&
  ((signals.knownByCaption ?? 0) < 1 || context?.caption === context?.section) &&
  !(signals.similarText ?? signals.knownByRow ?? signals.rareHint);

/** Nothing but a caption or heading told it from a look-alike, and the candidate has no word of that. */
export function isUnderOtherHeading(one: Case): boolean {
  const { recorded, candidate, signals } = one;
  const isUntold = ({ lacks }: LookAlike): boolean =>
    !!lacks && listOf(lacks).every((mark) => /^[ls]/.test(mark) && !candidate.marks.has(mark));
  if (hasCode(signals) || ownsUrl(one) || !recorded.lookAlikes?.some(isUntold)) return false;
  return !!(candidate.context.caption || signals.otherSection);
}

export function isLookAlike({ recorded, label, signals }: Case): boolean {
  // Of several with one name or none, it was known by an attribute.
  const leansAway = label ? signals.likeLookAlike : !signals.unlikeLookAlikes;
  const lostItsValue = !recorded.context?.rowKey && recorded.namesakes && signals.otherAttributes && leansAway;
  return (
    (signals.likeLookAlike ?? 0) >= (signals.hidden ? Number.MIN_VALUE : LOOK_ALIKE_MARGIN) ||
    (!!lostItsValue && !hasCode(signals) && !movedWithGroup(signals))
  );
}

export function wasAnotherElement(one: Case): boolean {
  const { recorded, label, candidate, signals } = one;
  const now = candidate.label;
  // A caption that stood beside it may have been tied to it since.
  const hasNewText = !!now && now.toLowerCase() !== label.toLowerCase() && !keepsText(signals);
  const isItsLabel = (!label && hasCode(signals)) || (candidate.identity.text !== now && isNamedByCaption(one));
  if (hasNewText && !isItsLabel && recorded.others?.includes(hashedLabel(now))) return true;
  return !(label && now) && !hasProof(signals) && candidate.hasKnownMarkup(recorded);
}
