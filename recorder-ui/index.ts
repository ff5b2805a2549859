import { resolve } from '../sdk/healing/resolve.js';
import { installWith, type Heal, type InstallOptions } from './install.js';

export { flowToJson, parseFlow, readFlowFile } from '../sdk/formats/flow-file.js';
export { fingerprint, type FingerprintOptions } from '../sdk/fingerprint/fingerprint.js';
export { resolve, type Resolution, type ResolveOptions } from '../sdk/healing/resolve.js';
export type { Fingerprint } from '../sdk/model/fingerprint.js';
export type { Flow } from '../sdk/model/flow.js';
export { approveHeal, rejectHeal } from '../sdk/flow/heal-review.js';
export { HealError, type Problem } from '../sdk/model/problem.js';
export type { Heal as HealProposal, Run, StepResult } from '../sdk/model/run.js';
export type { Step } from '../sdk/model/step.js';
export type { Target } from '../sdk/model/target.js';
export { setAssetBase } from '../sdk/runtime/assets.js';
export type { Heal, InstallOptions };

/** What the script tag does, for an app that bundles Heal. */
export const install = (options?: InstallOptions): Heal => installWith(() => ({ resolve }), options);
