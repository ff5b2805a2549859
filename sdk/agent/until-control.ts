import type { RunSettings } from '../model/settings.js';
import { isTarget } from '../model/target.js';
import { Deadline } from '../run/deadline.js';
import { isWorded } from '../locate/query/selector-syntax.js';
import type { Stage } from '../stage/stage.js';

/** The heading "Pay" is often there before the button "Pay", so words mean plain text only once the page has settled. */
export async function untilControlOrSettled(
  target: unknown,
  stage: Stage,
  { timeout, threshold, testIdAttributes }: RunSettings,
  signal: AbortSignal,
): Promise<void> {
  if (!isTarget(target) || !target.query || !isWorded(target.query)) return;
  const deadline = new Deadline({ stage, timeout, extendedTimeout: timeout, signal, emit: () => undefined });
  try {
    while (!deadline.isSettled({ ...(await stage.activity()), hidden: false })) {
      const found = await stage.find(target, { heal: false, threshold, testIdAttributes });
      if (('element' in found && (await found.element.call('isControl'))) || !(await deadline.pause())) return;
    }
  } catch {
    // The step itself meets the same trouble, and reports it.
  }
}
