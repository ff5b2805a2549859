import type { Problem } from '../../model/problem.js';
import type { Entry } from '../step-list.js';
import type { RecorderContext } from '../context.js';

/** Adds a step that fails, or turns `entry` into one. */
export function markUnsupported(context: RecorderContext, warning: Problem, entry?: Entry): void {
  const { what, why, next } = warning;
  if (entry) context.revise(entry, 'unsupported', { what, why, next }, { warning });
  else if (context.stepList.last?.step.warning?.what !== what)
    context.add('unsupported', { what, why, next }, undefined, { warning });
}
