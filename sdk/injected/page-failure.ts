import { HealError, messageOf, type ProblemCode } from '../model/problem.js';

/** Turns whatever the browser throws in `work` into a problem that says what was being done. */
export async function orFail<T>(
  { code, what, next }: { code: ProblemCode; what: string; next: string },
  work: () => T | Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof HealError ? error : new HealError({ code, what, why: messageOf(error), next });
  }
}
