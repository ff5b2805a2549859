import type { Stage } from '../stage/stage.js';
import type { Check } from './check.js';

/** Puts axe-core into the stage's current page as `window.axe`, or throws. */
export type AxeLoader = (stage: Stage) => Promise<void>;

/** Reports each violation at the first step that shows it on a page. */
export function accessibility(loadAxe: AxeLoader): Check {
  const reportedByPage = new Map<string, Set<string>>();
  return async ({ stage }) => {
    let violations = await stage.call('audit');
    if (!violations) {
      await loadAxe(stage);
      violations = await stage.call('audit');
    }
    if (!violations) return { skipped: 'axe-core did not start in the page.' };
    const page = await stage.call('url');
    const reported = reportedByPage.get(page) ?? new Set();
    reportedByPage.set(page, new Set([...reported, ...violations]));
    return {
      fresh: violations.filter((violation) => !reported.has(violation)),
      earlier: violations.filter((violation) => reported.has(violation)),
    };
  };
}
