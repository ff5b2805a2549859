import type { Flow } from '../model/flow.js';
import type { Problem } from '../model/problem.js';
import type { Target } from '../model/target.js';
import { newId } from '../util/id.js';

export const COVERED_BY = 'It is covered by';

export const isCovered = (problem: Problem | undefined): boolean =>
  problem?.code === 'target-not-actionable' && problem.why.includes(COVERED_BY);

/** The flow with a click on this element among its interruptions. */
export const withInterruption = (flow: Flow, target: Target): Flow => ({
  ...flow,
  interruptions: [...(flow.interruptions ?? []), { id: newId(), command: 'click', args: { target } }],
});
