import { stepChecks } from '../../sdk/checks/step-checks.js';
import { runAttempts, type FlowVerdict } from '../../sdk/flow/attempts.js';
import { expandComponents } from '../../sdk/flow/expand-components.js';
import { rowsOf } from '../../sdk/model/data-set.js';
import type { Flow } from '../../sdk/model/flow.js';
import { unattendedHeals } from '../../sdk/flow/heal-review.js';
import { newId } from '../../sdk/util/id.js';
import { environmentIdOf, runSettingsOf } from '../../sdk/model/preferences.js';
import { problemOf, type Problem } from '../../sdk/model/problem.js';
import type { Run } from '../../sdk/model/run.js';
import type { Variables } from '../../sdk/model/variables.js';
import type { RunOptions } from '../../sdk/run/executor.js';
import { replayInBrowser } from '../../sdk/run/replay.js';
import { logFlowCalls } from '../../sdk/store/ai.js';
import { usedServer } from '../../sdk/store/day-totals.js';
import type { RunLabels, RunRequest } from '../../sdk/store/records.js';
import { runValues, variableSources } from '../../sdk/flow/run-values.js';
import { stepStatus } from '../../sdk/model/run-verdict.js';
import { ResultLog } from './result-log.js';
import { RunKeyboard } from './run-keyboard.js';
import { decideHeals, proposeHeals, withdrawHeals } from '../../sdk/store/heals.js';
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

export interface BatchOptions extends Omit<RunRequest, 'given'> {
  /** Those of the jobs that a program has given. */
  variables?: Variables | undefined;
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

/** Drawing the steps takes time from the run, which shares this thread. */
const PROGRESS_INTERVAL = 100;

/** What all runs of one go at a flow are stored with. */
function labelsFor(job: Job, { baseUrl, settings, retries, network, variables = {} }: BatchOptions): RunLabels {
  const isElsewhere = !!baseUrl && baseUrl.replace(/\/$/, '') !== job.baseUrl.replace(/\/$/, '');
  const environment = isElsewhere ? undefined : job.environment;
  return {
    environment: environment?.name,
    environmentId: environmentIdOf(environment),
    quarantined: job.flow.quarantined,
    request: { baseUrl: isElsewhere ? baseUrl : undefined, settings, retries, network, given: Object.keys(variables) },
  };
}

/** Runs flows one after another on the stage, and stores what happens. */
export class Runner {
  readonly progress = new Signal();
  readonly controls = new RunControls(this.progress);
  /** The flows that the user has chosen to run in a window, since their app refuses to be framed. */
  readonly windowed = new Set<string>();
  readonly keyboard = new RunKeyboard({ stop: () => this.stop(), pause: () => this.controls.pause() });
  /** By run. In memory only. */
  readonly #given = new Map<string, Variables>();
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

  givenTo(runId: string): Variables | undefined {
    return this.#given.get(runId);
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
    const { notices, preferences } = this.app;
    const { flow } = entry.job;
    const labels = labelsFor(entry.job, options);
    const { environmentId = '' } = labels;
    const results = usedServer(labels)
      ? new ResultLog(flow.id, environmentId, (error) => notices.fail(error))
      : undefined;
    const attempts = {
      retries: options.retries ?? preferences.retries,
      signal,
      onVerdict: results?.verdict.bind(results),
    };
    const verdict = await runAttempts(flow, attempts, (row, attempt) =>
      this.#runOnce(entry, row, { ...labels, ...attempt }, { ...options, signal }, results),
    );
    if (verdict.rows.length === rowsOf(flow.data).length)
      await notices.attempt(() => withdrawHeals(flow, verdict.rows, environmentId));
    entry.verdict = verdict;
  }

  async #runOnce(
    entry: BatchEntry,
    row: Variables,
    attempt: RunLabels,
    options: BatchOptions & { signal: AbortSignal },
    results: ResultLog | undefined,
  ): Promise<Run> {
    const { settings, signal, unattended } = options;
    const { slot, preferences, notices } = this.app;
    const { job } = entry;
    const { flow, variables } = runValues(job.flow, row, job);
    const labels = { ...attempt, sources: [...variableSources(job.flow, row, job)] };
    const log = new RunLog(newId(), labels, (error) => notices.fail(error));
    const live = (this.live = { entry, options, log, autoAccepted: 0 });
    if (options.variables) this.#given.set(log.runId, options.variables);
    const expanded = expandComponents(flow);
    const baseUrl = options.baseUrl || job.baseUrl;
    const check = stepChecks(
      preferences.checks,
      browserCheckTools({ flow, variables }, log.runId, labels, preferences.checks),
    );
    const watch = unattended ? undefined : await this.suggestions.watch(job.flow, { baseUrl, variables });
    const traffic = options.network === 'recorded' ? await trafficFor(flow) : undefined;
    // A flow whose sign-in is missing fails, or its last green result would stand.
    let blocker: Problem | undefined;
    const needed = traffic ? [] : await neededJobs(job).catch((error: unknown) => ((blocker = problemOf(error)), []));
    const common = {
      watchers: [this.keyboard],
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
          blocker,
          assistant: this.#assistant,
          runId: log.runId,
          onEvent: (event) => {
            log.add(event);
            if (event.type === 'step-finished' && stepStatus(event.result) === 'failed')
              results?.stepFailed(log.runId, event.at);
            if (event.type === 'run-finished' && !unattended) this.keyboard.take();
            this.#showProgressSoon();
          },
          onCapture: (events) => log.addCapture(events),
          beforeStep: async (index) => {
            await this.controls.gate(index, !unattended && this.#atBreakpoint(expanded, index), signal, () =>
              log.flush(),
            );
            this.keyboard.giveBack();
          },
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
    const sure = (await proposeHeals(run, live.log.labels.environmentId ?? '')).filter(
      ({ heal }) =>
        open.includes(heal) && heal.confidence >= autoAcceptFrom && (heal.confirmed ?? !autoAcceptConfirmed),
    );
    if (!sure.length) return;
    const ids = sure.map(({ id }) => id);
    live.autoAccepted = (await decideHeals(ids, 'auto-accepted')).decided.length;
  }

  #showProgressSoon(): void {
    if (this.#progressTimer) return;
    this.#progressTimer = setTimeout(() => {
      this.#progressTimer = undefined;
      this.progress.notify();
    }, PROGRESS_INTERVAL);
  }
}
