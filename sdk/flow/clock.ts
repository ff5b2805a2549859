import type { Flow, RecordedAt } from '../model/flow.js';
import type { Step } from '../model/step.js';
import { isTarget } from '../model/target.js';

export function hereAndNow(): RecordedAt {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return { time: new Date().toISOString(), timeZone, locale: navigator.language };
}

/** Unset for a flow that runs at today's date. */
export const clockOf = ({ clock, recordedAt }: Flow): RecordedAt | undefined => clock && recordedAt;

export function isKnownZone({ timeZone, locale }: RecordedAt): boolean {
  try {
    return !!Intl.DateTimeFormat(locale, { timeZone });
  } catch {
    return false;
  }
}

/** Whether it presses a day in a calendar, which will show another month one day. */
export function picksDate({ command, args: { target } }: Step): boolean {
  const { text = '', name, context } = (command === 'click' && isTarget(target) && target.fingerprint) || {};
  return /^\d\d?$/.test(text) && /\b(19|20)\d\d\b/.test(`${name} ${context?.section}`);
}
