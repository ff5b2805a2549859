import type { ProblemCode } from './problem.js';
import type { CheckResult, Run, StepResult } from './run.js';

/** A run's verdict as people see it. `unfinished` is still going on, or lost its tab. */
export type Verdict = 'passed' | 'healed' | 'failed' | 'stopped' | 'unfinished';

export type FailureClass = 'not found' | 'ambiguous' | 'assertion' | 'timeout' | 'crash' | 'blocked' | 'set-up';

const CLASSES: Partial<Record<ProblemCode, FailureClass>> = {
  'target-missing': 'not found',
  'heal-forbidden': 'not found',
  'target-ambiguous': 'ambiguous',
  'assertion-failed': 'assertion',
  'outcome-differs': 'assertion',
  'not-in-traffic': 'assertion',
  'check-failed': 'assertion',
  'app-error': 'assertion',
  'no-effect': 'assertion',
  'dialog-mismatch': 'assertion',
  timeout: 'timeout',
  'page-unresponsive': 'timeout',
  'target-not-actionable': 'timeout',
  'navigation-failed': 'blocked',
  'framing-refused': 'blocked',
  'cross-origin': 'blocked',
  'needs-real-input': 'blocked',
  'not-recordable': 'blocked',
  'capability-missing': 'blocked',
  'variable-missing': 'set-up',
  'invalid-step': 'set-up',
  'invalid-file': 'set-up',
  'invalid-usage': 'set-up',
};

export const failureClass = (code: ProblemCode): FailureClass => CLASSES[code] ?? 'crash';

export const firstFailure = (run: Run): StepResult | undefined => run.steps.find(({ status }) => status === 'failed');

/** A step that Stop cut short has not failed. */
export const stepStatus = ({ status, problem }: StepResult): StepResult['status'] | 'stopped' =>
  status === 'failed' && problem?.code === 'stopped' ? 'stopped' : status;

/** What the step's checks have found anew, without failing it. */
export const warningsOf = ({ checks = [] }: StepResult): CheckResult[] =>
  checks.filter(({ status, repeated }) => status === 'warned' && !repeated);

export function verdictOf(run: Run): Verdict {
  if (!run.finished) return 'unfinished';
  if (run.status === 'failed') {
    const { problem } = firstFailure(run) ?? run.steps.find((step) => step.problem) ?? {};
    return problem?.code === 'stopped' ? 'stopped' : 'failed';
  }
  return run.steps.some(({ status }) => status === 'healed') ? 'healed' : 'passed';
}
