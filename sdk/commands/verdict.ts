import type { Target } from '../model/target.js';
import { inForeignFrame } from '../observe/blocked.js';
import type { StageLookup } from '../stage/stage.js';
import type { Found } from '../locate/lookup.js';
import type { ElementHandle } from '../injected/remote.js';
import type { Attempt, CommandContext } from './command.js';

export function verdict(holds: boolean, what: string, why: string): Attempt<undefined> {
  const next = 'If the app is right, change what this step expects. Otherwise you have found a bug.';
  return holds ? { done: undefined } : { notYet: { code: 'assertion-failed', what, why, next } };
}

/** For a look that found no element. That is not yet proof that there is none. */
export function isGone(
  { name }: Target,
  refusal: Exclude<StageLookup, Found<ElementHandle>>,
  what: string,
): Attempt<undefined> {
  if (refusal.inForeignFrame) return { notYet: inForeignFrame(name) };
  return verdict(refusal.status === 'missing', what, 'Several elements could be it.');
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
  const timeout = performance.now() + settings.timeout / 2;
  return until(async () => {
    const { loading, requests } = await stage.activity();
    const isEarly = (loading || requests > 0) && performance.now() < timeout;
    return isEarly ? verdict(false, what, 'The page is still loading.') : check();
  });
}
