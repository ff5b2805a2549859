import { isDay } from '../fingerprint/context.js';
import { canBecome, isFieldKind } from '../fingerprint/kind.js';
import { hashedLabel } from '../fingerprint/look-alikes.js';
import { listOf, numbersOf, wordsOf } from '../fingerprint/words.js';
import type { LookAlike } from '../model/fingerprint.js';
import type { Candidate } from './candidate.js';
import { hasIdentity, type Strengths } from './evidence.js';
import { hasUrl, rewordingOf } from './rewording.js';
import type { Search } from './search.js';
import { codeHints } from './signals/attributes.js';
import { textsOf } from './signals/text.js';
import { contradicts } from './vocabulary.js';
import { LOOK_ALIKE_MARGIN } from './weights.js';

/** Gives the reason why a candidate cannot be the element, however much else agrees. */
type Veto = (search: Search, candidate: Candidate, signals: Strengths) => string | false | undefined;

const keepsText = (signals: Strengths): boolean => !!(signals.sameOtherText ?? signals.sameText);

/** A name that a developer gave to this element alone. Classes are shared by every control in the same style. */
const hasCode = (signals: Strengths): boolean =>
  !!(signals.sameTestId ?? signals.sameFieldName) || signals.sameId === 1;

const hasProof = (signals: Strengths): boolean => !!signals.sameVisibleText || keepsText(signals) || hasCode(signals);

const leadsThere = (signals: Strengths): boolean =>
  !!(signals.sameDestination ?? signals.samePath) || signals.leadsToSamePage === 1;

const otherKind: Veto = ({ recorded }, { identity }, signals) => {
  if (!canBecome(recorded.kind, identity.kind)) return 'it is another kind of control';
  if (
    signals.inert &&
    (isFieldKind(recorded.kind) || /^(heading|paragraph|alert|status)$/.test(identity.role ?? '')) &&
    !hasCode(signals) &&
    !signals.sameClasses
  )
    return 'it is no control';
  const passwords = [recorded, identity].filter(({ attributes }) => attributes?.type === 'password');
  return passwords.length === 1 && !hasProof(signals) && 'only one of the two is a password field';
};

const otherContent: Veto = ({ recorded, label }, { identity, label: now }, signals) => {
  const says = (text: string): boolean =>
    textsOf(identity).some((visibleText) =>
      ` ${wordsOf(visibleText).join(' ')} `.includes(` ${wordsOf(text).join(' ')} `),
    );
  const hasNumbers = (visibleText: string): boolean =>
    ` ${numbersOf(visibleText).join(' ')} `.includes(` ${numbersOf(label).join(' ')} `);
  const lacking = label && recorded.required?.find((text) => !says(text));
  if (lacking) return `it does not say "${lacking}"`;
  const isBareNumber = !/[\p{L}\p{Sc}]/u.test(label);
  if (/\d/.test(label) && (recorded.numbered || isBareNumber) && !textsOf(identity).some(hasNumbers))
    return 'it has another number';

  if (hasProof(signals) || leadsThere(signals)) return false;
  if ((signals.hintInText ?? 0) >= 0.5 || (signals.sameIcon === 1 && !recorded.text)) return false;
  if (signals.otherIcon && recorded.namesakes && !recorded.context?.rowKey && !signals.unlikeLookAlikes)
    return 'it has another icon';
  // A new set of icons looks the same from here, but so does a bin that gave way to an archive box.
  if (signals.otherIcon && !now && !hasIdentity({ ...signals, knownByRow: 0, sameHints: 0 }))
    return 'it has another icon, and no name';
  if (signals.textLost && identity.kind === 'plain' && recorded.text) return 'it is empty';
  const gainedText = signals.textGained && /\p{L}/u.test(identity.text ?? '');
  return !!gainedText && !!(signals.iconLost ?? signals.otherKind) && 'it has text that does not fit';
};

const otherRecord: Veto = ({ recorded }, { context, marks }, signals) => {
  // A URL names a record as well as its row does; a test id is often the same in every row.
  const ownsUrl = signals.sameDestination && hasUrl(recorded);
  const isSingular = signals.sameId === 1 || (!recorded.namesakes && signals.sameFieldName);
  // Both are the recorded record's, so they do not speak for the one that a variable names.
  const isVouchedFor = !recorded.required && (ownsUrl || isSingular);
  if (signals.otherRow && !isVouchedFor) return 'it is in another row';
  const [month, monthNow] = [recorded.context?.section ?? '', context.section ?? ''].map(
    (text) =>
      /\d{4}/.test(text) &&
      wordsOf(text)
        .map((word) => (/\d/.test(word) ? word : word.slice(0, 3)))
        .sort()
        .join(),
  );
  if (isDay(recorded.text) && month && monthNow && month !== monthNow) return `it is a day in ${context.section}`;
  if (
    signals.otherScreen &&
    !hasCode(signals) &&
    !leadsThere(signals) &&
    !recorded.attributes?.href &&
    recorded.kind !== 'plain'
  )
    return `it is under "${context.section}", and "${recorded.context?.section}" has gone`;
  if (
    signals.otherFieldName &&
    !hasProof(signals) &&
    !leadsThere(signals) &&
    !signals.similarText &&
    (signals.knownByCaption ?? 0) < 1 &&
    !signals.knownByRow &&
    !signals.rareHint
  )
    return 'it has another field name';
  // Nothing but a caption or heading told it from a look-alike, and this one has no word of that.
  const isUntold = ({ lacks }: LookAlike): boolean =>
    !!lacks && listOf(lacks).every((mark) => /^[ls]/.test(mark) && !marks.has(mark));
  if (recorded.lookAlikes?.some(isUntold) && !hasCode(signals) && !ownsUrl && (context.caption || signals.otherSection))
    return 'it stands under another heading or caption';
  const goesByCaption = isFieldKind(recorded.kind) && !recorded.context?.rowKey && !hasProof(signals);
  return goesByCaption && !!signals.otherCaption && !!recorded.namesakes && 'it follows another caption';
};

const knownElement: Veto = ({ recorded, label }, candidate, signals) => {
  const lostItsValue =
    !label && !recorded.context?.rowKey && recorded.namesakes && signals.otherAttributes && !signals.unlikeLookAlikes;
  if (
    (signals.likeLookAlike ?? 0) >= (signals.hidden ? Number.MIN_VALUE : LOOK_ALIKE_MARGIN) ||
    (lostItsValue && !hasCode(signals))
  )
    return 'it is a look-alike that was there at recording';
  const now = candidate.label;
  const byText =
    !!now &&
    now.toLowerCase() !== label.toLowerCase() &&
    !keepsText(signals) &&
    !!recorded.others?.includes(hashedLabel(now));
  const byMarkup = !(label && now) && !hasProof(signals) && candidate.hasKnownMarkup(recorded);
  return (byText || byMarkup) && 'it was there at recording, as another element';
};

export const ONLY_POSITION = 'only its position agrees';

export function vetoOf(search: Search, candidate: Candidate, signals: Strengths): string | undefined {
  for (const veto of [otherKind, otherRecord, otherContent, knownElement]) {
    const reason = veto(search, candidate, signals);
    if (reason) return reason;
  }
  return hasIdentity(signals) ? undefined : ONLY_POSITION;
}

/** Whether an element with other text still has the recorded id, or most of the recorded words. */
export const isMuchAsRecorded = (signals: Strengths): boolean =>
  hasCode(signals) || !!(signals.textExtended ?? signals.textShortened) || (signals.similarText ?? 0) >= 0.7;

/** The reason why only a person can say that this is the element: its text is another. */
export function doubtOf(search: Search, candidate: Candidate, signals: Strengths): string | undefined {
  const { recorded, label } = search;
  const change = rewordingOf(search, candidate);
  if (!change) return undefined;
  // A link does what its URL says.
  const isSameLink = leadsThere(signals) && (hasUrl(recorded) || signals.leadsToSamePage === 1);
  if (change.of === 'words' && isSameLink && !contradicts(label, candidate.label, codeHints(recorded)))
    return undefined;
  return `it says "${change.now}"${change.before && `, not "${change.before}"`}`;
}
