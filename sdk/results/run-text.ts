// A run in lines of text, the same for every host.
import { sureness } from '../model/ai-messages.js';
import { healSentence } from '../model/heal-messages.js';
import type { Problem } from '../model/problem.js';
import { stepNumber, type Heal, type Run } from '../model/run.js';

export const healText = (
  heal: Pick<
    Heal,
    'targetName' | 'before' | 'after' | 'tier' | 'confidence' | 'reworded' | 'tried' | 'confirmed' | 'opener'
  >,
): string => `${healSentence(heal)}; ${sureness(heal)}.`;

export const healLines = (run: Run | undefined): string[] =>
  run?.steps.flatMap(({ heals = [] }, index) =>
    heals.map((heal) => `Healed step ${stepNumber(run, index)}: ${healText(heal)}`),
  ) ?? [];

/** What the checks found without failing a step, or could not look at. */
export const warningLines = (run: Run | undefined): string[] => [
  ...new Set(
    run?.steps.flatMap(({ checks = [] }, index) =>
      checks.flatMap(({ check, status, details, repeated }) => {
        if (status === 'skipped') return `The ${check} check was skipped. ${details.join(' ')}`;
        return status === 'warned' && !repeated
          ? details.map((detail) => `Warning at step ${stepNumber(run, index)} (${check}): ${detail}`)
          : [];
      }),
    ),
  ),
];

export function failureLines({ run, problem }: { run?: Run | undefined; problem?: Problem | undefined }): string[] {
  if (!run) return problem ? [problem.what, problem.why, problem.next] : [];
  return run.steps.flatMap(({ description, problem, notes = [] }, index) =>
    problem
      ? [`Step ${stepNumber(run, index)}: ${description}`, problem.what, problem.why, ...notes, problem.next]
      : [],
  );
}
