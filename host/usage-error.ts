import { HealError } from '../sdk/model/problem.js';

/** Wrong usage or input, for which the command exits with 2. */
export const usageError = (what: string, why: string, next: string): HealError =>
  new HealError({ code: 'invalid-usage', what, why, next });
