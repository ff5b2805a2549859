import { lineage } from '../../dom/composed.js';
import type { Step } from '../../model/step.js';

/** A replay's ordinary waiting covers anything quicker. */
const LATE_MS = 1000;
const SLOW_MS = 2500;
const MAX_DELAY_MS = 120_000;
const REVEALING = /^(disabled|hidden|open|aria-disabled|aria-busy)$/;

/** Knows when each element came or became usable, so that a step can allow the app the time that it took. */
export class AppearanceTimes {
  readonly #appearedAt = new WeakMap<Node, number>();

  note(records: readonly MutationRecord[]): void {
    const now = Date.now();
    for (const { target, addedNodes, attributeName, oldValue } of records) {
      for (const node of addedNodes) this.#appearedAt.set(node, now);
      const unhidden = attributeName === 'style' && /display: ?none/.test(oldValue ?? '');
      if (unhidden || REVEALING.test(attributeName ?? '')) this.#appearedAt.set(target, now);
    }
  }

  /** 0 for one that was there all along. */
  appearedAt(element: Element): number {
    const nodes = [...lineage(element), element.firstChild ?? element];
    return Math.max(...nodes.map((node) => this.#appearedAt.get(node) ?? 0));
  }

  /** For a step on this element, where the step before it was made at `since`. */
  timingFor(element: Element, since: number): Pick<Step, 'lateBy' | 'timeout'> {
    const late = this.appearedAt(element) - since;
    if (late < LATE_MS || late > MAX_DELAY_MS) return {};
    const lateBy = Math.ceil(late / 500) * 500;
    return late < SLOW_MS ? { lateBy } : { lateBy, timeout: lateBy * 2 + 5000 };
  }
}
