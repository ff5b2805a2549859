import type { Step } from './step.js';

/** What the executor needs to know about a run. */
export interface RunSettings {
  /** How long a step waits for its element or its assertion, in milliseconds. */
  timeout: number;
  /** How long a page may take to load, and how long a step waits while the app is still fetching. */
  navigationTimeout: number;
  /** `strict` looks for the heal, and fails the step with it. */
  healing: 'on' | 'off' | 'strict';
  /** The least confidence that a heal needs. */
  threshold: number;
  /** `recorded` keeps the person's pause before each step. Unset: `fast`. */
  pace?: 'fast' | 'recorded';
  /** Unset: `check`. `accept` passes a step whose outcome has changed, and gives the new one. `learn` checks, and gives those that steps lack. */
  outcomes?: 'check' | 'off' | 'accept' | 'learn';
  /** Unset: the usual ones. */
  testIdAttributes?: readonly string[];
  /** An error of the app that holds one of these texts fails no step. */
  ignoredErrors?: readonly string[];
  /** Where any secret may go, besides the app's origin and those that a flow names. */
  secretOrigins?: readonly string[];
  /** The project's, which count beside each flow's own. */
  interruptions?: readonly Step[];
}

export const DEFAULT_RUN_SETTINGS: RunSettings = {
  timeout: 5000,
  navigationTimeout: 30_000,
  healing: 'on',
  threshold: 0.85,
};
