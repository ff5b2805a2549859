import type { Stage } from '../stage/stage.js';
import type { Check } from './check.js';

/** Puts axe-core into the stage's current page as `window.axe`, or throws. */
export type AxeLoader = (stage: Stage) => Promise<void>;

/** Reports each violation at the first step that shows it. */
export function accessibility(loadAxe: AxeLoader): Check {
  const reported = new Set<string>();
  return async ({ stage }) => {
    let violations = await stage.call('audit');
    if (!violations) {
      await loadAxe(stage);
      violations = await stage.call('audit');
    }
    if (!violations) return { skipped: 'axe-core did not start in the page.' };
    const fresh = violations.filter((violation) => !reported.has(violation));
    for (const violation of fresh) reported.add(violation);
    return fresh;
  };
}
