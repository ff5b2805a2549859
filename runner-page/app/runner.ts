import { stepChecks } from '../../sdk/checks/step-checks.js';
import { runAttempts, type AttemptLabels, type FlowVerdict } from '../../sdk/model/attempts.js';
import { expandComponents } from '../../sdk/flow/expand-components.js';
import type { Flow } from '../../sdk/model/flow.js';
import { unattendedHeals } from '../../sdk/flow/heal-review.js';
import { newId } from '../../sdk/util/id.js';
import { runSettingsOf } from '../../sdk/model/preferences.js';
import { problemOf, type Problem } from '../../sdk/model/problem.js';
import type { Run } from '../../sdk/model/run.js';
import type { RunSettings } from '../../sdk/model/settings.js';
import type { Variables } from '../../sdk/model/variables.js';
import type { RunOptions } from '../../sdk/run/executor.js';
import { replayInBrowser } from '../../sdk/run/replay.js';
import { logFlowCalls } from '../../sdk/store/ai.js';
import { updateHeads } from '../../sdk/store/flows.js';
import { decideHeals, proposeHeals } from '../../sdk/store/heals.js';
import { keepLearnedTargets } from '../../sdk/store/learned-targets.js';
import { pruneRuns } from '../../sdk/store/retention.js';
import { assistantFor } from './ai-access.js';
import { browserCheckTools } from './browser-checks.js';
import { RunControls } from './run-controls.js';
import { RunLog } from './run-log.js';
import { neededJobs, trafficFor, type Job } from './run-setup.js';
import { withSession } from './sessions.js';
import { Signal } from './signal.js';
import type { AiSuggestions } from './ai-suggestions.js';
import type { AppState } from './app-state.js';
import type { Rescue } from './rescue.js';

export interface BatchOptions {
  settings?: Partial<RunSettings>;
  retries?: number;
  /** `recorded` answers the app from each flow's recorded traffic. */
  network?: 'live' | 'recorded';
  signal?: AbortSignal;
  /** Pauses before the first step. */
  stepThrough?: boolean;
  /** For programs: no breakpoint holds the run up. */
  unattended?: boolean;
  /** For a try at the recorded pace: the step that may keep its pause if the run passes. */
  slowStep?: number;
}

export interface BatchEntry {
  job: Job;
  verdict?: FlowVerdict;
  /** Why the flow could not be started. */
  problem?: Problem;
}

/** The run that is on the live screen. */
export interface LiveRun {
  entry: BatchEntry;
  options: BatchOptions;
  log: RunLog;
  autoAccepted: number;
}

const RESULTS_KEPT = 10;
/** Drawing the steps takes time from the run, which shares this thread. */
const PROGRESS_INTERVAL = 100;

/** Runs flows one after another on the stage, and stores what happens. */
export class Runner {
  readonly progress = new Signal();
  readonly controls = new RunControls(this.progress);
  /** The flows that the user has chosen to run in a window, since their app refuses to be framed. */
  readonly windowed = new Set<string>();
  batch: BatchEntry[] = [];
  live: LiveRun | undefined;
  #stopper = new AbortController();
  /** One for each batch, which shares its budget. */
  #assistant: RunOptions['assistant'];
  #progressTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly app: AppState,
    private readonly rescue: Rescue,
    private readonly suggestions: AiSuggestions,
  ) {}

  get busy(): boolean {
    return this.app.slot.use?.kind === 'run';
  }

  modeFor(flowId: string): 'window' | undefined {
    return this.windowed.has(flowId) ? 'window' : undefined;
  }

  stop(): void {
    this.#stopper.abort();
  }

  async run(jobs: readonly Job[], options: BatchOptions = {}): Promise<BatchEntry[]> {
    const { slot, router, preferences, notices } = this.app;
    slot.refuseIfBusy();
    const batch = (this.batch = jobs.map((job): BatchEntry => ({ job })));
    this.live = undefined;
    this.#stopper = new AbortController();
    const signal = AbortSignal.any([this.#stopper.signal, ...(options.signal ? [options.signal] : [])]);
    this.#assistant =
      this.app.ai.mode === 'full' ? assistantFor(this.app.ai, () => this.app.ai.mode === 'full') : undefined;
    this.controls.pausing = !!options.stepThrough;
    router.go('/live');
    await slot.hold({ kind: 'run' }, async () => {
      this.rescue.hold();
      for (const entry of batch) {
        if (signal.aborted && entry !== batch[0]) break;
        await this.#runFlow(entry, options, signal).catch((error: unknown) => (entry.problem = problemOf(error)));
      }
    });
    void notices.attempt(() => pruneRuns(preferences));
    return batch;
  }

  async #runFlow(entry: BatchEntry, options: BatchOptions, signal: AbortSignal): Promise<void> {
    const { flow } = entry.job;
    const retries = options.retries ?? this.app.preferences.retries;
    entry.verdict = await runAttempts(flow, { retries, signal }, (row, labels) =>
      this.#runOnce(entry, row, labels, { ...options, signal }),
    );
    const { outcome, run, flaky } = entry.verdict;
    if (outcome === 'stopped') return;
    const result = { runId: run.id, outcome, at: run.startedAt, flaky };
    await this.app.notices.attempt(() =>
      updateHeads([flow.id], ({ results }) => ({ results: [result, ...results].slice(0, RESULTS_KEPT) })),
    );
  }

  async #runOnce(
    entry: BatchEntry,
    row: Variables,
    attempt: AttemptLabels,
    options: BatchOptions & { signal: AbortSignal },
  ): Promise<Run> {
    const { settings, signal, unattended } = options;
    const { slot, preferences, notices } = this.app;
    const { job } = entry;
    const labels = { ...attempt, environment: job.environment, quarantined: job.flow.quarantined };
    const log = new RunLog(newId(), labels, (error) => notices.fail(error));
    const live = (this.live = { entry, options, log, autoAccepted: 0 });
    const flow = expandComponents(job.flow);
    const { baseUrl } = job;
    const variables = { ...job.defaults, ...row, ...job.variables };
    const check = stepChecks(preferences.checks, browserCheckTools(job, log.runId, labels));
    const watch = unattended ? undefined : await this.suggestions.watch(job.flow, { baseUrl, variables });
    const traffic = options.network === 'recorded' ? await trafficFor(flow) : undefined;
    const needed = traffic ? [] : await neededJobs(job, this.app.environment);
    const common = {
      container: slot.container,
      baseUrl,
      settings: { ...runSettingsOf(preferences), ...settings },
      signal,
      mode: this.modeFor(flow.id),
    };
    await slot.close();
    try {
      const { run, stage } = await withSession({ flow, variables }, needed, common, (session) =>
        replayInBrowser(flow, {
          ...common,
          ...session,
          variables,
          traffic,
          assistant: this.#assistant,
          runId: log.runId,
          onEvent: (event) => {
            log.add(event);
            this.#showProgressSoon();
          },
          onCapture: (events) => log.addCapture(events),
          beforeStep: (index) => this.controls.gate(index, !unattended && this.#atBreakpoint(flow, index), signal),
          afterStep: async (finished) => {
            await watch?.afterStep(finished);
            return check(finished);
          },
        }),
      );
      slot.stage = stage;
      await this.rescue.settled;
      await Promise.all([log.flush(), notices.attempt(() => this.#propose(run, live))]);
      if (run.aiCalls) await notices.attempt(() => logFlowCalls(flow.id, run.aiLog));
      void notices.attempt(() => watch?.finish(run));
      return run;
    } finally {
      await log.flush();
    }
  }

  /** A breakpoint on the use of a component stops before its first step. */
  #atBreakpoint({ id, steps }: Flow, index: number): boolean {
    const path = steps[index]?.id.split('/') ?? [];
    return path.some((_, depth) => {
      const stepId = path.slice(0, depth + 1).join('/');
      return this.controls.hasBreakpoint(id, stepId) && !steps[index - 1]?.id.startsWith(`${stepId}/`);
    });
  }

  async #propose(run: Run, live: LiveRun): Promise<void> {
    await keepLearnedTargets(live.entry.job.flow, run);
    const { autoAccept, autoAcceptFrom, autoAcceptConfirmed } = this.app.preferences;
    const open = autoAccept ? unattendedHeals(run.heals) : [];
    const sure = (await proposeHeals(run)).filter(
      ({ heal }) =>
        open.includes(heal) && heal.confidence >= autoAcceptFrom && (heal.confirmed ?? !autoAcceptConfirmed),
    );
    if (!sure.length) return;
    const ids = sure.map(({ id }) => id);
    live.autoAccepted = (await decideHeals(ids, 'auto-accepted')).decided;
  }

  #showProgressSoon(): void {
    if (this.#progressTimer) return;
    this.#progressTimer = setTimeout(() => {
      this.#progressTimer = undefined;
      this.progress.notify();
    }, PROGRESS_INTERVAL);
  }
}
