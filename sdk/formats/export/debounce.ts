// Nothing in the page shows when a field has handed its text on, so an export has no condition to wait for, and pauses.
import type { Target } from '../../model/target.js';

/** As long as a run waits for the timers that keys have started. */
export const DEBOUNCE_MS = 300;

/** Fields that search, suggest or format as one types may listen to keys, which `fill` does not send. */
export const needsKeys = ({ fingerprint }: Target): boolean =>
  ['combobox', 'searchbox'].includes(fingerprint?.role ?? '') || !!fingerprint?.attributes?.['aria-autocomplete'];

export const isPlainField = ({ fingerprint }: Target): boolean =>
  ['input', 'textarea'].includes(fingerprint?.tag ?? 'input');

export const mayDebounce = (target: Target): boolean => !isPlainField(target) || needsKeys(target);
