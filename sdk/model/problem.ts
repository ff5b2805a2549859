import * as z from 'zod/mini';

export type ProblemCode =
  | 'target-missing'
  | 'target-ambiguous'
  | 'target-stale'
  | 'target-not-actionable'
  | 'heal-forbidden'
  | 'no-effect'
  | 'assertion-failed'
  | 'outcome-differs'
  | 'not-in-traffic'
  | 'sign-in-failed'
  | 'check-failed'
  | 'app-error'
  | 'timeout'
  | 'page-unresponsive'
  | 'browser-lost'
  | 'navigation-failed'
  | 'framing-refused'
  | 'cross-origin'
  | 'needs-real-input'
  | 'not-recordable'
  | 'dialog-mismatch'
  | 'capability-missing'
  | 'not-allowed'
  | 'dialog-open'
  | 'variable-missing'
  | 'invalid-step'
  | 'invalid-file'
  | 'invalid-usage'
  | 'storage-failed'
  | 'stopped'
  | 'crash';

/** Programs branch on `code`; people and agents read the rest. Plain data, so it survives any transport. */
export interface Problem {
  code: ProblemCode;
  what: string;
  why: string;
  next: string;
}

// Any code is let through, so that a file from a later release still opens.
export const problemSchema = z.object({
  code: z.custom<ProblemCode>((code) => typeof code === 'string'),
  what: z.string(),
  why: z.string(),
  next: z.string(),
});

export const problemText = ({ what, why, next }: Problem): string => `${what} ${why} ${next}`;

export class HealError extends Error {
  override readonly name = 'HealError';
  readonly problem: Problem;

  constructor(problem: Problem, options?: ErrorOptions) {
    super(problemText(problem), options);
    this.problem = problem;
  }
}

export const refusal = (code: ProblemCode, what: string, why: string, next: string): HealError =>
  new HealError({ code, what, why, next });

/** The caller asked for something that cannot be done as asked. The command exits with 2. */
export const usageError = (what: string, why: string, next: string): HealError =>
  refusal('invalid-usage', what, why, next);

/** Errors from the app's window fail `instanceof Error`. */
export const messageOf = (error: unknown): string =>
  typeof error === 'object' && error && 'message' in error ? String(error.message) : String(error);

export function problemOf(error: unknown): Problem {
  if (error instanceof HealError) return error.problem;
  return {
    code: 'crash',
    what: 'Heal hit an unexpected error.',
    why: messageOf(error),
    next: 'Try again. If it happens again, report it with this message.',
  };
}
