import type { Problem } from '../../model/problem.js';
import type { Entry } from '../step-list.js';
import type { RecordingSession } from '../session.js';

/** Adds a step that fails, or turns `entry` into one. */
export function markUnsupported(session: RecordingSession, warning: Problem, entry?: Entry): void {
  const { what, why, next } = warning;
  if (entry) session.revise(entry, 'unsupported', { what, why, next }, { warning });
  else if (session.stepList.last?.step.warning?.what !== what)
    session.add('unsupported', { what, why, next }, undefined, { warning });
}
