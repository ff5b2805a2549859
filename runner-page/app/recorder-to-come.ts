// Stands in for recorder-ui until that is in the build. Delete it then.
import { fingerprint } from '../../sdk/fingerprint/fingerprint.js';
import type { Flow } from '../../sdk/model/flow.js';
import type { Step } from '../../sdk/model/step.js';
import type { Target } from '../../sdk/model/target.js';

const missing = (): Promise<never> => Promise.reject(new Error('The recorder is not in this build yet.'));

export const pageApi = { fingerprint };
export const pickTarget: (view: Window, signal: AbortSignal) => Promise<Target | undefined> = missing;
export const recordMore: (stage: unknown) => Promise<{ steps: Step[]; secrets: string[] } | undefined> = missing;
export const recordOnStage: (options: object) => Promise<Flow | undefined> = missing;
export const bookmarkletFor: (browser: string) => Promise<string> = missing;
