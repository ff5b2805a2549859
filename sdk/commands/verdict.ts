import type { Attempt, CommandContext } from './command.js';

export function verdict(holds: boolean, what: string, why: string): Attempt<undefined> {
  const next = 'If the app is right, change what this step expects. Otherwise you have found a fault.';
  return holds ? { done: undefined } : { notYet: { code: 'assertion-failed', what, why, next } };
}

/**
 * Tries a check for something's absence until it holds. Everything is absent from a page that is still waiting for its
 * data, so that does not count for the first half of the time. After it, an open request is taken for a long poll.
 */
export function untilAbsent(
  { until, stage, settings }: CommandContext,
  what: string,
  check: () => Promise<Attempt<undefined>>,
): Promise<undefined> {
  const patience = performance.now() + settings.timeout / 2;
  return until(async () => {
    const { loading, requests } = await stage.activity();
    const isEarly = (loading || requests > 0) && performance.now() < patience;
    return isEarly ? verdict(false, what, 'The page is still loading.') : check();
  });
}
