// Makes one of Playwright's calls after Heal has planned it, so that it reads as the test's own in reports and errors.
import { messageOf } from '../../sdk/model/problem.js';
import type { Plan, Session } from './session.js';

/** A call with its arguments bound. */
export type Ready = () => unknown;

/**
 * Playwright takes the place of a step from the stack. A bound function that a promise calls leaves no frame of Heal's there,
 * and V8 goes on with the test that awaits it.
 */
export const whenReady = (ready: Promise<Ready>): Promise<unknown> =>
  ready.then(Function.prototype.call.bind(Function.prototype.call) as (call: Ready) => unknown);

export const timeoutIn = (options: unknown): number | undefined =>
  (options as { timeout?: number } | undefined)?.timeout;

export function withTimeout(args: readonly unknown[], index: number, timeout: number): unknown[] {
  const all = [...args];
  all[index] = { ...(args[index] as object | undefined), timeout };
  return all;
}

/** The least that Playwright gets, where Heal's last look has taken long. */
const LEAST_SHARE = 0.2;

export interface PlannedCall {
  session: Session;
  /** One for each locator of the call. */
  plans(): Promise<(Plan | undefined)[]>;
  timeout(): number;
  /** `timeout` is set where the wait has used up some of it. */
  bind(plans: (Plan | undefined)[], timeout: number | undefined): Ready;
}

export function plannedCall({ session, plans: makePlans, timeout, bind }: PlannedCall): Promise<unknown> {
  const { errors } = session.options.info;
  let plans: Plan[] = [];
  let errorsBefore = 0;
  let left: number | undefined;

  async function prepare(): Promise<Ready> {
    const made = await makePlans();
    plans = made.filter((plan) => !!plan);
    const waited = plans.reduce((sum, plan) => sum + plan.waited, 0);
    if (waited && timeout()) left = Math.ceil(Math.max(timeout() - waited, timeout() * LEAST_SHARE));
    errorsBefore = errors.length;
    return plans.some(({ isDone }) => isDone) ? () => undefined : bind(made, left);
  }

  /** Gives the error the test's own timeout, and the reason why nothing healed. */
  function explain(error: { message?: string; stack?: string }): void {
    const notes = plans.flatMap((plan) => plan.failed() || []).map((note) => `\nHeal: ${note}\n`);
    const before = messageOf(error.message);
    const after = (left ? before.replace(new RegExp(`\\b${left}ms`, 'g'), `${timeout()}ms`) : before) + notes.join('');
    error.stack &&= error.stack.replace(before, () => after);
    error.message = after;
  }

  return whenReady(prepare()).then(
    async (result) => {
      // A soft assertion fails without throwing.
      const soft = errors[errorsBefore];
      if (soft) explain(soft);
      else for (const plan of plans) await plan.succeeded();
      return result;
    },
    (error: unknown) => {
      if (error instanceof Error) explain(error);
      throw error;
    },
  );
}
