// Nothing in the page shows when a field has handed its text on, so an export has no condition to wait for, and pauses.
import { commandNamed } from '../../commands/catalogue.js';
import type { Step } from '../../model/step.js';
import { isTarget, type Target } from '../../model/target.js';

/** As long as a run waits for the timers that keys have started. */
export const DEBOUNCE_MS = 300;

/** Fields that search, suggest or format as one types may listen to keys, which `fill` does not send. */
export const needsKeys = ({ fingerprint }: Target): boolean =>
  ['combobox', 'searchbox'].includes(fingerprint?.role ?? '') || !!fingerprint?.attributes?.['aria-autocomplete'];

export const isPlainField = ({ fingerprint }: Target): boolean =>
  ['input', 'textarea'].includes(fingerprint?.tag ?? 'input');

export const mayDebounce = (target: Target): boolean => !isPlainField(target) || needsKeys(target);

/** What follows is no part of a form, so it may be a result that the app shows in answer to the keys. */
export function awaitsResult(later: readonly Step[]): boolean {
  const next = later.find(({ disabled }) => !disabled);
  const target = next?.args.target;
  if (!next || !isTarget(target))
    return !!next && ['assertion', 'wait'].includes(commandNamed(next.command)?.kind ?? '');
  const { tag, role, kind } = target.fingerprint ?? {};
  if (!tag) return next.command === 'click';
  return tag !== 'button' && role !== 'button' && ['press', 'plain', 'region'].includes(kind ?? '');
}
