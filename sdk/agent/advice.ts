import type { Problem, ProblemCode } from '../model/problem.js';

const LOOK = 'See what the page shows, and try again or another way.';
const WAIT = 'If the app is only slow, wait for it and try again.';

const FOR_AGENTS: Partial<Record<ProblemCode, string>> = {
  'target-not-actionable': 'First close what covers it, or do what shows or enables it.',
  'target-missing': 'Take a `snapshot`, and use a ref from it.',
  'no-effect': LOOK,
  'assertion-failed': WAIT,
  timeout: WAIT,
};

/** The executor advises a person with a recorded flow. An agent has no step to edit, and no hand to try it with. */
export function advisedForAgent(problem: Problem): Problem {
  const isAboutFlow = /\b(steps?|flow's|record it|by hand)\b/.test(problem.next);
  return { ...problem, next: (isAboutFlow && FOR_AGENTS[problem.code]) || problem.next };
}
