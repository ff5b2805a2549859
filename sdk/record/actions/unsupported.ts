import type { Problem } from '../../model/problem.js';
import type { Entry } from '../step-list.js';
import type { Session } from '../session.js';

/** Adds a step that fails, or turns `entry` into one. */
export function markUnsupported(session: Session, warning: Problem, entry?: Entry): void {
  const { what, why, next } = warning;
  if (entry) session.revise(entry, 'unsupported', { what, why, next }, { warning });
  else if (session.journal.last?.step.warning?.what !== what)
    session.add('unsupported', { what, why, next }, undefined, { warning });
}
