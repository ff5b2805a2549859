// The healer as a selector engine for Playwright, which an exported test can carry along.
import { isDecoration } from '../dom/controls.js';
import { boxOf } from '../dom/visibility.js';
import type { Fingerprint } from '../model/fingerprint.js';
import { resolveForAbsence } from './absence.js';
import { resolve } from './resolve.js';

export interface EngineTarget {
  fingerprint: Fingerprint;
  history?: Fingerprint[] | undefined;
  rejected?: Fingerprint[] | undefined;
  ignoreText?: boolean;
  /** The step points at it. */
  pointed?: boolean;
  /** `at-once` is for a check that it has gone, where an element that merely changed must still count. */
  heal: 'never' | 'when-settled' | 'at-once';
}

/** The real element may still be coming, and the engine cannot see what the page is waiting for. */
const TIMEOUT_MS = 2000;
/** Playwright asks again within this time, for as long as one step waits. */
const SAME_STEP_MS = 1500;

/** Playwright will not press a placeholder that lets presses through, so it gets the widget that this is drawn on. */
function underDecoration(element: Element): Element {
  const widget = element.parentElement;
  if (!widget || !isDecoration(element)) return element;
  const [own, whole] = [boxOf(element), boxOf(widget)];
  const [x, y] = [whole.left + whole.width / 2, whole.top + whole.height / 2];
  const coversMiddle = x > own.left && x < own.right && y > own.top && y < own.bottom;
  return coversMiddle && whole.width * whole.height <= own.width * own.height * 4 ? widget : element;
}

export function engineFor(targets: Record<string, EngineTarget>): object {
  let missing: { key: string; since: number; last: number } | undefined;

  function hasWaited(key: string): boolean {
    const now = performance.now();
    missing = {
      key,
      since: missing?.key === key && now - missing.last < SAME_STEP_MS ? missing.since : now,
      last: now,
    };
    return now - missing.since > TIMEOUT_MS && document.readyState === 'complete';
  }

  function queryAll(_root: Node, key: string): Element[] {
    const target = targets[key];
    if (!target) throw new Error(`The healer's file has no target "${key}". Export the flow again.`);
    const look = (heal: boolean): ReturnType<typeof resolve> =>
      (target.heal === 'at-once' ? resolveForAbsence : resolve)(target.fingerprint, {
        ...target,
        root: document,
        heal,
      });
    let found = look(target.heal === 'at-once');
    if (!('element' in found) && target.heal === 'when-settled' && hasWaited(key)) found = look(true);
    if (!('element' in found)) return [];
    return [target.pointed && found.status === 'healed' ? underDecoration(found.element) : found.element];
  }

  return { queryAll, query: (root: Node, key: string) => queryAll(root, key)[0] };
}
