import type { CheckSettings } from '../model/preferences.js';
import type { Step } from '../model/step.js';
import type { Stage } from '../stage/stage.js';
import type { Check } from './check.js';

/** How a host takes, compares and keeps screenshots, in whatever form suits it. */
export interface VisualTools<Image> {
  /** The viewport without its masks and secrets. */
  screenshot(stage: Stage, masks: readonly string[]): Promise<Image>;
  baseline(step: Step): Promise<Image | undefined>;
  /** As `diffPixels` does. */
  compare(before: Image, after: Image): Promise<{ share: number; diff: Image }>;
  /** Keeps screenshots for a person to look at and approve. */
  keep(step: Step, pictures: { after: Image; before?: Image; diff?: Image }): Promise<void>;
}

export function visualDifference<Image>(tools: VisualTools<Image>, { masks, visualTolerance }: CheckSettings): Check {
  return async ({ step, stage }) => {
    const [before, after] = await Promise.all([tools.baseline(step), tools.screenshot(stage, masks)]);
    if (before === undefined) {
      await tools.keep(step, { after });
      return { skipped: 'This step has no approved baseline yet. Approve its screenshot in the report of this run.' };
    }
    const { share, diff } = await tools.compare(before, after);
    if (share * 100 <= visualTolerance) return [];
    await tools.keep(step, { before, after, diff });
    return [`${(share * 100).toFixed(2)}% of the pixels differ from the baseline; ${visualTolerance}% may.`];
  };
}
