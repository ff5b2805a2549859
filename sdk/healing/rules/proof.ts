// What the signals prove of a candidate. The rules share these terms.
import type { Strengths } from '../evidence.js';

export const keepsText = (signals: Strengths): boolean => !!(signals.sameOtherText ?? signals.sameText);

/** A name that a developer gave to this element alone. Classes are shared by every control in the same style. */
export const hasCode = (signals: Strengths): boolean =>
  !!(signals.sameTestId ?? signals.sameFieldName) || signals.sameId === 1;

export const hasProof = (signals: Strengths): boolean =>
  !!signals.sameVisibleText || keepsText(signals) || hasCode(signals);

export const leadsThere = (signals: Strengths): boolean =>
  !!(signals.sameDestination ?? signals.samePath) || signals.leadsToSamePage === 1;

/** Whether an element with other text still has the recorded id, or most of the recorded words. */
export const isMuchAsRecorded = (signals: Strengths): boolean =>
  hasCode(signals) || !!(signals.textExtended ?? signals.textShortened) || (signals.similarText ?? 0) >= 0.7;

/** Whether its neighbours leave no other place for the element. */
export const hasRank = ({ knownByRank = 0, sameRank = 0 }: Strengths): boolean =>
  Math.max(knownByRank, sameRank) >= 0.4;

/**
 * Whether it has the recorded place in a group that was restyled as a whole. One control that changes amid unchanged
 * neighbours was replaced, but an upgrade changes all their markup and keeps their order.
 */
export const movedWithGroup = (signals: Strengths): boolean => !!signals.restyled && hasRank(signals);
