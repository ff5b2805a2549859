import { callText, spendText, sureness } from '../../sdk/model/ai-messages.js';
import { healSentence } from '../../sdk/model/heal-messages.js';
import { stepNumber, type Heal, type Run } from '../../sdk/model/run.js';
import { VERDICTS, type Summary, type TestResult } from '../run/results.js';

export const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;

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

/** Each call, and how to accept what only a person may. */
export const aiLines = ({ run, files: { proposals } }: TestResult): string[] => [
  ...(run?.aiLog.map((call) => `AI call: ${callText(call)}`) ?? []),
  ...(proposals
    ? [
        `${run?.status === 'failed' ? 'The new text' : "A model's pick"} waits for approval. If it is right: heal approve ${JSON.stringify(proposals)}`,
      ]
    : []),
];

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

export function failureLines({ run, problem }: Pick<TestResult, 'run' | 'problem'>): string[] {
  if (!run) return problem ? [problem.what, problem.why, problem.next] : [];
  return run.steps.flatMap(({ description, problem, notes = [] }, index) =>
    problem
      ? [`Step ${stepNumber(run, index)}: ${description}`, problem.what, problem.why, ...notes, problem.next]
      : [],
  );
}

export function summaryText(summary: Summary): string {
  const counts = [...VERDICTS, 'flaky' as const].filter(
    (kind) => summary[kind] || kind === 'passed' || kind === 'failed',
  );
  const count = (kind: (typeof counts)[number]): string =>
    kind === 'passed'
      ? `${summary.passed + summary.healed} passed`
      : kind === 'healed'
        ? `${summary.healed} of them healed`
        : `${summary[kind]} ${kind}`;
  const { aiCalls, aiCost } = summary;
  const spent = aiCalls ? `; ${spendText({ aiCalls, aiCost: aiCost ?? 0, aiUnpriced: Number(aiCost === null) })}` : '';
  return `${counts.map(count).join(', ')} in ${seconds(summary.duration)}${spent}`;
}
