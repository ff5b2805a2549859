import type { Fingerprint } from '../../sdk/model/fingerprint.js';
import type { Heal, Run } from '../../sdk/model/run.js';
import { OUTCOMES, type Summary, type TestResult } from '../run/results.js';

export const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;

const elementText = ({ tag, role, name, text, selectors }: Fingerprint): string =>
  [role ?? tag, (name ?? text) && JSON.stringify(name ?? text), selectors[0] && `(${selectors[0].value})`]
    .filter(Boolean)
    .join(' ');

const healText = ({ targetName, before, after, confidence }: Heal): string =>
  `${targetName} was ${elementText(before)} and is now ${elementText(after)}, ${Math.floor(confidence * 100)}% sure.`;

export const healLines = (run: Run | undefined): string[] =>
  run?.steps.flatMap(({ heals = [] }, index) => heals.map((heal) => `Healed step ${index + 1}: ${healText(heal)}`)) ??
  [];

/** What the checks found without failing a step, or could not look at. */
export const warningLines = (run: Run | undefined): string[] => [
  ...new Set(
    run?.steps.flatMap(({ checks = [] }, index) =>
      checks.flatMap(({ check, status, details }) => {
        if (status === 'skipped') return `The ${check} check was skipped. ${details.join(' ')}`;
        return status === 'warned' ? details.map((detail) => `Warning at step ${index + 1} (${check}): ${detail}`) : [];
      }),
    ),
  ),
];

export function failureLines({ run, problem }: Pick<TestResult, 'run' | 'problem'>): string[] {
  if (!run) return problem ? [problem.what, problem.why, problem.next] : [];
  return run.steps.flatMap(({ description, problem, notes = [] }, index) =>
    problem ? [`Step ${index + 1}: ${description}`, problem.what, problem.why, ...notes, problem.next] : [],
  );
}

export function summaryText(summary: Summary): string {
  const counts = [...OUTCOMES, 'flaky' as const].filter(
    (kind) => summary[kind] || kind === 'passed' || kind === 'failed',
  );
  const count = (kind: (typeof counts)[number]): string =>
    kind === 'passed'
      ? `${summary.passed + summary.healed} passed`
      : kind === 'healed'
        ? `${summary.healed} of them healed`
        : `${summary[kind]} ${kind}`;
  return `${counts.map(count).join(', ')} in ${seconds(summary.duration)}`;
}
