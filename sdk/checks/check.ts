import type { PageEvent } from '../model/run.js';
import type { Step } from '../model/step.js';
import type { Stage } from '../stage/stage.js';

export interface AfterStep {
  step: Step;
  stage: Stage;
  /** What the app did during the step. */
  events: readonly PageEvent[];
}

/** What is wrong, if anything, apart from what this page has had before; or why there is no telling. */
export type Findings = string[] | { fresh: string[]; earlier: string[] } | { skipped: string };

/** Made for one run, so it can remember what it has reported. */
export type Check = (after: AfterStep) => Findings | Promise<Findings>;
