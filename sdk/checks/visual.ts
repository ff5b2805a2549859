import type { CheckSettings } from '../model/preferences.js';
import type { Step } from '../model/step.js';
import type { Stage } from '../stage/stage.js';
import type { Check, Findings } from './check.js';

/** How a host takes, compares and keeps screenshots, in whatever form suits it. */
export interface VisualTools<Image> {
  /** Unset: in the report of the run. */
  howToApprove?: string;
  /** A new or different screenshot passes, and is kept to become the baseline. */
  acceptsAll?: boolean;
  /** The viewport without its masks and secrets. */
  screenshot(stage: Stage, masks: readonly string[]): Promise<Image>;
  baseline(step: Step): Promise<Image | undefined>;
  /** As `diffPixels` does. */
  compare(before: Image, after: Image): Promise<{ share: number; diff: Image }>;
  /** Keeps screenshots for a person to look at and approve. */
  keep(step: Step, pictures: { after: Image; before?: Image; diff?: Image }): Promise<void>;
}

export async function judgeScreenshot<Image>(
  tools: Omit<VisualTools<Image>, 'screenshot'>,
  step: Step,
  after: Image,
  visualTolerance: number,
): Promise<Findings> {
  const before = await tools.baseline(step);
  if (before === undefined) {
    await tools.keep(step, { after });
    const { howToApprove = 'Approve its screenshot in the report of this run.' } = tools;
    return tools.acceptsAll ? [] : { skipped: `This step has no approved baseline yet. ${howToApprove}` };
  }
  const { share, diff } = await tools.compare(before, after);
  if (share * 100 <= visualTolerance) return [];
  await tools.keep(step, { before, after, diff });
  if (tools.acceptsAll) return [];
  return [`${(share * 100).toFixed(2)}% of the pixels differ from the baseline; ${visualTolerance}% may.`];
}

export const visualDifference =
  <Image>(tools: VisualTools<Image>, { masks, visualTolerance }: CheckSettings): Check =>
  async ({ step, stage }) =>
    judgeScreenshot(tools, step, await tools.screenshot(stage, masks), visualTolerance);
