import { totalCost, type AiCall } from './ai.js';
import type { Fingerprint } from './fingerprint.js';
import type { Target } from './target.js';
import type { ConsoleEvent, RequestEvent } from './page-events.js';
import type { Problem } from './problem.js';
import type { Rival } from './resolution.js';
import type { Dialog } from './step.js';
import type { Outcomes } from './outcome.js';

/** A moment in a page capture, and the element to mark in it. */
export interface CapturePoint {
  /** On the clock of the capture's timestamps. */
  at: number;
  nodeId?: number;
}

/** An element that had changed and was recognised. A proposal, until somebody accepts it. */
export interface Heal {
  stepId: string;
  /** The step's argument that holds the target. */
  argument: string;
  targetName: string;
  before: Fingerprint;
  after: Fingerprint;
  /** The new fingerprints of the frames around the element, if one of them had changed. */
  frames?: Fingerprint[];
  tier: number;
  confidence: number;
  evidence: string[];
  /** Its text is another, so the step failed before it acted. No setting accepts it. */
  reworded?: boolean | undefined;
  /** Its looks were not enough, so it was tried, and counts only because the recorded outcome followed. */
  tried?: boolean | undefined;
  /** It had moved into a menu or a collapsed section, and this was pressed first. An approval adds that step. */
  opener?: Target | undefined;
  /** The step then did what it did in the recording. */
  confirmed?: boolean | undefined;
  picture?: CapturePoint;
}

/** The fingerprint of an element that a step found by its locators. */
export interface Learned {
  argument: string;
  frames?: Fingerprint[];
  fingerprint: Fingerprint;
}

export interface CheckResult {
  check: string;
  status: 'passed' | 'warned' | 'failed' | 'skipped';
  /** What was found, or why the check could not run. */
  details: string[];
  /** It failed because it is set to fail and could not run. */
  unable?: true;
  /** An earlier step on this page has reported all of it. */
  repeated?: true;
}

export interface StepResult {
  stepId: string;
  /** As the editor shows it, such as `3.2`. Unset in a flow without components, where it is the step's place. */
  number?: string;
  description: string;
  status: 'passed' | 'healed' | 'failed' | 'skipped';
  /** In milliseconds. */
  duration: number;
  problem?: Problem;
  /** The nearest elements, where the target was not found. */
  candidates?: Rival[];
  heals?: Heal[];
  /** For a step that failed: the reworded elements that a person may approve. */
  offers?: Heal[];
  learned?: Learned[];
  /** Why the step was skipped, or what it could do only in part. */
  notes?: string[];
  /** Why the value is of lower fidelity than another stage's would be. */
  degradedReason?: string;
  checks?: CheckResult[];
  /** What the command returned. */
  value?: unknown;
  /** The page just before the step acted, or when it failed. */
  picture?: CapturePoint;
}

/** What the app did, as a stage saw it. */
export type PageEvent =
  | ConsoleEvent
  | RequestEvent
  | { type: 'dialog'; dialog: Dialog; expected: boolean }
  | { type: 'download'; name: string }
  | { type: 'navigated'; url: string }
  /** The app tried something that cannot work on this stage. */
  | { type: 'blocked'; problem: Problem }
  | { type: 'note'; text: string };

export type RunEventBody =
  | {
      type: 'run-started';
      runId: string;
      flowId: string;
      flowName: string;
      stage: string;
      steps: Pick<StepResult, 'stepId' | 'number' | 'description'>[];
    }
  | { type: 'step-started'; index: number }
  | { type: 'step-finished'; index: number; result: StepResult }
  | { type: 'paused'; reason: string }
  | { type: 'resumed' }
  | { type: 'ai-call'; call: AiCall }
  | { type: 'outcomes'; confirmed: string[]; changed: Outcomes; learned: Outcomes }
  | { type: 'run-finished'; status: Run['status'] }
  | PageEvent;

/** `at` is in milliseconds since 1970. A page event belongs to the step that started last. */
export type RunEvent = RunEventBody & { at: number };

/** A view of a run's events. */
export interface Run {
  id: string;
  flowId: string;
  flowName: string;
  stage: string;
  status: 'passed' | 'failed';
  /** False while the run goes on, and for one that was cut off. */
  finished: boolean;
  startedAt: number;
  duration: number;
  aiCalls: number;
  /** In US dollars. Null if the cost of a call is not known. */
  aiCost: number | null;
  aiLog: AiCall[];
  steps: StepResult[];
  /** Proposals. Empty unless the run passed. */
  heals: Heal[];
  /** What steps did where that differs from their outcome, for somebody to accept. */
  changedOutcomes?: Outcomes;
  /** From a run that learns, and has passed: the outcomes of the steps that had none. */
  learnedOutcomes?: Outcomes;
  /** What held for the whole run: limits of the stage, storage that could not be reset. */
  notes: string[];
}

export const stepNumber = ({ steps }: Pick<Run, 'steps'>, index: number): string =>
  steps[index]?.number ?? `${index + 1}`;

/** In a loop, a later round must hide neither a failure nor a heal. */
function afterRound(earlier: StepResult | undefined, result: StepResult): StepResult {
  if (earlier?.status === 'failed') return earlier;
  return earlier?.status === 'healed' && /^(passed|skipped)$/.test(result.status) ? earlier : result;
}

/** Works on the events so far too: steps without a result count as skipped, and the run as failed. */
export function summariseRun(events: readonly RunEvent[]): Run {
  const start = events.find((event) => event.type === 'run-started');
  if (!start) throw new Error('These events do not hold the start of a run.');
  const end = events.findLast((event) => event.type === 'run-finished');
  const steps = start.steps.map((step): StepResult => ({ ...step, status: 'skipped', duration: 0 }));
  for (const event of events) {
    if (event.type === 'step-finished') steps[event.index] = afterRound(steps[event.index], event.result);
  }
  const { confirmed = [], changed = {}, learned = {} } = events.findLast((event) => event.type === 'outcomes') ?? {};
  for (const [index, step] of steps.entries()) {
    if (step.heals && confirmed.includes(step.stepId))
      steps[index] = { ...step, heals: step.heals.map((heal) => ({ ...heal, confirmed: true })) };
  }
  const status = end?.status ?? 'failed';
  const aiLog = events.flatMap((event) => (event.type === 'ai-call' ? event.call : []));
  return {
    id: start.runId,
    flowId: start.flowId,
    flowName: start.flowName,
    stage: start.stage,
    status,
    finished: !!end,
    startedAt: start.at,
    duration: (events.at(-1) ?? start).at - start.at,
    aiCalls: aiLog.length,
    aiCost: totalCost(aiLog),
    aiLog,
    steps,
    heals: status === 'passed' ? steps.flatMap((step) => step.heals ?? []) : [],
    ...(Object.keys(changed).length && { changedOutcomes: changed }),
    ...(Object.keys(learned).length && status === 'passed' && { learnedOutcomes: learned }),
    notes: [...new Set(events.flatMap((event) => (event.type === 'note' ? event.text : [])))],
  };
}
